"""An account as the running server knows it, and the connection that is logged in to it."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from websockets.asyncio.server import ServerConnection

from bj_server.net.limits import Pace
from bj_server.store.state import Account

if TYPE_CHECKING:
    from bj_server.live.table import Room

CHAT_BURST, CHAT_PER_SECOND = 5, 0.5
PAGE_BURST, PAGES_PER_SECOND = 20, 10


class Player:
    """It lasts for as long as the account is connected or has a seat."""

    __slots__ = ("account", "chat_pace", "expected", "name", "rooms", "visit")

    def __init__(self, account: Account) -> None:
        self.account = account
        self.name = account.name
        self.visit: Visit | None = None
        #: Where they have a seat: at most one that they hold, and any they left with a part still to play.
        self.rooms: list[Room] = []
        #: Runs while their seat counts as taken though no connection is at it.
        self.expected: asyncio.TimerHandle | None = None
        self.chat_pace = Pace(CHAT_PER_SECOND, CHAT_BURST)

    @property
    def held_room(self) -> Room | None:
        seats = ((room, room.view.seats.get(self.name)) for room in self.rooms)
        return next((room for room, seat in seats if seat and not seat.left), None)

    @property
    def staked(self) -> int:
        """Their own chips that are on a table."""
        views = [room.view for room in self.rooms if not room.view.settings.tournament_rounds]
        return sum(view.seats[self.name].staked for view in views if self.name in view.seats)

    @property
    def chips(self) -> int:
        """What they are free to bet."""
        return self.account.balance - self.staked


class Visit:
    """One logged-in connection."""

    __slots__ = ("address", "is_host", "link", "over", "page_pace", "player", "room", "session")

    def __init__(self, link: ServerConnection, address: str, player: Player, session: str | None) -> None:
        self.link = link
        self.address = address
        self.player = player
        self.session = session
        #: The table it plays at or watches.
        self.room: Room | None = None
        self.is_host = False
        self.over = False
        self.page_pace = Pace(PAGES_PER_SECOND, PAGE_BURST)
