"""The count in words, and whether a table deals deep enough for counting to help."""

from math import sqrt

from bj_client.coach.solver.count import TAGS
from bj_protocol.cards import DECK, VALUE
from bj_protocol.rules import Rules

TAGS_IN_WORDS = "2 to 6 count +1; 7, 8 and 9 count 0; tens, pictures and aces count -1."


# About what one player and the dealer use in a round.
_ROUND_CARDS = 6

# Few plays change until the true count is this far from 0.
_USEFUL_SPREAD = 2


def count_text(count: float, places: int = 0) -> str:
    """`+3`, `-1.5`, or a bare `0`."""
    return f"{count:+.{places}f}" if round(count, places) else "0"


def why_counting_fails(rules: Rules) -> str | None:
    """A sentence, if the table shuffles too often for counting to help."""
    size = rules.decks * len(DECK)
    dealt = rules.penetration * size - _ROUND_CARDS
    if dealt <= 0:
        how_often = "nearly every" if rules.penetration else "every"
        return f"This table shuffles before {how_often} round, so counting cannot help here."
    # The standard deviation of the true count as the shoe's last round begins.
    variance = sum(TAGS[VALUE[card] - 1] ** 2 for card in DECK) / len(DECK)
    if len(DECK) * sqrt(variance * dealt / (size - 1) / (size - dealt)) < _USEFUL_SPREAD:
        depth = f"{rules.penetration:.0%}"
        return f"This table shuffles once {depth} is dealt, too soon for counting to help much."
    return None
