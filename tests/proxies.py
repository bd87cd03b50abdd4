"""The nginx recipe of docs/reference/sharing.md, as written but for its port, certificate and upstream."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest
import trustme

from tests.servers import PATIENCE, until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PAGE = Path(__file__).parents[1] / "docs/reference/sharing.md"

needs_nginx = pytest.mark.skipif(NGINX is None, reason="nginx is not installed")

_FIRST_PORT = 20_000 + 200 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PORTS = iter(range(_FIRST_PORT, _FIRST_PORT + 200))


def recipe(language):
    section = PAGE.read_text("utf-8").split("### A reverse proxy")[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


def free_port():
    """Below those that a system hands out, and apart from other workers', so it is still free when used."""
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def nginx_config(folder, port, upstream):
    site = recipe("nginx")
    for pattern, ours in [
        (r"listen 443 ", f"listen 127.0.0.1:{port} "),
        (r"/etc/letsencrypt/\S+\.pem", str(folder / "site.pem")),
        (r"127\.0\.0\.1:7021", upstream),
    ]:
        site, found = re.subn(pattern, ours, site)
        assert found, pattern
    assert site.count("listen ") == 1
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    head = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{head} http {{ access_log off; {scratch} {site} }}"


@asynccontextmanager
async def behind_nginx(casino, folder, location="/", upstream_path=""):
    """Yields the proxy's port. Its certificate's authority is in `folder`, as `ca.pem`."""
    authority, port = trustme.CA(), free_port()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    text = nginx_config(folder, port, casino.address + upstream_path).replace(
        "location / ", f"location {location} "
    )
    (config := folder / "nginx.conf").write_text(text)
    nginx = subprocess.Popen([NGINX, "-p", folder, "-c", config, "-e", "stderr"])
    try:
        await until(lambda: nginx.poll() is not None or answers(port))
        yield port
    finally:
        nginx.terminate()
        nginx.wait(PATIENCE)
