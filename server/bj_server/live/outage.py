"""While the tunnel is down, the clocks wait at each table where one of its players has a seat."""

from dataclasses import dataclass

from bj_protocol import events as ev
from bj_server.clock import Clock
from bj_server.game.table import RETURN_SECONDS
from bj_server.live.players import Player, Players
from bj_server.live.steps import Steps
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

    def __post_init__(self) -> None:
        self._timer = Timer(self.clock)

    @property
    def holds_tables(self) -> bool:
        return any(table.waits_for_tunnel for table in self.tables.all)

    def begin(self) -> None:
        for player in list(self.players.values()):
            if _is_awaited(player) and (table := player.held_table) and not table.waits_for_tunnel:
                table.waits_for_tunnel = True
                table.say(ev.Notice("link", "The shared link is down, so this table waits for its players."))
                self.steps.run(table, table.game.pause, True)
        self._timer.stop()
        self._timer.wake_by(self.clock.now() + LONGEST_SECONDS, self.release)

    def end(self, *, new_link: bool) -> None:
        self._look(self.clock.now() + (NEW_LINK_SECONDS if new_link else RETURN_SECONDS))

    def release(self) -> None:
        self._timer.stop()
        for table in self.tables.all:
            if table.waits_for_tunnel and not self.steps.stopped:
                table.waits_for_tunnel = False
                self.steps.run(table, table.game.pause, self.tables.paused)
                self.steps.run(table, table.game.start)

    def _look(self, until: float) -> None:
        awaited = (p for p in self.players.values() if _is_awaited(p) and p.held_table)
        if self.clock.now() >= until or all(p.login and p.login.table for p in awaited):
            self.release()
        else:
            self._timer.stop()
            self._timer.wake_by(self.clock.now() + 1, self._look, until)


def _is_awaited(player: Player) -> bool:
    """No table stops for a bot, which may have ended with the gateway that ran it."""
    return player.account.by_tunnel and not player.account.bot
