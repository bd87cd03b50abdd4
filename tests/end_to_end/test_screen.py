"""The full screen as a real process, on a real terminal."""

import os
import shutil
import signal
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.ptys import Pty, needs_pty
from tests.servers import stacked, until

pytestmark = needs_pty


def launched(*command):
    return closing(Pty(command, env={"BJ_HOME": os.environ["BJ_HOME"], "PYTHONUTF8": "1"}))


def client(*args):
    return launched(sys.executable, "-m", "bj_client", *args)


async def test_a_round_is_played_and_the_terminal_is_handed_back(casino):
    await casino.start(stacked("7C QH 8H 8D KS"))
    with client(casino.address) as tty:
        await tty.answer("What is your name?", "fox\r")
        await tty.answer("YOUR BET", "30\r")
        await tty.answer("YOUR TURN", "s")
        await tty.answer("bet 30 again", "q")
        assert await tty.status() == 0
    assert "You leave with 130 chips." in tty.afterwards


MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h", b"\x1b[?1000l"


@pytest.mark.skipif(not shutil.which("setsid"), reason="needs setsid, to give a shell its terminal")
@pytest.mark.parametrize("by_key", [True, False])
async def test_a_suspended_screen_restores_the_terminal_and_resumes(casino, by_key):
    await casino.start(stacked("7C QH 8H 8D KS"))
    with launched("setsid", "--ctty", "--wait", "bash", "--norc", "-i") as tty:
        await tty.type(f"{sys.executable} -m bj_client {casino.address} --name fox\r")
        await tty.shows("YOUR BET")
        player = psutil.Process(tty.process.pid).children(recursive=True)[-1]
        await tty.type("\x1a") if by_key else player.send_signal(signal.SIGTSTP)
        await tty.shows("Stopped")
        assert "Stopped" in tty.afterwards and tty.raw.rindex(MOUSE_OFF) > tty.raw.rindex(MOUSE_ON)
        await tty.type("clear; fg\r")
        await until(lambda: tty.raw.rindex(MOUSE_ON) > tty.raw.rindex(MOUSE_OFF))
        await tty.answer("YOUR BET", "30\r")
        await tty.answer("YOUR TURN", "\x03")
        await tty.answer("You leave with", "exit\r")


async def test_a_hangup_restores_the_terminal_and_holds_the_seat(casino):
    await casino.start(stacked("7C QH 8H 8D KS"))
    with client(casino.address, "--name", "fox") as tty:
        await tty.answer("YOUR BET", "30\r")
        await tty.shows("YOUR TURN")
        tty.process.send_signal(signal.SIGHUP)
        assert await tty.status() == 0
    assert "plays on" in tty.afterwards and tty.raw.rindex(MOUSE_OFF) > tty.raw.rindex(MOUSE_ON)
    with client(casino.address, "--name", "fox") as tty:
        await tty.shows("YOUR TURN  17")


async def test_a_bug_in_the_drawing_is_owned_up_to_and_its_traceback_saved(casino):
    await casino.start(stacked(""))
    broken = "import bj_client.cli as c, bj_client.screen.scenes.table as t; t.draw_felt = None; c.main()"
    with launched(sys.executable, "-c", broken, casino.address, "--name", "fox") as tty:
        assert await tty.status() == 1
    assert "bj-client has hit a bug of its own" in tty.afterwards and "host" not in tty.afterwards
    assert "draw_felt" in Path(tty.afterwards.split()[-1]).read_text()
