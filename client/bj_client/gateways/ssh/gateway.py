"""The SSH port: who may connect, the bounds on each connection, and a stop that tidies every terminal."""

import asyncio
import errno
import ipaddress
import socket
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import asyncssh

from bj_client.coach.worker import Worker
from bj_client.connection.address import Address
from bj_client.errors import ClientError
from bj_client.gateways.ssh import channel
from bj_client.gateways.ssh.login import KeyFiles, SshLogin
from bj_client.saved.home import Home
from bj_client.session.launch import Launch
from bj_protocol.rules import CARD_SECONDS

#: A peer that misses three of these in a row is dead.
KEEPALIVE_SECONDS = 10.0
#: One process draws for every connection.
MOST_CONNECTIONS = 1000

SERVER_STOPPED = "The server has stopped. Connect again when the host has it back."

_ENVIRONMENT_BYTES = 2**16
_PACKETS_HELD_FOR_NEW_KEYS = 500
# Two such waits fit in the three seconds that the server gives us.
_STOP_SECONDS = 1.0

IPAddress = ipaddress.IPv4Address | ipaddress.IPv6Address


class Setup(NamedTuple):
    server: Address
    data: Path
    host: str | None
    port: int
    #: 0 for no limit.
    per_address: int
    card_seconds: float = CARD_SECONDS


@asynccontextmanager
async def serving(setup: Setup) -> AsyncIterator["Gateway"]:
    """A gateway that takes visitors for as long as the block lasts. Raises `ClientError`."""
    with _listen(setup.host, setup.port) as listener:
        gateway = Gateway(setup, listener.getsockname()[1])
        server = await asyncio.get_running_loop().create_server(lambda: SshConnection(gateway), sock=listener)
        try:
            yield gateway
        finally:
            server.close()
            await gateway.show_everyone_out()


class Gateway:
    def __init__(self, setup: Setup, port: int) -> None:
        self.port = port
        self.logins: dict[SshConnection, SshLogin] = {}
        self._setup = setup
        self._keys = KeyFiles(setup.data)
        self._launch = Launch(setup.server, hosted=True, worker=Worker(), card_seconds=setup.card_seconds)
        #: A key's theme, the tips it has had and so on, for its next visit. They are never stored.
        self._home_of = lru_cache(MOST_CONNECTIONS)(lambda token: Home(None))
        self._connected: Counter[str] = Counter()
        self.options = asyncssh.SSHServerConnectionOptions(
            server_host_keys=[self._keys.host_key],
            server_version="blackjack-night",
            encoding=None,
            line_editor=False,
            compression_algs=["none"],
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=3,
            # `SshLogin` has a clock that also covers a login with no session.
            login_timeout=0,
            agent_forwarding=False,
            x11_forwarding=False,
            # Only a plain key's signature or a guest's empty challenge may complete a login.
            password_auth=False,
            host_based_auth=False,
            gss_host=None,
            x509_trusted_certs=None,
        )

    def admit(self, connection: "SshConnection", ip: IPAddress) -> SshLogin | None:
        """A connection counts against its address from the first byte, logged in or not."""
        # One IPv6 user has a whole /64 to choose from.
        address = str(ip if ip.version == 4 else ipaddress.ip_network((ip, 64), strict=False))
        over = not ip.is_loopback and 0 < self._setup.per_address <= self._connected[address]
        if over or len(self.logins) >= MOST_CONNECTIONS:
            return None

        def closed() -> None:
            del self.logins[connection]
            self._connected -= Counter([address])

        self._connected[address] += 1
        login = self.logins[connection] = SshLogin(self._launch, self._keys, self._home_of, str(ip), closed)
        return login

    async def show_everyone_out(self) -> None:
        channels = [each for login in self.logins.values() for each in login.channels]
        for each in channels:
            each.end(SERVER_STOPPED)
        if screens := [each.playing for each in channels if each.playing]:
            await asyncio.wait(screens, timeout=_STOP_SECONDS)
        for each in channels:
            each.part(SERVER_STOPPED, 1)
        # ssh hangs up by itself once it has printed everything.
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                for connection in list(self.logins):
                    await connection.wait_closed()
        for connection in list(self.logins):
            connection.abort()


class SshConnection(asyncssh.SSHServerConnection):
    """An SSH connection with bounds on what asyncssh would otherwise keep for it without end."""

    def __init__(self, gateway: Gateway) -> None:
        options = asyncssh.SSHServerConnectionOptions(gateway.options, server_factory=lambda: self._login)
        super().__init__(asyncio.get_running_loop(), options)
        self._gateway = gateway
        self._login: SshLogin | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        wire = cast(asyncio.Transport, transport)
        peer = wire.get_extra_info("peername")
        login = self._login = self._gateway.admit(self, ip_of(peer[0])) if peer else None
        if login is None:
            wire.write(b"Too many connections. Close one, or try again in a while.\r\n")
            wire.close()
            return
        wire.set_write_buffer_limits(channel.UNSENT_BYTES)
        super().connection_made(transport)

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        super().data_received(data, datatype)
        if self._login and any(each.environment_bytes > _ENVIRONMENT_BYTES for each in self._login.channels):
            self.abort()

    def pause_writing(self) -> None:
        # A client may promise a vast window, and then not read its socket.
        self.abort()

    def send_packet(self, pkttype: int, *args: bytes, **options: Any) -> None:
        super().send_packet(pkttype, *args, **options)
        # A client may begin a new key exchange, and never finish it.
        if len(self._deferred_packets) > _PACKETS_HELD_FOR_NEW_KEYS:
            self.abort()


def ip_of(host: str) -> IPAddress:
    ip = ipaddress.ip_address(host.partition("%")[0])
    return ip.ipv4_mapped or ip if isinstance(ip, ipaddress.IPv6Address) else ip


def _listen(host: str | None, port: int) -> socket.socket:
    """One socket, so that port 0 gives one port. With no host it takes IPv4 and IPv6 alike."""
    try:
        if host in (None, "::") and socket.has_dualstack_ipv6():
            return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        problem = {
            errno.EADDRINUSE: f"Port {port} is in use. Try --ssh {port % 65535 + 1}.",
            errno.EACCES: f"You may not listen on port {port}. Try --ssh {port % 60000 + 2200}.",
        }.get(getattr(error, "errno", 0), f"Cannot listen for SSH on {host}. Check --host.")
        raise ClientError("cannot_listen", problem) from error
