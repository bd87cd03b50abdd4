"""Opening one connection to a server, and saying plainly why when that fails."""

import asyncio
import logging
import socket
import ssl
import struct
import sys
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from bj_client.connection.address import Address
from bj_client.errors import ClientError
from bj_protocol.codec import SUBPROTOCOL, WRONG_LINK, decode_events
from bj_protocol.errors import ProtocolError
from bj_protocol.events import Greeting
from bj_protocol.text import clean

OPEN_SECONDS = 8.0

# Together, a silent connection is noticed within 12 seconds.
PING_SECONDS, PONG_SECONDS, CLOSE_SECONDS = 4.0, 7.0, 1.0

_FRAME_BYTES = 4 * 2**20

_NO_LINGER = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)

# The library's tracebacks for a dropped connection would land in the middle of the screen.
_quiet = logging.getLogger(f"{__name__}.websockets")
_quiet.setLevel(logging.CRITICAL)


class _Direct(connect):
    """A token is meant for the address that the player gave, so a redirect may only add a slash to it."""

    def process_redirect(self, exc: Exception) -> Exception | str:
        if isinstance(exc, InvalidStatus) and exc.response.status_code in (301, 302, 307, 308):
            ours = urlsplit(self.uri)
            for location in exc.response.headers.get_all("Location"):
                if not ours.path.endswith("/") and urlsplit(location).path == f"{ours.path}/":
                    return ours._replace(path=f"{ours.path}/").geturl()
        return exc


async def open_socket(
    address: Address, headers: Mapping[str, str] | None = None
) -> tuple[ClientConnection, Greeting]:
    opened = None
    try:
        async with asyncio.timeout(OPEN_SECONDS):
            opened = await _Direct(
                address.url,
                subprotocols=[Subprotocol(SUBPROTOCOL)],
                ssl=_system_trust() if address.secure else None,
                additional_headers=headers,
                compression=None,
                proxy=None,
                open_timeout=None,
                ping_interval=PING_SECONDS,
                ping_timeout=PONG_SECONDS,
                close_timeout=CLOSE_SECONDS,
                max_size=_FRAME_BYTES,
                logger=_quiet,
            )
            _forget_unsent_on_close(opened)
            match decode_events(await opened.recv()):
                case [Greeting() as greeting, *_]:
                    return opened, greeting
            raise ProtocolError("It did not greet us.")
    except BaseException as error:
        if opened:
            opened.transport.abort()
        if isinstance(error, InvalidStatus) and error.response.body.startswith(WRONG_LINK.encode()):
            raise ClientError("wrong_link", WRONG_LINK) from error
        if isinstance(error, OSError | EOFError | ValueError | WebSocketException | ProtocolError):
            reason = _servers_reason(error)
            problem = f"{address.place} says: {reason}" if reason else clean(_explain(error, address))
            raise ClientError("cannot_connect", problem, reason=reason) from error
        raise


async def greeting_of(address: Address, headers: Mapping[str, str] | None = None) -> Greeting:
    """Learn who a server is, before deciding what to tell it."""
    opened, greeting = await open_socket(address, headers)
    await opened.close()
    return greeting


def _system_trust() -> ssl.SSLContext:
    """python.org's build for macOS trusts nobody by itself. `SSL_CERT_FILE` counts too."""
    if sys.platform == "win32":
        # There Python reads the system's store itself.
        return ssl.create_default_context()
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    return context


def _forget_unsent_on_close(opened: ClientConnection) -> None:
    """The system would otherwise keep a move made in an outage, and deliver it afterwards."""
    if sock := opened.transport.get_extra_info("socket"):
        with suppress(OSError):
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)


def _servers_reason(error: Exception) -> str:
    if not (isinstance(error, InvalidStatus) and error.response.status_code in (429, 503)):
        return ""
    reason = clean(bytes(error.response.body[:200]).decode(errors="replace").strip())
    return "" if reason.startswith("<") else reason


def _explain(error: Exception, address: Address) -> str:
    place = address.place
    match error:
        case socket.gaierror():
            return f"There is no machine called {address.host}. Check the address with the host."
        case ssl.SSLCertVerificationError():
            return f"The certificate of {place} cannot be trusted ({error.verify_message}). Tell the host."
        case ssl.SSLError():
            return f"{place} does not speak TLS. Try the address without wss://."
        case TimeoutError():
            return f"{place} does not answer. Check the address, and ask the host about their firewall."
        case InvalidStatus(response=response) if response.status_code in (502, 504, 530):
            return f"The proxy at {place} cannot reach its server. Ask the host whether bj-server is running."
        case InvalidStatus(response=response) if b"subprotocol" in response.body:
            return f"{place} speaks another version of the game. Upgrade blackjack-night, or ask the host to."
        case OSError() if not isinstance(error, ConnectionResetError):
            return f"Nothing answers at {place}. Check the address, and that the host's bj-server is running."
    hint = "" if address.secure else ", and whether it starts with wss://"
    return f"What answers at {place} is not a blackjack server. Check the address{hint}."
