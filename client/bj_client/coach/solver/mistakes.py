"""The review of a settled round: each move that was not the best, and what it cost on average."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bj_client.coach.solver.chart import chart_move
from bj_client.coach.solver.odds import CLOSE_ENOUGH, TIE, best_of, values_at
from bj_client.coach.solver.situations import situation_of
from bj_client.present.pages.chart import Situation
from bj_protocol.cards import Card
from bj_protocol.events import Acted, Record
from bj_protocol.fold import fold
from bj_protocol.hand import INSURANCE_MOVES, legal_moves
from bj_protocol.record import opening_view, replay
from bj_protocol.view import Decision, View


@dataclass(frozen=True)
class Mistake:
    cards: tuple[Card, ...]
    up: Card
    played: str
    best: str
    #: What the move cost on average, in hundredths of a chip. On a small bet, that may round to 0.
    cost: int
    #: The chart's move, or None for insurance.
    chart: str | None = field(default=None, compare=False)


class Judged(NamedTuple):
    situation: Situation
    #: The move was best, or close enough. A move can be right and still a small `mistake`.
    right: bool
    mistake: Mistake | None
    #: The table as it was, with this decision open. It changes when the next move is judged.
    view: View


def review(record: Record, name: str) -> list[Mistake]:
    """This player's mistakes in order, each judged by what could be seen when it was made."""
    return [judged.mistake for judged in judge_round(record, name) if judged.mistake]


def judge_round(record: Record, name: str) -> Iterator[Judged]:
    """Each move at which this player had a choice, and made it."""
    view = opening_view(record)
    for event in replay(record):
        if isinstance(event, Acted) and event.name == name and (judged := _judge(view, event)):
            yield judged
        fold(view, event)


def _judge(view: View, move: Acted) -> Judged | None:
    seat = view.seats[move.name]
    hand, up = seat.hands[move.hand], view.deal.dealer.cards[0]
    if move.action in INSURANCE_MOVES:
        options = list(INSURANCE_MOVES)
    else:
        options = legal_moves(hand, view.rules, len(seat.hands), seat.balance)
    if move.auto or len(options) < 2 or move.action not in options:
        return None
    ev = values_at(view, seat, move.hand, options)
    best = best_of(ev)
    loss = ev[best] - ev[move.action]
    mistake, view = None, replace(view, turns={move.name: Decision(0, move.hand, options)})
    if loss > TIE:
        chart = chart_move(view.rules, hand, up, options)
        mistake = Mistake(tuple(hand.cards), up, move.action, best, round(loss * hand.stake), chart)
    return Judged(situation_of(hand, up, options, view.rules), loss < CLOSE_ENOUGH, mistake, view)
