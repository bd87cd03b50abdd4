"""What is taken for a move, and the reason that is given for the rest."""

import pytest

from bj_client.present.answers import name_meant, read_yes_no
from bj_client.present.prompts.turn_prompt import turn_prompt
from bj_protocol import CHIP, PRESETS, Decision, Hand, Refusal, Seat, TableSettings, View


def turn(cards, *options):
    view = View("t", TableSettings(rules=PRESETS["casino"]), turns={"me": Decision(1, 0, list(options))})
    view.seats["me"] = Seat(1, "me", 0, hands=[Hand(CHIP, cards.split())])
    view.deal.dealer.cards = ["9D"]
    return turn_prompt(view, view.seats["me"], view.turns["me"], None)


@pytest.mark.parametrize(
    ("options", "answers"),
    [
        (
            "hit stand",
            {" YES ": "hit", "y": "hit", "H": "hit", "No": "stand", "s": "stand", "Stand": "stand"},
        ),
        ("stand double split surrender", {"d": "double", "P": "split", "r": "surrender", "split": "split"}),
        ("insure decline", {"y": "insure", "insure": "insure", "no": "decline", "decline": "decline"}),
        ("ace_1 ace_11", {"1": "ace_1", " 11": "ace_11", "e": "ace_11", "ace_11": "ace_11"}),
    ],
)
def test_a_move_is_taken_by_yes_or_no_by_name_or_by_key(options, answers):
    prompt = turn("AS AH", *options.split())
    assert {line: prompt.read(line).id for line in answers} == answers


@pytest.mark.parametrize(
    ("line", "reason"), [("d", "chips to double"), ("split", "equal value"), ("", "yes to take a card")]
)
def test_a_move_that_is_not_offered_gets_its_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        turn("8S 3H", "hit", "stand").read(line)


@pytest.mark.parametrize("line", ["", "maybe", "10"])
def test_only_yes_or_no_answers_a_yes_or_no_question(line):
    with pytest.raises(Refusal, match="yes or no"):
        read_yes_no(line)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [('"J.R."', "J.R."), ("@j.r.", "J.R."), ("jose!", "José"), ('"O’Neil"', "O’Neil"), ("o'neil", None)],
)
def test_a_name_is_found_however_it_is_quoted_unless_that_leaves_a_doubt(typed, meant):
    assert name_meant(typed, ["J.R.", "José", "O'Neil", "O’Neil"]) == meant
