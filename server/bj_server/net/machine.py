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

import ifaddr

from bj_protocol.codec import DEFAULT_PORT
from bj_server.errors import CannotRun

log = logging.getLogger(__name__)

# The database, the log and the like need descriptors too.
_SPARE_FILES = 64
# Linux and macOS give an adapter's name, and Windows a description of it.
_VIRTUAL_ADAPTER = re.compile(
    r"(?i)^(docker|br-|veth|virbr|vme?net|vbox|lx[cd]|podman|bridge1\d\d)|virtual|vmware|hyper-v|tap-windows"
)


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
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        for found in adapter.ips:
            ip = ipaddress.ip_address(found.ip if isinstance(found.ip, str) else found.ip[0])
            if not (ip.is_loopback or ip.is_link_local or (host == "0.0.0.0" and ip.version == 6)):
                ranked.append(
                    ((virtual, ip.version, not str(ip).startswith("192.168."), not ip.is_private), ip)
                )
    return [str(ip) for _, ip in sorted(ranked, key=lambda pair: pair[0])] or ["127.0.0.1"]
