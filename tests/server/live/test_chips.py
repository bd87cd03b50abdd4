"""A player has one purse, whichever tables their stakes are on."""

import pytest

from tests.server.wire import host_of
from tests.servers import stacked

# Owl has 19 and Fox 20 against the dealer's 18; at `u`, a lone player has 12 against 20.
TWO_TABLES = stacked("TC 9H TD KD TS 8S") + '[tables.u]\nstack = "TC 2H TS KS"\n'


async def fox_leaves_a_stake(casino, chips):
    await casino.start(TWO_TABLES)
    owl, fox = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await owl.bet(10)
    await fox.bet(chips)
    await fox.do("join", table="u")
    return owl, fox


async def test_a_stake_left_behind_cannot_be_bet_again(casino):
    _, fox = await fox_leaves_a_stake(casino, 60)
    assert fox.seat.balance == 4000
    assert await fox.refused("bet", round=1, amount=4100) == "bad_bet"


async def test_a_win_left_behind_reaches_the_new_seat_in_mid_round(casino):
    owl, fox = await fox_leaves_a_stake(casino, 60)
    await fox.bet(40)
    await owl.act("stand")
    assert [result["balance"] for result in owl.all("settled")[0]["results"]] == [11000, 12000]
    await fox.act("stand")
    assert fox.seat.balance == 12000
    assert await fox.chips() == 120
    assert casino.faults() == []


async def test_a_loss_elsewhere_shows_on_coming_back(casino):
    owl, fox = await fox_leaves_a_stake(casino, 60)
    await fox.play(40)
    await fox.do("join", table="t")
    assert (fox.seat.balance, fox.seat.staked) == (0, 6000)
    await owl.act("stand")
    assert await fox.chips() == 120


async def test_the_game_is_not_over_while_a_stake_is_open(casino):
    _, fox = await fox_leaves_a_stake(casino, 100)
    assert await fox.refused("new_game") == "not_broke"
    assert not fox.all("game_over")


async def test_a_grant_with_a_stake_left_behind_is_counted_once(casino):
    owl, fox = await fox_leaves_a_stake(casino, 60)
    await (await host_of(casino)).do("grant", name="fox", amount=500)
    await owl.act("stand")
    assert await fox.chips() == 165
    assert fox.seat.balance == 16500
    assert casino.faults() == []


async def test_equal_chips_wait_for_open_stakes(casino):
    owl, fox = await fox_leaves_a_stake(casino, 60)
    host = await host_of(casino)
    assert await host.refused("new_night", equal_chips=True) == "stakes_open"
    await owl.act("stand")
    await host.do("new_night", equal_chips=True)
    assert (await owl.chips(), await fox.chips(), fox.seat.balance) == (100, 100, 10000)
    assert casino.faults() == []


async def test_a_broke_player_gets_one_new_game(casino):
    await casino.start(TWO_TABLES)
    fox = await casino.wire("fox", "u")
    await fox.play(100)
    assert fox.all("game_over") == [{"type": "game_over", "starting_chips": 10000}]
    await fox.do("new_game")
    assert fox.seat.balance == 10000
    assert await fox.refused("new_game") == "not_broke"
    tally = (await fox.do("get_profile"))["all_time"]
    assert tally["new_games"] == 1


async def test_a_player_below_the_minimum_is_told_and_not_waited_for(casino):
    await casino.start(stacked("TC 9H TS 8S", min_bet=150) + "[tables.u]\n")
    owl, fox = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await (await host_of(casino)).do("grant", name="owl", amount=10000)
    await owl.bet(150)
    assert fox.all("notice", kind="below_minimum")
    assert owl.view.phase == "playing"


@pytest.mark.parametrize(("bet", "min_bet", "offered"), [(75, 30, True), (74, 30, False), (80, 20, False)])
async def test_a_player_with_little_may_start_afresh_where_they_cannot_cover_the_minimum(
    casino, bet, min_bet, offered
):
    await casino.start(stacked("TC 2H TS KS", min_bet=min_bet) + "[tables.u]\n")
    fox = await casino.wire("fox", "t")
    await fox.play(bet)
    assert bool(fox.all("game_over")) == offered
    await fox.ask("new_game")
    profile = await fox.do("get_profile")
    assert (profile["balance"], profile["all_time"]["new_games"]) == (
        (10000, 1) if offered else (10000 - 100 * bet, 0)
    )


async def test_no_new_game_is_offered_that_would_not_cover_the_minimum(casino):
    await casino.start(TWO_TABLES + "[tables.high]\nmin_bet = 101\n")
    fox = await casino.wire("fox", "u")
    await fox.play(90)
    assert await fox.refused("new_game") == "not_broke"
    await fox.do("join", table="high")
    assert await fox.refused("new_game") == "not_broke"


async def test_neither_a_grant_nor_a_win_can_overflow_a_balance(casino):
    await casino.start(TWO_TABLES)
    host = await host_of(casino)
    casino.parts.bank.enter(casino.parts.bank.named("host"), 2**63 - 20_000, "grant")
    assert await host.refused("grant", name="host", amount=100_000) == "bad_amount"
    await host.do("join", table="t")
    assert await host.refused("bet", round=1, amount=100_000) == "bad_bet"
