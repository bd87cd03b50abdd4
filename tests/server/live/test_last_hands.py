"""The last hands: the count, the night's end, and who has won it."""

import pytest

from tests.server.wire import UNPACED, host_of, keep_company

CONFIG = "[tables.t]\n[tables.u]\n" + UNPACED
WIN, LOSE = "TS TH TD 7S", "TS 7H TD TC"


@pytest.fixture
async def party(casino, clock, deal):
    await casino.start(CONFIG, clock=clock)
    return await host_of(casino), await casino.wire("fox", "t"), await casino.wire("owl", "u")


async def play(wire, deal, *rounds):
    for cards in rounds:
        deal(cards)
        await wire.play(10)


async def nights_won(wire):
    rows = (await wire.do("get_standings"))["all_time"]
    return {row["name"]: row["tally"]["nights_won"] for row in rows if row["tally"]["nights_won"]}


async def test_three_hands_are_counted_through_a_kill_and_then_everyone_sees_who_won(
    casino, clock, deal, party
):
    host, fox, owl = party
    await keep_company(casino, "t", "u")
    await play(owl, deal, LOSE, LOSE)
    await host.do("last_hands", table="t", rounds=3)
    await owl.wait_for("notice", text="The night ends after 3 more hands at t, says host.")
    await play(fox, deal, WIN)
    await play(owl, deal, LOSE)
    assert fox.view.last_hands == 2
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    fox, owl = await casino.wire("fox", "t"), await casino.wire("owl", "t")
    await owl.do("sit_out")
    await play(fox, deal, WIN)
    assert fox.view.last_hands == 1
    assert not fox.all("night_ended")
    await play(fox, deal, LOSE)
    recap = (await fox.wait_for("night_ended"))["recap"]
    assert recap["winner"] == {"name": "fox", "amount": 1}
    assert [(row["name"], row["tally"]["rounds"]) for row in recap["ranking"]] == [("fox", 3), ("owl", 3)]
    assert (await owl.wait_for("night_ended"))["recap"] == recap
    assert fox.view.last_hands is None and (await fox.do("get_standings"))["tonight"] == []


async def test_an_ending_that_a_kill_cut_off_is_shown_to_those_who_played(casino, clock, deal, party):
    host, fox, _ = party
    await play(fox, deal, WIN)
    await host.do("last_hands", table="t", rounds=0)
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    fox, newcomer = await casino.wire("fox"), await casino.wire("elk")
    assert (await fox.wait_for("night_ended"))["recap"]["ranking"][0]["name"] == "fox"
    clock.advance(601)
    later = await casino.wire("fox")
    for wire in (newcomer, later):
        await wire.do("get_recap")
        assert not wire.all("night_ended")


@pytest.mark.parametrize("rounds", [0, 1])
async def test_the_round_in_play_is_played_besides(deal, party, rounds):
    host, fox, _ = party
    deal(WIN)
    await fox.bet(10)
    await host.do("last_hands", table="t", rounds=rounds)
    await fox.act("stand")
    await play(fox, deal, *[WIN] * rounds)
    assert (await fox.wait_for("night_ended"))["recap"]["ranking"][0]["tally"]["rounds"] == 1 + rounds


async def test_a_round_that_is_called_off_is_played_again(casino, deal, party):
    host, fox, _ = party
    await host.do("last_hands", table="t", rounds=1)
    deal(WIN)
    await fox.bet(10)
    casino.parts.runner.run(casino.table("t"), casino.table("t").game.void_round)
    await fox.catch_up()
    assert fox.view.last_hands == 1


@pytest.mark.parametrize("by", ["the host", "a new night", "another count", "a closing", "a long break"])
async def test_a_count_is_called_off(casino, clock, deal, party, by):
    host, fox, _ = party
    assert await host.refused("last_hands", table="t") == "no_change"
    assert await host.refused("last_hands", table="t", rounds=-1) == "bad_option"
    await host.do("last_hands", table="t", rounds=1)
    match by:
        case "the host":
            await host.do("last_hands", table="t")
        case "a new night":
            await host.do("new_night")
        case "another count":
            await host.do("last_hands", table="u", rounds=5)
        case "a closing":
            await host.do("close_table", table="t")
            await casino.start(CONFIG, clock=clock)
        case "a long break":
            clock.stand_still(7 * 3600)
    fox = await casino.wire("fox", "t")
    assert fox.view.last_hands is None
    await play(fox, deal, WIN)
    assert len((await fox.do("get_standings"))["tonight"]) == 1


async def test_a_night_with_no_play_ends_with_no_recap_of_an_older_one(deal, party):
    host, fox, _ = party
    await play(fox, deal, WIN)
    await host.do("new_night")
    await host.do("last_hands", table="t", rounds=0)
    assert "recap" not in await host.wait_for("night_ended")


@pytest.mark.parametrize(
    ("foxs", "owls", "won"),
    [
        ([WIN] * 3, [LOSE] * 2, {"fox": 1}),
        ([LOSE] * 4, [LOSE], {"owl": 1}),
        ([WIN] * 2, [LOSE] * 2, {}),
        ([WIN] * 5, [], {}),
        ([WIN] * 3, [WIN] * 3, {}),
    ],
)
async def test_a_night_needs_five_rounds_two_people_and_one_leader(
    casino, clock, deal, party, foxs, owls, won
):
    host, fox, owl = party
    await keep_company(casino, "t", "u")
    await play(fox, deal, *foxs)
    await play(owl, deal, *owls)
    await host.do("new_night")
    assert await nights_won(host) == won
    await casino.start(CONFIG, clock=clock)
    assert await nights_won(await casino.wire("elk")) == won


async def test_a_guests_night_does_not_pass_to_the_next_of_that_name(casino, clock, deal, party):
    host, fox, _ = party
    await fox.do("leave")
    guest = await casino.wire("elk", "t", guest=True)
    await play(guest, deal, *[WIN] * 5)
    await play(party[2], deal, LOSE)
    await host.do("new_night")
    await guest.do("log_out")
    await play(await casino.wire("elk", "t", token="another"), deal, LOSE)
    await casino.start(CONFIG, clock=clock)
    assert await nights_won(await casino.wire("fox")) == {}


async def test_a_television_is_shown_the_ending_only_until_play_goes_on(casino, deal, party):
    host, fox, _ = party
    await play(fox, deal, WIN)
    await host.do("last_hands", table="t", rounds=0)
    early, late = await casino.wire(), await casino.wire()
    await early.do("spectate")
    await early.wait_for("night_ended")
    await play(fox, deal, WIN)
    await late.do("spectate")
    await late.do("get_standings")
    assert not late.all("night_ended")


async def test_the_ending_is_repeated_to_one_who_played_only_the_tournament(casino, deal, party):
    host, fox, _ = party
    deal("TS TH TD 7S 7H TC")
    await host.do("call_tournament", rounds=1)
    for wire in (host, fox):
        await wire.do("join", table="tournament")
    await host.do("start_tournament")
    await host.bet(5)
    await fox.bet(50)
    for wire in (host, fox):
        await wire.act("stand")
    await host.do("last_hands", table="t", rounds=0)
    assert (await (await casino.wire("fox")).wait_for("night_ended"))["recap"]["podiums"]


@pytest.mark.parametrize("why", ["alone", "banned"])
async def test_a_leader_who_played_alone_or_is_banned_does_not_win_the_night(casino, deal, party, why):
    host, fox, owl = party
    await keep_company(casino, "u", *(["t"] if why == "banned" else []))
    elk = await casino.wire("elk", "u")
    await elk.do("sit_out")
    await play(fox, deal, WIN, WIN, WIN)
    await play(owl, deal, WIN, WIN)
    await owl.do("sit_out"), await play(elk, deal, LOSE)
    if why == "banned":
        await host.do("ban", name="fox")
    await host.do("new_night")
    recap = await host.do("get_recap")
    assert recap["winner"]["name"] == "owl" and await nights_won(host) == {"owl": 1}
    assert ("fox" in [row["name"] for row in recap["ranking"]]) == (why == "alone")
    assert (await casino.wire("new")).all("welcome", last_winner="owl")


async def test_two_who_share_the_biggest_win_are_both_named_and_a_grant_is_no_winnings(deal, party):
    host, fox, owl = party
    await play(fox, deal, WIN)
    await host.do("grant", name="owl", amount=50000)
    await play(owl, deal, WIN, LOSE)
    recap = await host.do("get_recap")
    assert recap["biggest_win"] == {"name": "fox", "amount": 1000, "also": ["owl"]}
    assert (recap["chips"]["fox"][-1], max(recap["chips"]["owl"]), recap["chips"]["owl"][-1]) == (
        1000,
        1000,
        0,
    )
