"""What the server does unasked: sweeping empty tables away, and going on after it could not save or run."""

import logging
from dataclasses import dataclass

from bj_protocol import events as ev
from bj_protocol.codec import encode_events
from bj_protocol.errors import Refusal
from bj_server.accounts.standings import Standings
from bj_server.clock import Clock
from bj_server.live.outbox import Outbox
from bj_server.live.players import Players
from bj_server.live.pulse import Pulse
from bj_server.live.seats import Seats
from bj_server.live.steps import Steps
from bj_server.live.table import LiveTable
from bj_server.live.tables import Tables
from bj_server.net.connection import send_to_all

log = logging.getLogger(__name__)

#: A player-made table goes once it has been found empty twice in a row, this far apart;
#: a named or private one not before the night on which it was last in use has ended.
SWEEP_SECONDS = 30.0


@dataclass
class Upkeep:
    steps: Steps
    tables: Tables
    players: Players
    seats: Seats
    standings: Standings
    outbox: Outbox
    pulse: Pulse
    clock: Clock

    def start(self) -> None:
        self.outbox.on_failure_change = self._mind_storage
        self.pulse.on_wake = self._wake
        self.clock.call_later(SWEEP_SECONDS, self._sweep, set())

    def _sweep(self, empty_before: set[LiveTable]) -> None:
        tables = [] if self.steps.frozen else [table for table in self.tables.all if not table.by_host]
        night = self.standings.night if tables else 0
        for table in tables:
            if table.night not in (None, night) and not table.is_empty:
                table.night = night
                table.save()
                self.outbox.checkpoint()
        empty = {table for table in tables if table.is_empty and table.night != night}
        for table in empty & empty_before:
            self.steps.run(table, table.game.close)
        if not self.steps.stopped:
            self.clock.call_later(SWEEP_SECONDS, self._sweep, empty)

    def _mind_storage(self) -> None:
        if failure := self.outbox.failure:
            log.error("Cannot write the database: %s. Play is paused, and goes on once writes work.", failure)
            notice = ev.Notice("storage_failed", storage_failed(failure).message)
            send_to_all([login.connection for login in self.players.logins], encode_events([notice]))
        elif not self.steps.stopped:
            log.info("The database can be written again. Play goes on.")
            self.players.tell_everyone(
                ev.Notice("storage_restored", "The server can save again. Play goes on.")
            )
            self._restart_clocks()
            for table in self.tables.all:
                table.say(*table.game.open_events())

    def _wake(self) -> None:
        if not self.steps.frozen:
            log.info("The server has stood still for a while. Every clock starts afresh.")
            self._restart_clocks()

    def _restart_clocks(self) -> None:
        for table in self.tables.all:
            self.steps.run(table, table.game.start)
        for player in self.players.values():
            if player.expected:
                self.seats.expect(player)


def storage_failed(cause: str) -> Refusal:
    return Refusal(
        "storage_failed", f"The server cannot save to its disk ({cause}). Play is paused until it can."
    )
