"""A strategy chart, worked out from the odds of every hand that can be held off a fresh shoe."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bj_client.coach.advice import best_of, values_of
from bj_client.coach.tree import Tree, after_card, after_choice
from bj_client.coach.unseen import CARD_OF, VALUES, Unseen, off_the_top
from bj_protocol.cards import VALUE, Card
from bj_protocol.hand import ACE_MOVES, PLAYING, Hand, legal_moves
from bj_protocol.rules import Rules

#: The dealer's up cards, in the order that charts give them.
UP_CARDS = (*range(2, 11), 1)

_ALWAYS_LEGAL = ("hit", "stand", *ACE_MOVES)

# A hand that only a mistake leads to still needs a row, so a mistake is given this much weight.
_SLIP = 1e-6

# Most hands are long runs of small cards. One held less often than this is too rare to sway its row.
_RARE = 1e-6

# A split this near another move in value is worked out in full.
_CLOSE = 0.02


class Row(NamedTuple):
    #: `hard`, `soft`, `pair`, or `ace` for one whose value is to be chosen.
    kind: str
    #: The total, the value of the paired cards, or the total of the cards beside the ace.
    number: int
    #: How many cards the hand has, where a charlie makes that matter; otherwise 0.
    cards: int = 0


#: For each row and up card: the best move, then what to do where that one is not allowed.
Chart = dict[Row, dict[int, tuple[str, ...]]]


class _Holding(NamedTuple):
    hand: Hand
    #: The chance of being dealt it, or of coming to it by best play.
    chance: float
    ev: dict[str, float]


def work_out_chart(rules: Rules, on_progress: Callable[[int], None] = lambda done: None) -> Chart:
    """`on_progress` is told how many up cards are done."""
    chart: Chart = defaultdict(dict)
    for done, up in enumerate(UP_CARDS):
        on_progress(done)
        for row, moves in chart_column(rules, up).items():
            chart[row][up] = moves
    on_progress(len(UP_CARDS))
    return dict(sorted(chart.items()))


def chart_column(rules: Rules, up: int) -> dict[Row, tuple[str, ...]]:
    """The moves that win most over all the hands of each row, each weighed by how often it is held."""
    rows: dict[Row, list[_Holding]] = defaultdict(list)
    for holding in _holdings(rules, up):
        rows[total_row(holding.hand, rules)].append(holding)
        if "split" in holding.ev:
            rows[Row("pair", VALUE[holding.hand.cards[0]])].append(holding)
    return {row: _choose(row, holdings) for row, holdings in rows.items()}


def total_row(hand: Hand, rules: Rules) -> Row:
    """The row for a hand that is not to be split."""
    cards = len(hand.cards) if rules.charlie else 0
    if rules.aces == "chosen" and hand.aces_to_choose:
        return Row("ace", hand.total - 1, cards)
    return Row("soft" if hand.soft else "hard", hand.total, cards)


def chart_move(chart: Chart, rules: Rules, hand: Hand, up: Card, options: list[str]) -> str:
    """The chart's move among these options. It never insures."""
    if "decline" in options:
        return "decline"
    row = Row("pair", VALUE[hand.cards[0]]) if "split" in options else total_row(hand, rules)
    return next((move for move in chart[row][VALUE[up]] if move in options), "stand")


def _choose(row: Row, holdings: list[_Holding]) -> tuple[str, ...]:
    # A pair that is better split is not played by its total, so it has a say only where no other hand has.
    counted = [holding for holding in holdings if row.kind == "pair" or best_of(holding.ev) != "split"]
    usual = [
        move for move in holdings[0].ev if move in _ALWAYS_LEGAL or (row.kind, move) == ("pair", "split")
    ]
    plans: dict[str, tuple[str, ...]] = {move: (move,) for move in usual}
    for move in ("double", "surrender"):
        if any(move in holding.ev for holding in counted):
            barred = [holding for holding in counted if move not in holding.ev] or counted
            plans[move] = move, best_of({other: _worth(barred, (other,)) for other in usual})
    return plans[best_of({move: _worth(counted or holdings, plan) for move, plan in plans.items()})]


def _worth(holdings: list[_Holding], plan: tuple[str, ...]) -> float:
    wins = sum(held.chance * held.ev.get(plan[0], held.ev[plan[-1]]) for held in holdings)
    return wins / sum(held.chance for held in holdings)


def _values(tree: Tree, hand: Hand, unseen: Unseen, moves: list[str]) -> dict[str, float]:
    # Resplits double the work, yet only make a good split better and a bad one worse.
    ev = values_of(tree, hand, unseen, moves, hands=tree.rules.split_hands - 1)
    if "split" in ev and any(abs(ev["split"] - ev[move]) < _CLOSE for move in ev if move != "split"):
        return values_of(tree, hand, unseen, moves)
    return ev


def _holdings(rules: Rules, up: int) -> Iterator[_Holding]:
    """The hands that have a decision to make, those with fewer cards and choices behind them first."""
    tree = Tree(rules, up)
    waiting: dict[tuple[object, ...], tuple[Hand, Unseen, float]] = {}
    rows_met = set()

    def reach(hand: Hand, unseen: Unseen, chance: float) -> None:
        if hand.state == PLAYING:
            key = (unseen, hand.total, len(hand.cards), len(hand.aces))
            waiting[key] = hand, unseen, chance + (waiting[key][2] if key in waiting else 0)

    def draw(hand: Hand, unseen: Unseen, chance: float) -> None:
        for value, next_card in zip(VALUES, unseen.chances(), strict=True):
            if next_card and hand.total - 10 * hand.soft + value <= 21:
                reach(after_card(hand, value, rules), unseen.without(value), chance * next_card)

    shoe = off_the_top(rules, [], CARD_OF[up])
    for value, chance in zip(VALUES, shoe.chances(), strict=True):
        draw(Hand(1, [CARD_OF[value]]), shoe.without(value), chance)
    while waiting:
        likeliest_first = sorted(waiting.values(), key=lambda held: -held[2])
        waiting.clear()
        for hand, unseen, chance in likeliest_first:
            row = total_row(hand, rules)
            if chance < _RARE and row in rows_met:
                continue
            rows_met.add(row)
            # `split_value` has played the resplits, so a split hand is counted with no room for another.
            moves = legal_moves(hand, rules, rules.split_hands if hand.split else 1, hand.stake)
            ev = _values(tree, hand, unseen, moves)
            yield _Holding(hand, chance, ev)
            best = best_of(ev)
            for move in moves:
                onward = chance if move == best else chance * _SLIP
                if move == "hit":
                    draw(hand, unseen, onward)
                elif move in ACE_MOVES:
                    reach(after_choice(hand, move, rules), unseen, onward)
            if best == "split" and hand.cards[0] != CARD_OF[1]:
                draw(Hand(1, hand.cards[:1], split=True), unseen, 2 * chance)
