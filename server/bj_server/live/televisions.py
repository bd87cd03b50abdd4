"""The televisions: which table each shows, and what the host can take off them."""

from dataclasses import dataclass
from functools import partial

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
    """They follow the host's call and then the people, but never to a private table."""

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
        self.players.spectators.add(spectator)
        self.follow()

    def remove(self, spectator: Spectator) -> None:
        self.players.spectators.discard(spectator)
        if table := spectator.table:
            spectator.table = None
            table.audience.remove_television(spectator.connection)

    def end(self, code: str, message: str, address: str | None = None) -> None:
        """End them all, or those at one address."""
        for spectator in [s for s in self.players.spectators if address in (None, s.connection.address)]:
            self.players.tell(spectator, ev.Error(code, message))
            self.remove(spectator)
            self.outbox.then(partial(spectator.connection.close_for_good, code))

    def drop_lines_of(self, name: str) -> None:
        """Nobody who comes to a table later is shown them either."""
        changed = [table for table in self.tables.all if table.drop_lines_of(name)]
        for spectator in self.players.spectators:
            if spectator.table and spectator.table in changed:
                self.players.tell(spectator, spectator.table.recent_chat)

    def gather(self, table: LiveTable) -> None:
        if not table.view.settings.private:
            self._set_followed(table)
            self.follow()

    def follow(self, changed: LiveTable | None = None) -> None:
        """Put each television at its table, after any change of seats or tables."""
        if self.followed and self._is_deserted(self.followed):
            self._set_followed(None)
        party = self._party() if self.players.spectators else None
        for spectator in self.players.spectators:
            if (table := self._table_for(spectator, party)) is not spectator.table:
                self._move(spectator, table)
        if self.players.spectators:
            # A call lapses, and a table opens, with no change of seats.
            self._timer.wake_by(self.clock.now() + _LOOK_SECONDS, self._look)

    def _look(self) -> None:
        self._timer.stop()
        self.follow()

    def _is_deserted(self, table: LiveTable) -> bool:
        if table.view.settings.private or not self.tables.is_open(table):
            return True
        if table.view.tournament or table.view.call or self.calls.gathered_at is table:
            return False
        main = self.tables.find(self.main_table)
        return not table.view.seats or bool(main and main.people_seated > table.people_seated)

    def _table_for(self, spectator: Spectator, party: LiveTable | None) -> LiveTable | None:
        if spectator.asked_for:
            return self.tables.find(spectator.asked_for)
        shown = spectator.table
        # A hand in play is more to see than a table at which nobody sits yet.
        if party and party is self.followed and not party.view.seats and shown and self.tables.is_open(shown):
            return shown if shown.view.cards_are_out else party
        return party

    def _party(self) -> LiveTable | None:
        """The night's tournament keeps them, to its podium, for as long as it has the most people."""
        public = [table for table in self.tables.all if not table.view.settings.private]
        usual = self.followed or self.tables.find(self.main_table) or next(iter(public), None)
        rivals = [t for t in public if t.view.settings.called and (t.view.tournament or t.view.podium)]
        return usual and max([usual, *rivals], key=lambda table: table.people_seated)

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
