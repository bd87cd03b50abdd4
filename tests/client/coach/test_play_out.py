"""What a beginner is shown of their move in practice."""

from types import SimpleNamespace

import pytest

from bj_client.coach.lessons.play_out import play_out
from bj_protocol.hand import Hand
from bj_protocol.rules import PRESETS


def played(move, drawn, preset="casino"):
    hand = Hand(cards=["TS", "3H"])
    hand.judge(rules := PRESETS[preset])
    return play_out(hand, "TD", move, rules, SimpleNamespace(sample=lambda *_: drawn.split()[::-1]))


@pytest.mark.parametrize(
    ("move", "drawn", "ending"),
    [
        ("hit", "KC", "and have 23. That is over 21, so you lose."),
        ("hit", "2C", "and have 15. You would now choose again."),
        ("double", "7C 9C", "and have 20. The dealer ends on 19, so you win."),
        ("double", "6C 9C", "and have 19. The dealer ends on 19, so it is a tie."),
        ("stand", "7C", "The dealer ends on 17, so this time you lose."),
        ("stand", "6C KC", "The dealer goes over with 26, so you win."),
        ("stand", "AC", "The dealer has blackjack, so this time you lose."),
    ],
)
def test_the_hand_is_played_to_its_end(move, drawn, ending):
    assert played(move, drawn).said.endswith(ending)


def test_nothing_is_shown_where_totals_alone_do_not_decide():
    assert played("surrender", "7C") is None
    assert played("stand", "7C", "five-card") is None
