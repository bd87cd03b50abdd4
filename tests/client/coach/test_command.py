"""`bj-coach`, as people run it."""

import json
import subprocess
import sys
from random import Random

import msgspec
import pytest
from click.testing import CliRunner

from bj_client.coach.cli.commands import main
from bj_client.coach.cli.printing import say
from bj_client.coach.lessons.questions import Questions
from bj_client.coach.lessons.quiz import Quiz
from bj_client.coach.lessons.sheet import work_out_sheet
from bj_client.present.pages.chart import Sheet
from bj_protocol import PRESETS, Hand


def run(line, charset="utf-8", **options):
    return CliRunner(charset).invoke(main, line.split(), **options)


def worst_move(question):
    return next(move for move, verdict in question.verdicts.items() if not verdict.is_right)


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
        ("odds 8 8 --up 8 --seen 8,8", "only 4 cards of the rank 8, not 5"),
        ("count A A A A A", "only 4 cards of the rank A"),
        ("count 1", "'1' is not a card"),
        ("drill --only 16vX", "'16vx' is not a situation"),
        ("drill --only 16vT,ins", "never give you a choice on insurance"),
        ("drill --only 21v5", "never give you a choice on hard 21"),
        ("drill --only 16vT --count", "cannot go with --count"),
        ("drill 16vT", "use --only"),
        ("chart --rules vegas", "casino, downtown, european or party, not 'vegas'"),
        ("chart --set decks", "as in decks=2"),
        ("drill --set surrender=yes", "surrender needs hole_card"),
    ],
)
def test_a_slip_gets_one_line_saying_why(line, reason):
    result = run(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert reason in result.stderr


def test_the_chart_is_drawn_whole_where_one_deck_cannot_deal_every_hand_and_as_json_finds_a_hand(monkeypatch):
    """One test holds both, because the chart takes a second to work out."""
    sheet = work_out_sheet(PRESETS["five-card"])
    monkeypatch.setattr(
        "bj_client.coach.cli.commands.work_out_sheet", lambda rules, _: {sheet.rules: sheet}[rules]
    )
    result = run("chart --rules five-card")
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["17–20", *["S"] * 10] in [row[:11] for row in rows]
    assert ("Total, 4 cards" in result.stdout, result.stderr) == (True, "")
    assert ["13", *["H+"] * 5] in [row[:6] for row in rows]
    assert "+ The usual chart differs in these 13 cells. Here 5 cards win" in result.stdout

    assert msgspec.json.decode(run("chart --rules five-card --json").stdout, type=Sheet) == sheet

    def cell(spot):
        return sheet.blocks[spot.block].lines[spot.line].cells[spot.column]

    def spot_of(cards, up, options):
        hand = Hand(1, cards.split())
        hand.judge(sheet.rules)
        return sheet.spot_of(hand, up, options.split())

    assert cell(spot_of("TS 3H", "3D", "hit stand")).code == "S"
    assert cell(spot_of("AS 8H", "5D", "ace_1 ace_11")).code == "11"
    assert spot_of("TS 3H", "AD", "insure decline") is None
    four_cards = spot_of("2S 3H 4D 4C", "3D", "hit stand")
    assert (cell(four_cards).code, sheet.up_cards[four_cards.column]) == ("H", "3")
    assert ["5 cards win" in note.text for note in sheet.footnotes if four_cards in note.spots] == [True]
    assert all({cell(spot).mark for spot in note.spots} == {note.mark} for note in sheet.footnotes)


def test_what_draws_a_chart_or_a_count_needs_no_numpy():
    program = (
        "import sys, bj_client.screen.local, bj_client.gateways.web.gateway; print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_the_edge_comes_from_a_child_process_as_one_object():
    command = [sys.executable, "-m", "bj_client.coach", "edge", "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert (json.loads(done.stdout), done.stderr) == ({"return": pytest.approx(-0.042462, abs=1e-6)}, b"")


def test_the_odds_lead_with_the_reason_and_mind_the_cards_seen():
    fresh, later = (
        run(f"odds T 2 --up 3 {seen}").stdout.splitlines() for seen in ("", "--seen 4,4,5 --seen 6")
    )
    assert (fresh[3].split(":")[0], later[3].split(":")[0]) == ("Hit", "Stand")
    assert json.loads(run("odds T 2 --up 3 --seen K,Q --json").stdout)["bust"] == pytest.approx(13 / 47)


def test_seen_cards_must_leave_the_dealer_a_hand():
    all_but_tens = ",".join("AAA22233344445555666677778888" + "9999")
    result = run(f"odds 2 3 --up A --set hole_card=peek --seen {all_but_tens}")
    assert (result.exit_code, "leave none" in result.stderr) == (1, True)


def test_a_missed_hand_returns_until_it_is_right_twice():
    quiz, questions = Quiz(), Questions(PRESETS["classic"], Random(1))
    missed = questions.deal()
    assert not quiz.answer(missed, worst_move(missed)).is_right
    returns = []
    while quiz.asked < 20:
        question = quiz.due or questions.deal()
        returns += [quiz.asked + 1] * (question is missed)
        assert quiz.answer(question, question.best).is_right
    assert (returns, quiz.to_revisit) == ([4, 11], [])


def test_a_piped_drill_asks_again_after_a_slip_and_sums_up_at_the_end():
    first = Questions(PRESETS["classic"], Random(1)).deal()
    result = run("drill --seed 1", input=f"split\n{worst_move(first).upper()}\n")
    assert result.exit_code == 0
    for said in (
        "not one of this hand's moves",
        f"✗ The best move is {first.best}",
        f"{first.best.capitalize()}: ",
        "0 of 1 right (0%)",
    ):
        assert said in result.stdout


@pytest.mark.parametrize(
    "line",
    [
        "T 2 --up 6 --seen 5 5 K",
        "--up 6 T 2 --seen 5 5 K",
        "--up 6 --seen 5,5,K T 2",
        "T,2 --seen=5 5 K --up 6",
        "T 2 --seen 5 --seen 5 K --up 6",
        "--seen 5,5,K T 2 --up 6",
    ],
)
def test_seen_cards_between_spaces_do_not_join_the_hand(line):
    assert run(f"odds {line}").stdout == run("odds T 2 --up 6 --seen 5,5,K").stdout
    assert "3 more cards gone" in run(f"odds {line}").stdout


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("casino --set blackjack_pays=none --set insurance=false", "no blackjack bonus"),
        ("classic --set blackjack_pays=3:2", "pays 3:2"),
    ],
)
def test_the_heading_names_a_payout_that_was_changed(rules, told):
    assert told in run(f"count 5 --rules {rules}").stdout


def test_a_small_loss_is_not_rounded_to_a_win():
    assert "as one hand, at best, you lose 0.5" in run("odds 2 2 --up 5 --rules casino").stdout


def test_a_whole_shoe_is_counted_over_the_fresh_one_that_follows():
    assert "over the 1.00 decks" in run("count " + "A 2 3 4 5 6 7 8 9 T J Q K " * 4).stdout


@pytest.mark.parametrize("kind", ["", "--count"])
def test_a_drill_may_be_of_any_length(kind):
    assert run(f"drill {kind} --hands {10**20}", input="q\n").exit_code == 0
