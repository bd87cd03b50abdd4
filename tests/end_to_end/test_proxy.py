"""The nginx recipe of docs/hosting.md, run as written but for its port, certificate and upstream."""

import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
import trustme

from tests.server.wire import Wire
from tests.servers import PATIENCE, stacked, until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"


def recipe(language):
    section = PAGE.read_text("utf-8").split("### A reverse proxy")[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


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


@pytest.mark.skipif(NGINX is None, reason="nginx is not installed")
async def test_a_round_is_played_over_tls_through_the_documented_proxy(casino, tmp_path):
    await casino.start(recipe("toml") + stacked("7C QH 8H 8D KS"))
    authority, port = trustme.CA(), free_port()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    authority.configure_trust(trusting := ssl.create_default_context())
    (config := tmp_path / "nginx.conf").write_text(nginx_config(tmp_path, port, casino.address))
    nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", config, "-e", "stderr"])
    try:
        await until(lambda: nginx.poll() is not None or answers(port))
        fox = await Wire.dial(f"wss://127.0.0.1:{port}", ssl=trusting, visitor="192.0.2.66")
        await fox.hello("fox")
        await fox.do("join", table="t")
        await fox.play(30)
        assert await fox.chips() == 130
        # The proxy passes on the address it saw, and not the one that the visitor claimed.
        (login,) = casino.parts.players.logins
        assert (login.connection.request.headers["X-Forwarded-For"], login.connection.address) == (
            "127.0.0.1",
            "loopback",
        )
        await fox.close()
    finally:
        nginx.terminate()
        nginx.wait(PATIENCE)
