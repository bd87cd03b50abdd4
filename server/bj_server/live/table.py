"""A table in the running server: its audience, its timer, and storing and sending what its game does."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.view import View
from bj_server.clock import Clock
from bj_server.game.table import Table
from bj_server.live.outbox import Outbox, Recipients
from bj_server.net.connection import Connection
from bj_server.store import writer
from bj_server.store.writer import pack

log = logging.getLogger(__name__)

#: A larger audience hears its own count only this often, or each arrival would cost a frame to all.
CROWD, RECOUNT_SECONDS = 20, 1.0

LINES_KEPT = 20


class Audience:
    """The connections that get a table's frames."""

    def __init__(self) -> None:
        self.connections: dict[str, Connection] = {}
        self.is_bot: dict[str, bool] = {}
        self._televisions: list[Connection] = []
        self._recipients: Recipients | None = None
        self._people: set[str] = set()

    @property
    def recipients(self) -> Recipients:
        """Each change makes a new tuple, so a frame goes to those who were there when it was made."""
        if self._recipients is None:
            self._recipients = (*self.connections.values(), *self._televisions)
        return self._recipients

    def add(self, name: str, connection: Connection, *, bot: bool) -> None:
        self.connections[name], self.is_bot[name] = connection, bot
        self._recipients = None
        if not bot:
            self._people.add(name)

    def remove(self, name: str) -> None:
        del self.connections[name], self.is_bot[name]
        self._recipients = None
        self._people.discard(name)

    def add_television(self, connection: Connection) -> None:
        self._televisions.append(connection)
        self._recipients = None

    def remove_television(self, connection: Connection) -> None:
        self._televisions.remove(connection)
        self._recipients = None

    def watchers(self, seated: Collection[str]) -> int:
        return len(self._people) - len(self._people.intersection(seated))


class Timer:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._handle: asyncio.TimerHandle | None = None
        self._due = math.inf

    def wake_by(self, deadline: float | None, wake: Callable[..., None], *args: object) -> None:
        """A timer that rings early just looks again, which costs less than moving it at every turn."""
        if deadline is not None and deadline < self._due:
            self.stop()
            self._due = deadline
            self._handle = self._clock.call_later(deadline - self._clock.now() + 0.002, wake, *args)

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle, self._due = None, math.inf


@dataclass(eq=False)
class LiveTable:
    id: int
    by_host: bool
    view: View
    game: Table
    outbox: Outbox
    clock: Clock
    audience: Audience
    #: The account of the player who opened it, and their name.
    opened_by: int | None = None
    opener: str | None = None
    #: The night that it lasts out, even empty, since it is private or a player has named it.
    night: int | None = None
    #: When its tournament was last called.
    called_at: float = -math.inf
    #: The host has closed it.
    shut: bool = False
    #: Its clocks wait for players whom the tunnel has cut off.
    waits_for_tunnel: bool = False

    def __post_init__(self) -> None:
        self.timer, self._recount = Timer(self.clock), Timer(self.clock)
        self._lines: deque[tuple[str, str]] = deque(maxlen=LINES_KEPT)
        # Counted from the time, so that no number comes again after a restart or under a reused name.
        self._last_line = int(self.clock.wall() * 1000)

    @property
    def is_empty(self) -> bool:
        return not (self.audience.connections or self.view.seats)

    @property
    def people_seated(self) -> int:
        return sum(not (seat.bot or seat.left or seat.away) for seat in self.view.seats.values())

    @property
    def as_it_stands(self) -> list[ev.Event]:
        """What a connection is sent when it comes to the table."""
        return [ev.Snapshot(self.view.table, self.view), self.recent_chat, *self.game.open_events()]

    @property
    def recent_chat(self) -> ev.RecentChat:
        return ev.RecentChat(list(self._lines), self._last_line)

    def run(self, command: Callable[..., None], *args: object) -> list[ev.TableEvent]:
        """Run one of the game's commands, and return its events. A bug costs this table its round only."""
        try:
            command(*args)
        except Refusal:
            raise
        except Exception:
            name = self.view.table
            log.exception("A bug at table %s: its round is called off and the stakes go back.", name)
            try:
                self.game.void_round()
            except Exception:
                log.exception("Table %s cannot go on, and is closed.", name)
                self.game.abandon()
            # The bug may have changed the view in a way that no event tells.
            self.outbox.checkpoint({self.id: self.view})
        events: list[Any] = self.game.take_events()
        if events:
            self.outbox.publish(self.id, self.view, self.audience.recipients, events)
        return events

    def count_watchers(self, arriving: int = 0) -> None:
        if len(self.audience.connections) > CROWD:
            self._recount.wake_by(self.clock.now() + RECOUNT_SECONDS, self._count_now)
        else:
            self._count_now(arriving)

    def _count_now(self, arriving: int = 0) -> None:
        self._recount.stop()
        self.run(self.game.set_watchers, self.audience.watchers(self.view.seats) + arriving)

    def stop_timers(self) -> None:
        self.timer.stop()
        self._recount.stop()

    def say(self, *events: ev.Event) -> None:
        """Send the audience something that is no part of the table's story."""
        self.outbox.send(self.audience.recipients, events, self.id)

    def chat(self, line: ev.Chat) -> None:
        self._lines.append((line.name, line.text))
        self._last_line += 1
        self.say(line)

    def drop_lines_of(self, name: str) -> bool:
        """Returns whether it had any."""
        kept = [line for line in self._lines if line[0] != name]
        had_any, self._lines = len(kept) < len(self._lines), deque(kept, LINES_KEPT)
        return had_any

    def save(self) -> None:
        """Store the whole table. If the journal has events of it, they must go with a checkpoint."""
        row = self.id, self.by_host, self.game.closed, pack(self.view), " ".join(self.game.stack)
        self.outbox.write(writer.SAVE_TABLE, *row, self.opened_by, self.shut, self.night)
