"""The host's commands."""

import pytest

from bj_protocol.codec import CLOSE_FOR_GOOD, COMMANDS
from bj_protocol.commands import HostCommand
from tests.server.wire import BEHIND_PROXY, host_of
from tests.servers import stacked

CONFIG = BEHIND_PROXY + stacked("TC 7H TS 8S")


@pytest.fixture
async def host(casino, clock):
    await casino.start(CONFIG, clock=clock)
    return await host_of(casino, visitor="192.0.2.1")


async def test_nobody_else_can_use_them(casino, host):
    fox = await casino.wire("fox", "t")
    for key in ("", "wrong", "ключ"):
        assert await fox.refused("host", key=key) == "wrong_host_key"
    kinds = [kind for kind, command in COMMANDS.items() if issubclass(command, HostCommand)]
    assert len(kinds) == 21
    for kind in kinds:
        assert await fox.refused(kind, name="host", amount=100, table="t", text="hi") == "not_host"
    await fox.do("host", key=f" {casino.host_key.upper()} ")


async def test_wrong_targets_are_refused(casino, host):
    for kind in ("kick", "ban", "unban", "grant", "reset_login"):
        assert await host.refused(kind, name="nobody", amount=100) == "no_such_player"
    for kind in ("kick", "ban", "reset_login"):
        assert await host.refused(kind, name="HOST") == "not_yourself"
    for amount in (0, -150, 150, 2**63, -(2**63)):
        assert await host.refused("grant", name="host", amount=amount) == "bad_amount"
    assert await host.refused("unban", name="host") == "not_banned"
    assert await host.refused("close_table", table="nowhere") == "no_such_table"
    assert await host.refused("announce", text=" ") == "bad_text"
    assert await host.refused("resume") == "no_change"


async def test_a_kick_undoes_no_loss_and_allows_a_return(casino, host):
    fox = await casino.wire("fox", "t")
    await fox.bet(30)
    await host.do("kick", name="fox")
    await fox.wait_for("error", code="kicked")
    assert await fox.closed() == CLOSE_FOR_GOOD
    assert await host.refused("kick", name="fox") == "not_here"
    assert await (await casino.wire("fox")).chips() == 70


async def test_a_ban_holds_the_name_and_the_address_until_it_is_lifted(casino, host):
    fox = await casino.wire("fox", "t", visitor="192.0.2.7")
    await host.do("ban", name="fox")
    await fox.wait_for("error", code="banned")
    same_place, same_name = await casino.wire(visitor="192.0.2.7"), await casino.wire(visitor="192.0.2.8")
    assert await same_place.refused("hello", name="vixen") == "banned"
    assert await same_name.refused("hello", name="fox", token="token-of-fox") == "banned"
    await host.do("unban", name="fox")
    await same_place.hello("fox")


@pytest.mark.parametrize("address", [None, "192.0.2.1"])
async def test_a_ban_spares_loopback_and_the_hosts_own_address(casino, host, address):
    await casino.wire("fox", visitor=address)
    await host.do("ban", name="fox")
    await casino.wire("owl", visitor=address)


async def test_a_grant_is_seen_by_the_table(casino, host):
    owl, _ = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await host.do("grant", name="FOX", amount=5000)
    await owl.wait_for("chips_changed", name="fox", amount=5000, balance=15000, reason="grant")
    assert casino.faults() == []


async def test_a_table_closes_after_its_round(casino, host):
    fox = await casino.wire("fox", "t")
    await fox.bet(30)
    assert "after its round" in (await host.do("close_table", table="t"))["text"]
    await fox.act("stand")
    assert fox.all("left", reason="closed")
    assert await fox.chips() == 70
    assert await fox.refused("join", table="t") == "no_such_table"


async def test_an_announcement_reaches_tables_and_lobby(casino, host):
    wires = [await casino.wire("fox", "t"), await casino.wire("owl")]
    await host.do("announce", text="Pizza\x07 is here")
    for wire in wires:
        await wire.wait_for("notice", kind="announcement", text="Pizza is here")


async def test_no_clock_runs_while_paused(casino):
    await casino.start(stacked("TC 7H TS 8S", bet_seconds=0.1))
    host, fox, _ = await host_of(casino), await casino.wire("fox", "t"), await casino.wire("owl", "t")
    await host.do("pause")
    await fox.bet(10)
    assert fox.view.paused
    assert casino.table("t").game.deadline is None
    await host.do("resume")
    await fox.wait_for("round_started", order=["fox"])


async def test_a_gathering_calls_every_person_who_is_not_seated_there(casino, host):
    there, lobby, bot = (
        await casino.wire("fox", "t"),
        await casino.wire("owl"),
        await casino.wire("r2", bot=True),
    )
    watcher = await casino.wire("elk")
    await watcher.do("join", table="t", watch=True)
    assert (await host.do("gather", table="T"))["text"] == "Called to t: 3."
    for wire, is_called in ((there, False), (lobby, True), (bot, False), (watcher, True)):
        await wire.catch_up()
        assert bool(wire.all("notice", kind="gather", table="t")) == is_called
    assert await host.refused("gather", table="nowhere") == "no_such_table"


async def test_a_gathering_reaches_a_latecomer_until_it_lapses_or_its_table_closes(casino, host, clock):
    await host.do("gather", table="t")
    await (await casino.wire("fox")).wait_for("notice", kind="gather", table="t")
    clock.advance(181)
    await (owl := await casino.wire("owl")).catch_up()
    assert not owl.all("notice")
    await host.do("gather", table="t")
    await host.do("close_table", table="t")
    await owl.wait_for("notice", kind="gather", table=None)


async def test_a_skip_in_a_tournament_bets_the_minimum_for_that_round_alone(casino):
    await casino.start(stacked("TC 7H TS 8S", tournament_rounds=3))
    host, fox = await host_of(casino, table="t"), await casino.wire("fox", "t")
    await host.do("start_tournament")
    await host.do("skip", name="fox")
    await fox.wait_for("bet_placed", name="fox", amount=100, absent=True)
    assert not fox.seat.sitting_out


async def test_a_skip_ends_that_players_clock_and_no_other(casino, host):
    fox, owl, elk = [await casino.wire(name, "t") for name in ("fox", "owl", "elk")]
    view = casino.table("t").view
    await fox.bet(10)
    for name in ("fox", "host"):
        assert await host.refused("skip", name=name) == "not_awaited"
    await host.do("skip", name="ELK")
    assert [seat.name for seat in view.awaited] == ["owl"]
    await host.do("skip", name="owl")
    assert view.deal.order == ["fox"] and not view.seats["owl"].sitting_out
    await host.do("skip", name="fox")
    await fox.wait_for("acted", name="fox", action="stand", auto=True)
    await elk.wait_for("notice", text="Time is up for fox, says host.")
    await owl.wait_for("settled")


@pytest.mark.parametrize("turns", ["in-order", "together"])
async def test_a_skip_stands_all_of_one_players_hands(casino, turns):
    await casino.start(stacked("8S 9C TD 8H 7C 9D 2D 3H", "casino", turns=turns))
    host, fox, owl = await host_of(casino), await casino.wire("fox", "t"), await casino.wire("owl", "t")
    for player in (fox, owl):
        await player.bet(10)
    await fox.act("split")
    await host.do("skip", name="fox")
    assert list(casino.table("t").view.turns) == ["owl"]


async def test_chips_are_taken_back_down_to_nothing_and_never_from_a_stake(casino, deal):
    deal("8S 6D 8H TC 9H")
    await casino.start('[tables.t]\nrules = "casino"')
    host, fox = await host_of(casino), await casino.wire("fox", "t")
    await fox.bet(30)
    await host.do("grant", name="fox", amount=-2000)
    assert (await fox.wait_for("chips_changed", reason="taken"))["balance"] == 5000
    assert "split" in fox.view.turns["fox"].options
    assert (await host.do("grant", name="fox", amount=-100000))["text"] == "fox gives back 50 chips."
    assert await host.refused("grant", name="fox", amount=-100) == "bad_amount"
    await fox.catch_up()
    assert (fox.seat.balance, fox.seat.staked) == (0, 3000)
    assert await fox.refused("act", turn=fox.view.last_turn, action="double") == "illegal_move"
    await fox.act("stand")
    assert await fox.chips() == 60
    assert casino.faults() == []


async def test_insurance_that_can_no_longer_be_paid_for_is_declined(casino, deal):
    deal("8S AD 9H 7C")
    await casino.start('[tables.t]\nrules = "casino"')
    host, fox = await host_of(casino), await casino.wire("fox", "t")
    await fox.bet(30)
    await host.do("grant", name="fox", amount=-6000)
    await fox.wait_for("acted", action="decline", auto=True)
    assert fox.view.turns["fox"].options == ["hit", "stand", "surrender"]
