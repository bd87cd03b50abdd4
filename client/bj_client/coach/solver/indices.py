"""The true count at which each close play changes. docs/internals/coach.md gives the method."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_client.coach.solver.odds import insurance_odds, opening_values
from bj_client.coach.solver.openings import OnProgress, first_hands, quietly, up_cards
from bj_client.coach.solver.situations import situation_of
from bj_client.coach.solver.tree import Tree
from bj_client.coach.solver.unseen import CARD_OF, off_the_top, tilted, true_count_of
from bj_client.present.pages.chart import INSURANCE, Situation
from bj_protocol.hand import PLAYING
from bj_protocol.rules import Rules

#: A play is close if it changes within this many points of a true count of 0.
REACH = 6

_COUNTS = np.linspace(-REACH, REACH, 200 * REACH + 1)

# How much each count matters: how often it comes in a deeply dealt shoe, times a counter's bet there.
_SPREAD = 3.0
_CHANCES = np.exp(-((_COUNTS / _SPREAD) ** 2) / 2)
_WEIGHTS = _CHANCES / _CHANCES.sum() * np.clip(2 * _COUNTS, 1, 12)

# Values closer than this differ only by rounding.
_PLACES = 9


class Index(NamedTuple):
    situation: Situation
    true_count: float
    #: The best move at that count or more, and the best below it.
    above: str
    below: str
    #: Roughly what it gains in a round over the chart's move, in smallest bets.
    worth: float


def work_out_indices(rules: Rules, on_progress: OnProgress = quietly) -> list[Index]:
    """Every close play's index: insurance first, and then in the order of a chart."""
    found = [index for up in up_cards(on_progress) for index in indices_against(rules, up)]
    kinds = [INSURANCE.row.kind, "hard", "soft", "ace", "pair"]
    return sorted(found, key=lambda index: (kinds.index(index.situation.row.kind), index.situation.row))


def indices_against(rules: Rules, up: int) -> Iterator[Index]:
    tree = Tree(rules, up)
    worths: dict[Situation, dict[str, NDArray[np.float64]]] = defaultdict(dict)
    fresh: dict[tuple[Situation, str], float] = defaultdict(float)

    def add(situation: Situation, chance: float, counts: list[float], values: list[dict[str, float]]) -> None:
        for move in values[0]:
            curve = np.polyval(np.polyfit(counts, [ev[move] for ev in values], 2), _COUNTS)
            worths[situation][move] = worths[situation].get(move, 0) + chance * curve
            fresh[situation, move] += chance * values[1][move]

    for hand, chance in first_hands(rules, up):
        shoes = [tilted(off_the_top(rules, hand.cards, CARD_OF[up]), rules, way) for way in (-1, 0, 1)]
        counts = [true_count_of(shoe, rules) for shoe in shoes]
        if up == 1 and rules.insurance:
            add(INSURANCE, chance, counts, [insurance_odds(shoe).ev for shoe in shoes])
        if hand.state == PLAYING:
            # Where one split is only just worth making, so is another, and it adds next to nothing.
            values = [opening_values(tree, hand, shoe, resplits=False) for shoe in shoes]
            add(situation_of(hand, CARD_OF[up], list(values[0]), rules), chance, counts, values)
    for situation, curves in worths.items():
        moves, best = list(curves), np.round(list(curves.values()), _PLACES).argmax(axis=0)
        for at in np.flatnonzero(np.diff(best)):
            count, above, below = float(_COUNTS[at + 1]), moves[best[at + 1]], moves[best[at]]
            is_below = fresh[situation, below] > fresh[situation, above]
            usual, changed = (below, above) if is_below else (above, below)
            gains = (curves[changed] - curves[usual]) * _WEIGHTS
            worth = float(gains[best == moves.index(changed)].sum())
            yield Index(situation, round(count, 2), above, below, worth)
