"""What standing is worth: every way the dealer can draw, weighed for many shoes at once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_client.coach.solver.unseen import CARD_OF, VALUES, Unseen, count_cards
from bj_protocol.cards import VALUE
from bj_protocol.hand import Hand, dealer_draws
from bj_protocol.rules import Rules

# Each way she can end, as the total that a hand must beat. A blackjack or her charlie beats them all.
_BUST, _UNBEATABLE = 0, 22
_ENDINGS = (_BUST, 17, 18, 19, 20, 21, _UNBEATABLE)

# How she draws depends on no others, so tables that agree on these share the work.
_HER_RULES = ("aces", "blackjack_pays", "charlie", "dealer_charlie", "dealer_hits_soft_17")

# This many shoes at a time keep the arrays in the processor's cache, and each numpy call brief.
_BATCH = 128


class _Draw(NamedTuple):
    """All the hands on which the dealer takes her nth card."""

    #: By hand and value: how many such cards she has taken already.
    taken: NDArray[np.float64]
    #: By side of the coin, hand and value: the ending reached, or else a hand of the next draw after them.
    leads_to: NDArray[np.intp]


_Pays = Callable[[NDArray[np.float64]], NDArray[np.float64]]


def stand_values(rules: Rules, up: int, stands: Sequence[tuple[int, Unseen]]) -> list[float]:
    """The value of standing on each total, with those cards unseen."""
    return _in_batches(_draws(rules, up), stands, np.sign)


def win_chances(rules: Rules, up: int, stands: Sequence[tuple[int, Unseen]]) -> list[float]:
    """The chance of winning by standing on each total, with those cards unseen."""
    return _in_batches(_draws(rules, up), stands, lambda lead: np.heaviside(lead, 0))


def bust_chance(rules: Rules, up: int, unseen: Unseen) -> float:
    """The chance that she busts, which is the only way that a 16 wins."""
    return win_chances(rules, up, [(16, unseen)])[0]


def _in_batches(draws: Sequence[_Draw], stands: Sequence[tuple[int, Unseen]], pays: _Pays) -> list[float]:
    """`pays` gives what a hand gets for each lead over her ending."""
    values: list[float] = []
    for start in range(0, len(stands), _BATCH):
        values += _weigh(draws, stands[start : start + _BATCH], pays).tolist()
    return values


def _weigh(draws: Sequence[_Draw], stands: Sequence[tuple[int, Unseen]], pays: _Pays) -> NDArray[np.float64]:
    """Work back from her last possible card to her second. The last axis of each array is the shoe."""
    totals = np.array([total for total, _ in stands], dtype=np.float64)
    current = np.array([unseen.current for _, unseen in stands], dtype=np.float64).T.copy()
    both = current + np.array([unseen.further for _, unseen in stands]).T
    size = current.sum(axis=0)
    payouts = pays(totals - np.array(_ENDINGS)[:, None])
    worth = payouts[:0]
    for taken_so_far in reversed(range(len(draws))):
        taken, leads_to = draws[taken_so_far]
        cards = np.where(size > taken_so_far, current, both)
        if taken_so_far == 0 and (ruled_out := stands[0][1].ruled_out):
            cards[ruled_out - 1] = 0
        after = np.concatenate([payouts, worth])
        reached = after[leads_to[0]] if len(leads_to) == 1 else after[leads_to].mean(axis=0)
        # A hand that this shoe cannot make gets a meaningless worth, which is then given no weight.
        worth = np.einsum("hvs,hvs->hs", cards - taken, reached) / (cards.sum(axis=0) - taken_so_far)
    return np.asarray(worth[0])


def _draws(rules: Rules, up: int) -> tuple[_Draw, ...]:
    return _draws_under(Rules(**{name: getattr(rules, name) for name in _HER_RULES}), up)


@lru_cache(maxsize=128)
def _draws_under(rules: Rules, up: int) -> tuple[_Draw, ...]:
    draws: list[_Draw] = []
    hands = [Hand(cards=[CARD_OF[up]])]
    while hands:
        following: dict[tuple[object, ...], tuple[int, Hand]] = {}
        sides = (1, 11) if rules.aces == "chosen" and not draws else (11,)
        drawn = ([[_take(hand, value, coin, rules) for value in VALUES] for hand in hands] for coin in sides)
        leads_to = [[[_place(after, rules, following) for after in row] for row in side] for side in drawn]
        taken = np.array([count_cards(hand.cards[1:]) for hand in hands], dtype=np.float64)
        draws.append(_Draw(taken[:, :, None], np.array(leads_to, dtype=np.intp)))
        hands = [hand for _, hand in following.values()]
    return tuple(draws)


def _take(hand: Hand, value: int, coin: int, rules: Rules) -> Hand:
    after = Hand(cards=[*hand.cards, CARD_OF[value]], aces=hand.aces.copy())
    if rules.aces == "chosen" and after.aces_to_choose:
        first_two = sorted(VALUE[card] for card in after.cards)
        after.aces += [11, 1] if first_two == [1, 1] else [11] if first_two == [1, 10] else [coin]
    after.count(rules)
    return after


def _place(hand: Hand, rules: Rules, following: dict[tuple[object, ...], tuple[int, Hand]]) -> int:
    """The index of her ending, or of this hand among those that draw again, whatever its cards' order."""
    if hand.total > 21:
        return _ENDINGS.index(_BUST)
    if hand.is_blackjack(rules) or (rules.dealer_charlie and len(hand.cards) == rules.charlie):
        return _ENDINGS.index(_UNBEATABLE)
    if not dealer_draws(hand, rules):
        return _ENDINGS.index(hand.total)
    key = (hand.total, *sorted(hand.cards))
    return following.setdefault(key, (len(_ENDINGS) + len(following), hand))[0]
