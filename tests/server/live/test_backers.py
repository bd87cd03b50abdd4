"""A backer's chips, wherever they go and whatever the host does, and their rounds in the books."""

import pytest

from bj_server.store.database import FILE_NAME, reading
from tests.server.wire import UNPACED, host_of

CONFIG = "[tables.t]\n[tables.u]\n[tables.cup]\ntournament_rounds = 2\n" + UNPACED
WIN, LOSE = "TS TH TD 7S", "TS 7H TD TC"


async def watcher(casino, name="eve", table="t", **hello):
    wire = await casino.wire(name, **hello)
    await wire.do("join", table=table, watch=True)
    return wire


async def back(wire, chips, name="fox"):
    await wire.catch_up()
    await wire.do("back", round=wire.view.round, name=name, amount=chips * 100)


async def told(wire):
    """The free and the staked chips of someone with no seat."""
    await wire.catch_up()
    last = wire.all("balance")[-1]
    return last["balance"] / 100, last["staked"] / 100


async def ledger(casino, name):
    await casino.parts.outbox.committed()
    with reading(casino.data / FILE_NAME) as db:
        query = """SELECT reason, amount / 100, ledger.balance / 100 FROM ledger
            JOIN accounts ON accounts.id = account WHERE name = ? AND tournament IS NULL ORDER BY ledger.id"""
        return db.execute(query, (name,)).fetchall()[1:]


@pytest.fixture
async def fox(casino, clock, deal):
    deal(WIN)
    await casino.start(CONFIG, clock=clock)
    yield await host_of(casino, "fox", table="t")
    await casino.parts.outbox.committed()
    assert casino.faults() == []


@pytest.fixture
async def eve(casino, fox):
    """She watches, with 30 chips behind Fox."""
    eve = await watcher(casino)
    await back(eve, 30)
    return eve


async def hangs_up(wire, witness):
    await witness.catch_up()
    count = witness.view.watchers
    await wire.close()
    while witness.view.watchers == count:
        await witness.read()


async def test_a_watcher_is_told_of_their_chips_at_each_step(casino, fox, eve):
    assert await told(eve) == (70, 30)
    await fox.play(10)
    assert await told(eve) == (130, 0)
    assert await ledger(casino, "eve") == [("behind", 30, 130)]


async def test_one_who_plays_and_backs_has_a_ledger_row_for_each(casino, deal, fox):
    deal("TS KS TH 7H TD 8D")
    owl = await casino.wire("owl", "t")
    await back(owl, 30), await owl.bet(5), await fox.bet(10), await fox.act("stand"), await owl.act("stand")
    assert [(e["amount"], e["balance"]) for e in owl.all("chips_changed", reason="behind")] == [
        (-3000, 7000),
        (6000, 12500),
    ]
    assert await ledger(casino, "owl") == [("round", -5, 95), ("behind", 30, 125)]
    tally = (await owl.do("get_profile"))["tonight"]
    assert (tally["net"], tally["rounds"], tally["biggest_win"]) == (2500, 1, 2500)


GOINGS = {
    "leaves": lambda eve, host: eve.do("leave"),
    "sits elsewhere": lambda eve, host: eve.do("join", table="u"),
    "watches elsewhere": lambda eve, host: eve.do("join", table="u", watch=True),
    "logs out": lambda eve, host: eve.do("log_out"),
    "is kicked": lambda eve, host: host.do("kick", name="eve"),
    "is banned": lambda eve, host: host.do("ban", name="eve"),
}


@pytest.mark.parametrize("going", GOINGS)
@pytest.mark.parametrize("is_dealt", [False, True])
async def test_it_goes_back_to_a_backer_who_goes_before_the_deal_and_rides_after_it(
    casino, fox, eve, going, is_dealt
):
    if is_dealt:
        await fox.bet(10)
    await GOINGS[going](eve, fox)
    await (fox.act("stand") if is_dealt else fox.play(10))
    assert await ledger(casino, "eve") == ([("behind", 30, 130)] if is_dealt else [])
    assert [event["reason"] for event in fox.all("behind_returned")] == ([] if is_dealt else ["left"])
    player = casino.parts.players.get("eve")
    assert player is None or (player.staked, player.backs_at) == (0, ())


@pytest.mark.parametrize("table", ["t", "u"])
async def test_a_backer_who_sits_down_in_mid_round_is_paid_at_that_seat(fox, eve, table):
    await fox.bet(10), await eve.do("join", table=table)
    assert eve.seat.balance == 7000
    await fox.act("stand"), await eve.catch_up()
    assert eve.seat.balance == 13000


async def test_a_backer_who_only_stands_up_keeps_the_bet(casino, fox, eve):
    await eve.do("join", table="t"), await eve.do("join", table="t", watch=True), await fox.play(10)
    assert await told(eve) == (130, 0)


async def test_one_who_leaves_a_hand_and_a_bet_behind_is_paid_for_both_elsewhere(casino, deal, fox):
    deal("TS KS TH KH TD 8D")
    owl = await casino.wire("owl", "t")
    await back(owl, 30), await owl.bet(20), await fox.bet(10), await owl.do("join", table="u")
    await owl.bet(50), await fox.act("stand"), await owl.catch_up()
    assert fox.all("settled")[0]["results"][1]["balance"] == 4000
    assert fox.all("behind_settled")[0]["results"][0]["balance"] == owl.seat.balance == 10000


@pytest.mark.parametrize("comes_back", [False, True])
async def test_it_waits_two_minutes_for_a_watcher_who_drops(casino, clock, fox, eve, comes_back):
    await hangs_up(eve, fox)
    clock.advance(119)
    assert await fox.refused("new_night", equal_chips=True) == "stakes_open"
    if comes_back:
        assert await told(await watcher(casino)) == (70, 30)
    clock.advance(2)
    await fox.catch_up()
    assert bool(fox.view.behind) == ("eve" in casino.parts.players) == comes_back


async def test_a_guests_name_is_free_only_once_their_bet_is_settled(casino, fox):
    guest = await watcher(casino, guest=True)
    await back(guest, 30), await fox.bet(10), await hangs_up(guest, fox)
    other = await casino.wire()
    assert await other.refused("hello", name="eve", token="another") == "name_taken"
    await fox.act("stand")
    assert (await other.hello("eve", token="another"))["balance"] == 10000


@pytest.mark.parametrize("is_dealt", [False, True])
async def test_it_survives_a_crash_and_is_paid_to_a_backer_who_is_not_back(casino, clock, fox, eve, is_dealt):
    if is_dealt:
        await fox.bet(10)
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    assert (await (await casino.wire()).hello("eve"))["balance"] == 7000
    fox = await casino.wire("fox", "t")
    await (fox.act("stand") if is_dealt else fox.play(10))
    assert await ledger(casino, "eve") == [("behind", 30, 130)]


async def test_a_fault_gives_it_back(casino, fox, eve):
    await fox.bet(10)
    table = casino.table("t")
    casino.parts.runner.run(table, table.game.void_round)
    assert (await told(eve), await ledger(casino, "eve")) == ((100, 0), [])


async def test_a_table_that_a_fault_closes_frees_it(casino, fox, eve):
    await fox.bet(10)
    table = casino.table("t")
    casino.parts.runner.run(table, table.game.abandon)
    assert await told(eve) == (100, 0)


async def test_closing_the_table_gives_it_back(fox, eve):
    await fox.do("close_table", table="t")
    assert await told(eve) == (100, 0)


async def test_the_host_cannot_take_it(casino, fox, eve):
    await fox.do("grant", name="eve", amount=-10000), await fox.play(10)
    assert await ledger(casino, "eve") == [("taken", -70, 30), ("behind", 30, 60)]


async def test_the_game_is_over_only_once_it_is_lost(deal, fox, eve):
    deal(LOSE)
    await back(eve, 100)
    assert await eve.refused("new_game") == "not_broke" and not eve.all("game_over")
    await fox.play(10), await eve.wait_for("game_over"), await eve.do("new_game")
    assert await told(eve) == (100, 0)


async def test_it_counts_in_the_nights_last_hand_and_its_recap(fox, eve):
    await fox.do("last_hands", table="t", rounds=1), await fox.play(10)
    recap = (await eve.wait_for("night_ended"))["recap"]
    assert [(row["name"], row["tally"]["net"]) for row in recap["ranking"]] == [("eve", 3000), ("fox", 1000)]
    assert recap["chips"] == {"eve": [0, 3000], "fox": [0, 1000]}


async def test_it_is_not_in_the_standings_at_a_table_that_is_not(casino, fox):
    await fox.do("open_table", name="altered", options={"decks": 2}), await fox.do("join", table="altered")
    eve = await watcher(casino, table="altered")
    await back(eve, 30), await fox.play(10)
    assert (await eve.chips(), (await eve.do("get_standings"))["tonight"]) == (130, [])


async def test_in_a_tournament_only_the_bet_behind_is_in_the_standings(casino, deal, fox):
    deal("TS KS TH 7H TD 8D")
    await fox.do("join", table="cup")
    owl, eve = await casino.wire("owl", "cup"), await watcher(casino, table="cup")
    await fox.do("start_tournament"), await back(eve, 30), await fox.bet(10), await owl.bet(10)
    await fox.act("stand"), await owl.act("stand")
    rows = (await eve.do("get_standings"))["tonight"]
    assert [(row["name"], row["tally"]["net"]) for row in rows] == [("eve", 3000)]
    assert (await told(eve), await fox.chips(), fox.seat.balance) == ((130, 0), 100, 11000)


async def test_the_nights_tournament_takes_none_if_the_hosts_table_does_not(casino, fox):
    await fox.do("open_table", name="plain", options={"bet_behind": False})
    await fox.do("join", table="plain")
    await fox.do("join", table=(await fox.do("call_tournament"))["table"])
    assert await fox.refused("back", round=1, name="fox", amount=500) == "no_bets_behind"


async def test_history_lists_a_backed_round_once_unless_only_played_ones_are_asked_for(casino, deal, fox):
    deal("TS KS TH KH TD 8D")
    eve = await casino.wire("eve", "t")
    for part in ("back", "both", "both", "back", "neither", "play", "back"):
        if part in ("back", "both"):
            await back(eve, 1)
        await (eve.bet(2) if part in ("play", "both") else eve.do("sit_out"))
        await fox.play(1)
        if part in ("play", "both"):
            await eve.act("stand")
        await fox.do("grant", name="eve", amount=100)

    async def rounds(wire, **fields):
        pages = [await wire.do("get_history", **fields)]
        while start := pages[-1]["more"]:
            pages.append(await wire.do("get_history", start=start, **fields))
        assert all(len(page["rounds"]) == fields["limit"] for page in pages[:-1])
        return [past["record"]["round"] for page in pages for past in page["rounds"]]

    for limit in (1, 2, 50):
        assert await rounds(eve, limit=limit) == [7, 6, 4, 3, 2, 1]
        assert await rounds(eve, limit=limit, only_played=True) == [6, 3, 2]
