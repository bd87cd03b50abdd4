"""Every way one hand can be played out against an up card, and what best play makes of each move."""

from collections.abc import Iterable

from bj_client.coach.dealer import stand_values
from bj_client.coach.unseen import CARD_OF, VALUES, Unseen
from bj_protocol.hand import ACE_MOVES, PLAYING, STOOD, Hand, Outcome
from bj_protocol.rules import Rules


def after_card(hand: Hand, value: int, rules: Rules) -> Hand:
    after = Hand(hand.stake, [*hand.cards, CARD_OF[value]], hand.aces, split=hand.split)
    after.judge(rules)
    return after


def after_choice(hand: Hand, move: str, rules: Rules) -> Hand:
    after = Hand(hand.stake, hand.cards, [*hand.aces, 11 if move == "ace_11" else 1])
    after.judge(rules)
    return after


class _Shape:
    """All the hands that play alike from here on, given the same unseen cards."""

    __slots__ = ("choosing", "hand", "onward", "result")

    def __init__(self, hand: Hand, choosing: int) -> None:
        self.hand = hand
        self.choosing = choosing
        #: What the hand has already won or lost, or 0 while that is open.
        self.result = 0 if hand.state in (PLAYING, STOOD) else -1 if hand.state == Outcome.BUST else 1
        #: The shape after each choice for an ace, or else after each value of card.
        self.onward: list[_Shape] = []


class Tree:
    """Ask for moves with `plan`, which returns a node, and then read each node's `value`.

    The two steps let the dealer be played against all of a plan's stands at once. A tree serves one thread.
    """

    def __init__(self, rules: Rules, up: int) -> None:
        self.rules = rules
        self._up = up
        self._shapes: dict[tuple[object, ...], _Shape] = {}
        self._nodes: dict[tuple[object, ...], int] = {}
        self._values: list[float] = []
        # Nodes yet to be worked out. A step adds weighted nodes to its own value, or takes the best of them.
        self._stands: dict[int, tuple[int, Unseen]] = {}
        self._steps: list[tuple[int, list[float] | None, list[int]]] = []

    def plan(self, hand: Hand, unseen: Unseen, move: str) -> int:
        """The node for making this move, which is not a split, and playing on as well as possible."""
        shape = self._shape(hand)
        if move in ACE_MOVES:
            return self._best(self._onward(shape)[ACE_MOVES.index(move)], unseen)
        if move == "stand":
            return self._stand(shape, unseen)
        if move == "surrender":
            return self._node(-0.5)
        return self._draw(shape, unseen, doubling=move == "double")

    def value(self, node: int) -> float:
        """What the node wins on average, as a fraction of the hand's stake."""
        values = self._values
        if self._stands:
            worth = stand_values(self.rules, self._up, list(self._stands.values()))
            for stand, value in zip(self._stands, worth, strict=True):
                values[stand] = value
            self._stands.clear()
        for step, weights, parts in self._steps:
            if weights is None:
                values[step] = max([values[part] for part in parts])
            else:
                for weight, part in zip(weights, parts, strict=True):
                    values[step] += weight * values[part]
        self._steps.clear()
        return values[node]

    def values(self, hand: Hand, unseen: Unseen, moves: Iterable[str]) -> dict[str, float]:
        nodes = {move: self.plan(hand, unseen, move) for move in moves}
        return {move: self.value(node) for move, node in nodes.items()}

    def _node(self, value: float = 0.0) -> int:
        self._values.append(value)
        return len(self._values) - 1

    def _stand(self, shape: _Shape, unseen: Unseen) -> int:
        if shape.result:
            return self._node(shape.result)
        # She never stops below 17, so all lower totals fare alike.
        key = (max(shape.hand.total, 16), unseen)
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = self._node()
            self._stands[node] = key
        return node

    def _best(self, shape: _Shape, unseen: Unseen) -> int:
        if shape.hand.state != PLAYING:
            return self._stand(shape, unseen)
        if (node := self._nodes.get((shape, unseen))) is None:
            if shape.choosing:
                parts = [self._best(chosen, unseen) for chosen in self._onward(shape)]
            else:
                parts = [self._stand(shape, unseen), self._draw(shape, unseen, doubling=False)]
            node = self._nodes[shape, unseen] = self._node()
            self._steps.append((node, None, parts))
        return node

    def _draw(self, shape: _Shape, unseen: Unseen, *, doubling: bool) -> int:
        stake, go_on = (2, self._stand) if doubling else (1, self._best)
        decided = 0.0
        weights, parts = [], []
        for value, chance, after in zip(VALUES, unseen.chances(), self._onward(shape), strict=True):
            if after.result:
                decided += stake * chance * after.result
            elif chance:
                weights.append(stake * chance)
                parts.append(go_on(after, unseen.without(value)))
        node = self._node(decided)
        self._steps.append((node, weights, parts))
        return node

    def _onward(self, shape: _Shape) -> list[_Shape]:
        if not shape.onward:
            if shape.choosing:
                hands = [after_choice(shape.hand, move, self.rules) for move in ACE_MOVES]
            else:
                hands = [after_card(shape.hand, value, self.rules) for value in VALUES]
            shape.onward = [self._shape(hand) for hand in hands]
        return shape.onward

    def _shape(self, hand: Hand) -> _Shape:
        choosing = hand.aces_to_choose if self.rules.aces == "chosen" else 0
        key = (hand.total, hand.soft, hand.state, choosing, self.rules.charlie and len(hand.cards))
        if key not in self._shapes:
            self._shapes[key] = _Shape(hand, choosing)
        return self._shapes[key]
