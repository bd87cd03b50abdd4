"""Every way a round can open off a fresh shoe, and what they return together under best play."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

from bj_client.coach.solver.odds import CLOSE_SPLIT, opening_values, values_of
from bj_client.coach.solver.tree import Tree
from bj_client.coach.solver.unseen import CARD_OF, VALUES, Unseen, full_set, off_the_top
from bj_client.present.pages.chart import UP_CARDS
from bj_protocol.hand import Hand, Outcome
from bj_protocol.rules import Rules

#: A function that is told what share of the work is done, from 0 to 1.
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


def best_return(rules: Rules, on_progress: OnProgress = quietly) -> float:
    """What best play wins for each chip first bet, off a fresh shoe, never insuring: minus the edge."""
    total = 0.0
    for up in up_cards(on_progress):
        tree = Tree(rules, up)
        total += sum(chance * _worth(tree, hand, up) for hand, chance in first_hands(rules, up))
    return total


def _worth(tree: Tree, hand: Hand, up: int) -> float:
    unseen = off_the_top(tree.rules, hand.cards, CARD_OF[up])
    values = opening_values(tree, hand, unseen, resplits=False)
    if "split" in values and values["split"] > max(values.values()) - CLOSE_SPLIT:
        values |= values_of(tree, hand, unseen, ["split"])
    if not unseen.ruled_out:
        return max(values.values())
    # The values hold only once her peek has found no 21.
    ends = unseen._replace(ruled_out=0).hole_chance(unseen.ruled_out)
    return (1 - ends) * max(values.values()) + ends * _against_her_21(hand)


def _against_her_21(hand: Hand) -> int:
    return 1 if hand.state == Outcome.TWENTY_ONE else 0 if hand.total == 21 else -1
