"""One client's socket, counted against its address for exactly as long as it is open."""

import asyncio
import logging
import random
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Event, State

from bj_protocol.codec import CLOSE_FOR_GOOD
from bj_server.net.addresses import LOOPBACK, parse_ip
from bj_server.net.entrance import Entrance, Visitor
from bj_server.net.quotas import Quotas

log = logging.getLogger(__name__)

PING_SECONDS = (10, 30)

_BINARY, _OPEN = Opcode.BINARY, State.OPEN
_DATA_OPCODES = (Opcode.BINARY, Opcode.TEXT, Opcode.CONT)


class Connection(ServerConnection):
    #: `enter` sets these from its `Visitor`.
    address, passed_on, link_key = LOOPBACK, "", ""
    #: This is offered each message that has none waiting before it. One that it leaves goes to `recv`.
    take_at_once: Callable[[bytes], bool] | None = None
    #: Messages that have gone to `recv`. Whoever reads them counts each off once it is dealt with.
    backlog = 0
    _opening = _entered = False

    def __init__(self, quotas: Quotas, entrance: Entrance, *args: Any, **options: Any) -> None:
        # Everyone comes back at once after a restart, and pings at one moment would hold up the tables.
        options["ping_interval"] = random.uniform(*PING_SECONDS)
        super().__init__(*args, **options)
        self._quotas, self._entrance = quotas, entrance

    @property
    def by_tunnel(self) -> bool:
        return bool(self.link_key)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio leaves Nagle's delay on for a socket from `create_server`, which costs a move 40 ms.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not self.remote_address:
            self.transport.abort()
            return
        self._peer = parse_ip(self.remote_address[0])
        self.address, self._opening = self._entrance.opening_address(self._peer), True
        if not self._quotas.begin_opening(self.address):
            self.transport.abort()

    def process_event(self, event: Event) -> None:
        """Waking a task for each command would cost more than the rules do."""
        if isinstance(event, Frame) and event.fin and event.opcode in _DATA_OPCODES:
            is_next = event.opcode is _BINARY and not self.backlog
            if is_next and self.take_at_once and self.take_at_once(bytes(event.data)):
                return
            self.backlog += 1
        super().process_event(event)

    def visitor(self, request: Request) -> Visitor:
        return self._entrance.visitor(self._peer, request)

    def is_vouched_for(self, request: Request) -> bool:
        return self._entrance.vouches_for_name(self._peer, request)

    def is_secure(self, request: Request) -> bool:
        """Whether the visitor's own end has TLS."""
        has_tls = self.transport.get_extra_info("sslcontext") is not None
        return has_tls or "https" in request.headers.get_all("X-Forwarded-Proto")

    def enter(self, request: Request) -> None:
        """Count it against its visitor's address. Raises `Refusal`."""
        visitor = self.visitor(request)
        self._end_opening()
        if not self.transport.is_closing():
            self._quotas.enter(visitor.address)
            self.address, self.passed_on, self.link_key = visitor
            self._entered = True

    def close_for_good(self, reason: str) -> None:
        """Close with the code that tells its client not to come back by itself."""
        self._closing = asyncio.create_task(self.close(CLOSE_FOR_GOOD, reason))

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_opening()
        if self._entered:
            self._quotas.exit(self.address)
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        # `send_to_all` never waits, so without this the buffer would grow for ever.
        super().pause_writing()
        self.transport.abort()

    def _end_opening(self) -> None:
        if self._opening:
            self._opening = False
            self._quotas.end_opening(self.address)


@lru_cache(maxsize=2048)
def _header(length: int) -> bytes:
    return Frame(_BINARY, bytes(length)).serialize(mask=False)[: -length or None]


def send_to_all(connections: Iterable[Connection], message: bytes) -> None:
    """Frame a message once for all, since with no extension and no mask the bytes are the same."""
    framed = _header(len(message)) + message
    for connection in connections:
        transport = connection.transport
        if connection.protocol.state is _OPEN and not transport.is_closing():
            try:
                transport.write(framed)
            except Exception:
                # It must not cost the others their frame.
                log.exception("A frame could not be sent.")
                transport.abort()
