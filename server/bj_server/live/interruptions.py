"""What stops play through no player's fault: a disk that fails, a server that sleeps, a tunnel that drops."""

import logging
import math
from dataclasses import dataclass

from bj_protocol import events as ev
from bj_protocol.codec import encode_events
from bj_server.clock import Clock
from bj_server.errors import storage_failed
from bj_server.game.table import RETURN_SECONDS
from bj_server.live.outbox import Outbox
from bj_server.live.players import Player, Players
from bj_server.live.runner import Runner
from bj_server.live.seats import Seats
from bj_server.live.table import Timer
from bj_server.live.tables import Tables
from bj_server.net.connection import send_to_all

log = logging.getLogger(__name__)

#: The server looks at the time this often, and has stood still if it finds a gap this long.
LOOK_SECONDS, STILL_SECONDS = 0.5, 1.5
#: An outage must not hold up for ever those who are still there.
LONGEST_SECONDS = 300.0
#: A tunnel that drops again within this time is still in the same outage.
STEADY_SECONDS = 60.0
#: The host needs time to pass a new link on, and friends to open it.
NEW_LINK_SECONDS = 120.0


@dataclass
class Stalls:
    """Every clock starts afresh after the server could not save, or stood still as under a laptop's lid."""

    runner: Runner
    tables: Tables
    players: Players
    seats: Seats
    outbox: Outbox
    clock: Clock

    def watch(self) -> None:
        self._seen = self.clock.now(), self.clock.wall()
        self.outbox.on_failure_change = self._tell_of_storage
        self.runner.check_for_stall = self._check
        self._keep_checking()

    def _keep_checking(self) -> None:
        if not self.runner.stopped:
            self.clock.call_later(LOOK_SECONDS, self._keep_checking)
            self._check()

    def _check(self) -> None:
        """On some systems only the wall clock counts a sleep."""
        before, now = self._seen, (self.clock.now(), self.clock.wall())
        self._seen = now
        if max(now[0] - before[0], now[1] - before[1]) > STILL_SECONDS:
            self.seats.woke_at = now[0]
            if not self.runner.frozen:
                log.info("The server has stood still for a while. Every clock starts afresh.")
                self._restart_clocks()
            self._seen = self.clock.now(), self.clock.wall()

    def _tell_of_storage(self) -> None:
        if failure := self.outbox.failure:
            log.error("Cannot write the database: %s. Play is paused, and goes on once writes work.", failure)
            notice = ev.Notice("storage_failed", storage_failed(failure).message)
            send_to_all([login.connection for login in self.players.logins], encode_events([notice]))
        elif not self.runner.stopped:
            log.info("The database can be written again. Play goes on.")
            self.players.tell_everyone(
                ev.Notice("storage_restored", "The server can save again. Play goes on.")
            )
            self._restart_clocks()
            for table in self.tables.all:
                table.say(*table.game.open_events())

    def _restart_clocks(self) -> None:
        for table in self.tables.all:
            self.runner.run(table, table.game.start)
        for player in self.players.values():
            if player.expected:
                self.seats.expect(player)


@dataclass
class Outage:
    """While the tunnel is down, the clocks wait at each table where one of its players has a seat."""

    runner: Runner
    tables: Tables
    players: Players
    clock: Clock

    def __post_init__(self) -> None:
        self._timer = Timer(self.clock)
        self._up_since = self._gives_up_at = -math.inf

    @property
    def holds_tables(self) -> bool:
        return any(table.waits_for_tunnel for table in self.tables.all)

    def begin(self) -> bool:
        """Make the tables wait, unless this outage has lasted too long already. Returns whether they do."""
        now = self.clock.now()
        if now >= self._up_since + STEADY_SECONDS:
            self._gives_up_at = now + LONGEST_SECONDS
        self._up_since = math.inf
        if now >= self._gives_up_at:
            return False
        for player in list(self.players.values()):
            if _is_awaited(player) and (table := player.held_table) and not table.waits_for_tunnel:
                table.waits_for_tunnel = True
                table.say(ev.Notice("link", "The shared link is down, so this table waits for its players."))
                self.runner.run(table, table.game.pause, True)
        self._timer.stop()
        self._timer.wake_by(self._gives_up_at, self.release)
        return True

    def end(self, *, new_link: bool) -> None:
        self._up_since = self.clock.now()
        until = self._up_since + (NEW_LINK_SECONDS if new_link else RETURN_SECONDS)
        self._release_once_back(min(until, self._gives_up_at))

    def release(self) -> None:
        self._timer.stop()
        for table in self.tables.all:
            if table.waits_for_tunnel and not self.runner.stopped:
                table.waits_for_tunnel = False
                self.runner.run(table, table.game.pause, self.tables.paused)
                self.runner.run(table, table.game.start)

    def _release_once_back(self, until: float) -> None:
        awaited = (p for p in self.players.values() if _is_awaited(p) and p.held_table)
        if self.clock.now() >= until or all(p.login and p.login.table for p in awaited):
            self.release()
        else:
            self._timer.stop()
            self._timer.wake_by(self.clock.now() + 1, self._release_once_back, until)


def _is_awaited(player: Player) -> bool:
    """No table stops for a bot, which may have ended with the gateway that ran it."""
    return player.account.by_tunnel and not player.account.bot
