"""Whom a table's frames go to."""

from collections.abc import Collection

from bj_server.live.outbox import Recipients
from bj_server.net.connection import Connection


class Audience:
    def __init__(self) -> None:
        #: By the player's name.
        self.connections: dict[str, Connection] = {}
        #: A new tuple at every change, so that a frame goes to those who were there when it was made.
        self.recipients: Recipients = ()
        self._people: set[str] = set()

    def add(self, name: str, connection: Connection, *, bot: bool) -> None:
        self.connections[name] = connection
        self.recipients = (*self.recipients, connection)
        if not bot:
            self._people.add(name)

    def remove(self, name: str) -> None:
        del self.connections[name]
        self.recipients = tuple(self.connections.values())
        self._people.discard(name)

    def watchers(self, seated: Collection[str]) -> int:
        return len(self._people) - len(self._people.intersection(seated))
