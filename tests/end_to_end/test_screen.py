"""The full screen as a real process, on a real terminal."""

import os
import sys
from contextlib import closing

import pytest

from tests.ptys import Pty
from tests.servers import stacked

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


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
