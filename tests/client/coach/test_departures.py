"""Where the cards depart from the chart, all that the coach says agrees."""

import json

import pytest
from click.testing import CliRunner

from bj_client.coach import assess, explain
from bj_client.coach.cli.commands import main
from bj_client.coach.lessons import hints
from bj_client.coach.solver.chart import by_row, chart_move, column_of, holdings_against
from bj_client.coach.solver.odds import best_of
from bj_client.coach.solver.unseen import CARD_OF
from bj_client.present.pages.chart import row_of
from bj_protocol import PRESETS
from tests.client.coach.decisions import facing, fresh_less
from tests.games import Game

DEPART = "These cards depart from the chart, which says to stand."


def hint_at(view):
    return hints.hint(view, "ann", explain(view, "ann"), gives_count=False).sentences


def dealt(cards, bet=1, preset="casino"):
    game = Game(preset, cards)
    game.bet(bet)
    return game


def stood(*how):
    game = dealt(*how)
    game.play("stand")
    return game.records[-1]


def test_the_hint_says_so_only_for_the_cards_that_do():
    reason, note = hint_at(dealt("TS 4D 2H TC 8S").view)
    assert reason.startswith("Hit") and note == DEPART
    assert hint_at(dealt("9S 4D 3H TC 8S").view)[1:] == []


def test_a_count_that_brings_a_hand_back_to_the_chart_is_no_change_of_play():
    view = facing({"rules": "casino"}, [10, 2], 4, fresh_less(6, [10, 2, 4, 5, 5, 6, 6]))
    (reason,) = hint_at(view)
    assert reason.startswith("Stand")


@pytest.mark.parametrize(("bet", "cost"), [(1, "under 0.01"), (100, "0.08")])
def test_the_review_agrees_with_the_hint_at_any_stake(bet, cost):
    assert hints.review(stood("TS 4D 2H TC 8S", bet), "ann") == [
        f"With 10 2 against 4, it was better to hit than to stand. That cost {cost} on average.",
        "Hit: you then lose 58% of the time, but 61% if you stand.",
        DEPART,
    ]


def test_following_the_chart_is_no_habit_to_cure():
    records = [stood("TS 2H 4D TC 8S", 100, "classic")] * 2
    skill = assess(records, "ann")
    assert (skill.right, skill.habits) == (0, [])
    page = str(hints.assessment(records, "ann"))
    assert "2 moves that followed the chart where the cards departed from it came to -3.58" in page


def test_the_odds_command_and_the_drill_say_so_too():
    def run(line, typed=""):
        return CliRunner().invoke(main, f"{line} --rules casino".split(), input=typed).stdout

    assert DEPART in run("odds T 2 --up 4") and "chart" not in run("odds 9 3 --up 4")
    assert json.loads(run("odds T 2 --up 4 --json"))["chart"] == "stand"
    hands = run("drill --only 12v4x2 --seed 1 --hands 8", "s\n" * 8).split("Hand ")[1:]
    assert {(DEPART in hand, "Hit is better" in hand) for hand in hands} == {(True, True), (False, False)}


@pytest.mark.parametrize(("preset", "up"), [("classic", 7), ("five-card", 5)])
def test_skipping_the_column_for_a_clear_hand_never_changes_the_charts_move(preset, up):
    """Of all the presets' columns, these have the hands that depart furthest."""
    rules = PRESETS[preset]
    holdings = list(holdings_against(rules, up))
    column = column_of(by_row(rules, holdings))
    for hand, _, ev in holdings:
        if (move := column[row_of(hand, rules)][0]) != best_of(ev):
            assert chart_move(rules, hand, CARD_OF[up], list(ev)) == move
