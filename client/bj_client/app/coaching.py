"""The coach for one player. It is imported and run on a thread, so it never delays the start or a key."""

import asyncio
import copy
from dataclasses import dataclass

from bj_client.app.home import Home
from bj_client.client import Client
from bj_client.present.pages import Hint
from bj_client.present.words import MOVES, counted, move_name
from bj_protocol.cards import rank_name
from bj_protocol.chips import CHIP, format_chips
from bj_protocol.errors import Refusal
from bj_protocol.events import Record
from bj_protocol.view import View

LUCK_ROUNDS = 100


@dataclass
class Coaching:
    client: Client
    home: Home

    @property
    def allowed(self) -> bool:
        return self.client.view is None or self.client.view.settings.coach

    @property
    def reviews(self) -> bool:
        return self.home.recall("review") == "on"

    async def hint(self, shown: View | None) -> Hint:
        if not self.allowed:
            raise Refusal("no_coach", "This table plays without the coach.")
        if shown is None or self.client.name not in shown.turns:
            raise Refusal("no_turn", "The odds are for your own turn.")
        return await asyncio.to_thread(_hint, copy.deepcopy(shown), self.client.name)

    async def review(self, record: Record) -> list[str]:
        """What the player's mistakes in a round cost."""
        return await asyncio.to_thread(_review, record, self.client.name)

    async def luck(self) -> list[str]:
        """Luck and skill over the player's latest rounds."""
        records = [past.record for past in (await self.client.history(limit=LUCK_ROUNDS)).rounds]
        records = [record for record in records if record.coach and record.tournament is None]
        return await asyncio.to_thread(_luck, records, self.client.name)


def _hint(view: View, name: str) -> Hint:
    from bj_client.coach import advise

    decision = view.turns[name]
    odds = advise(view, name)
    stake = view.seats[name].hands[decision.hand].stake / CHIP
    moves = [move for move in decision.options if move in odds.ev]
    values = [(move_name(move), f"{odds.ev[move] * stake:+z.2f}", move == odds.best) for move in moves]
    return Hint(decision.turn, values, None if odds.bust is None else f"{odds.bust:.0%}")


def _review(record: Record, name: str) -> list[str]:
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


def _luck(records: list[Record], name: str) -> list[str]:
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
