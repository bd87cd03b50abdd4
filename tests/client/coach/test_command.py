"""`bj-coach`, as people run it."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from bj_client.coach.cli import main
from bj_client.coach.printing import say
from bj_client.coach.quiz import Quiz
from bj_protocol import PRESETS


def run(line, charset="utf-8", **options):
    return CliRunner(charset).invoke(main, line.split(), **options)


def worst_move(question):
    return min(question.odds.ev, key=question.odds.ev.get)


def test_json_gives_each_legal_move_its_value():
    printed = json.loads(run("odds 8 8 --up T --rules casino --json").stdout)
    ev = {"hit": -0.5354, "stand": -0.5369, "double": -1.0707, "split": -0.4749, "surrender": -0.5}
    assert (printed["ev"], printed["best"]) == (pytest.approx(ev, abs=1e-4), "split")


@pytest.mark.parametrize(
    "line", ["10 a 5 --up k", "Th,AS,5c --up 10♥", "Ten ace 5 --up King --rules CLASSIC"]
)
def test_cards_are_taken_as_people_type_them(line):
    assert json.loads(run(f"odds {line} --json").stdout) == json.loads(run("odds T A 5 --up T --json").stdout)


@pytest.mark.parametrize("charset", ["utf-8", "ascii", "cp1252"])
def test_any_pipe_is_told_the_best_move(charset):
    lines = run("odds T 9 --up A --rules casino", charset).stdout.splitlines()
    assert ["stand" in line for line in lines if line.endswith("best")] == [True]
    assert "Insurance is worth -0.0388, so decline it." in lines


def test_no_color_turns_colour_off(monkeypatch):
    colours = []
    monkeypatch.setattr("click.echo", lambda *text, color, **others: colours.append(color))
    monkeypatch.setenv("TERM", "xterm")
    for value in ("", "1"):
        monkeypatch.setenv("NO_COLOR", value)
        say("hit")
    assert colours == [None, False]


def test_a_chosen_ace_can_be_given_its_value():
    printed = json.loads(run("odds A 9 --up 5 --rules five-card --ace 11 --json").stdout)
    assert (printed["best"], printed["bust"]) == ("stand", pytest.approx(46 / 49))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("odds 8 8", "one up card"),
        ("odds 8 8 --up 2,3", "one up card"),
        ("odds 8 1x --up 2", "'1x' is not a card"),
        ("odds K K 2 --up 2", "bust, at 22"),
        ("odds A 8 --up 2 --ace 1", "cannot be chosen"),
        ("odds 9 8 --up 2 --ace 1 --rules five-card", "fewer aces"),
        ("chart --rules vegas", "casino, downtown or european, not 'vegas'"),
        ("chart --set decks", "as in decks=2"),
        ("drill --set surrender=yes", "surrender needs hole_card"),
    ],
)
def test_a_slip_gets_one_line_saying_why(line, reason):
    result = run(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert reason in result.stderr


def test_the_chart_is_drawn_whole_where_one_deck_cannot_deal_every_hand():
    result = run("chart --rules five-card")
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["17–20", *["S"] * 10] in [row[:11] for row in rows]
    assert ("Total, 4 cards" in result.stdout, result.stderr) == (True, "")


def test_a_missed_hand_returns_until_it_is_right_twice():
    quiz = Quiz(PRESETS["classic"], Random(1))
    missed = quiz.next_question()
    assert not quiz.answer(missed, worst_move(missed))
    returns = []
    while quiz.asked < 20:
        question = quiz.next_question()
        returns += [quiz.asked + 1] * (question is missed)
        assert quiz.answer(question, question.odds.best)
    assert (returns, quiz.to_revisit) == ([4, 11], [])


def test_a_piped_drill_asks_again_after_a_slip_and_sums_up_at_the_end():
    first = Quiz(PRESETS["classic"], Random(1)).next_question()
    result = run("drill --seed 1", input=f"split\n{worst_move(first).upper()}\n")
    assert result.exit_code == 0
    for said in ("not one of this hand's moves", f"best move is {first.odds.best}", "0 of 1 right (0%)"):
        assert said in result.stdout
