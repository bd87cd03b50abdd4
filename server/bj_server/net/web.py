"""The browser's way in, on the server's own port: the page's files, and its socket relayed to a gateway."""

import asyncio
import gzip
import ipaddress
import logging
import re
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

import msgspec
from websockets.datastructures import Headers
from websockets.exceptions import WebSocketException
from websockets.http11 import Request, Response

from bj_protocol.links import HOST, TELEVISION
from bj_server.clock import Clock
from bj_server.errors import CannotRun
from bj_server.net.connection import Connection
from bj_server.net.gateway import Gateway
from bj_server.net.link import parts_of
from bj_server.net.pace import Pace

if TYPE_CHECKING:
    from websockets.asyncio.client import connect

log = logging.getLogger(__name__)

PAGE_SUBPROTOCOL = "bj.page"

#: A slow machine's gateway can take longer to start than the listener gives a request.
START_SECONDS = 8.0

#: By the last part of its path.
_PAGES = {"": "index.html", "index.html": "index.html", HOST: "index.html", TELEVISION: "tv.html"}

_HOST = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?", re.ASCII)
_FILE = re.compile(r"/(page/\w+/(?:\w+/)?[^/]+)$")
_TERMINAL_TOOL = re.compile(r"curl|wget|httpie|powershell|^xh/|^fetch |^python", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{0} wss://{0}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_UNKNOWN_NAME = """\
This blackjack server does not know itself as {0}, so it will not play under that name.

If you are the host, start it with: bj-server --public-url {1}://{0}
"""


def host_of(request: Request) -> str:
    """The request's one `Host` header, or nothing if that is no host."""
    host = ",".join(request.headers.get_all("Host")).lower()
    return host if _HOST.fullmatch(host) else ""


def _is_our_name(host: str, public_url: str | None) -> bool:
    """Any site can point its own name at a LAN address, but no stranger can have chosen one of these."""
    name = re.sub(r":\d+$", "", host).strip("[]").removesuffix(".")
    machine = socket.gethostname().lower()
    ours = ("localhost", machine, machine.partition(".")[0], urlsplit(public_url or "").hostname)
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return bool(name) and (name in ours or name.endswith(".local"))
    return True


def _is_same_origin(request: Request) -> bool:
    host = host_of(request)
    origin = ",".join(request.headers.get_all("Origin")).lower()
    return bool(host) and origin in (
        f"http://{host.removesuffix(':80')}",
        f"https://{host.removesuffix(':443')}",
    )


def _wants_page(request: Request) -> bool:
    """A chat app that fetches a preview accepts anything, as curl does, so only its name tells them apart."""
    accepted, agent = ("".join(request.headers.get_all(name)) for name in ("Accept", "User-Agent"))
    if "text/html" in accepted:
        return True
    return "*/*" in (accepted or "*/*") and bool(agent) and not _TERMINAL_TOOL.search(agent)


@dataclass
class Web:
    gateway: Gateway
    public_url: str | None
    messages_per_second: int
    clock: Clock
    #: Each file's type and gzipped bytes, and the gateway process that gave them.
    _files: tuple[object, dict[str, tuple[str, bytes]]] = field(default_factory=lambda: (None, {}))

    def file_in(self, request: Request) -> str | None:
        """The name of the file that is asked for. A proxy may have put any path before it."""
        if found := _FILE.search(request.path.partition("?")[0]):
            return found[1]
        name = parts_of(request.path)[-1].lower()
        return _PAGES.get(name) if _wants_page(request) and not self._is_own_folder(request.path) else None

    def redirect_for(self, request: Request) -> str | None:
        """Where a browser is sent from a proxy's sub-path without its last slash, or `/tv/` with one."""
        *_, before, name = ["", *parts_of(request.path)]
        if not _wants_page(request):
            return None
        if not name:
            # Behind a proxy, that may be the sub-path.
            is_direct = "X-Forwarded-For" not in request.headers and not self._is_own_folder(
                request.path[:-1]
            )
            return f"../{before}" if is_direct and before.lower() in (HOST, TELEVISION) else None
        is_folder = "." not in name or self._is_own_folder(request.path)
        return (
            f"{quote(name, safe='', errors='replace')}/" if is_folder and not self.file_in(request) else None
        )

    def _is_own_folder(self, path: str) -> bool:
        own = urlsplit(self.public_url or "").path.rstrip("/")
        return bool(own) and "/".join(parts_of(path)) == own

    def admits(self, connection: Connection, request: Request) -> bool:
        """Whether this page may have a socket."""
        offered = request.headers.get_all("Sec-WebSocket-Protocol")
        return offered == [PAGE_SUBPROTOCOL] and _is_same_origin(request) and self._knows(connection, request)

    async def send_file(self, connection: Connection, request: Request, name: str) -> Response:
        host = host_of(request)
        if not self._knows(connection, request):
            scheme = "https" if connection.is_secure(request) else "http"
            return connection.respond(
                HTTPStatus.MISDIRECTED_REQUEST, _UNKNOWN_NAME.format(host or "NAME", scheme)
            )
        try:
            async with asyncio.timeout(START_SECONDS):
                files = await self._get_files()
        except TimeoutError:
            # A redirect to the same address, since `Refresh` would not load a link with a `#` again.
            response = connection.respond(HTTPStatus.TEMPORARY_REDIRECT, "")
            response.headers["Location"] = f"./{quote(parts_of(request.path)[-1], errors='replace')}"
            return response
        except (CannotRun, OSError, WebSocketException) as error:
            log.error("Cannot serve the page: %s", error)
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The page is not ready. Try again.\n")
        if name not in files:
            return connection.respond(HTTPStatus.NOT_FOUND, "There is no such file.\n")
        kind, body = files[name]
        headers = {
            "Content-Type": kind,
            # Every other file has the page's version in its name.
            "Cache-Control": "no-cache" if name.endswith(".html") else "max-age=31536000, immutable",
            "Vary": "Accept, Accept-Encoding, User-Agent",
            "Content-Security-Policy": _POLICY.format(host),
            "X-Frame-Options": "DENY",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Connection": "close",
        }
        if "gzip" in "".join(request.headers.get_all("Accept-Encoding")):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return Response(200, "OK", Headers(headers | {"Content-Length": str(len(body))}), body)

    async def relay(self, page: Connection) -> None:
        """Pass messages between a page and the gateway until either goes. The page then reconnects."""
        rate = self.messages_per_second
        pace = Pace(self.clock, rate, rate) if rate else None
        with suppress(CannotRun, OSError, WebSocketException):
            async with await self._dial("play", {"X-Forwarded-For": page.passed_on}) as gateway:

                async def to_page() -> None:
                    with suppress(WebSocketException):
                        async for message in gateway:
                            await page.send(message)
                    await page.close()

                sending = asyncio.create_task(to_page())
                try:
                    async for message in page:
                        if pace and (wait := pace.wait()) > 0:
                            await self.clock.sleep(wait)
                        await gateway.send(message)
                finally:
                    sending.cancel()

    def _knows(self, connection: Connection, request: Request) -> bool:
        host = host_of(request)
        return bool(host) and (_is_our_name(host, self.public_url) or connection.is_vouched_for(request))

    async def _get_files(self) -> dict[str, tuple[str, bytes]]:
        """The files come from the gateway that runs now, so the page is always of its version."""
        await self.gateway.port()
        if self._files[0] is not (child := self.gateway.child):
            async with await self._dial("files", {}) as gateway:
                packed = await gateway.recv(decode=False)
            self._files = child, msgspec.msgpack.decode(packed, type=dict[str, tuple[str, bytes]])
        return self._files[1]

    async def _dial(self, path: str, headers: dict[str, str]) -> "connect":
        # Imported here, so that a server which no browser visits does not pay for it.
        from websockets.asyncio.client import connect

        return connect(
            f"ws://127.0.0.1:{await self.gateway.port()}/{path}",
            additional_headers=headers,
            compression=None,
            proxy=None,
            ping_interval=None,
            close_timeout=1,
            max_size=None,
        )
