"""Names, tokens, guests and takeovers."""

import logging

import pytest

from bj_protocol.codec import CLOSE_FOR_GOOD
from tests.server.wire import host_of
from tests.servers import stacked, until


async def test_a_known_name_needs_its_token_however_it_is_spelt(casino):
    await casino.start()
    await casino.wire("Fox")
    other = await casino.wire()
    for name in ("fox", "ＦＯＸ", " Fox "):
        assert await other.refused("hello", name=name, token="guess") == "name_taken"
    assert await other.refused("hello", name="Fox") == "name_taken"
    assert await other.refused("hello", name="Dealer") == "bad_name"
    assert (await other.do("hello", name="FOX", token="token-of-Fox"))["name"] == "Fox"


async def test_tokens_and_passwords_reach_neither_log_nor_disk(casino, caplog):
    caplog.set_level(logging.DEBUG, "bj_server")
    await casino.start(password="open-sesame")
    await casino.wire("fox", "classic", password="open-sesame")
    await (await casino.wire()).refused("hello", name="owl", token="token-of-owl", password="open-barley")
    await casino.stop()
    kept = caplog.text.encode() + b"".join(path.read_bytes() for path in casino.data.iterdir())
    assert b"fox" in kept
    assert b"token-of" not in kept
    assert b"open-" not in kept


async def test_a_second_login_takes_the_seat_hand_and_turn(casino):
    await casino.start(stacked("7C QH 8H 8D KS"))
    first = await casino.wire("fox", "t", session="one")
    await first.bet(30)
    second = await casino.wire("fox", session="two")
    assert second.all("welcome", table="t", balance=7000)
    await first.wait_for("error", code="taken_over")
    assert await first.closed() == CLOSE_FOR_GOOD

    back = await casino.wire()
    hello = {"name": "fox", "token": "token-of-fox", "session": "one", "reconnecting": True}
    assert await back.refused("hello", **hello) == "taken_over"
    await second.do("join", table="t")
    await second.act("stand")
    assert second.seat.balance == 13000


async def test_a_takeover_that_never_sits_down_stalls_nobody(casino, clock):
    await casino.start(stacked("7C QH 8H 8D KS", bet_seconds=3600), clock=clock)
    owl, _ = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await owl.bet(10)
    await casino.wire("fox")
    clock.advance(10)
    await owl.wait_for("round_started", order=["owl"])


async def test_another_device_of_a_hosts_name_is_no_host(casino):
    await casino.start()
    await (await host_of(casino)).do("set_pin", pin="4711")
    assert await (await casino.wire("host", token="tablet", pin="4711")).refused("pause") == "not_host"


async def test_a_guests_name_is_free_only_once_their_stake_is_settled(casino):
    await casino.start(stacked("TC 9H TD KD TS 8S"))
    owl, guest = await casino.wire("owl", "t"), await casino.wire("fox", "t", guest=True)
    await owl.bet(10)
    await guest.bet(50)
    await guest.do("leave")
    await guest.close()
    await until(lambda: len(casino.parts.players.logins) == 1)
    other = await casino.wire()
    assert await other.refused("hello", name="fox") == "name_taken"
    await owl.act("stand")
    assert (await other.do("hello", name="fox"))["balance"] == 10000
    assert (await other.do("get_history"))["rounds"] == []
    await casino.crash()
    await casino.start()
    assert casino.faults() == []


async def test_a_restart_keeps_a_seated_guest_and_frees_the_others(casino):
    await casino.start()
    await casino.wire("fox", "classic", guest=True)
    await casino.wire("owl", guest=True)
    await casino.crash()
    await casino.start()
    assert await (await casino.wire()).refused("hello", name="fox") == "name_taken"
    await (await casino.wire()).do("hello", name="owl")


async def test_a_guests_name_that_the_host_resets_becomes_lasting(casino):
    await casino.start()
    await casino.wire("fox", guest=True)
    await (await host_of(casino)).do("reset_login", name="fox")
    await casino.start()
    assert await (await casino.wire()).refused("hello", name="fox") == "name_taken"


@pytest.mark.parametrize(
    ("name", "twin"), [("mia❤️", "mia❤"), ("علی\u200cرضا", "علیرضا"), ("mia", "mi\u200da")]
)
async def test_a_name_keeps_its_spelling_and_collides_with_its_twin(casino, name, twin):
    await casino.start()
    assert list((await casino.wire(name, "classic")).view.seats) == [name]
    assert await (await casino.wire()).refused("hello", name=twin) == "name_taken"


async def test_proto_is_refused_as_a_new_name_only(casino):
    await casino.start()
    assert await (await casino.wire()).refused("hello", name="__proto__") == "bad_name"
    casino.parts.bank.open("__proto__", "token-of-__proto__", 700, bot=False, guest=False)
    assert (await casino.client("__proto__")).balance == 700
