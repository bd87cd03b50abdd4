"""The list of public tables and of a player's own private ones, kept live for those who are looking at it."""

from bj_protocol import events as ev
from bj_server.clock import Clock
from bj_server.live.players import Login, Players
from bj_server.live.table import LiveTable
from bj_server.live.tables import Tables

#: More than anyone scrolls through; a table past it can still be joined by name.
TABLES_LISTED = 300
_BATCH_SECONDS = 0.2


class Lobby:
    """The lobby hears of seats and of tables opening and closing, never of moves."""

    def __init__(self, tables: Tables, players: Players, clock: Clock) -> None:
        self.readers: set[Login] = set()
        self._tables, self._players, self._clock = tables, players, clock
        self._changed: dict[str, LiveTable] = {}

    def whole(self, reader: Login) -> ev.Lobby:
        """Tables with people come first, and otherwise in the config's order.

        The reader's own private ones come last, since a program with no table named takes the first.
        """
        tables = [table for table in self._tables.all if not table.view.settings.private]
        tables.sort(key=lambda table: all(seat.bot for seat in table.view.seats.values()))
        own = [t for t in self._tables.all if t.view.settings.private and _is_opener(reader, t)]
        return ev.Lobby([self._listing(table) for table in tables[:TABLES_LISTED] + own])

    def note(self, table: LiveTable) -> None:
        if self.readers:
            if not self._changed:
                self._clock.call_later(_BATCH_SECONDS, self._send_changes)
            self._changed[table.view.table] = table

    def _send_changes(self) -> None:
        tables, self._changed = self._changed.values(), {}
        public = [table for table in tables if not table.view.settings.private]
        if len(public) > TABLES_LISTED:
            self._send_whole()
        elif public:
            self._players.tell_all(self.readers, self._changes(public))
        for table in tables:
            if table.view.settings.private and (opener := self._reading_opener(table)):
                self._players.tell(opener, self._changes([table]))

    def _send_whole(self) -> None:
        """One frame serves all the readers who have no private table."""
        private = (table for table in self._tables.all if table.view.settings.private)
        openers = set(filter(None, map(self._reading_opener, private)))
        for opener in openers:
            self._players.tell(opener, self.whole(opener))
        if others := list(self.readers - openers):
            self._players.tell_all(others, self.whole(others[0]))

    def _reading_opener(self, table: LiveTable) -> Login | None:
        player = self._players.get(table.opener or "")
        login = player.login if player else None
        return login if login and login in self.readers and _is_opener(login, table) else None

    def _changes(self, tables: list[LiveTable]) -> ev.LobbyChanged:
        closed = [table.view.table for table in tables if table.game.closed]
        return ev.LobbyChanged([self._listing(table) for table in tables if not table.game.closed], closed)

    def _listing(self, table: LiveTable) -> ev.Listing:
        view, names = table.view, list(table.view.seats)
        bots = [name for name in names if view.seats[name].bot]
        hosts = [*filter(self._players.is_host, names)]
        running = view.tournament is not None
        return ev.Listing(view.table, view.settings, names, bots, running, table.opener, hosts)


def _is_opener(login: Login, table: LiveTable) -> bool:
    """This goes by the account, since a guest's name may have passed to someone else."""
    return table.opened_by == login.player.account.id
