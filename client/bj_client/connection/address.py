"""A server's address, taken as people paste it."""

import ipaddress
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from bj_client.errors import ClientError
from bj_protocol import links
from bj_protocol.codec import DEFAULT_PORT
from bj_protocol.text import PUNCTUATION, clean

_IS_SECURE = {"ws": False, "http": False, "wss": True, "https": True}

# What chat programs and prompts put around a line.
_WRAPPING = "<>\"'`“”‘’«»$ \u00a0\u3000"

# An IPv6 address may end in either of these two.
_AFTER_PLACE = PUNCTUATION.replace("]", "").replace(":", "")

#: A link must fit a QR code that can be scanned. Its table comes on top.
LONGEST_LINK = 300


class Address(NamedTuple):
    host: str
    port: int
    secure: bool = False
    path: str = ""
    table: str | None = None
    #: From the host's own link. It is no part of `url` or `link`.
    host_key: str | None = None

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.place}{self.path or '/'}"

    @property
    def is_loopback(self) -> bool:
        return self.host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.\d+){3}", self.host))

    @property
    def is_private(self) -> bool:
        """Whether the address means something on one network only."""
        try:
            return ipaddress.ip_address(self.host).is_private
        except ValueError:
            return self.host.endswith(".local") or "." not in self.host

    @property
    def link(self) -> str:
        """The URL for friends, which suits a browser and `bj-client`. Nothing in it is special to a shell."""
        place = self.place.removesuffix(":443" if self.secure else ":80")
        return links.to_table(f"{'https' if self.secure else 'http'}://{place}{self.path or '/'}", self.table)


def parse_address(text: str) -> Address:
    """Read `host`, `host:port`, `host:port/table`, `[::1]:7021`, or a URL with an optional `#table`."""
    _check_length(text, 3 * LONGEST_LINK)
    pasted = re.sub(r"^bj-client\s", "", clean(text).lstrip(f"({_WRAPPING}")).strip(_WRAPPING)
    scheme, is_url, rest = pasted.partition("://")
    if not is_url:
        scheme, rest = "ws", pasted
    place, tail = re.fullmatch(r"([^/#?]*)(.*)", rest, re.DOTALL).groups()  # type: ignore[union-attr]
    place = re.sub(r"\s*:\s*", ":", unicodedata.normalize("NFKC", place).strip())
    if not tail:
        place = place.rstrip(_AFTER_PLACE)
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
    host_key = None
    if found := re.fullmatch(rf"(?i)(.*/){links.HOST}/?#\W*(\w+)\W*", tail):
        tail, host_key = found.groups()
    if is_url:
        path, _, table = tail.partition("#")
        port = port or (443 if secure else 80)
        path = "/" + quote(path.rstrip(f"{PUNCTUATION} ").strip().removeprefix("/"), safe="/%?=&:@+,;")
        path = "" if path == "/" else path
    else:
        path, port = "", port or DEFAULT_PORT
        table = tail if tail.strip(f"{PUNCTUATION}/") else ""
    # A table's name keeps its punctuation, since only the server knows whether that is part of it.
    address = Address(host, port, secure, path, clean(unquote(table)).strip("/# ") or None, host_key)
    _check_length(address.url, LONGEST_LINK)
    return address


def _check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        raise ClientError("long_address", f"That link is too long. The most is {LONGEST_LINK} characters.")
