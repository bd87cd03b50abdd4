"""Whom a table's frames go to."""

from collections.abc import Collection

from bj_server.live.outbox import Recipients
from bj_server.net.connection import Connection


class Audience:
    def __init__(self) -> None:
        #: By the player's name.
        self.connections: dict[str, Connection] = {}
        #: Whether each of them is a bot.
        self.is_bot: dict[str, bool] = {}
        self._recipients: Recipients | None = None
        self._people: set[str] = set()

    @property
    def recipients(self) -> Recipients:
        """A new tuple after every change, so that a frame goes to those who were there when it was made."""
        if self._recipients is None:
            self._recipients = tuple(self.connections.values())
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

    def watchers(self, seated: Collection[str]) -> int:
        return len(self._people) - len(self._people.intersection(seated))
