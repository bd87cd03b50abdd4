"""Which pages may play here. Any site can open a socket to a LAN address, or point its own name at one."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from websockets.http11 import Request

_HOST = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?", re.ASCII)


def host_of(request: Request) -> str:
    """Its one `Host` header, or nothing if that is no host."""
    host = ",".join(request.headers.get_all("Host")).lower()
    return host if _HOST.fullmatch(host) else ""


def is_our_name(host: str, public_url: str | None) -> bool:
    """Whether it is a name that no stranger can have pointed at this machine."""
    name = re.sub(r":\d+$", "", host).strip("[]").removesuffix(".")
    machine = socket.gethostname().lower()
    ours = ("localhost", machine, machine.partition(".")[0], urlsplit(public_url or "").hostname)
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return bool(name) and (name in ours or name.endswith(".local"))
    return True


def is_same_origin(request: Request) -> bool:
    host = host_of(request)
    origin = ",".join(request.headers.get_all("Origin")).lower()
    return bool(host) and origin in (
        f"http://{host.removesuffix(':80')}",
        f"https://{host.removesuffix(':443')}",
    )
