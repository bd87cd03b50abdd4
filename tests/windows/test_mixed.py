"""The installed Windows commands, under Wine, at one table with this machine's. `run` sets them up."""

import asyncio
import os
import re
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.client.gateways.ssh.openssh import Friends, needs_ssh
from tests.client.plain.typist import assert_in_order, transcript
from tests.ptys import Pty
from tests.server.wire import Wire
from tests.servers import PATIENCE, ServerProcess, stacked, until
from tests.terminals import terminal

WINDOWS_PYTHON = os.environ.get("BJ_WINDOWS_PYTHON")

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not WINDOWS_PYTHON, reason="`make test-windows` runs these, from Linux"
)

A_WIN = stacked("7C QH 8H 8D KS")


def under_wine(command):
    return "wine", str(Path(WINDOWS_PYTHON).with_name("Scripts") / f"{command}.exe")


def console(command, *args):
    """Wine draws a console as the classic one would, so what it shows is only roughly in place."""
    line = ["setsid", "--ctty", "--wait", *under_wine(command), *args]
    return closing(Pty(line, size=(120, 50), env=os.environ | {"LANG": "C.UTF-8"}))


async def test_a_windows_server_hosts_a_round_for_a_terminal_and_a_browser(tmp_path, devices):
    config = stacked("TC 9S 7C QH 8H 8D KS")
    with ServerProcess(tmp_path / "data", config, command=under_wine("bj-server")) as server:
        async with terminal(server.address, name="fox") as fox:
            await fox.shows("YOUR BET")
            owl = await devices.player(server, "Сова")
            await fox.answer("Сова", "10\r")
            await owl.bet(30)
            await fox.answer("YOUR TURN", "s")
            await owl.press("Stand")
            await owl.sees("you won 30")
            await fox.shows("you won 10")
    assert server.process.returncode == 0
    assert "Сова sits at t" in "".join(server.output)


async def test_a_windows_plain_client_plays_here_with_a_cyrillic_name_and_dollars_in_its_password(casino):
    await casino.start(A_WIN, password="pa$$word")
    flags = "--name", "Даша", "--password", "pa$$word"
    out = await transcript(
        casino.address, *flags, typed="30\nno\n", python=under_wine("bj-client"), program=()
    )
    assert_in_order(out, "Welcome to blackjack, Даша!", "You leave with 130 chips.")
    assert casino.parts.bank.named("Даша").balance == 13000


@needs_ssh
async def test_a_windows_server_takes_a_friend_by_ssh(tmp_path):
    server = ServerProcess(tmp_path / "data", A_WIN, "--ssh", "0", command=under_wine("bj-server"))
    with server, Friends(tmp_path) as friends:
        fox = friends.ssh(int(re.search(r"ssh -p (\d+)", "".join(server.output))[1]), "fox", key="fox")
        await fox.answer("YOUR BET", "30\r")
        await fox.answer("YOUR TURN", "o")
        await fox.answer("%", "s")
        await fox.shows("you won 30")


async def test_ctrl_c_in_its_console_stops_a_server_cleanly(tmp_path):
    with console("bj-server", "--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path)) as tty:
        await tty.shows("Ctrl-C stops")
        fox = await Wire.dial(re.search(r"127\.0\.0\.1:\d+", tty.text)[0])
        await tty.type("\x03")
        assert await fox.closed() == 1001
        await tty.shows("Stopped.")


async def test_ctrl_c_in_its_console_gives_a_plain_clients_seat_up(casino):
    await casino.start(A_WIN)
    owl = await casino.wire("owl")
    await owl.do("join", table="t", watch=True)
    with console("bj-client", casino.address, "--name", "fox", "--plain") as tty:
        await tty.shows("do you bet?")
        # Wine takes the terminal over only at the first read. Until then Linux would turn Enter into Ctrl-J.
        await until(lambda: tty.is_raw)
        await tty.type("/say привет\r")
        await owl.wait_for("chat", text="привет")
        await tty.type("\x03")
        await tty.shows("You leave with 100 chips.")
    assert not casino.table("t").view.seats


async def test_the_full_screen_takes_keys_in_a_console(casino):
    await casino.start(A_WIN)
    view = casino.table("t").view
    with console("bj-client", casino.address, "--name", "fox") as tty:
        await until(lambda: view.seats)
        # What it shows cannot be read, so each answer is given until it has been taken.
        async with asyncio.timeout(PATIENCE):
            while not view.seats["fox"].result:
                await asyncio.sleep(2)
                await tty.type("s" if view.turns else "30\r")
    assert view.seats["fox"].result.net == 3000
