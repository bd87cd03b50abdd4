"""This machine's side of the network: the port, the certificate, open files, and addresses for friends."""

import errno
import ipaddress
import logging
import re
import socket
import ssl
import sys
from contextlib import suppress
from pathlib import Path

from bj_protocol.codec import DEFAULT_PORT
from bj_server.errors import CannotRun

log = logging.getLogger(__name__)

# The database, the log and the like need descriptors too.
_SPARE_FILES = 64
# The adapters that lead to this machine's own containers and virtual machines. Windows may call one just
# "Ethernet 2", so the hardware addresses that VirtualBox and VMware give theirs count too.
_VIRTUAL_NAME = re.compile(
    r"(?i)^(docker|br-|veth|virbr|vme?net|vbox|lx[cd]|podman|bridge1\d\d)|virtual|vmware|hyper-v|\* ?\d+$"
)
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")
# Most VPNs have no hardware address at all. These are for the rest, with that of Windows' TAP driver.
_VPN_NAME = re.compile(
    r"(?i)^(u?tun|tap|wg|zt|feth|ppp|ipsec)|vpn|nordlynx|tailscale|wireguard|zerotier|hamachi"
)
_VPN_HARDWARE = ("00:ff:",)


def listen(host: str | None, port: int) -> socket.socket:
    """Open just one socket, so that port 0 gives one port. With no host it takes IPv4 and IPv6 alike."""
    try:
        if host in (None, "::") and socket.has_dualstack_ipv6():
            return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise CannotRun(f"Port {port} is in use. Try --port {port % 65535 + 1}.") from error
        if number == errno.EACCES:
            # Those below 1024 are the system's, and Windows reserves whole ranges above that.
            other = DEFAULT_PORT if port < 1024 else port % 60000 + 2000
            raise CannotRun(f"You may not listen on port {port}. Try --port {other}.") from error
        raise CannotRun(
            f"Cannot listen on {host}: it is not an address of this machine. Check --host."
        ) from error


def load_certificate(certificate: Path, key: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        cause = (
            "they are not a PEM certificate and its key"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise CannotRun(f"Cannot use {certificate} and {key}: {cause}.") from error
    return context


def allow_open_files(connections: int) -> None:
    """Raise the process's own limit as far as it may, and say so if that is too little."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _SPARE_FILES if connections else 2**20
    # macOS refuses more than 10,240 even where its hard limit is endless.
    for limit in (hard, wanted, 10_240):
        if limit > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                soft = limit
                break
    if connections and 0 <= soft < wanted:
        log.warning(
            "The open-file limit allows about %d connections, not the %d configured. "
            "For more, raise it (ulimit -n, or LimitNOFILE under systemd).",
            soft - _SPARE_FILES,
            connections,
        )


def addresses_for_friends(host: str | None) -> list[str]:
    """The interfaces' addresses, the likeliest first. Nothing is sent to find them."""
    if host not in (None, "0.0.0.0", "::"):
        return [str(host)]
    # Imported here, so that a server on one address does not pay for it.
    import psutil

    ranked = []
    down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    for name, addresses in psutil.net_if_addrs().items():
        hardware = (
            "".join(a.address for a in addresses if a.family == psutil.AF_LINK).lower().replace("-", ":")
        )
        is_virtual = bool(_VIRTUAL_NAME.search(name)) or hardware.startswith(_VIRTUAL_HARDWARE)
        is_vpn = bool(_VPN_NAME.search(name)) or hardware.startswith(_VPN_HARDWARE) or not hardware
        families = (socket.AF_INET,) if host == "0.0.0.0" else (socket.AF_INET, socket.AF_INET6)
        for ip in (ipaddress.ip_address(a.address) for a in addresses if a.family in families):
            if not (ip.is_loopback or ip.is_link_local):
                by_address = ip.version, not str(ip).startswith("192.168."), not ip.is_private
                ranked.append(((name in down, is_virtual, is_vpn, *by_address), ip))
    return [str(ip) for _, ip in sorted(ranked, key=lambda pair: pair[0])] or ["127.0.0.1"]
