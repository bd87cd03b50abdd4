"""A table in the running server: its audience, its timer, and the storing of what it does."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.game.table import Table
from bj_server.live.outbox import Audience
from bj_server.live.players import Player, Visit
from bj_server.store import writer
from bj_server.store.state import StoredTable, pack

if TYPE_CHECKING:
    from bj_server.live.seats import Hall

log = logging.getLogger(__name__)


class Room:
    def __init__(self, hall: Hall, stored: StoredTable) -> None:
        self.id = stored.id
        self.by_host = stored.by_host
        self.view = stored.view
        self.opened_by: int | None = None
        self.visits: list[Visit] = []
        #: A new tuple at every change, so that a frame goes to those who were there when it was made.
        self.audience: Audience = ()
        self._hall = hall
        self._loop = asyncio.get_running_loop()
        self._players: dict[str, Player] = {}
        # As they were before the step being followed up, which may have gone on to change them.
        self._tournament = self.view.tournament.number if self.view.tournament else None
        self._ranked = self.view.settings.ranked
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = float("inf")
        self.table = Table(
            self.view,
            now=self._loop.time,
            randomness=secrets.token_bytes,
            seed=stored.seed,
            stack=stored.stack,
            chips_of=lambda name: self._players[name].chips,
        )
        for name in self.view.seats:
            self._add_player(name)

    def play(self, command: Callable[..., None], *args: object) -> None:
        """Run one of the table's commands, and publish the step. A bug costs this table its round only."""
        try:
            command(*args)
        except Refusal:
            raise
        except Exception:
            log.exception(
                "A bug at table %s: its round is called off and the stakes go back.", self.view.table
            )
            try:
                self.table.void_round()
            except Exception:
                log.exception("Table %s cannot go on, and is closed.", self.view.table)
                self.table.closed = True
            # The bug may have changed the view in a way that no event tells.
            self._hall.outbox.checkpoint({self.id: self.view})
        self._publish()

    def admit(self, visit: Visit) -> None:
        self.visits.append(visit)
        self._count_watchers()
        self.audience = (*self.audience, visit.link)
        visit.room = self
        self._hall.tell(visit, ev.Snapshot(self.view.table, self.view), *self.table.open_events())

    def dismiss(self, visit: Visit) -> None:
        self.visits.remove(visit)
        self.audience = tuple(other.link for other in self.visits)
        visit.room = None
        self._count_watchers()

    def say(self, *events: ev.Event) -> None:
        """Send the audience something that is no part of the table's story."""
        self._hall.outbox.send(self.audience, events, self.id)

    def save(self) -> None:
        """Store the whole table. If the journal has events of it, they must go with a checkpoint."""
        row = self.id, self.by_host, self.table.closed, pack(self.view), " ".join(self.table.stack)
        self._hall.outbox.write(writer.SAVE_TABLE, *row)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_due = None, float("inf")

    def _count_watchers(self) -> None:
        people = [visit.player for visit in self.visits if not visit.player.account.bot]
        self.play(self.table.set_watchers, sum(player.name not in self.view.seats for player in people))

    def _publish(self) -> None:
        table = self.table
        events: list[Any] = table.take_events()
        if events:
            self._hall.outbox.publish(self.id, self.view, self.audience, events)
            if not _CONSEQUENCES.keys().isdisjoint(map(type, events)):
                self._follow_up([event for event in events if type(event) in _CONSEQUENCES])
        if table.closed:
            self._hall.remove(self)
        elif (deadline := table.deadline) is not None and deadline < self._timer_due:
            # A timer that is early just looks again, which costs less than moving it at every turn.
            self.stop_timer()
            self._timer, self._timer_due = self._loop.call_at(deadline + 0.002, self._tick), deadline

    def _tick(self) -> None:
        self.stop_timer()
        if not self._hall.frozen:
            self.play(self.table.tick)

    def _follow_up(self, events: list[ev.TableEvent]) -> None:
        """Do the bookkeeping for a whole step first; only then may its players' other tables hear of it."""
        unsettled: list[Player] = []
        for event in events:
            unsettled += _CONSEQUENCES[type(event)](self, event) or ()
        if any(type(event) in (ev.Seated, ev.Unseated) for event in events):
            self._count_watchers()
        for player in dict.fromkeys(unsettled):
            self._hall.mind_chips(player)

    def _add_player(self, name: str) -> None:
        player = self._players[name] = self._hall.player(self._hall.bank.named(name))
        player.rooms.append(self)

    def release_players(self) -> list[Player]:
        players, self._players = list(self._players.values()), {}
        for player in players:
            player.rooms.remove(self)
        return players

    # What events mean beyond the table. Each returns the players whose chips then need a look.

    def _seated(self, event: ev.Seated) -> None:
        self._add_player(event.name)
        self._hall.lobby.note(self)

    def _unseated(self, event: ev.Unseated) -> list[Player]:
        player = self._players.pop(event.name)
        player.rooms.remove(self)
        self._hall.lobby.note(self)
        return [player]

    def _settled(self, event: ev.Settled) -> list[Player]:
        bank, round_id = self._hall.bank, None
        try:
            # A step settles one round at most, and its record is missing only after a bug.
            for record in self.table.take_records():
                round_id = bank.add_round(record)
                self._count(event, record)
        except Exception:
            # The results are on their way to the players, so the ledger must have them regardless.
            log.exception("A bug at table %s: a round is missing from the standings.", self.view.table)
        short = []
        for result in event.results:
            player = self._players[result.name]
            if self._tournament is not None:
                bank.enter_in(self._tournament, player.account, result.net, result.balance, "round", round_id)
                continue
            bank.enter(player.account, result.net, "round", round_id)
            if result.balance < max(self.view.settings.min_bet, self._hall.lowest_bet):
                short.append(player)
        return short

    def _count(self, event: ev.Settled, record: ev.Record) -> None:
        standings = self._hall.standings
        standings.note_play()
        if self._ranked and self._tournament is None:
            for result in event.results:
                standings.count_round(self._players[result.name].account, result, record)

    def _shoe_committed(self, event: ev.ShoeCommitted) -> None:
        self._hall.outbox.write(writer.ADD_SHOE, self.id, event.shoe, self.table.seed)

    def _table_changed(self, event: ev.TableChanged) -> None:
        self._ranked = event.settings.ranked
        self.save()
        self._hall.outbox.checkpoint()
        self._hall.lobby.note(self)

    def _tournament_started(self, event: ev.TournamentStarted) -> None:
        self._tournament = event.tournament
        self._hall.outbox.write(writer.SAVE_TOURNAMENT, event.tournament, None, None, None)
        for player in self._players.values():
            self._hall.bank.enter_in(event.tournament, player.account, event.chips, event.chips, "start")
        self._hall.lobby.note(self)

    def _tournament_ended(self, event: ev.TournamentEnded) -> None:
        self._tournament = None
        self._hall.lobby.note(self)
        # A tie for first plays on, so one that stands means the tournament was abandoned or all went out.
        winners = [place.name for place in event.podium if place.place == 1]
        if len(winners) == 1 and self._ranked:
            self._hall.standings.keep_podium(event.tournament, event.podium)
        log.info("%s won the tournament at %s.", "Nobody" if winners[1:] else winners[0], self.view.table)


_CONSEQUENCES: dict[type, Callable[[Room, Any], list[Player] | None]] = {
    ev.Seated: Room._seated,
    ev.Unseated: Room._unseated,
    ev.Settled: Room._settled,
    ev.ShoeCommitted: Room._shoe_committed,
    ev.TableChanged: Room._table_changed,
    ev.TournamentStarted: Room._tournament_started,
    ev.TournamentEnded: Room._tournament_ended,
}
