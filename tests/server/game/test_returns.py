"""What the engine pays, held to the hundredth against the written rules and against an exact return.

A mean of a few thousand rounds is too noisy to show a wrong payout. `make prove` plays millions.
"""

import math
import random
from collections import Counter

import numpy as np
import pytest

from bj_protocol import CHIP
from bj_protocol.cards import VALUE
from bj_protocol.rules import BLACKJACK_PAYS
from tests.benchmarks.exact import DEALER_TOTALS, ENDINGS, RETURNS
from tests.benchmarks.prove import DEALER_LIMIT
from tests.benchmarks.rounds import PLAYER, count_endings, hit_below_17, settled_rounds, widest_gap

BUST = 22
ONE_DECK = dict.fromkeys(range(1, 10), 4) | {10: 16}


def total_of(values):
    hard = sum(values)
    return min(hard + 10 if 1 in values and hard <= 11 else hard, BUST)


def total_in(hand):
    return total_of([VALUE[card] for card in hand.cards])


def chances_of_totals():
    """The exact chance of each pair of totals, where two hands from one deck both draw to 17."""
    drawing, ended = Counter({(): 1}), Counter()
    while drawing:
        hands, drawing = drawing, Counter()
        for hand, orders in hands.items():
            for value in (value for value, held in ONE_DECK.items() if hand.count(value) < held):
                longer = tuple(sorted((*hand, value)))
                (drawing if total_of(longer) < 17 else ended)[longer] += orders
    chances = np.outer(*[list(ended.values())] * 2).astype(float)

    def ways(held, drawn):
        return np.array([float(math.perm(held, both)) for both in range(23)])[np.add.outer(drawn, drawn)]

    for value, held in ONE_DECK.items():
        chances *= ways(held, [hand.count(value) for hand in ended])
    chances /= ways(52, [len(hand) for hand in ended])
    totals, ends = np.array([total_of(hand) for hand in ended]), range(17, BUST + 1)
    return {(own, hers): chances[totals == own][:, totals == hers].sum() for own in ends for hers in ends}


def test_what_classic_pays_for_each_pair_of_totals_comes_to_its_exact_return():
    paid = {}
    for view in settled_rounds({"rules": "classic"}, hit_below_17, rounds=1500, seed=1):
        seat = view.seats[PLAYER]
        own, net = total_in(seat.hands[0]), seat.result.net / CHIP
        # She draws nothing against a bust, so that net stands for every total that she might have made.
        for hers in range(17, BUST + 1) if own == BUST else [total_in(view.deal.dealer)]:
            assert paid.setdefault((own, hers), net) == net
    chances = chances_of_totals()
    assert paid.keys() == chances.keys()
    assert sum(chances[pair] * paid[pair] for pair in paid) == pytest.approx(RETURNS["classic"], abs=1e-6)


def owed(hands, dealer, moves):
    """Each part of a casino round's net, in first bets, from its cards and moves by the written rules."""
    hers = total_in(dealer)
    her_blackjack = (hers, len(dealer.cards)) == (21, 2)
    if "insure" in moves:
        yield ("insurance won", 1) if her_blackjack else ("insurance lost", -0.5)
    for hand in hands:
        own, stake = total_in(hand), 2 if hand.doubled else 1
        kind = "double" if hand.doubled else "split hand" if len(hands) > 1 else "hand"
        if "surrender" in moves:
            yield "surrender", -0.5
        elif (own, len(hand.cards), len(hands)) == (21, 2, 1):
            yield ("two blackjacks", 0) if her_blackjack else ("blackjack", 1.5)
        elif own == BUST or her_blackjack or own < hers < BUST:
            yield f"{kind} lost", -stake
        else:
            yield (f"{kind} tied", 0) if own == hers else (f"{kind} won", stake)


def check_payouts(preset):
    """Play at random, and return the kinds of payout that came up."""
    chance, moves, kinds = random.Random(1), [], set()

    def any_move(view):
        options = view.turns[PLAYER].options
        moves.append("split" if "split" in options else chance.choice(options))
        return moves[-1]

    for view in settled_rounds({"rules": preset}, any_move, rounds=3000, seed=1):
        seat = view.seats[PLAYER]
        parts = list(owed(seat.hands, view.deal.dealer, moves))
        assert seat.result.net == CHIP * sum(net for _, net in parts), f"Wrongly paid: {parts}"
        kinds.update(kind for kind, _ in parts)
        moves.clear()
    return kinds


@pytest.mark.parametrize("preset", ["casino", "downtown", "european"])
def test_every_round_of_a_casino_game_pays_what_its_cards_are_owed(preset):
    kinds = {f"{hand} {end}" for hand in ("hand", "double", "split hand") for end in ("won", "tied", "lost")}
    kinds |= {"blackjack", "two blackjacks", "insurance won", "insurance lost"}
    assert check_payouts(preset) == kinds | ({"surrender"} if preset == "casino" else set())


def test_a_blackjack_that_is_paid_a_hundredth_short_is_found(monkeypatch):
    monkeypatch.setitem(BLACKJACK_PAYS, "3:2", (149, 100))
    with pytest.raises(AssertionError, match=r"Wrongly paid: .*'blackjack'"):
        check_payouts("casino")


def test_the_dealers_totals_are_those_of_her_own_rules():
    endings = count_endings(decks=1, hits_soft_17=False, rounds=4000, seed=1)
    assert widest_gap(endings, DEALER_TOTALS[1, False], ENDINGS) < DEALER_LIMIT
    assert widest_gap(endings, DEALER_TOTALS[6, True], ENDINGS) > DEALER_LIMIT
