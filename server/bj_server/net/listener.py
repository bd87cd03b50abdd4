"""A listening socket: its HTTP answers, and the bounds on each WebSocket."""

import logging
import socket
import ssl
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from urllib.parse import quote

from websockets.asyncio.server import Server, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from bj_protocol.codec import COMMAND_BYTES, SUBPROTOCOL, WRONG_LINK
from bj_protocol.errors import Refusal
from bj_protocol.text import PUNCTUATION
from bj_server.net.connection import Connection
from bj_server.net.entrance import Entrance
from bj_server.net.link import Link, parts_of
from bj_server.net.quotas import Quotas
from bj_server.net.web import PAGE_SUBPROTOCOL, Web, host_of

#: A client that is this far behind has stopped reading. It is cut off, and can reconnect.
SEND_BUFFER_BYTES = 2**20

#: A client has this long for the handshake, and again to log in.
HELLO_SECONDS = 10.0

_FRONT_PAGE = """\
This is a blackjack-night server: blackjack with friends, in the terminal, for play chips.

To play, install blackjack-night (ask the host where from), and run this in a terminal:

    bj-client {address}
"""

# websockets logs a traceback for each port scan and broken frame; none of that is the host's to mend.
QUIET_LOG = logging.getLogger(f"{__name__}.websockets")
QUIET_LOG.setLevel(logging.CRITICAL)


@dataclass
class Listener:
    quotas: Quotas
    entrance: Entrance
    #: Talks with a client for as long as it is connected.
    handle: Callable[[Connection], Awaitable[None]]
    #: Why the server is not taking players, if it is not.
    trouble: Callable[[], str | None]
    tls: ssl.SSLContext | None = None
    web: Web | None = None
    #: Serve only the paths under this link's key.
    keyed_by: Link | None = None

    async def open(self, sock: socket.socket) -> Server:
        return await serve(
            self._serve,  # type: ignore[arg-type]
            sock=sock,
            ssl=self.tls,
            backlog=1024,
            subprotocols=[Subprotocol(SUBPROTOCOL), Subprotocol(PAGE_SUBPROTOCOL)],
            compression=None,
            process_request=self._answer_request,  # type: ignore[arg-type]
            server_header=None,
            open_timeout=HELLO_SECONDS,
            close_timeout=1,
            max_size=COMMAND_BYTES,
            write_limit=SEND_BUFFER_BYTES,
            logger=QUIET_LOG,
            create_connection=partial(Connection, self.quotas, self.entrance),  # type: ignore[arg-type]
        )

    async def _serve(self, connection: Connection) -> None:
        is_page = connection.subprotocol == PAGE_SUBPROTOCOL
        await (self.web.relay if self.web and is_page else self.handle)(connection)

    async def _answer_request(self, connection: Connection, request: Request) -> Response | None:
        if self.keyed_by and not self.keyed_by.opens(request.path):
            return connection.respond(HTTPStatus.NOT_FOUND, f"{WRONG_LINK}\n")
        try:
            if "Upgrade" in request.headers:
                return self._answer_upgrade(connection, request)
            response = await self._answer_get(connection, request)
        except Refusal as refusal:
            status = HTTPStatus.SERVICE_UNAVAILABLE if refusal.code == "server_full" else 429
            response = connection.respond(status, f"{refusal.message}\n")
        if request.method == "HEAD":
            response.body = b""
        return response

    def _answer_upgrade(self, connection: Connection, request: Request) -> Response | None:
        offered = "".join(request.headers.get_all("Sec-WebSocket-Protocol"))
        from_a_page = "Origin" in request.headers or PAGE_SUBPROTOCOL in offered
        if from_a_page and not (self.web and self.web.admits(connection, request)):
            return connection.respond(
                HTTPStatus.FORBIDDEN, "Only this server's own page may play from a browser.\n"
            )
        connection.enter(request)
        return None

    async def _answer_get(self, connection: Connection, request: Request) -> Response:
        name = parts_of(request.path)[-1]
        if name == "healthz":
            if trouble := self.trouble():
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"{trouble}\n")
            return connection.respond(HTTPStatus.OK, "ok\n")
        is_key = self.keyed_by and name == self.keyed_by.key
        if location := f"{name}/" if is_key else self.web and self.web.redirect_for(request):
            response = connection.respond(HTTPStatus.FOUND, "")
            response.headers["Location"] = location
            return response
        if self.web and (file := self.web.file_in(request)):
            # A page cannot read why its socket was refused, so it is told here.
            if file.endswith(".html"):
                self.quotas.check_room(connection.visitor(request).address)
            return await self.web.send_file(connection, request, file)
        text = _FRONT_PAGE.format(address=self._address_in(connection, request))
        return connection.respond(HTTPStatus.NOT_FOUND if name else HTTPStatus.OK, text)

    def _address_in(self, connection: Connection, request: Request) -> str:
        """The address that a browser used, as `bj-client` takes it."""
        host = host_of(request) or "HOST:PORT"
        # A proxy may pass its sub-path on, or strip it and name it in a header.
        prefix = "".join(request.headers.get_all("X-Forwarded-Prefix")[:1]).rstrip("/")
        path = prefix + request.path.partition("?")[0].rstrip(PUNCTUATION)
        path = quote(path, safe="/%") if path.strip("/") else ""
        if connection.is_secure(request):
            return f"wss://{host}{path}"
        return host if ":" in host.rpartition("]")[2] and not path else f"ws://{host}{path}"
