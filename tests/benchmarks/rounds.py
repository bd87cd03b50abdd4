"""Many seeded rounds through the server's own engine, with one player, and what they come to."""

import math
import random
from collections import Counter
from types import SimpleNamespace

from bj_client.coach.solver.chart import by_row, column_of, holdings_against, joined
from bj_client.present.pages.chart import row_of
from bj_protocol import CHIP, View
from bj_protocol.cards import VALUE
from bj_protocol.options import build_settings
from bj_server.game.table import Table

PLAYER = "ann"


def settled_rounds(options, strategy, rounds, seed):
    """Yield the view after each round of one chip, dealt from a fresh shoe. `strategy` sees only the view."""
    view = View("proof", build_settings({**options, "penetration": 0}))
    bottomless = SimpleNamespace(chips_of=lambda name: 100 * CHIP, post_round=lambda: None)
    table = Table(view, bottomless, now=lambda: 0.0, randomness=random.Random(seed).randbytes)
    table.start()
    table.sit(PLAYER)
    for _ in range(rounds):
        table.bet(PLAYER, view.round, CHIP)
        while decision := view.turns.get(PLAYER):
            table.act(PLAYER, decision.turn, strategy(view))
        table.take_events()
        yield view


def hand_in_play(view):
    return view.seats[PLAYER].hands[view.turns[PLAYER].hand]


def hit_below_17(view):
    return "hit" if hand_in_play(view).total < 17 else "stand"


def chart_column(rules, up):
    return column_of(by_row(rules, holdings_against(rules, up)))


def work_out_chart(rules):
    return joined({up: chart_column(rules, up) for up in range(1, 11)})


def chart_move(chart, rules, hand, up, options):
    """It never insures."""
    if "decline" in options:
        return "decline"
    return next((move for move in chart[row_of(hand, rules, options)][VALUE[up]] if move in options), "stand")


def by_chart(chart, view):
    up, options = view.deal.dealer.cards[0], view.turns[PLAYER].options
    return chart_move(chart, view.rules, hand_in_play(view), up, options)


def count_nets(preset, strategy, rounds, seed):
    """How often each net came up, as a fraction of the bet."""
    views = settled_rounds({"rules": preset}, strategy, rounds, seed)
    return Counter(view.seats[PLAYER].result.net / CHIP for view in views)


def count_endings(decks, hits_soft_17, rounds, seed):
    """How often the dealer came to each ending, by up card.

    She draws only while a hand depends on it, so here no blackjack pays and the player always stands.
    """
    options = {"blackjack_pays": "none", "decks": decks, "dealer_hits_soft_17": hits_soft_17}
    dealers = (view.deal.dealer for view in settled_rounds(options, lambda view: "stand", rounds, seed))
    return Counter((VALUE[dealer.cards[0]], ending(dealer)) for dealer in dealers)


def ending(dealer):
    if dealer.total > 21:
        return "bust"
    return "two-card 21" if (dealer.total, len(dealer.cards)) == (21, 2) else str(dealer.total)


def mean_and_error(counts):
    """The mean of the counted figures, and its standard error."""
    rounds = counts.total()
    mean = sum(figure * times for figure, times in counts.items()) / rounds
    variance = sum((figure - mean) ** 2 * times for figure, times in counts.items()) / (rounds - 1)
    return mean, math.sqrt(variance / rounds)


def widest_gap(counts, exact, endings):
    """The most standard errors by which the share of any ending under an up card misses its exact chance."""
    gaps = []
    for up, chances in exact.items():
        seen = {name: times for (card, name), times in counts.items() if card == up}
        rounds = sum(seen.values())
        expected = dict(zip(endings, chances, strict=True))
        for name in seen.keys() | expected.keys():
            if chance := expected.get(name):
                gaps.append(
                    abs(seen.get(name, 0) / rounds - chance) / math.sqrt(chance * (1 - chance) / rounds)
                )
            elif name in seen:
                gaps.append(math.inf)
    return max(gaps)
