"""A listening socket: its HTTP answers, and the bounds on each WebSocket."""

import logging
import socket
import ssl
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from urllib.parse import quote

from websockets.asyncio.server import Server, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from bj_protocol.codec import COMMAND_BYTES, SUBPROTOCOL
from bj_protocol.errors import Refusal
from bj_server.config.settings import Network
from bj_server.net.connection import Connection
from bj_server.net.limits import Quotas

#: A client that is this far behind has stopped reading. It is cut off, and can reconnect.
SEND_BUFFER_BYTES = 2**20

#: For the handshake, and as long again to log in.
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
    proxies: Sequence[Network]
    #: Talks with a client for as long as it is connected.
    handle: Callable[[Connection], Awaitable[None]]
    #: Why the server is not taking players, if it is not.
    trouble: Callable[[], str | None]
    tls: ssl.SSLContext | None = None

    async def open(self, sock: socket.socket) -> Server:
        return await serve(
            self.handle,  # type: ignore[arg-type]
            sock=sock,
            ssl=self.tls,
            backlog=1024,
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            origins=[None],
            compression=None,
            process_request=self._answer_request,  # type: ignore[arg-type]
            server_header=None,
            open_timeout=HELLO_SECONDS,
            close_timeout=1,
            max_size=COMMAND_BYTES,
            write_limit=SEND_BUFFER_BYTES,
            logger=QUIET_LOG,
            create_connection=partial(Connection, self.quotas, self.proxies),  # type: ignore[arg-type]
        )

    def _answer_request(self, connection: Connection, request: Request) -> Response | None:
        if request.path.partition("?")[0].endswith("/healthz"):
            if trouble := self.trouble():
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"{trouble}\n")
            return connection.respond(HTTPStatus.OK, "ok\n")
        if "Upgrade" not in request.headers:
            return connection.respond(HTTPStatus.OK, _FRONT_PAGE.format(address=self._address_in(request)))
        try:
            connection.enter(request)
        except Refusal as refusal:
            status = HTTPStatus.SERVICE_UNAVAILABLE if refusal.code == "server_full" else 429
            return connection.respond(status, f"{refusal.message}\n")
        return None

    def _address_in(self, request: Request) -> str:
        """The address that a browser used, as `bj-client` takes it."""
        host = "".join(request.headers.get_all("Host")[:1]) or "HOST:PORT"
        # A proxy may pass its sub-path on, or strip it and name it in a header.
        path = (
            "".join(request.headers.get_all("X-Forwarded-Prefix")[:1]).rstrip("/")
            + request.path.partition("?")[0]
        )
        path = quote(path, safe="/%") if path.strip("/") else ""
        if self.tls or "https" in request.headers.get_all("X-Forwarded-Proto"):
            return f"wss://{host}{path}"
        return host if ":" in host.rpartition("]")[2] and not path else f"ws://{host}{path}"
