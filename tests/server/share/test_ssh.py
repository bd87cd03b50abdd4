"""`--share-via` beside what the host's own ssh config asks for, through a real sshd."""

import socket

import pytest

from bj_client import Client
from bj_server.config.settings import Share, Via
from bj_server.share.ssh import SshTunnel
from tests.proxies import free_port
from tests.servers import until
from tests.sshd import faraway, needs_sshd

pytestmark = needs_sshd


@pytest.mark.parametrize(
    "lines",
    [
        "LocalForward 127.0.0.1:{busy} 127.0.0.1:{busy}",
        "RemoteForward 127.0.0.1:{busy} 127.0.0.1:{busy}",
        "RemoteForward 127.0.0.1:{ours} 127.0.0.1:{busy}",
        "ClearAllForwardings yes",
    ],
)
async def test_the_hosts_other_forwards_do_not_stop_ours(casino, tmp_path, monkeypatch, caplog, lines):
    async with faraway(tmp_path / "far", monkeypatch) as far:
        with socket.create_server(("127.0.0.1", 0)) as busy, (far.folder / "ssh_config").open("a") as config:
            ours = free_port()
            lines = lines.format(busy=busy.getsockname()[1], ours=ours)
            print(lines, "ExitOnForwardFailure yes", sep="\n", file=config, flush=True)
            await casino.start(share=Share(Via(far.login, ours), look=0.02))
            await until(lambda: casino.links or "Trying again" in caplog.text)
            assert "Trying again" not in caplog.text
            async with Client(casino.links[0], "fox") as fox:
                assert fox.name == "fox"


def test_behind_a_proxy_the_port_is_asked_for_on_loopback_alone():
    command = SshTunnel(Via("me@den.test", 8021), "https://den.test/").command(5000)
    assert command[command.index("-R") + 1] == "127.0.0.1:8021:127.0.0.1:5000"
