"""The Hi-Lo count of the cards that have been seen."""

from collections.abc import Sequence

from bj_protocol.cards import DECK
from bj_protocol.rules import Rules
from bj_protocol.view import View

#: What each value adds to the count, aces first.
TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


def running_count(seen: Sequence[int]) -> int:
    """`seen` counts the cards by value, aces first."""
    return sum(tag * count for tag, count in zip(TAGS, seen, strict=True))


def decks_unseen(seen: Sequence[int], rules: Rules) -> float:
    """The decks left are never 0, since a shoe that runs dry goes on with a further set."""
    return rules.decks - sum(seen) % (rules.decks * len(DECK)) / len(DECK)


def true_count(seen: Sequence[int], rules: Rules) -> float:
    return running_count(seen) / decks_unseen(seen, rules)


def counts_at(view: View) -> tuple[int, float]:
    """The running and the true count of the cards that this table has shown of its shoe."""
    seen = view.shoe.seen if view.shoe else [0] * len(TAGS)
    return running_count(seen), true_count(seen, view.rules)
