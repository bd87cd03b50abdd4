"""A server's address, taken as people paste it."""

import ipaddress
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from bj_client.errors import ClientError
from bj_protocol.codec import DEFAULT_PORT
from bj_protocol.text import clean

_IS_SECURE = {"ws": False, "http": False, "wss": True, "https": True}


class Address(NamedTuple):
    host: str
    port: int
    secure: bool = False
    path: str = ""
    table: str | None = None

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.place}{self.path or '/'}"

    def pasteable(self, table: str) -> str:
        """What a friend would give `bj-client` to reach `table` the same way."""
        if self.secure or self.path:
            return f"{self.url}#{quote(table)}"
        return f"{self.place}/{quote(table) if ' ' in table else table}"


def parse_address(text: str) -> Address:
    """`host`, `host:port`, `host:port/table`, `[::1]:7021`, or a URL with an optional `#table`."""
    pasted = text.strip().strip("<>\"'`").removeprefix("bj-client ").strip()
    scheme, is_url, rest = pasted.partition("://")
    if not is_url:
        scheme, rest = "ws", pasted
    place, tail = re.fullmatch(r"([^/#]*)(.*)", rest, re.DOTALL).groups()  # type: ignore[union-attr]
    place = re.sub(r"\s*:\s*", ":", place.strip())
    with suppress(ValueError):
        place = f"[{ipaddress.IPv6Address(place)}]"
    try:
        secure = _IS_SECURE[scheme.lower()]
        parts = urlsplit(f"//{place}")
        host, port = parts.hostname or "", parts.port
        if port == 0 or "@" in place or not re.fullmatch(r"[\w.:%-]+", host) or parts.netloc != place:
            raise ValueError
        host.encode("idna")
    except (KeyError, ValueError):
        problem = f"{clean(text)[:60]!r} is not an address. Write it as host:port, such as 192.168.1.20:7021."
        raise ClientError("bad_address", problem) from None
    if is_url:
        path, _, table = tail.partition("#")
        port = port or (443 if secure else 80)
        path = "" if path == "/" else quote(path.strip(), safe="/%?=&:@+,;")
    else:
        path, table, port = "", tail, port or DEFAULT_PORT
    return Address(host, port, secure, path, unquote(table).strip("/# ") or None)
