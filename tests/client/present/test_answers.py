"""What plain mode takes for an answer, and the reason that it gives for the rest."""

import pytest

from bj_client.plain.boxes import boxes
from bj_client.plain.lobby import Lobby
from bj_client.present.answers import read_bet, read_move, read_yes_no
from bj_protocol import CHIP, PRESETS, Decision, Hand, Refusal, Seat, TableSettings, View
from bj_protocol.cards import DECK
from bj_protocol.events import Listing

LIMITS = TableSettings(min_bet=2 * CHIP, max_bet=2000 * CHIP)


def turn(cards, *options):
    view = View("t", TableSettings(rules=PRESETS["casino"]), turns={"me": Decision(1, 0, list(options))})
    view.seats["me"] = Seat(1, "me", 0, hands=[Hand(CHIP, cards.split())])
    return view


@pytest.mark.parametrize(
    ("line", "chips"),
    [(" 30 ", 30), ("30.0", 30), ("Bet 30 chips", 30), ("３０", 30), ("1,000", 1000), ("", 7)],
)
def test_a_bet_is_taken_as_people_type_it(line, chips):
    assert read_bet(line, LIMITS, 5000 * CHIP, 7 * CHIP) == chips * CHIP


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("0", "more than 0"),
        ("-5", "more than 0"),
        ("2.5", "whole chips"),
        ("2,5", "whole chips"),
        ("½", "whole chips"),
        ("1", "smallest bet here is 2"),
        ("2001", "largest bet here is 2000"),
        ("5001", "only 5000.5"),
        pytest.param("9" * 5000, "only 5000.5", id="enormous"),
        ("lots", "a number"),
        ("nan", "a number"),
        ("  ", "no earlier bet"),
    ],
)
def test_a_wrong_bet_gets_its_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        read_bet(line, LIMITS, 500_050, 0)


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
    view = turn("8S 8H", *options.split())
    assert {line: read_move(line, view, "me") for line in answers} == answers


@pytest.mark.parametrize(
    ("line", "reason"), [("d", "chips to double"), ("split", "equal value"), ("", "yes to take a card")]
)
def test_a_move_that_is_not_offered_gets_its_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        read_move(line, turn("8S 3H", "hit", "stand"), "me")


@pytest.mark.parametrize("line", ["", "maybe", "10"])
def test_only_yes_or_no_answers_a_yes_or_no_question(line):
    with pytest.raises(Refusal, match="yes or no"):
        read_yes_no(line)


@pytest.mark.parametrize("width", [20, 59, 79])
def test_boxes_wrap_to_the_width_and_lose_no_card(width):
    lines = boxes(DECK, width)
    assert max(map(len, lines)) <= width
    assert "".join(lines).count("|") == 2 * len(DECK)


def test_a_table_named_as_a_number_is_picked_by_its_name():
    lobby = Lobby()
    lobby.page([Listing(name, TableSettings(), [], [], False) for name in ("2", "friday", "late")])
    assert [lobby.table_for(typed) for typed in ("2", "3", "CODE")] == ["2", "late", "CODE"]
