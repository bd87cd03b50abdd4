"""The coach's findings in chips and sentences. The coach is imported only when one of these is called."""

from typing import NamedTuple

from bj_client.present.words import MOVES, counted, move_name
from bj_protocol.cards import rank_name
from bj_protocol.chips import CHIP, format_chips
from bj_protocol.events import Record
from bj_protocol.view import View


class Hint(NamedTuple):
    turn: int
    #: What each legal move wins on average, in chips with its sign.
    values: dict[str, str]
    best: str
    #: The chance that a card busts the hand, where a card can be taken.
    bust: str | None


def hint(view: View, name: str) -> Hint:
    from bj_client.coach import advise

    decision = view.turns[name]
    odds = advise(view, name)
    stake = view.seats[name].hands[decision.hand].stake / CHIP
    values = {move: f"{odds.ev[move] * stake:+z.2f}" for move in decision.options if move in odds.ev}
    return Hint(decision.turn, values, odds.best, None if odds.bust is None else f"{odds.bust:.0%}")


def review(record: Record, name: str) -> list[str]:
    from bj_client import coach

    seats = [bettor.seat for bettor in record.bettors if bettor.name == name]
    if not any(seat in seats and what in MOVES for seat, _, what in record.steps):
        return []
    return [
        f"With {' '.join(map(rank_name, mistake.cards))} against {rank_name(mistake.up)}, "
        f"{move_name(mistake.best)} beats {move_name(mistake.played)}: "
        f"that cost {format_chips(mistake.cost)} on average."
        for mistake in coach.review(record, name)
    ] or ["Well played: every move was the best one."]


def luck(records: list[Record], name: str) -> list[str]:
    from bj_client import coach

    if not records:
        return []
    net = sum(bettor.net for record in records for bettor in record.bettors if bettor.name == name)
    mistakes = [mistake for record in records for mistake in coach.review(record, name)]
    cost = sum(mistake.cost for mistake in mistakes)
    slips = counted(len(mistakes), "mistake") if mistakes else "no mistakes"
    rounds = f"{len(records)} rounds" if records[1:] else "round"
    return [
        f"Your last {rounds} came to {format_chips(net, signed=True)}.",
        f"Skill: {format_chips(-cost, signed=True)}, for {slips}.",
        f"Luck: {format_chips(net + cost, signed=True)}, the fall of the cards and the house's edge.",
    ]
