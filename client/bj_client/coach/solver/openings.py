"""Every way a round can open off a fresh shoe: each up card, and each first two cards against it."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

from bj_client.coach.solver.unseen import CARD_OF, VALUES, Unseen, full_set
from bj_client.present.pages.chart import UP_CARDS
from bj_protocol.hand import Hand
from bj_protocol.rules import Rules

#: It is told what share of the work is done, from 0 to 1.
OnProgress = Callable[[float], None]


def quietly(done: float) -> None:
    """Shows no progress."""


def up_cards(on_progress: OnProgress) -> Iterator[int]:
    for done, up in enumerate(UP_CARDS):
        on_progress(done / len(UP_CARDS))
        yield up
    on_progress(1)


def first_hands(rules: Rules, up: int) -> Iterator[tuple[Hand, float]]:
    """Each hand of two cards, and the chance of being dealt both it and this up card."""
    for first, second in combinations_with_replacement(VALUES, 2):
        shoe = Unseen(full_set(rules), full_set(rules), hole_down=False)
        chance = 1.0 if first == second else 2.0
        for value in (up, first, second):
            chance *= shoe.chances()[value - 1]
            shoe = shoe.without(value)
        hand = Hand(1, [CARD_OF[first], CARD_OF[second]])
        hand.judge(rules)
        yield hand, chance
