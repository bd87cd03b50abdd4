"""What a player asked for at launch."""

from collections.abc import Mapping
from typing import NamedTuple

from bj_client.coach.worker import Worker
from bj_client.connection.address import Address
from bj_protocol.rules import CARD_SECONDS


class Launch(NamedTuple):
    address: Address
    name: str | None = None
    table: str | None = None
    password: str | None = None
    watch: bool = False
    brief: bool = False
    ascii: bool = False
    #: A person is typing, so they may be asked for a name, a password or a table.
    interactive: bool = True
    #: The server is this client's own, so its address needs no questions.
    solo: bool = False
    #: How many bots to bring to the player's table.
    bots: int = 0
    #: With `solo`: the table is a show, which starts once the bots have come.
    show: bool = False
    pin: str | None = None
    #: For a visitor whose home has no folder: their token, or None for a guest.
    token: str | None = None
    headers: Mapping[str, str] | None = None
    #: This runs on the host's machine, for a visitor over SSH or in a browser.
    hosted: bool = False
    #: For such a visitor, the address that they themselves used, where that is known.
    came_by: Address | None = None
    #: For such a visitor, the gateway's own, which all of them share.
    worker: Worker | None = None
    #: About how long a card takes to be shown.
    card_seconds: float = CARD_SECONDS
