"""How a bot bets and plays its trick in a show. Each has a temper of its own, which follows from its name."""

import random
from functools import cache
from typing import NamedTuple

from bj_client.present.formats import format_of
from bj_protocol.cards import VALUE, Card
from bj_protocol.hand import STOOD, Hand, Outcome
from bj_protocol.rules import Rules
from bj_protocol.show import FINAL, LEVEL_OF_HAND, SWAP, UNDO, level_of
from bj_protocol.view import Seat, View

#: A card of each rank, all equally likely.
_RANKS = [f"{rank}S" for rank in "A23456789TJQK"]
#: With hands still to come in its level, a trick is kept unless it is worth this much of a largest bet.
_PATIENCE = 0.3


class Temper(NamedTuple):
    #: Each is from 0 to 1: how readily it bets high, and how much it enjoys a rival's loss.
    boldness: float
    spite: float


def temper_of(name: str) -> Temper:
    chance = random.Random(name)
    return Temper(chance.uniform(0.2, 0.8), chance.uniform(0.3, 0.9))


def bet(view: View, seat: Seat, chance: random.Random) -> int:
    """Behind, it bets more. In the final it takes one of the offers that a person gets."""
    offers, boldness = format_of(view).offers(view, seat), temper_of(seat.name).boldness
    rivals = [other.balance for other in view.seats.values() if other is not seat]
    if level_of(view) == FINAL:
        if seat.balance <= max(rivals):
            return offers[-1 if chance.random() < boldness + 0.2 else max(-2, -len(offers))].amount
        return chance.choice(offers[:-1] or offers).amount
    behind = sum(chips > seat.balance for chips in rivals) / len(rivals)
    urge = (boldness + behind) / 2 + chance.uniform(-0.3, 0.3)
    return offers[max(0, min(len(offers) - 1, int(urge * len(offers))))].amount


def target(view: View, name: str) -> str | None:
    """Whom to play its trick on, or None to keep it."""
    assert view.tournament is not None
    seat, played = view.seats[name], view.tournament.played
    gains = {other: _gain(view, seat, view.seats[other]) for other in view.turns[name].targets}
    to_come = LEVEL_OF_HAND[played + 1 :].count(level_of(view))
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > _PATIENCE * (view.settings.max_bet or 0) * to_come**0.5 else None


def _gain(view: View, seat: Seat, other: Seat) -> float:
    """In chips: its own gain, and a share of the other's loss that is larger where they are ahead."""

    def worth(cards: list[Card]) -> float:
        return _worth(view.rules, tuple(sorted(cards)), VALUE[view.deal.dealer.cards[0]])

    own, theirs = seat.hands[0], other.hands[0]
    mine = 0.0
    if seat.trick == SWAP:
        change = worth(own.cards) - worth(theirs.cards)
        mine = -change * own.stake
    elif seat.trick == UNDO:
        change = worth(theirs.cards[:-1]) - worth(theirs.cards)
    else:
        change = sum(worth([*theirs.cards, card]) for card in _RANKS) / len(_RANKS) - worth(theirs.cards)
    is_ahead = other.balance + other.staked >= seat.balance + seat.staked
    care = 1 if other is seat else -temper_of(seat.name).spite * (1 if is_ahead else 0.5)
    return mine + care * change * theirs.stake


def _worth(rules: Rules, cards: tuple[Card, ...], up: int) -> float:
    """What a finished hand wins on average, for each chip of its stake."""
    hand = Hand(cards=list(cards), state=STOOD)
    hand.judge(rules)
    if hand.state in (Outcome.BUST, Outcome.BLACKJACK):
        return -1 if hand.total > 21 else 2
    ends = _dealer_ends(up, up == 1).items()
    return sum(p * (1 if hers > 21 or hand.total > hers else -(hand.total < hers)) for hers, p in ends)


@cache
def _dealer_ends(hard: int, has_ace: bool) -> dict[int, float]:
    """The chance of each total that she stops on."""
    if (total := hard + 10 * (has_ace and hard <= 11)) >= 17:
        return {total: 1.0}
    ends: dict[int, float] = {}
    for value in (VALUE[card] for card in _RANKS):
        for end, chance in _dealer_ends(hard + value, has_ace or value == 1).items():
            ends[end] = ends.get(end, 0) + chance / len(_RANKS)
    return ends
