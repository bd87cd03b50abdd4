"""A strategy chart, worked out from the odds of every hand that can be held off a fresh shoe."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bj_client.coach.solver.odds import best_of, ranking_values
from bj_client.coach.solver.tree import Tree, after_card, after_choice
from bj_client.coach.solver.unseen import CARD_OF, VALUES, Unseen, off_the_top
from bj_client.present.pages.chart import Row, row_of
from bj_protocol.cards import VALUE, Card
from bj_protocol.hand import ACE_MOVES, MOVES, PLAYING, Hand, legal_moves
from bj_protocol.rules import Rules

_ALWAYS_LEGAL = ("hit", "stand", *ACE_MOVES)

# A hand that only a mistake leads to still needs a row, so a mistake is given this much weight.
_SLIP = 1e-6

# Most hands are long runs of small cards. One held less often than this is too rare to sway its row.
_RARE = 1e-6

# With one deck, a hand whose best move leads by this much is played as its row is. More decks need less.
_CLEAR_LEAD = 0.125

#: The best move, then what to do where that one is not allowed.
Plan = tuple[str, ...]

#: Each plan, by row and then by up card.
Chart = dict[Row, dict[int, Plan]]


class Holding(NamedTuple):
    hand: Hand
    #: The chance of being dealt it, or of coming to it by best play.
    chance: float
    ev: dict[str, float]


def chart_move(rules: Rules, hand: Hand, up: Card, options: Sequence[str]) -> str | None:
    """What the chart says to do, or None for insurance. Only a close call needs its column worked out."""
    if "insure" in options or len(moves := [move for move in options if move in MOVES]) < 2:
        return None
    ev = ranking_values(Tree(rules, VALUE[up]), hand, off_the_top(rules, hand.cards, up), moves)
    first, second, *_ = sorted(ev.values(), reverse=True)
    # A pair is the only hand of its row.
    is_close = "split" not in moves and first - second < _CLEAR_LEAD / rules.decks
    plan = _column(rules, VALUE[up]).get(row_of(hand, rules, moves), ()) if is_close else ()
    return next((move for move in plan if move in moves), best_of(ev))


@lru_cache(maxsize=256)
def _column(rules: Rules, up: int) -> dict[Row, Plan]:
    return column_of(by_row(rules, holdings_against(rules, up)))


def joined(columns: dict[int, dict[Row, Plan]]) -> Chart:
    rows = sorted({row for column in columns.values() for row in column})
    return {row: {up: column[row] for up, column in columns.items() if row in column} for row in rows}


def column_of(rows: dict[Row, list[Holding]]) -> dict[Row, Plan]:
    return {row: choose(row, held) for row, held in rows.items()}


def by_row(rules: Rules, holdings: Iterable[Holding]) -> dict[Row, list[Holding]]:
    """A pair that may be split is in the row of its total as well as its own."""
    rows: dict[Row, list[Holding]] = defaultdict(list)
    for holding in holdings:
        for row in {row_of(holding.hand, rules), row_of(holding.hand, rules, list(holding.ev))}:
            rows[row].append(holding)
    return dict(rows)


def choose(row: Row, holdings: list[Holding]) -> Plan:
    """The moves that win most over these hands of a row, each weighed by how often it is held."""
    counted = _counted(row, holdings)
    sure = (*_ALWAYS_LEGAL, "split") if row.kind == "pair" else _ALWAYS_LEGAL
    usual = [move for move in holdings[0].ev if move in sure]
    plans: dict[str, Plan] = {move: (move,) for move in usual}
    for move in ("double", "surrender"):
        if any(move in holding.ev for holding in counted):
            barred = [holding for holding in counted if move not in holding.ev] or counted
            plans[move] = move, best_of({other: _worth(barred, (other,)) for other in usual})
    return plans[best_of({move: _worth(counted or holdings, plan) for move, plan in plans.items()})]


def lead(row: Row, holdings: list[Holding], plan: Plan, other: Plan) -> float:
    """How much more one plan wins than another, over those of the hands that they play differently."""
    differing = [held for held in _counted(row, holdings) if _move(held, plan) != _move(held, other)]
    return _worth(differing, plan) - _worth(differing, other) if differing else 0.0


def _counted(row: Row, holdings: list[Holding]) -> list[Holding]:
    # A pair that is better split is not played by its total, so it has a say only where no other hand has.
    return [holding for holding in holdings if row.kind == "pair" or best_of(holding.ev) != "split"]


def _move(holding: Holding, plan: Plan) -> str:
    return plan[0] if plan[0] in holding.ev else plan[-1]


def _worth(holdings: list[Holding], plan: Plan) -> float:
    wins = sum(held.chance * held.ev[_move(held, plan)] for held in holdings)
    return wins / sum(held.chance for held in holdings)


def holdings_against(rules: Rules, up: int) -> Iterator[Holding]:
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
            row = row_of(hand, rules)
            if chance < _RARE and row in rows_met:
                continue
            rows_met.add(row)
            # `split_value` has played the resplits, so a split hand is counted with no room for another.
            moves = legal_moves(hand, rules, rules.split_hands if hand.split else 1, hand.stake)
            ev = ranking_values(tree, hand, unseen, moves)
            yield Holding(hand, chance, ev)
            best = best_of(ev)
            for move in moves:
                onward = chance if move == best else chance * _SLIP
                if move == "hit":
                    draw(hand, unseen, onward)
                elif move in ACE_MOVES:
                    reach(after_choice(hand, move, rules), unseen, onward)
            if best == "split" and (rules.hit_split_aces or hand.cards[0] != CARD_OF[1]):
                draw(Hand(1, hand.cards[:1], split=True), unseen, 2 * chance)
