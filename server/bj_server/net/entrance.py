"""Who a request is from. That depends on the way by which it came in."""

import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from websockets.http11 import Request

from bj_server.config.settings import Network
from bj_server.net.addresses import LOOPBACK, IPAddress, address_of, new_unknown, parse_ip
from bj_server.net.link import Link

_BY_TUNNEL = "tunnel "


class Visitor(NamedTuple):
    #: What limits and bans go by.
    address: str
    #: The address as a gateway is to pass it back in `X-Forwarded-For`.
    passed_on: str
    #: The key of the shared link that they came by, if they came through the tunnel.
    link_key: str = ""


class Entrance:
    """The server's own port, perhaps behind proxies."""

    def __init__(self, proxies: Sequence[Network]) -> None:
        self._proxies = proxies

    def opening_address(self, peer: IPAddress) -> str:
        """What a socket counts against until it has made its request."""
        return LOOPBACK if self._is_proxy(peer) else address_of(peer)

    def visitor(self, peer: IPAddress, request: Request) -> Visitor:
        """The nearest address that is not a trusted proxy's. Any further back could be made up."""
        ip, hops = peer, _hops(request)
        with suppress(ValueError):
            while hops and self._is_proxy(ip):
                ip = parse_ip(hops.pop())
        return Visitor(address_of(ip), str(ip))

    def vouches_for_name(self, peer: IPAddress, request: Request) -> bool:
        """Whether the request's `Host` can be taken as ours, whatever it is."""
        return self._is_proxy(peer) and "X-Forwarded-For" in request.headers

    def _is_proxy(self, ip: IPAddress) -> bool:
        return any(ip in network for network in self._proxies)


class FromGateway(Entrance):
    """The loopback listener of a gateway, which says whom it plays for."""

    def __init__(self) -> None:
        super().__init__([ipaddress.ip_network("127.0.0.1")])

    def visitor(self, peer: IPAddress, request: Request) -> Visitor:
        said = "".join(_hops(request))
        if said.startswith(_BY_TUNNEL):
            key, _, address = said.removeprefix(_BY_TUNNEL).partition(" ")
            return Visitor(address, said, key)
        return super().visitor(peer, request)


class FromTunnel(Entrance):
    """The loopback listener where a tunnel ends. Nobody there counts as loopback."""

    def __init__(self, link: Link, *, behind_proxy: bool) -> None:
        super().__init__([])
        self._link, self._behind_proxy = link, behind_proxy

    def opening_address(self, peer: IPAddress) -> str:
        return new_unknown()

    def visitor(self, peer: IPAddress, request: Request) -> Visitor:
        address = LOOPBACK
        if self._behind_proxy:
            with suppress(ValueError, IndexError):
                address = address_of(parse_ip(_hops(request)[-1]))
        address = new_unknown() if address == LOOPBACK else address
        return Visitor(address, f"{_BY_TUNNEL}{self._link.key} {address}", self._link.key)

    def vouches_for_name(self, peer: IPAddress, request: Request) -> bool:
        """A stranger's site would not know the link's key."""
        return True


def _hops(request: Request) -> list[str]:
    return [hop for header in request.headers.get_all("X-Forwarded-For") for hop in header.split(",")]
