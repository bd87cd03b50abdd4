"""A visitor's address, as limits and bans go by it."""

import ipaddress
import itertools
import re

#: Every loopback address counts as this one, to which no limit by address applies.
LOOPBACK = "loopback"

#: A tunnel's visitor whose address cannot be known gets this and a number, for the one connection.
UNKNOWN = "an unknown address"

IPAddress = ipaddress.IPv4Address | ipaddress.IPv6Address


def parse_ip(text: str) -> IPAddress:
    """Some proxies write the visitor's port too: `192.0.2.1:4711`, `[2001:db8::1]:4711`."""
    text = text.strip()
    if found := re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", text):
        text = found[1] or found[2] or ""
    ip = ipaddress.ip_address(text.partition("%")[0])
    return ip.ipv4_mapped or ip if isinstance(ip, ipaddress.IPv6Address) else ip


def address_of(ip: IPAddress) -> str:
    """What limits and bans go by. One IPv6 user has a whole /64 to choose from."""
    if ip.is_loopback:
        return LOOPBACK
    return str(ip if ip.version == 4 else ipaddress.ip_network((ip, 64), strict=False))


_numbers = itertools.count(1)


def new_unknown() -> str:
    return f"{UNKNOWN} ({next(_numbers)})"


def is_unknown(address: str) -> bool:
    return address.startswith(UNKNOWN)
