"""Views with one open decision and any shoe, for the coach's tests and its benchmark."""

from bj_client.coach.solver.unseen import CARD_OF
from bj_protocol import CHIP, Decision, Hand, Seat, View
from bj_protocol.hand import legal_moves
from bj_protocol.options import build_settings
from bj_protocol.view import Shoe


def full_shoe(decks):
    return [4 * decks] * 9 + [16 * decks]


def fresh_less(decks, values):
    return [count - values.count(value) for value, count in enumerate(full_shoe(decks), 1)]


def facing(options, cards, up, unseen=None, stakes=7):
    """Ann holds `cards` against `up`, all as values, and `unseen` counts the rest of the shoe."""
    view = View("test", build_settings(options), phase="playing")
    rules = view.rules
    unseen = unseen or fresh_less(rules.decks, [*cards, up])
    view.shoe = Shoe(
        1, b"", seen=[had - left for had, left in zip(full_shoe(rules.decks), unseen, strict=True)]
    )
    in_view = [*cards, up]
    view.deal.seen_before = [seen - in_view.count(value) for value, seen in enumerate(view.shoe.seen, 1)]
    view.deal.dealer.cards.append(CARD_OF[up])
    view.deal.hole_down = rules.hole_card != "none"
    view.deal.peeked = rules.hole_card == "peek" and up in (1, 10)
    hand = Hand(10 * CHIP, [CARD_OF[value] for value in cards])
    hand.judge(rules)
    seat = view.seats["ann"] = Seat(1, "ann", stakes * hand.stake, bet=hand.stake, hands=[hand])
    view.turns["ann"] = Decision(1, 0, legal_moves(hand, rules, 1, seat.balance))
    return view


def random_options(random):
    """Any allowed mix of the options that change the odds."""
    pick, flip = random.choice, lambda: random.random() < 0.5
    charlie = pick([0, 0, 5, 6, 7])
    options = {"decks": pick([1, 1, 2, 6, 8]), "charlie": charlie, "dealer_charlie": charlie > 0 and flip()}
    if random.random() < 0.2:
        return options | {"aces": "chosen", "twenty_one_wins": flip()}
    hole_card, pays = pick(["hidden", "peek", "none"]), pick(["3:2", "none"])
    return options | {
        "hole_card": hole_card,
        "blackjack_pays": pays,
        "twenty_one_wins": pays == "none" and flip(),
        "surrender": hole_card != "hidden" and flip(),
        "dealer_hits_soft_17": flip(),
        "double": pick(["none", "any", "any", "9-11", "10-11"]),
        "double_after_split": flip(),
        "split_hands": pick([1, 2, 3, 4, 4]),
        "resplit_aces": flip(),
        "hit_split_aces": flip(),
    }


def random_deal(random, decks, held, left):
    """A hand, an up card, and the counts of `left` other cards, all from one shuffled shoe."""
    shoe = [value for value, count in enumerate(full_shoe(decks), 1) for _ in range(count)]
    random.shuffle(shoe)
    if isinstance(held, int):
        held = shoe[:held]
    for value in held:
        shoe.remove(value)
    return held, shoe[0], [shoe[1 : left + 1].count(value) for value in range(1, 11)]
