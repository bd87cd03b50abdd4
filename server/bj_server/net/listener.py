"""The listening socket: the HTTP side, who a connection is from, and the bounds on each one."""

import asyncio
import logging
import random
import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from bj_protocol.codec import COMMAND_BYTES, SUBPROTOCOL
from bj_protocol.errors import Refusal
from bj_server.commands.dispatch import HELLO_SECONDS, Conversation
from bj_server.config.reading import Network
from bj_server.live.seats import Hall
from bj_server.net.limits import LOOPBACK, IPAddress, address_of, parse_ip

#: A client that is this far behind has stopped reading. It is cut off, and can reconnect.
SEND_BUFFER_BYTES = 2**20

PING_SECONDS = (10, 30)

_FRONT_PAGE = """\
This is a blackjack-night server: blackjack with friends, in the terminal, for play chips.

To play, install blackjack-night (ask the host where from), and run this in a terminal:

    bj-client {address}
"""

# websockets logs a traceback for each port scan and broken frame; none of that is the host's to mend.
_quiet = logging.getLogger(f"{__name__}.websockets")
_quiet.setLevel(logging.CRITICAL)


class Link(ServerConnection):
    """A connection that is counted against its address for exactly as long as its socket is open."""

    door: "Door"
    address = LOOPBACK
    _opening = _entered = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio leaves Nagle's delay on for a socket from `create_server`, which costs a move 40 ms.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer = self.peer
        if peer is not None and not self.door.trusts(peer):
            self.address = address_of(peer)
        self._opening = True
        if not self.door.hall.gate.begin_opening(self.address) or peer is None:
            self.transport.abort()

    @property
    def peer(self) -> IPAddress | None:
        return parse_ip(self.remote_address[0]) if self.remote_address else None

    def enter(self, address: str) -> None:
        self._end_opening()
        if not self.transport.is_closing():
            self.door.hall.gate.enter(address)
            self.address, self._entered = address, True

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_opening()
        if self._entered:
            self.door.hall.gate.exit(self.address)
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        # `broadcast` never waits, so without this the buffer would grow for ever.
        super().pause_writing()
        self.transport.abort()

    def _end_opening(self) -> None:
        if self._opening:
            self._opening = False
            self.door.hall.gate.end_opening(self.address)


class Door:
    def __init__(self, hall: Hall, password: str | None, proxies: Sequence[Network]) -> None:
        self.hall = hall
        self._password = password
        self._proxies = proxies
        self._secure = False

    async def open(self, listener: socket.socket, tls: ssl.SSLContext | None = None) -> Server:
        self._secure = tls is not None
        return await serve(
            self._converse,
            sock=listener,
            ssl=tls,
            backlog=1024,
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            origins=[None],
            compression=None,
            process_request=self._answer_request,
            server_header=None,
            open_timeout=HELLO_SECONDS,
            close_timeout=1,
            max_size=COMMAND_BYTES,
            write_limit=SEND_BUFFER_BYTES,
            logger=_quiet,
            create_connection=self._make_link,  # type: ignore[arg-type]
        )

    def trusts(self, ip: IPAddress) -> bool:
        return any(ip in network for network in self._proxies)

    def _make_link(self, *args: Any, **options: Any) -> Link:
        # Everyone comes back at once after a restart, and pings in step would then hold up the tables.
        options["ping_interval"] = random.uniform(*PING_SECONDS)
        link = Link(*args, **options)
        link.door = self
        return link

    def _answer_request(self, connection: ServerConnection, request: Request) -> Response | None:
        link = cast(Link, connection)
        if request.path.partition("?")[0].endswith("/healthz"):
            if self.hall.frozen:
                return link.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is not taking players.\n")
            return link.respond(HTTPStatus.OK, "ok\n")
        if "Upgrade" not in request.headers:
            return link.respond(HTTPStatus.OK, _FRONT_PAGE.format(address=self._address_in(request)))
        try:
            link.enter(self._visitor(link, request))
        except Refusal as refusal:
            status = HTTPStatus.SERVICE_UNAVAILABLE if refusal.code == "server_full" else 429
            return link.respond(status, f"{refusal.message}\n")
        return None

    def _address_in(self, request: Request) -> str:
        """The address that a browser used, as `bj-client` takes it."""
        host = "".join(request.headers.get_all("Host")[:1]) or "HOST:PORT"
        if self._secure or "https" in request.headers.get_all("X-Forwarded-Proto"):
            return f"wss://{host}"
        return host if ":" in host.rpartition("]")[2] else f"ws://{host}"

    def _visitor(self, link: Link, request: Request) -> str:
        """The nearest address that is not a trusted proxy's. Any further back could be made up."""
        ip = link.peer
        hops = [hop for header in request.headers.get_all("X-Forwarded-For") for hop in header.split(",")]
        while ip and hops and self.trusts(ip):
            try:
                ip = parse_ip(hops.pop())
            except ValueError:
                break
        return address_of(ip) if ip else link.address

    async def _converse(self, connection: ServerConnection) -> None:
        await Conversation(self.hall, connection, cast(Link, connection).address, self._password).run()
