"""Every way one hand can be played out against an up card, and what best play makes of each move."""

from collections import defaultdict
from collections.abc import Iterable
from operator import mul

from msgspec.structs import replace

from bj_client.coach.solver.dealer import stand_values, win_chances
from bj_client.coach.solver.unseen import CARD_OF, VALUES, Unseen
from bj_protocol.hand import ACE_MOVES, PLAYING, STOOD, Hand, Outcome
from bj_protocol.rules import Rules

# The unseen cards are coded as one integer, a field for each count, so that looking a draw up is a
# subtraction. Most draws lead to a hand that was met before with its cards in another order.
_UNITS = [1 << 14 * place for place in range(20)]


def after_card(hand: Hand, value: int, rules: Rules) -> Hand:
    after = Hand(hand.stake, [*hand.cards, CARD_OF[value]], hand.aces, split=hand.split)
    after.judge(rules)
    return after


def after_choice(hand: Hand, move: str, rules: Rules) -> Hand:
    after = Hand(hand.stake, hand.cards, [*hand.aces, 11 if move == "ace_11" else 1])
    after.judge(rules)
    return after


def _code(unseen: Unseen) -> int:
    code: int = sum(map(mul, unseen.current + unseen.further, _UNITS))
    return code


class _Shape:
    """All the hands that play alike from here on, given the same unseen cards."""

    __slots__ = ("choosing", "hand", "nodes", "onward", "result", "stands")

    def __init__(self, hand: Hand, choosing: int, stands: dict[int, int]) -> None:
        # A copy, since the caller may go on playing the hand.
        self.hand = replace(hand, cards=hand.cards.copy(), aces=hand.aces.copy())
        self.choosing = choosing
        #: What the hand has already won or lost, or 0 while that is open.
        self.result = 0 if hand.state in (PLAYING, STOOD) else -1 if hand.state == Outcome.BUST else 1
        #: The shape after each choice for an ace, or else after each value of card.
        self.onward: list[_Shape] = []
        #: The nodes for standing and for best play, by the code of the unseen cards.
        self.stands = stands
        self.nodes: dict[int, int] = {} if hand.state == PLAYING else stands


class Tree:
    """Ask for moves with `plan`, which returns a node, and then read each node's `value`.

    The two stages let the dealer be played against all of a plan's stands at once. A tree serves one
    thread, and one side of the peek.
    """

    def __init__(self, rules: Rules, up: int) -> None:
        self.rules = rules
        self.up = up
        self._shapes: dict[tuple[object, ...], _Shape] = {}
        self._stands_on: dict[int, dict[int, int]] = defaultdict(dict)
        self._values: list[float] = []
        # Nodes yet to be worked out. A sum adds weighted nodes to its own value, or takes the best of them.
        self._stands: dict[int, tuple[int, Unseen]] = {}
        self._sums: list[tuple[int, list[float] | None, list[int]]] = []

    def plan(self, hand: Hand, unseen: Unseen, move: str) -> int:
        """The node for making this move, which is not a split, and playing on as well as possible."""
        shape = self._shape(hand)
        code = _code(unseen)
        if move in ACE_MOVES:
            return self._best(self._onward(shape)[ACE_MOVES.index(move)], unseen, code)
        if move == "stand":
            return self._stand(shape, unseen, code)
        if move == "surrender":
            return self._node(-0.5)
        return self._draw(shape, unseen, code, doubling=move == "double")

    def value(self, node: int) -> float:
        """What the node wins on average, as a fraction of the hand's stake."""
        values, value_of = self._values, self._values.__getitem__
        if self._stands:
            worth = stand_values(self.rules, self.up, list(self._stands.values()))
            for stand, value in zip(self._stands, worth, strict=True):
                values[stand] = value
            self._stands.clear()
        for summed, weights, parts in self._sums:
            if weights is None:
                values[summed] = max(map(value_of, parts))
            else:
                values[summed] += sum(map(mul, weights, map(value_of, parts)))
        self._sums.clear()
        return values[node]

    def values(self, hand: Hand, unseen: Unseen, moves: Iterable[str]) -> dict[str, float]:
        nodes = {move: self.plan(hand, unseen, move) for move in moves}
        return {move: self.value(node) for move, node in nodes.items()}

    def win_chance(self, hand: Hand, unseen: Unseen, move: str) -> float:
        """How often this move wins, with best play after it. It is neither a split nor a surrender."""
        won = 0.0
        stands: dict[tuple[int, Unseen], float] = defaultdict(float)
        held = self._after(self._shape(hand), unseen, move)
        may_go_on = move not in ("stand", "double")
        while held:
            following: dict[tuple[_Shape, Unseen], float] = defaultdict(float)
            for (shape, left), chance in held.items():
                if shape.result:
                    won += chance if shape.result > 0 else 0
                elif may_go_on and (best := self._best_move(shape, left)) != "stand":
                    for reached, share in self._after(shape, left, best).items():
                        following[reached] += chance * share
                else:
                    stands[shape.hand.total, left] += chance
            held = following
        wins = win_chances(self.rules, self.up, list(stands))
        return won + sum(chance * win for chance, win in zip(stands.values(), wins, strict=True))

    def _best_move(self, shape: _Shape, unseen: Unseen) -> str:
        if shape.hand.state != PLAYING:
            return "stand"
        code = _code(unseen)
        if shape.choosing:
            low, high = (self.value(self._best(chosen, unseen, code)) for chosen in self._onward(shape))
            return "ace_1" if low > high else "ace_11"
        best, stand = self._best(shape, unseen, code), self._stand(shape, unseen, code)
        return "hit" if self.value(best) > self.value(stand) else "stand"

    def _after(self, shape: _Shape, unseen: Unseen, move: str) -> dict[tuple[_Shape, Unseen], float]:
        """Where one move leads, and how often."""
        if move == "stand":
            return {(shape, unseen): 1.0}
        if move in ACE_MOVES:
            return {(self._onward(shape)[ACE_MOVES.index(move)], unseen): 1.0}
        draws = zip(VALUES, self._onward(shape), unseen.chances(), strict=True)
        return {(after, unseen.without(value)): chance for value, after, chance in draws if chance}

    def _node(self, value: float = 0.0) -> int:
        self._values.append(value)
        return len(self._values) - 1

    def _stand(self, shape: _Shape, unseen: Unseen, code: int) -> int:
        if shape.result:
            return self._node(shape.result)
        if (node := shape.stands.get(code)) is None:
            node = shape.stands[code] = self._node()
            self._stands[node] = shape.hand.total, unseen
        return node

    def _best(self, shape: _Shape, unseen: Unseen, code: int) -> int:
        if shape.hand.state != PLAYING:
            return self._stand(shape, unseen, code)
        if (node := shape.nodes.get(code)) is None:
            if shape.choosing:
                parts = [self._best(chosen, unseen, code) for chosen in self._onward(shape)]
            else:
                parts = [self._stand(shape, unseen, code), self._draw(shape, unseen, code, doubling=False)]
            node = shape.nodes[code] = self._node()
            self._sums.append((node, None, parts))
        return node

    def _draw(self, shape: _Shape, unseen: Unseen, code: int, *, doubling: bool) -> int:
        stake, go_on = (2, self._stand) if doubling else (1, self._best)
        decided = 0.0
        weights, parts = [], []
        chances = unseen.chances()
        units = _UNITS[10:] if unseen.is_dry else _UNITS
        for place, after in enumerate(self._onward(shape)):
            if after.result:
                decided += chances[place] * after.result
            elif chances[place]:
                left = code - units[place]
                part = (after.stands if doubling else after.nodes).get(left)
                parts.append(go_on(after, unseen.without(place + 1), left) if part is None else part)
                weights.append(stake * chances[place])
        node = self._node(stake * decided)
        self._sums.append((node, weights, parts))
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
            # The dealer never stops below 17, so standing on any lower total comes to the same.
            self._shapes[key] = _Shape(hand, choosing, self._stands_on[max(hand.total, 16)])
        return self._shapes[key]
