"""The counting drill: which cards go by, how fast, and the verdicts on the two counts."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bj_client.coach.lessons.counting import count_text
from bj_client.coach.lessons.quiz import Verdict
from bj_client.coach.solver.count import decks_unseen, running_count
from bj_client.coach.solver.unseen import count_cards
from bj_protocol.cards import DECK, Card, rank_name
from bj_protocol.rules import Rules

TRUE_COUNT = "The true count is the running count divided by the decks left."
_FEWEST_CARDS, _MOST_CARDS = 6, 12

# The start of a big shoe leaves nothing to divide, so the drill moves through it in strides.
_SKIPPED_A_DECK = 12

# The drill shuffles here whatever the table does, or a table with no depth would leave nothing to practise.
_DEPTH = 0.75

# Seconds for a card, and what a right count multiplies them by.
FIRST_PACE, _FASTEST, _SLOWEST, _SPEED_UP = 1.0, 0.2, 2.0, 0.85


class Run(NamedTuple):
    """Some cards to count, and how the count then stands."""

    opening: str
    cards: list[Card]
    running: int
    decks: float

    @property
    def decks_left(self) -> str:
        return f"About {'1 deck is' if self.decks == 1 else f'{self.decks:g} decks are'} left."

    def mark_running(self, answer: float) -> Verdict:
        if answer == self.running:
            return Verdict(True, "Right.", [])
        tags = (f"{rank_name(card)} ({count_text(_count_of([card]))})" for card in self.cards)
        return Verdict(False, f"It is {count_text(self.running)}.", [", ".join(tags)])

    def mark_true(self, answer: float) -> Verdict:
        """Some round a true count and some cut it short, so either whole number beside it will do."""
        true = self.running / self.decks
        working = f"{count_text(self.running)} / {self.decks:g} = {count_text(true, 1)}"
        is_right = abs(answer - true) < 1
        return Verdict(is_right, f"Right. {working}" if is_right else f"It is {working}.", [])


def runs(rules: Rules, random: Random) -> Iterator[Run]:
    # A player judges what is left by eye: in half decks, or quarters in a small shoe.
    unit = 0.5 if rules.decks > 2 else 0.25
    while True:
        shoe, dealt = random.sample(DECK * rules.decks, rules.decks * len(DECK)), 0
        while (until := dealt + random.randint(_FEWEST_CARDS, _MOST_CARDS)) <= _DEPTH * len(shoe):
            start = count_text(_count_of(shoe[:dealt]))
            opening = (
                f"Later in the shoe, the count is {start}." if dealt else "A fresh shoe: the count is 0."
            )
            decks = unit * round(decks_unseen(count_cards(shoe[:until]), rules) / unit)
            yield Run(opening, shoe[dealt:until], _count_of(shoe[:until]), decks)
            dealt = until + random.randint(0, _SKIPPED_A_DECK * max(rules.decks - 2, 0))


def next_pace(pace: float, *, was_right: bool) -> float:
    return min(max(pace * (_SPEED_UP if was_right else 1 / _SPEED_UP), _FASTEST), _SLOWEST)


def _count_of(cards: list[Card]) -> int:
    return running_count(count_cards(cards))
