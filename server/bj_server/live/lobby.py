"""The list of public tables, kept live for those who are looking at it."""

import asyncio

from bj_protocol import events as ev
from bj_server.live.outbox import Outbox
from bj_server.live.players import Visit
from bj_server.live.table import Room

#: More than anyone scrolls through; a table past it can still be joined by name.
TABLES_LISTED = 300
GATHER_SECONDS = 0.2


class Lobby:
    """It hears of seats and of tables opening and closing, never of moves."""

    def __init__(self, rooms: dict[str, Room], outbox: Outbox) -> None:
        self.visits: set[Visit] = set()
        self._rooms = rooms
        self._outbox = outbox
        self._changed: dict[str, Room] = {}

    def whole(self) -> ev.Lobby:
        """Tables with people first, and otherwise in the config's order."""
        rooms = [room for room in self._rooms.values() if not room.view.settings.private]
        rooms.sort(key=lambda room: all(seat.bot for seat in room.view.seats.values()))
        return ev.Lobby([_listing(room) for room in rooms[:TABLES_LISTED]])

    def note(self, room: Room) -> None:
        if self.visits and not room.view.settings.private:
            if not self._changed:
                asyncio.get_running_loop().call_later(GATHER_SECONDS, self._send_changes)
            self._changed[room.view.table] = room

    def _send_changes(self) -> None:
        rooms, self._changed = self._changed.values(), {}
        event: ev.Event
        if len(rooms) > TABLES_LISTED:
            event = self.whole()
        else:
            closed = [room.view.table for room in rooms if room.table.closed]
            event = ev.LobbyChanged([_listing(room) for room in rooms if not room.table.closed], closed)
        self._outbox.send(tuple(visit.link for visit in self.visits), [event])


def _listing(room: Room) -> ev.Listing:
    view = room.view
    bots = [seat.name for seat in view.seats.values() if seat.bot]
    return ev.Listing(view.table, view.settings, list(view.seats), bots, view.tournament is not None)
