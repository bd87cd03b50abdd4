"""Bots at a real table."""

import asyncio

import pytest

from bj_client.bots.cli import run_bots
from bj_protocol import CHIP, Refusal
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from tests.servers import next_of, stacked, until

# The first seat's 20 beats the dealer's 19, and the second's 18 loses.
WIN_AND_LOSE = "TS KH TH 8D TD 9C "


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("bj_client.bots.bot.MOVE_SECONDS", 0)


async def watcher(casino):
    owl = await casino.client("owl")
    await owl.join("t", watch=True)
    return owl


@pytest.mark.parametrize(
    "config",
    [
        pytest.param("starting_chips = 5\n" + stacked(WIN_AND_LOSE * 3), id="broke"),
        pytest.param("[tables.low]\n" + stacked(WIN_AND_LOSE * 3, min_bet=60), id="below the minimum"),
    ],
)
async def test_a_bot_that_runs_short_gets_fresh_chips_and_plays_on(casino, config):
    await casino.start(config)
    owl = await watcher(casino)
    await run_bots(casino.address, "t", 2, rounds=3)
    assert len((await next_of(owl, ev.RoundStarted)).order) == 2
    assert len((await next_of(owl, ev.RoundStarted)).order) == 2
    assert len((await next_of(owl, ev.RoundStarted)).order) == 2
    assert casino.table("t").view.round == 4


async def test_bots_step_aside_for_a_name_bet_after_a_person_and_leave_when_cancelled(casino):
    await casino.start(stacked("TS KH " * 4))
    person = await casino.client("bot-ada", "t")
    bots = asyncio.create_task(run_bots(casino.address, None, 2))
    await until(lambda: len(person.view.seats) == 3)
    await person.bet(CHIP)
    assert (await next_of(person, ev.BetPlaced)).name == "bot-ada"
    await until(lambda: person.decision)
    await person.act("stand")
    assert len((await next_of(person, ev.Settled)).results) == 3
    assert [seat.bot for seat in person.view.seats.values()] == [False, True, True]
    bots.cancel()
    await asyncio.wait([bots])
    await until(lambda: list(person.view.seats) == ["bot-ada"])


async def test_the_others_stay_when_one_bot_is_kicked_and_go_when_the_table_closes(casino):
    await casino.start("[tables.t]")
    host = await casino.client("fox", "t")
    await host.unlock_host(casino.host_key)
    told = []
    bots = asyncio.create_task(run_bots(casino.address, "t", 2, tell=told.append))
    await until(lambda: told)
    await host.request(cmd.Kick("bot-ada"))
    await host.bet(CHIP)
    assert (await next_of(host, ev.RoundStarted)).order == ["fox", "bot-ben"]
    await host.request(cmd.CloseTable("t"))
    await host.leave()
    await bots
    assert told[-1].startswith("bot-ben has lost its seat")


async def test_a_table_that_no_bot_can_afford_is_refused(casino):
    await casino.start("[tables.low]\n[tables.t]\nmin_bet = 500")
    with pytest.raises(Refusal, match="smallest bet at t is 500 chips"):
        await run_bots(casino.address, "t", 1, rounds=1)


async def test_bots_play_out_a_tournament_that_its_person_has_left(casino):
    await casino.start(stacked("2S 3S " + WIN_AND_LOSE, tournament_rounds=1))
    person = await casino.client("fox", "t")
    bots = asyncio.create_task(run_bots(casino.address, "t", 2))
    await until(lambda: len(person.view.seats) == 3)
    await person.start_tournament()
    await person.leave()
    view = casino.table("t").view
    assert (await until(lambda: view.podium))[0].name == "bot-ada"
    bots.cancel()
    await asyncio.wait([bots])
