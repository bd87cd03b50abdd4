"""Telling a player what they missed while their connection was down."""

import copy
from contextlib import suppress
from dataclasses import dataclass

from bj_client.client import Client
from bj_client.happenings import Happening, LinkLost, LinkRestored
from bj_client.present.news import News
from bj_client.present.words import absence
from bj_client.present.words.absence import Bookmark
from bj_client.session.part import Part
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.events import Record


@dataclass
class CatchingUp(Part):
    #: How far the player had been told when the connection went, until they have been told the rest.
    _absent_from: Bookmark | None = None

    @property
    def bookmark(self) -> Bookmark:
        return self._absent_from or self.presenter.bookmark

    def follow(self, event: Happening) -> None:
        match event:
            case LinkLost():
                self._absent_from = self.bookmark
            case ev.BetPlaced(name=self.client.name) | ev.OwnBet() | ev.Error() if not self._absent_from:
                self.presenter.sent_bet = None
            case ev.Snapshot() | ev.Left() | LinkRestored() if (
                self._absent_from and not self.presenter.offline
            ):
                self.tasks.do(self.tell_since(self._absent_from))

    async def tell_since(self, before: Bookmark, *, waited: bool = True) -> None:
        """A player who has `waited` at the table is always told of a lost seat."""
        self._absent_from, client, sent_bet = before, self.client, self.presenter.sent_bet
        view, me = copy.deepcopy(client.view), client.name
        now = absence.bookmark(view, me, client.balance + client.staked)
        kept = client.held_table == before.table
        with suppress(Refusal):
            rounds = await _rounds_between(client, before, now, staked=before.staked or sent_bet is not None)
            said = absence.missed(before, now, rounds, view, me)
            if before.table and (rounds or (waited and (said or not kept))):
                said.append(absence.seat_news(kept=kept, seated=now.table == before.table))
            if said:
                self.front.tell(News(" ".join(said)))
            if sent_bet is not None and (news := absence.unplaced(sent_bet, before.round, rounds, view, me)):
                self.front.tell(news)
        # If the connection has gone again, the telling waits for its return.
        if client.connected:
            self._absent_from = self.presenter.sent_bet = None


async def _rounds_between(client: Client, before: Bookmark, now: Bookmark, *, staked: bool) -> list[Record]:
    """The rounds that were played for an absent player, oldest first.

    That is the one that they had `staked` on, and in a tournament those after it. Any other they played
    themselves, on another device. One that is settled while this waits is shown as usual instead.
    """
    if not before.table or (before.table, before.round) == (now.table, now.round):
        return []
    rounds: list[Record] = []
    for record in (past.record for past in (await client.history(limit=100)).rounds):
        if record.table != before.table or (record.table == now.table and record.round >= now.round):
            continue
        # Where the numbers stop falling, the table was an earlier one of the same name.
        if record.round < before.round or (rounds and record.round >= rounds[0].round):
            break
        rounds.insert(0, record)
    return [r for r in rounds if r.tournament is not None or (staked and r.round == before.round)]
