"""What a split is worth, from the exact worth of one split hand. docs/internals/coach.md derives the sum."""

from functools import cache
from typing import NamedTuple

from bj_client.coach.solver.tree import Tree, after_card
from bj_client.coach.solver.unseen import CARD_OF, VALUES, Unseen
from bj_protocol.hand import PLAYING, Hand, legal_moves

#: Four hands, all doubled, take this many stakes beyond the bet. More chips than that change nothing.
MOST_STAKES = 7

# A hand that starts this low can go a thousand ways. Each further card of the pair that is taken out changes
# its worth by nearly the same amount, and following that line saves more than half the work of the split.
_SLOW_PAIRS = range(2, 8)


class _SplitHand(NamedTuple):
    """One split hand before its second card. The worths are already weighted by their chances."""

    pair_chance: float
    pair_worth: float
    other_worth: float
    #: The chance that it doubles on a card that pairs it, and on any other.
    pair_doubles: float
    other_doubles: float


def split_value(tree: Tree, value: int, unseen: Unseen, hands: int, stakes: int) -> float:
    """The worth of both halves of a pair, resplit always or never, as a fraction of one stake.

    The player has `hands` hands before the split, and chips for `stakes` more stakes.
    """

    @cache
    def one_hand(gone: int, can_double: bool) -> _SplitHand:
        left = unseen
        for _ in range(gone):
            left = left.without(value)
        if gone < 2 or value not in _SLOW_PAIRS:
            return _play_one(tree, value, left, can_double)
        before, last = one_hand(gone - 2, can_double), one_hand(gone - 1, can_double)
        return last._replace(
            pair_chance=left.chances()[value - 1],
            pair_worth=2 * last.pair_worth - before.pair_worth,
            other_worth=2 * last.other_worth - before.other_worth,
        )

    @cache
    def worth(waiting: int, resplits: int, stakes: int, gone: int) -> float:
        """The worth of `waiting` one-card hands, with `gone` more of the pair's value out of the shoe."""
        if not waiting:
            return 0.0
        hand = one_hand(gone, stakes > 0)
        rest = worth(waiting - 1, resplits, stakes, gone)
        total, doubles = hand.other_worth + rest, hand.other_doubles
        if resplits and stakes and hand.pair_chance:
            # `rest` is an average over every second card, so the part where it was a pair comes out again.
            resplit = worth(waiting + 1, resplits - 1, stakes - 1, gone + 1)
            total += hand.pair_chance * (resplit - worth(waiting - 1, resplits, stakes, gone + 1))
        else:
            total += hand.pair_worth
            doubles += hand.pair_doubles
        if doubles:
            total += doubles * (worth(waiting - 1, resplits, stakes - 1, gone) - rest)
        return total

    rules = tree.rules
    resplits = 0 if value == 1 and not rules.resplit_aces else max(rules.split_hands - hands - 1, 0)
    return max(worth(2, allowed, max(min(stakes, MOST_STAKES) - 1, 0), 0) for allowed in (resplits, 0))


def _play_one(tree: Tree, value: int, unseen: Unseen, can_double: bool) -> _SplitHand:
    rules, chances = tree.rules, unseen.chances()
    plans = {}
    for second, chance in zip(VALUES, chances, strict=True):
        if chance:
            hand = after_card(Hand(1, [CARD_OF[value]], split=True), second, rules)
            playing = hand.state == PLAYING
            moves = legal_moves(hand, rules, rules.split_hands, int(can_double)) if playing else ["stand"]
            plans[second] = {move: tree.plan(hand, unseen.without(second), move) for move in moves}
    worths, doubles = dict.fromkeys(VALUES, 0.0), dict.fromkeys(VALUES, 0.0)
    for second, plan in plans.items():
        values = {move: tree.value(node) for move, node in plan.items()}
        best = max(values, key=values.__getitem__)
        worths[second] = chances[second - 1] * values[best]
        doubles[second] = chances[second - 1] if best == "double" else 0.0
    pair_worth, pair_doubles = worths.pop(value), doubles.pop(value)
    other_worth, other_doubles = sum(worths.values()), sum(doubles.values())
    return _SplitHand(chances[value - 1], pair_worth, other_worth, pair_doubles, other_doubles)
