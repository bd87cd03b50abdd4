"""The review of a settled round: each move that was not the best, and what it cost on average."""

from dataclasses import dataclass

from bj_client.coach.advice import odds_at
from bj_protocol.cards import Card
from bj_protocol.events import Acted, Record
from bj_protocol.fold import fold
from bj_protocol.hand import INSURANCE_MOVES, legal_moves
from bj_protocol.record import opening_view, replay
from bj_protocol.view import View


@dataclass(frozen=True)
class Mistake:
    cards: tuple[Card, ...]
    up: Card
    played: str
    best: str
    #: In hundredths of a chip, and never 0.
    cost: int


def review(record: Record, name: str) -> list[Mistake]:
    """This player's mistakes in order, each judged by what could be seen when it was made."""
    view = opening_view(record)
    mistakes = []
    for event in replay(record):
        if isinstance(event, Acted) and event.name == name and (mistake := _judge(view, event)):
            mistakes.append(mistake)
        fold(view, event)
    return mistakes


def _judge(view: View, move: Acted) -> Mistake | None:
    seat = view.seats[move.name]
    hand = seat.hands[move.hand]
    if move.action in INSURANCE_MOVES:
        options = list(INSURANCE_MOVES)
    else:
        options = legal_moves(hand, view.rules, len(seat.hands), seat.balance)
    if len(options) < 2 or move.action not in options:
        return None
    odds = odds_at(view, seat, move.hand, options)
    cost = round((odds.ev[odds.best] - odds.ev[move.action]) * hand.stake)
    if cost <= 0:
        return None
    return Mistake(tuple(hand.cards), view.deal.dealer.cards[0], move.action, odds.best, cost)
