"""One client's socket, counted against its address for exactly as long as it is open."""

import asyncio
import random
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request

from bj_protocol.codec import CLOSE_FOR_GOOD
from bj_server.config.settings import Network
from bj_server.net.addresses import LOOPBACK, IPAddress, address_of, parse_ip
from bj_server.net.limits import Quotas

PING_SECONDS = (10, 30)


class Connection(ServerConnection):
    ip: IPAddress | None = None
    address = LOOPBACK
    _opening = _entered = False

    def __init__(self, quotas: Quotas, proxies: Sequence[Network], *args: Any, **options: Any) -> None:
        # Everyone comes back at once after a restart, and pings in step would then hold up the tables.
        options["ping_interval"] = random.uniform(*PING_SECONDS)
        super().__init__(*args, **options)
        self._quotas, self._proxies = quotas, proxies

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio leaves Nagle's delay on for a socket from `create_server`, which costs a move 40 ms.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer = self._peer = parse_ip(self.remote_address[0]) if self.remote_address else None
        if peer is not None and not self._is_proxy(peer):
            self.address = address_of(peer)
        self._opening = True
        if not self._quotas.begin_opening(self.address) or peer is None:
            self.transport.abort()

    def visitor(self, request: Request) -> IPAddress | None:
        """The nearest address that is not a trusted proxy's. Any further back could be made up."""
        ip = self._peer
        hops = [hop for header in request.headers.get_all("X-Forwarded-For") for hop in header.split(",")]
        with suppress(ValueError):
            while ip and hops and self._is_proxy(ip):
                ip = parse_ip(hops.pop())
        return ip

    def is_forwarded(self, request: Request) -> bool:
        return bool(self._peer and self._is_proxy(self._peer) and "X-Forwarded-For" in request.headers)

    def is_secure(self, request: Request) -> bool:
        """As the visitor sees it."""
        has_tls = self.transport.get_extra_info("sslcontext") is not None
        return has_tls or "https" in request.headers.get_all("X-Forwarded-Proto")

    def enter(self, request: Request) -> None:
        """Count it against its visitor's address. Raises `Refusal`."""
        ip = self.ip = self.visitor(request)
        self._end_opening()
        if ip and not self.transport.is_closing():
            self._quotas.enter(address_of(ip))
            self.address, self._entered = address_of(ip), True

    def close_for_good(self, reason: str) -> None:
        """With the code that tells its client not to come back by itself."""
        self._closing = asyncio.create_task(self.close(CLOSE_FOR_GOOD, reason))

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_opening()
        if self._entered:
            self._quotas.exit(self.address)
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        # `broadcast` never waits, so without this the buffer would grow for ever.
        super().pause_writing()
        self.transport.abort()

    def _is_proxy(self, ip: IPAddress) -> bool:
        return any(ip in network for network in self._proxies)

    def _end_opening(self) -> None:
        if self._opening:
            self._opening = False
            self._quotas.end_opening(self.address)
