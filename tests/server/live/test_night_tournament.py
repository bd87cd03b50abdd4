"""The night's tournament: who is called, when it starts, and the rematch."""

import pytest

from bj_protocol import PRESETS
from tests.server.wire import UNPACED, host_of

CONFIG = 'player_tables = false\n[tables.t]\nrules = "downtown"\nturn_seconds = 900\n[tables.u]\n' + UNPACED
ALL_LOSE = " ".join(["TS TH TD 7S 7H TC"] * 9)


@pytest.fixture
async def party(casino, clock, deal):
    deal(ALL_LOSE)
    await casino.start(CONFIG, clock=clock)
    host = await host_of(casino, table="t")
    return host, await casino.wire("fox", "t"), await casino.wire("owl", "u")


async def sit(*wires):
    for wire in wires:
        await wire.do("join", table="tournament")


def is_running(casino):
    return casino.table("tournament").view.tournament is not None


async def test_it_has_the_hosts_rules_and_starts_when_all_have_answered(casino, party):
    host, fox, owl = party
    await casino.wire("r2", "t", bot=True)
    assert await fox.refused("call_tournament") == "not_host"
    for rounds in (0, -1, 1001):
        assert await host.refused("call_tournament", rounds=rounds) == "bad_option"
    await host.do("call_tournament")
    call = await owl.wait_for("notice", kind="gather")
    assert (call["table"], call["rounds"]) == ("tournament", 10)
    await sit(host, fox)
    s = fox.view.settings
    assert (s.rules, s.tournament_rounds, s.tournament_chips) == (PRESETS["downtown"], 10, 10000)
    assert (s.min_bet, s.max_bet, s.turns, s.ranked) == (500, 5000, "together", True)
    assert fox.view.call.awaited == ["owl"]
    assert await fox.refused("start_tournament") == "not_host"
    await owl.do("decline_call")
    await fox.wait_for("tournament_started")
    assert fox.view.call is None
    assert await host.refused("call_tournament") == "tournament_running"
    assert await host.refused("last_hands", table="tournament", rounds=3) == "tournament_table"


async def test_it_starts_after_thirty_seconds_but_never_with_one_or_in_a_pause(casino, clock, party):
    host, fox, _ = party
    await host.do("call_tournament", rounds=2)
    await sit(host)
    clock.advance(40)
    assert not is_running(casino)
    await host.do("pause")
    await sit(fox)
    clock.advance(100)
    await host.do("resume")
    clock.advance(28)
    assert not is_running(casino)
    clock.advance(3)
    assert is_running(casino)


async def test_the_host_starts_it_without_a_seat(casino, party):
    host, fox, owl = party
    await host.do("call_tournament")
    await sit(fox)
    assert await host.refused("start_tournament") == "too_few_players"
    await sit(owl)
    await host.do("start_tournament")
    assert list(casino.table("tournament").view.seats) == ["fox", "owl"] and is_running(casino)


@pytest.mark.parametrize("accepts", [True, False])
async def test_it_waits_for_whoever_accepts_while_finishing_a_hand(casino, clock, party, accepts):
    host, fox, _ = party
    owl = await casino.wire("owl", "u")
    await owl.bet(5)
    await host.do("call_tournament")
    await sit(host, fox)
    if accepts:
        await owl.do("accept_call")
    clock.advance(45)
    assert is_running(casino) != accepts
    if accepts:
        await owl.act("stand")
        clock.advance(5)
        await sit(owl)
        assert len(owl.view.seats) == 3 and is_running(casino)


async def test_a_call_outlasts_a_kill_with_its_answers(casino, clock, party):
    host, fox, owl = party
    await casino.wire("elk")
    await host.do("call_tournament")
    await sit(host, fox)
    await owl.do("decline_call")
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    owl, elk = await casino.wire("owl"), await casino.wire("elk")
    assert (await elk.wait_for("notice", kind="gather"))["table"] == "tournament"
    await owl.catch_up()
    assert not owl.all("notice") and not is_running(casino)
    await sit(elk)
    assert list(elk.view.seats) == ["host", "fox", "elk"] and is_running(casino)


async def test_a_call_that_nobody_takes_up_lapses_and_its_table_goes(casino, clock, party):
    await party[0].do("call_tournament")
    clock.advance(170)
    assert casino.table("tournament").view.call
    clock.advance(80)
    assert casino.parts.tables.find("tournament") is None


async def test_sixteen_play_and_the_host_is_told_that_the_next_watches(casino, party):
    others = [await casino.wire(f"p{number}") for number in range(14)]
    assert (await party[0].do("call_tournament"))["text"].endswith("It seats 16 of the 17 who are here.")
    await sit(*party, *others[:-1])
    assert await others[-1].refused("join", table="tournament") == "table_full"
    await others[-1].do("join", table="tournament", watch=True)
    await others[-1].do("decline_call")
    assert is_running(casino) and len(others[-1].view.seats) == 16
    assert len({seat.colour for seat in others[-1].view.seats.values()}) == 16


async def test_a_rematch_brings_back_those_who_played_and_nobody_else(casino, party):
    host, fox, owl = party
    await host.do("call_tournament", rounds=1)
    await owl.do("decline_call")
    await sit(host, fox)
    await host.bet(5)
    await fox.bet(50)
    for wire in (host, fox):
        await wire.act("stand")
    assert [place["name"] for place in (await fox.wait_for("tournament_ended"))["podium"]] == ["host", "fox"]
    assert await owl.refused("call_tournament", table="tournament") == "not_host"
    assert await fox.refused("call_tournament", table="t") == "no_tournament"
    await host.do("join", table="t")
    host.heard.clear(), owl.heard.clear()
    await fox.do("call_tournament", table="tournament")
    await host.wait_for("notice", table="tournament", rounds=1)
    await sit(host)
    await owl.catch_up()
    assert is_running(casino) and not owl.all("notice", table="tournament")
    assert casino.faults() == []


@pytest.mark.parametrize("by", ["everyone's no", "another gathering", "the last hands"])
async def test_a_call_ends_and_the_television_goes_back(casino, clock, party, by):
    host, fox, owl = party
    tv = await casino.wire()
    await tv.do("spectate")
    await host.do("call_tournament")
    await sit(fox)
    match by:
        case "everyone's no":
            await host.do("decline_call")
            await owl.do("decline_call")
        case "another gathering":
            await host.do("gather", table="t")
        case "the last hands":
            await host.do("last_hands", table="t", rounds=3)
    await fox.wait_for("notice", text="The call to the tournament is over.")
    await fox.do("join", table="t")
    clock.advance(6)
    await tv.catch_up()
    assert tv.view.table == "t" and casino.table("tournament").view.call is None


async def test_the_television_shows_a_hand_out_before_an_empty_table(casino, party):
    host, fox, owl = party
    tv = await casino.wire()
    await tv.do("spectate")
    for wire in (host, fox):
        await wire.bet(5)
    await host.do("call_tournament")
    await tv.catch_up()
    assert tv.view.table == "t"
    await sit(owl)
    await tv.catch_up()
    assert tv.view.table == "tournament"


async def test_a_yes_outlasts_a_kill(casino, clock, party):
    host, fox, owl = party
    await owl.bet(5)
    await host.do("call_tournament")
    await sit(host, fox)
    await owl.do("accept_call")
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    owl = await casino.wire("owl", "u")
    assert (await owl.wait_for("notice", kind="gather"))["accepted"]
    clock.advance(45)
    assert not is_running(casino)


async def test_a_call_is_made_again_after_a_long_pause(casino, clock, party):
    host, _, owl = party
    await host.do("call_tournament")
    await host.do("pause")
    clock.advance(400)
    await owl.catch_up()
    owl.heard.clear()
    await host.do("resume")
    clock.advance(1)
    await owl.wait_for("notice", kind="gather", table="tournament")


async def test_whoever_slept_through_the_call_is_told_once_that_it_is_under_way(casino, clock, party):
    host, fox, _ = party
    await host.do("call_tournament")
    await sit(host, fox)
    clock.advance(31)
    assert (await host.do("get_who"))["competing"]
    told = []
    for name in ("owl", "owl", "fox"):
        wire = await casino.wire(name)
        await wire.catch_up()
        told.append(len(wire.all("notice", kind="tournament")))
    assert told == [1, 0, 0]


async def test_a_rematch_is_for_one_who_played_in_their_own_name_and_not_too_often(casino, clock, party):
    host, fox, owl = party
    await host.do("call_tournament", rounds=1), await owl.do("decline_call"), await sit(host, fox)
    await host.bet(5), await fox.bet(50), await host.act("stand"), await fox.act("stand")
    await sit(owl), await host.do("join", table="t")
    assert await owl.refused("call_tournament", table="tournament") == "not_host"
    await owl.do("leave")
    assert await fox.refused("call_tournament", table="tournament", rounds=1000) == "not_host"
    await fox.do("call_tournament", table="tournament")
    await host.wait_for("notice", text="fox calls you to a rematch at tournament.")
    await host.do("decline_call")
    assert await fox.refused("call_tournament", table="tournament") == "too_fast"
    clock.advance(61)
    await host.do("gather", table="t")
    assert await fox.refused("call_tournament", table="tournament") == "host_calling"


async def test_a_call_that_everyone_ignored_is_made_afresh(casino, clock, party):
    host, fox, owl = party
    await host.do("call_tournament"), await sit(host)
    await fox.do("decline_call"), await owl.do("decline_call")
    fox.heard.clear()
    await host.do("call_tournament")
    await fox.wait_for("notice", kind="gather", table="tournament")
    await sit(owl)
    assert not is_running(casino) and casino.table("tournament").view.call.awaited == ["fox"]


@pytest.mark.parametrize("how", [["kick"], ["ban", "unban"]])
async def test_one_who_was_sent_away_is_led_back_to_their_stack(casino, party, how):
    host, fox, owl = party
    await host.do("call_tournament"), await sit(host, fox, owl)
    for command in how:
        await host.do(command, name="fox")
    fox = await casino.wire("fox")
    assert fox.all("welcome", back_to="tournament")
    assert "Your stack is still" in (await fox.wait_for("notice", table="tournament"))["text"]
