"""Nobody is locked out of their name: asking the host, a reset, and logging out."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from bj_protocol.codec import CLOSE_FOR_GOOD
from bj_server.accounts.bank import hash_token
from bj_server.accounts.pins import FIRST_LOCK_SECONDS, GUESSES
from bj_server.live.knocks import LAPSE_SECONDS
from bj_server.net import quotas
from bj_server.store import database, schema
from tests.server.wire import BEHIND_PROXY, UNPACED, host_of
from tests.servers import stacked, until

CONFIG = BEHIND_PROXY + stacked("TC 9S TD 8H") + UNPACED
RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture
async def fox(casino, clock):
    await casino.start(CONFIG, clock=clock)
    return await casino.wire("fox")


async def hello(casino, token="phone", name="fox", visitor=None, **fields):
    """The `ok` or the `error` that a new connection gets."""
    wire = await casino.wire(visitor=visitor)
    return (await wire.ask("hello", name=name, token=token, **fields))[-1]


async def outcome(casino, *args, **fields):
    return (await hello(casino, *args, **fields)).get("code", "in")


async def knock(casino, *args, **fields):
    return (await hello(casino, *args, knock=True, **fields))["knock_code"]


async def heard(wire, kind, field):
    await wire.catch_up()
    return [event.get(field) for event in wire.all(kind)]


async def restart(casino, clock):
    await casino.crash()
    await casino.start(CONFIG, clock=clock)


async def test_a_refusal_says_whether_asking_the_host_could_help(casino, fox):
    await casino.wire("guest", guest=True)
    await casino.wire("r2", bot=True)
    taken = await hello(casino)
    assert taken["can_knock"] and "/" not in taken["message"] and "knock_code" not in taken
    for fields in ({"name": "guest"}, {"name": "r2"}):
        refusal = await hello(casino, knock=True, **fields)
        assert refusal["code"] == "name_taken" and not refusal.keys() & {"can_knock", "knock_code"}
    assert "knock_code" not in await hello(casino, None, knock=True)
    await fox.do("set_pin", pin="4711")
    refusals = [await hello(casino, pin="0000") for _ in range(GUESSES + 1)]
    assert {(r["code"], r["can_knock"]) for r in refusals} == {("wrong_pin", True), ("pin_locked", True)}
    assert "/" not in refusals[-1]["message"]


async def test_each_host_hears_of_a_repeated_request_once(casino, fox):
    first = await hello(casino, knock=True)
    assert re.fullmatch("[2-9A-HJKMNP-Z]{4}", code := first["knock_code"])
    assert first["code"] == "name_taken" and "No host" in first["message"] and "host_here" not in first
    host = await host_of(casino)
    await host.do("host", key=casino.host_key)
    for _ in range(quotas.KNOCKS_PER_NAME + 1):
        again = await hello(casino, knock=True)
        assert (again["knock_code"], again["host_here"]) == (code, True)
    await fox.close()
    await until(lambda: "fox" not in casino.parts.players)
    other = await knock(casino, "tablet")
    assert await heard(host, "knock", "code") == [code, other]
    assert await heard(host, "knock", "playing") == [True, None]


async def test_an_admission_lets_one_token_in_for_good_and_takes_nothing_away(casino, clock, fox):
    await fox.do("set_pin", pin="4711")
    host = await host_of(casino)
    assert await host.refused("admit", name="fox") == "no_such_knock"
    code, strangers = await knock(casino), await knock(casino, "stranger")
    assert await fox.refused("admit", name="fox", code=code) == "not_host"
    assert await host.refused("admit", name="fox") == "code_needed"
    assert await host.refused("admit", name="fox", code="0000") == "no_such_knock"
    await host.do("admit", name="FOX", code=code.lower())
    assert await heard(host, "knock_over", "code") == [code, strangers]
    assert await heard(fox, "knock", "code") == []
    assert await host.refused("admit", name="fox", code=strangers) == "no_such_knock"
    assert await outcome(casino, "stranger", knock=True) == "knock_lapsed"
    await restart(casino, clock)
    assert await outcome(casino, knock=True) == "in"
    assert await outcome(casino, "token-of-fox") == "in"
    assert await outcome(casino, "stranger") == "name_taken"
    assert await outcome(casino, "laptop", pin="4711") == "in"


async def test_a_request_lapses_however_often_it_is_repeated(casino, clock, fox):
    host, code = await host_of(casino), await knock(casino)
    for _ in range(int(LAPSE_SECONDS) // 9):
        assert await knock(casino) == code
        clock.advance(9)
    assert await heard(host, "knock_over", "code") == [code]
    assert await host.refused("admit", name="fox") == "no_such_knock"
    assert await outcome(casino, knock=True) == "knock_lapsed"
    again = await knock(casino)
    assert await heard(host, "knock", "code") == [code, again]


async def test_a_request_keeps_its_code_while_its_phone_is_in_another_app(casino, clock, fox):
    host, code = await host_of(casino), await knock(casino)
    clock.advance(LAPSE_SECONDS - 1)
    assert await knock(casino) == code and await heard(host, "knock_over", "code") == []


async def test_a_request_ends_when_it_is_turned_away_or_gets_in_another_way(casino, fox):
    await fox.do("set_pin", pin="4711")
    host, ignored, by_pin = await host_of(casino), await knock(casino), await knock(casino, "tablet")
    await host.do("turn_away", name="fox", code=ignored)
    assert await outcome(casino, knock=True) == "knock_lapsed"
    assert await outcome(casino, "tablet", pin="4711") == "in"
    assert await heard(host, "knock_over", "code") == [ignored, by_pin]
    assert await host.refused("admit", name="fox") == "no_such_knock"


async def test_asking_is_limited_by_name_and_by_address(casino, clock, fox, monkeypatch):
    monkeypatch.setattr(quotas, "KNOCKS_PER_ADDRESS", 2)
    await casino.wire("owl")
    for number in range(quotas.KNOCKS_PER_NAME):
        await knock(casino, f"device{number}", visitor=f"192.0.2.{number // 2}")
    assert await outcome(casino, knock=True, visitor="192.0.2.99") == "too_many_knocks"
    assert await outcome(casino, name="owl", knock=True, visitor="192.0.2.0") == "too_many_knocks"
    assert await knock(casino, name="owl", visitor="192.0.2.99")
    clock.advance(quotas.KNOCK_WINDOW + 1)
    assert await knock(casino, visitor="192.0.2.0")


async def test_asking_needs_the_password_and_is_not_for_the_banned(casino, clock):
    await casino.start(CONFIG, clock=clock, password="sesame")
    await casino.wire("fox", password="sesame")
    await casino.wire("pest", password="sesame", visitor="192.0.2.1")
    host = await host_of(casino, password="sesame")
    await host.do("ban", name="pest")
    assert await outcome(casino, knock=True) == "password_needed"
    assert await outcome(casino, knock=True, password="sesame", visitor="192.0.2.1") == "banned"
    assert await outcome(casino, name="pest", knock=True, password="sesame") == "banned"
    assert await heard(host, "knock", "code") == []


async def test_logging_out_of_the_only_device_keeps_the_chips_for_the_host_to_hand_back(casino, clock, fox):
    await fox.do("join", table="t")
    await fox.bet(30)
    assert [event["type"] for event in await fox.ask("log_out")] == ["ok"]
    await fox.wait_for("error", code="logged_out")
    assert await fox.closed() == CLOSE_FOR_GOOD
    assert fox.all("left") and not casino.table("t").view.seats
    with pytest.raises(ConnectionClosed):
        await fox.read()
    await restart(casino, clock)
    assert await outcome(casino, "token-of-fox", reconnecting=True) == "name_taken"
    await knock(casino)
    await (await host_of(casino)).do("admit", name="fox")
    assert await (await casino.wire("fox", token="phone")).chips() == 130
    assert await outcome(casino, "token-of-fox") == "name_taken"


@pytest.mark.parametrize("token", ["token-of-fox", "phone"])
@pytest.mark.parametrize("others", [False, True])
async def test_logging_out_revokes_this_token_or_all_the_others(casino, clock, fox, token, others):
    await fox.do("set_pin", pin="4711")
    tokens = ["token-of-fox", "phone", "tablet"]
    for device in tokens:
        await hello(casino, device, pin="4711")
    assert await (await casino.wire("fox", token=token)).do("log_out", others=others) is None
    await restart(casino, clock)
    still_in = [device for device in tokens if await outcome(casino, device) == "in"]
    assert still_in == [device for device in tokens if (device == token) == others]
    assert await outcome(casino, "laptop", pin="4711") == "in"


@pytest.mark.parametrize("guest", [False, True])
async def test_a_reset_name_opens_only_to_whom_the_host_lets_in(casino, clock, fox, guest):
    await fox.do("set_pin", pin="4711"), await fox.do("join", table="t"), await fox.play(30)
    await (await host_of(casino)).do("reset_login", name="fox")
    await fox.wait_for("error", code="logged_out")
    await restart(casino, clock)
    for token in ("token-of-fox", "stranger"):
        assert await outcome(casino, token, pin="4711") == "name_taken"
    await knock(casino, guest=guest)
    await (await casino.wire("host")).do("admit", name="fox")
    assert await (await casino.wire("fox", token="phone", guest=guest)).chips() == 130
    assert await outcome(casino, "stranger") == "name_taken"


@pytest.mark.parametrize("away_for", [None, 0, FIRST_LOCK_SECONDS + 1])
async def test_the_owner_and_the_log_hear_once_of_a_locked_pin(casino, clock, fox, caplog, away_for):
    await fox.do("set_pin", pin="4711")
    fox.heard.clear()
    if away_for is not None:
        await fox.close()
        await until(lambda: "fox" not in casino.parts.players)
    for _ in range(GUESSES + 2):
        await hello(casino, pin="0000", visitor="192.0.2.7")
    assert caplog.text.count("PIN of fox. The last was from 192.0.2.7.") == 1
    if away_for is not None:
        clock.stand_still(away_for)
        await restart(casino, clock)
        fox = await casino.wire("fox")
    assert await heard(fox, "notice", "kind") == ["pin"]
    assert ("for a while" if away_for else "for 15 min") in fox.all("notice")[0]["text"]
    assert await heard(await casino.wire("fox"), "notice", "kind") == []


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
async def test_a_released_account_can_gain_a_device_and_lose_its_first(casino, release):
    shutil.copytree(RELEASED / release, casino.data)
    await casino.start()
    await knock(casino, name="owl")
    await (await host_of(casino, "a new host")).do("admit", name="owl")
    await (await casino.wire("owl")).do("log_out")
    await casino.crash()
    await casino.start()
    assert [await outcome(casino, token, "owl") for token in ("phone", "token-of-owl")] == [
        "in",
        "name_taken",
    ]
    assert casino.faults() == []


async def test_the_tokens_that_a_released_pin_let_in_stay_until_they_are_revoked(casino):
    shutil.copytree(RELEASED / "1.1.0", casino.data)
    with closing(database.connect(casino.data / database.FILE_NAME, write=True)) as db:
        assert schema.version_of(db) == 3
        pin = msgpack.unpackb(db.execute("SELECT pin FROM accounts WHERE name = 'ant'").fetchone()[0])
        pin["tokens"] = [hash_token("phone"), hash_token("tablet")]
        db.execute("UPDATE accounts SET pin = ? WHERE name = 'ant'", (msgpack.packb(pin),))
    await casino.start()
    await (await casino.wire("ant", token="phone")).do("log_out")
    await casino.crash()
    await casino.start()
    assert [await outcome(casino, token, "ant") for token in ("phone", "tablet")] == ["name_taken", "in"]
