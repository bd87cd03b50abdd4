"""While the tunnel is down, the clocks wait at each table where one of its players has a seat."""

from dataclasses import dataclass, field

from bj_protocol import events as ev
from bj_server.clock import Clock
from bj_server.game.table import RETURN_SECONDS
from bj_server.live.players import Players
from bj_server.live.steps import Steps
from bj_server.live.table import LiveTable
from bj_server.live.tables import Tables
from bj_server.live.timer import Timer

#: Those who are still there must not be held up for ever.
LONGEST_SECONDS = 300.0
#: For the host to pass a new link on, and for friends to open it.
NEW_LINK_SECONDS = 120.0


@dataclass
class Outage:
    steps: Steps
    tables: Tables
    players: Players
    clock: Clock
    _waiting: set[LiveTable] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._timer = Timer(self.clock)

    def begin(self) -> None:
        # Stored, or after a crash a table that waits would be taken for the host's own pause.
        self.tables.set_paused(self.tables.paused)
        cut_off = {table for p in self.players.values() if p.by_tunnel and (table := p.held_table)}
        for table in cut_off - self._waiting:
            table.say(ev.Notice("link", "The shared link is down. The clocks wait for its players."))
            self.steps.run(table, table.game.pause, True)
        self._waiting |= cut_off
        self._release_in(LONGEST_SECONDS)

    def end(self, *, new_link: bool) -> None:
        self._release_in(NEW_LINK_SECONDS if new_link else RETURN_SECONDS)

    def _release_in(self, seconds: float) -> None:
        self._timer.stop()
        self._timer.wake_by(self.clock.now() + seconds, self._release)

    def _release(self) -> None:
        waiting, self._waiting = self._waiting, set()
        for table in waiting:
            if not (table.game.closed or self.steps.stopped):
                self.steps.run(table, table.game.pause, self.tables.paused)
                self.steps.run(table, table.game.start)
