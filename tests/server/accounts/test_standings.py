"""Standings, nights, podiums, history and the profile."""

import itertools

import pytest

from bj_server.accounts import standings
from tests.server.wire import UNPACED, host_of
from tests.servers import stacked

WIN, LOSS = "TC KH TS 8S ", "TC 7H TS 8S "


async def nets(wire, span="tonight"):
    return [(row["name"], row["tally"]["net"] // 100) for row in (await wire.do("get_standings"))[span]]


async def test_standings_count_rounds_blackjacks_and_new_games(casino, deal):
    config = '[tables.t]\nrules = "casino"\npenetration = 0'
    await casino.start(config)
    fox = await casino.wire("fox", "t")
    for cards, chips in [("AS 9D KH 7C", 10), ("AS KD KH AC", 10), ("TS TD 7H KC", 115)]:
        deal(cards)
        await fox.play(chips)
    await fox.do("new_game")
    await casino.crash()
    await casino.start(config)
    page = await (await casino.wire("owl")).do("get_standings")
    tally = {
        "net": -10000,
        "rounds": 3,
        "blackjacks": 2,
        "biggest_win": 1500,
        "new_games": 1,
        "tournaments_won": 0,
        "nights_won": 0,
    }
    assert (
        page["tonight"]
        == page["all_time"]
        == [{"place": 1, "name": "fox", "tally": tally, "colour": 1, "points": None}]
    )


async def test_stacks_altered_rules_bots_and_grants_do_not_count(casino, deal):
    deal(WIN)
    await casino.start(stacked(WIN) + "[tables.fair]" + UNPACED)
    fox = await host_of(casino, "fox")
    await fox.do("open_table", name="altered", options={"decks": 2})
    await fox.do("open_table", name="mine", options={"seats": 2})
    for table, chips in [("t", 1), ("altered", 2), ("mine", 4), ("fair", 8)]:
        await fox.do("join", table=table)
        await fox.play(chips)
    await fox.do("leave")
    await fox.do("grant", name="fox", amount=1600)
    await (await casino.wire("robot", "fair", bot=True)).play(50)
    assert await fox.chips() == 131
    assert await nets(fox) == await nets(fox, "all_time") == [("fox", 12)]


@pytest.mark.parametrize("by_host", [False, True])
async def test_a_new_night_starts_afresh_and_all_time_goes_on(casino, deal, clock, by_host):
    deal(WIN)
    await casino.start(clock=clock)
    fox = await host_of(casino, "fox", table="classic")
    await fox.play(10)
    clock.advance(5.9 * 3600)
    assert await nets(fox) == [("fox", 10)]
    if by_host:
        await fox.do("new_night")
    else:
        clock.advance(0.2 * 3600)
    await casino.start(clock=clock)
    fox = await casino.wire("fox", "classic")
    assert await nets(fox) == []
    await fox.play(5)
    assert (await nets(fox), await nets(fox, "all_time")) == ([("fox", 5)], [("fox", 15)])


async def test_a_reader_below_the_leaders_still_sees_their_place(casino, deal, monkeypatch):
    monkeypatch.setattr(standings, "PLAYERS_SHOWN", 1)
    deal(WIN)
    await casino.start()
    for name, chips in [("owl", 3), ("lynx", 2), ("fox", 1)]:
        wire = await casino.wire(name, "classic")
        await wire.play(chips)
        await wire.do("leave")
    rows = (await wire.do("get_standings"))["tonight"]
    assert [(row["place"], row["name"]) for row in rows] == [(1, "owl"), (3, "fox")]


async def start_tournament(casino, **options):
    owl = await casino.wire("owl")
    await owl.do("open_table", name="cup", options={"tournament_rounds": 1, **options})
    await owl.do("join", table="cup")
    fox = await casino.wire("fox", "cup")
    await owl.do("start_tournament")
    return owl, fox


@pytest.mark.parametrize(("options", "kept"), [({}, True), ({"decks": 2}, False)])
async def test_a_podium_is_kept_unless_the_rules_were_altered(casino, deal, options, kept):
    deal("TC KH TD 7D TS 8S")
    await casino.start()
    owl, fox = await start_tournament(casino, **options)
    await owl.bet(10)
    await fox.bet(10)
    await owl.act("stand")
    await fox.act("stand")
    assert fox.all("tournament_ended")
    await casino.crash()
    await casino.start()
    page = await (await casino.wire("fox")).do("get_standings")
    assert [[place["name"] for place in p["places"]] for p in page["podiums"]] == [["owl", "fox"]] * kept
    tallies = [(row["name"], row["tally"]["tournaments_won"], row["tally"]["net"]) for row in page["tonight"]]
    assert tallies == []
    assert (await (await casino.wire("owl")).do("get_profile"))["all_time"]["tournaments_won"] == kept


async def test_an_abandoned_tournament_has_no_winner(casino):
    await casino.start()
    owl, fox = await start_tournament(casino)
    await owl.do("leave")
    await fox.do("leave")
    assert fox.all("tournament_ended")
    page = await fox.do("get_standings")
    assert page["podiums"] == page["all_time"] == []


async def test_history_comes_in_full_pages_whatever_else_the_ledger_holds(casino):
    await casino.start(stacked(WIN * 5) + UNPACED)
    fox = await host_of(casino, "fox", table="t")
    for chips in range(1, 5):
        await fox.play(chips)
        await fox.do("grant", name="fox", amount=100)
    await fox.bet(5)
    first = await fox.do("get_history", limit=2)
    second = await fox.do("get_history", limit=2, start=first["more"])
    assert [[past["record"]["round"] for past in p["rounds"]] for p in (first, second)] == [[4, 3], [2, 1]]
    assert second["more"] is None
    assert (await (await casino.wire("owl")).do("get_history", start=first["more"]))["rounds"] == []


async def test_the_profile_draws_the_bankroll_oldest_first(casino):
    await casino.start(stacked(WIN + LOSS))
    fox = await casino.wire("fox", "t")
    await fox.play(10)
    await fox.play(25)
    points = (await fox.do("get_profile"))["bankroll"]
    assert [chips for _, chips in points] == [10000, 11000, 8500]
    assert all(earlier <= later for (earlier, _), (later, _) in itertools.pairwise(points))


async def test_a_podium_needs_two_people_who_bet(casino, deal):
    deal("TC KH TD 7D TS 8S")
    await casino.start()
    owl, fox = await start_tournament(casino)
    await fox.do("sit_out")
    await owl.play(10)
    assert owl.all("tournament_ended", uncontested=True)
    assert (await owl.do("get_standings"))["podiums"] == []
