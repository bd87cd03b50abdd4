"""`bj-server --ssh` and the real OpenSSH client."""

import asyncio
import re
import signal
import socket

import psutil
import pytest

from bj_client.gateways.ssh.gateway import SERVER_STOPPED
from bj_protocol import commands as cmd
from bj_server.errors import CannotRun
from tests.client.gateways.ssh.openssh import Friends, needs_ssh
from tests.proxies import answers
from tests.servers import ServerProcess, has_ended, stacked, until

pytestmark = needs_ssh

TWENTY_AGAINST_SEVENTEEN = stacked("KC 9H QD 8S")


@pytest.fixture
async def friends(tmp_path):
    with Friends(tmp_path) as friends:
        yield friends


def gateway_of(server):
    (child,) = psutil.Process(server.process.pid).children()
    return child, int(re.search(r"ssh -p (\d+)", "".join(server.output))[1])


async def test_a_key_keeps_its_account_from_night_to_night_and_no_other_can_take_it(casino, friends):
    await casino.start(TWENTY_AGAINST_SEVENTEEN, ssh_port=0)
    fox = friends.ssh(casino.ssh_port, "fox", key="fox")
    await fox.answer("YOUR BET", "10\r")
    await fox.answer("YOUR TURN", "s")
    await fox.answer("of 110 chips", "q")
    assert await fox.status() == 0
    assert "You leave with 110 chips." in fox.afterwards

    await casino.start(TWENTY_AGAINST_SEVENTEEN, ssh_port=0)
    same_host = "-oStrictHostKeyChecking=yes"
    *others, fox = (friends.ssh(casino.ssh_port, "fox", same_host, key=key) for key in ("owl", None, "fox"))
    for other in others:
        await other.shows("The name fox is taken")
    await fox.shows("of 110 chips")


async def test_a_name_that_the_host_resets_opens_to_the_key_that_the_host_lets_in(casino, friends):
    await casino.start(TWENTY_AGAINST_SEVENTEEN, ssh_port=0)
    lost = friends.ssh(casino.ssh_port, "fox", key="lost")
    await lost.answer("YOUR BET", "10\r")
    await lost.answer("YOUR TURN", "s")
    await lost.answer("of 110 chips", "q")
    await lost.status()
    host = await casino.client("hal")
    await host.unlock_host(casino.host_key)
    await host.request(cmd.ResetLogin("fox"))
    await friends.ssh(casino.ssh_port, "fox", key="lost").shows("The name fox is taken")
    fox = friends.ssh(casino.ssh_port, "fox", key="new")
    await fox.answer("asks the host", "?\r")
    await fox.shows("Your code is")
    await host.request(cmd.Admit("fox"))
    await fox.shows("of 110 chips")


async def test_a_guest_gets_the_whole_screen_but_no_files_and_leaves_their_name_free(
    casino, friends, tmp_path, monkeypatch
):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.chdir(tmp_path)
    await casino.start(TWENTY_AGAINST_SEVENTEEN, ssh_port=0)
    guest = friends.ssh(casino.ssh_port, "zoë")
    await guest.answer("YOUR BET", "t<3 & ♠ привет\r")
    await guest.shows("zoë", "<3 & ♠ привет")
    assert b";48;5;" in guest.raw
    guest.resize(120, 40)
    await until(lambda: "leave" in guest.glass.display[39][100:])
    await guest.type("/export rounds.csv\r")
    await guest.answer("Files cannot be saved over ssh", "q")
    assert await guest.status() == 0
    assert not (tmp_path / "rounds.csv").exists() and not (tmp_path / "home").exists()

    other = friends.ssh(casino.ssh_port, "zoë", key="zoe", term="vt100")
    await other.shows("YOUR BET")
    assert b";48;5;" not in other.raw


@pytest.mark.parametrize("kill", [False, True])
async def test_the_gateway_ends_with_the_server_and_only_then(tmp_path, friends, kill):
    with ServerProcess(tmp_path / "data", TWENTY_AGAINST_SEVENTEEN, "--ssh", "0") as server:
        child, port = gateway_of(server)
        assert [each.laddr for each in child.net_connections() if each.status == "LISTEN"] == [
            ("127.0.0.1", port)
        ]
        fox, guest = friends.ssh(port, "fox", key="fox"), friends.ssh(port, "owl")
        await fox.shows("YOUR BET", "owl")
        child.send_signal(signal.SIGINT)
        await guest.answer("YOUR BET", "tstill here\r")
        await fox.shows("still here")
        await asyncio.to_thread(server.stop, kill=kill)
        for visitor in (fox, guest):
            assert await visitor.status() == 1
            assert SERVER_STOPPED in visitor.afterwards
        await until(lambda: has_ended(child))
        assert not re.search("Traceback|Warning", "".join(server.output))


async def test_a_gateway_that_dies_comes_back_on_its_port_and_the_hand_is_still_there(tmp_path, friends):
    with ServerProcess(tmp_path / "data", TWENTY_AGAINST_SEVENTEEN, "--ssh", "0") as server:
        child, port = gateway_of(server)
        fox = friends.ssh(port, "fox", key="fox")
        await fox.answer("YOUR BET", "10\r")
        await fox.shows("YOUR TURN")
        child.kill()
        await fox.status()
        await until(lambda: has_ended(child) and answers(port))
        await friends.ssh(port, "fox", key="fox").shows("YOUR TURN  19")


async def test_a_port_in_use_is_one_sentence(casino):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CannotRun, match=rf"^Port {port} is in use\. Try --ssh \d+\.$"):
            await casino.start(ssh_port=port)
