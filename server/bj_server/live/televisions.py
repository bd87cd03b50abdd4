"""Which table each television shows."""

from dataclasses import dataclass

from bj_protocol import events as ev
from bj_server.clock import Clock
from bj_server.live.calls import Calls
from bj_server.live.outbox import Outbox
from bj_server.live.players import Players, Spectator
from bj_server.live.table import LiveTable, Timer
from bj_server.live.tables import Tables
from bj_server.store.writer import SET_META

_LOOK_SECONDS = 5.0


@dataclass
class Televisions:
    """They follow the host's call, and go back to the main table once more people sit there."""

    main_table: str
    tables: Tables
    players: Players
    calls: Calls
    outbox: Outbox
    clock: Clock
    #: The table that the host last called everyone to, for as long as the party is there.
    followed: LiveTable | None = None

    def __post_init__(self) -> None:
        self._timer = Timer(self.clock)

    def add(self, spectator: Spectator) -> None:
        spectator.let_into = self.calls.gathered_at
        self.players.spectators.add(spectator)
        self.follow()

    def remove(self, spectator: Spectator) -> None:
        self.players.spectators.discard(spectator)
        if spectator.table:
            spectator.table.audience.remove_television(spectator.connection)

    def gather(self, table: LiveTable) -> None:
        for spectator in self.players.spectators:
            spectator.let_into = table
        self._set_followed(table)
        self.follow()

    def follow(self, changed: LiveTable | None = None) -> None:
        """Put each television at its table, after any change of seats or tables."""
        if self.followed and self._is_deserted(self.followed):
            self._set_followed(None)
        for spectator in self.players.spectators:
            if (table := self._table_for(spectator)) is not spectator.table:
                self._move(spectator, table)
        if self.players.spectators:
            # A call lapses, and a table opens, with no change of seats.
            self._timer.wake_by(self.clock.now() + _LOOK_SECONDS, self._look)

    def _look(self) -> None:
        self._timer.stop()
        self.follow()

    def _is_deserted(self, table: LiveTable) -> bool:
        if not self.tables.is_open(table):
            return True
        if table.view.tournament or table.view.call or self.calls.gathered_at is table:
            return False
        main = self.tables.find(self.main_table)
        return not table.view.seats or bool(main and main.people_seated > table.people_seated)

    def _table_for(self, spectator: Spectator) -> LiveTable | None:
        if spectator.asked_for:
            return self.tables.find(spectator.asked_for)
        if (table := self.followed) and (table is spectator.let_into or not table.view.settings.private):
            shown = spectator.table
            # A hand in play is more to see than a table at which nobody sits yet.
            stays = shown and self.tables.is_open(shown) and shown.view.cards_are_out and not table.view.seats
            return shown if stays else table
        public = (table for table in self.tables.by_key.values() if not table.view.settings.private)
        return self.tables.find(self.main_table) or next(public, None)

    def _move(self, spectator: Spectator, table: LiveTable | None) -> None:
        if old := spectator.table:
            old.audience.remove_television(spectator.connection)
            if table is None and self.tables.is_open(old):
                self.players.tell(spectator, ev.Left(old.view.table, "left"))
        spectator.table = table
        if table:
            table.audience.add_television(spectator.connection)
            self.players.tell(spectator, *table.as_it_stands)

    def _set_followed(self, table: LiveTable | None) -> None:
        self.followed = table
        self.outbox.write(SET_META, "followed_table", table and table.id)
