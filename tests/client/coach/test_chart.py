"""Strategy charts: what they say, and how they are read and drawn."""

import os

import click
import pytest

from bj_client.coach.cli.printing import lay_out_chart
from bj_client.coach.lessons.sheet import arrange, departures, footnote
from bj_client.coach.solver.chart import by_row, holdings_against
from bj_client.present.pages.chart import UP_CARDS, Row, code
from bj_protocol import PRESETS, Hand
from tests.benchmarks.rounds import chart_column, chart_move
from tests.client.coach.reference import reference_rows, value_of

CASINO = PRESETS["casino"]

# All thirty columns take longer than the coach's other tests together. These three are checked by default.
COLUMNS = {"casino": "T", "downtown": "2", "european": "A"}
if os.environ.get("WHOLE_CHARTS"):
    COLUMNS = dict.fromkeys(COLUMNS, "23456789TA")


@pytest.mark.parametrize(("preset", "up"), [(name, up) for name, ups in COLUMNS.items() for up in ups])
def test_the_chart_equals_the_reference(preset, up):
    # A 21 stands by itself, so the coach has no row for it.
    rows = [row for row in reference_rows("strategy_charts.csv", preset) if row["hand"][4:] != "21"]
    expected = {Row(row["hand"][:4], value_of(row["hand"][4:])): row[up] for row in rows}
    column = chart_column(PRESETS[preset], value_of(up))
    assert {row: code(moves) for row, moves in column.items()} == expected


def test_a_barred_move_falls_back_to_the_next_one():
    chart = {row: {10: moves} for row, moves in chart_column(CASINO, 10).items()}

    def move(cards, options):
        hand = Hand(1, cards.split())
        hand.judge(CASINO)
        return chart_move(chart, CASINO, hand, "KS", options.split())

    assert move("8S 8H", "hit stand split surrender") == "split"
    assert move("8S 8H", "hit stand surrender") == "surrender"
    assert move("8S 5H 3D", "hit stand") == "stand"
    assert move("6S 5H", "hit stand double") == "double"
    assert move("6S 3H 2D", "hit stand") == "hit"


def test_with_a_charlie_the_number_of_cards_matters():
    column = chart_column(PRESETS["five-card"], 3)
    assert (column[Row("hard", 13, 2)], column[Row("hard", 13, 4)]) == (("stand",), ("hit",))


def test_totals_played_alike_share_a_line_and_blocks_stack_when_narrow():
    rows = {Row("hard", 9): ("hit",), Row("hard", 10): ("hit",), Row("soft", 18): ("double", "stand")}
    chart = {row: dict.fromkeys(UP_CARDS, moves) for row, moves in rows.items()}
    wide, narrow = (
        [click.unstyle(line) for line in lay_out_chart(arrange(CASINO, chart), width)] for width in (80, 40)
    )
    assert wide[2].split() == ["9–10", *["H"] * 10, "18", *["Ds"] * 10]
    assert max(map(len, narrow)) < 40
    assert " ".join(narrow).count("Ds") == 11


def departed(preset, up):
    rules = PRESETS[preset]
    return list(departures(rules, up, by_row(rules, holdings_against(rules, up))))


def test_a_footnote_says_why_16_against_10_is_not_the_familiar_cell():
    (departure,) = departed("casino", 10)
    assert footnote([departure]).startswith(
        "The usual chart says Rh for hard 16 against 10. It goes by the first two cards; with three or more,"
    )
    assert 0 < departure.gain < 0.01


def test_a_footnote_names_the_rule_that_changes_a_cell():
    found = departed("european", 1)
    assert {(each.situation.token, code(each.familiar)) for each in found} == {("8-8vA", "P"), ("A-AvA", "P")}
    assert all("does not check for 21" in each.cause and each.gain > 0 for each in found)
