"""When a bot bets and moves, and how much it bets."""

import pytest

from bj_client.bots.bot import MOVE_SECONDS, RESULT_SECONDS, stake, wait_to_bet, wait_to_move
from bj_protocol import CHIP, Seat, TableSettings, View


def table(person=None, watchers=0):
    view = View("t", TableSettings(), seats={"bot": Seat(1, "bot", 100 * CHIP, bot=True)}, watchers=watchers)
    if person is not None:
        view.seats["fox"] = Seat(2, "fox", **{"balance": 100 * CHIP} | person)
    return view


@pytest.mark.parametrize(
    ("view", "fixed_rounds", "to_bet", "to_move"),
    [
        pytest.param(table(), False, None, 0, id="no dealing to an empty room"),
        pytest.param(table({"left": True}), False, None, 0, id="one who has left is no company"),
        pytest.param(table(), True, 0, 0, id="rounds that were asked for go at full speed"),
        pytest.param(table(watchers=1), True, 0, 0, id="even when watched"),
        pytest.param(table(watchers=1), False, RESULT_SECONDS, MOVE_SECONDS, id="a watcher can follow"),
        pytest.param(table({}), True, None, MOVE_SECONDS, id="a person bets first"),
        pytest.param(table({"bet": CHIP}), False, 0, MOVE_SECONDS, id="and is not kept waiting"),
        pytest.param(table({"sitting_out": True}), True, RESULT_SECONDS, MOVE_SECONDS, id="sitting out"),
        pytest.param(table({"away": True}), False, RESULT_SECONDS, MOVE_SECONDS, id="away"),
        pytest.param(table({"balance": 50}), False, RESULT_SECONDS, MOVE_SECONDS, id="short of chips"),
    ],
)
def test_a_bot_keeps_the_pace_of_its_company(view, fixed_rounds, to_bet, to_move):
    assert wait_to_bet(view, fixed_rounds=fixed_rounds) == to_bet
    assert wait_to_move(view, fixed_rounds=fixed_rounds) == to_move


@pytest.mark.parametrize(
    ("limits", "balance", "bet"),
    [({}, 10000, 500), ({}, 250, 200), ({"min_bet": 2500}, 10000, 2500), ({"max_bet": 300}, 10000, 300)],
)
def test_a_bot_bets_whole_chips_within_the_limits_and_its_means(limits, balance, bet):
    assert stake(View("t", TableSettings(**limits)), Seat(1, "bot", balance)) == bet
