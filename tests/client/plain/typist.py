"""Plain mode for tests, typed at through a pipe or a terminal.

It plays in the test's own loop, unless it is given a `program`: then it is a real process.
"""

import asyncio
import io
import os
import sys
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace
from unittest.mock import patch

from bj_client import cli
from bj_client.connection.address import parse_address
from bj_client.plain import console
from bj_client.plain.run import play_plain
from bj_client.saved.home import Home, home_folder
from bj_client.session.launch import Launch
from tests.servers import PATIENCE, until

PIPE = asyncio.subprocess.PIPE
CLIENT = ("-m", "bj_client")
PYTHON = (sys.executable,)


def _text(printed):
    return printed.decode().replace("\r", "")


async def run(*args, typed="", program=CLIENT, env=None, python=PYTHON):
    """A process's exit status, output and errors, for input that is all there from the start."""
    process = await asyncio.create_subprocess_exec(
        *python, *program, *args, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | (env or {})
    )
    try:
        out, errors = await asyncio.wait_for(process.communicate(typed.encode()), PATIENCE)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    return process.returncode, _text(out), _text(errors)


async def transcript(*args, typed="", **of_a_process):
    """All that is printed by a visit that ends well. In the loop, one that does not raises its error."""
    if of_a_process:
        status, out, errors = await run(*args, typed=typed, **of_a_process)
        assert (status, errors) == (0, "")
        return out
    async with typist(*args) as player:
        player.type(typed, end="")
        player.end_input()
        await player.ended()
    return player.output


def assert_in_order(text, *parts):
    at = 0
    for part in parts:
        assert part in text[at:], f"{part!r} does not follow in:\n{text[at:]}"
        at = text.index(part, at) + len(part)


class Typist:
    def __init__(self, keys):
        self.output = ""
        #: The task that plays, or that reads a process until it ends with its status.
        self.playing = self.process = None
        self._keys = keys
        self._seen = 0

    def type(self, line, end="\n"):
        self._keys.write(f"{line}{end}".encode())

    def end_input(self):
        self._keys.close()

    def echoed(self):
        """What the terminal has shown of the typing so far."""
        return self._keys.read(65536).decode()

    async def sees(self, text):
        """Wait for `text`, after whatever was last waited for."""
        with suppress(TimeoutError):
            await until(lambda: text in self.output[self._seen :] or self.playing.done())
        if text not in (unseen := self.output[self._seen :]):
            ending = self.playing.result() if self.playing.done() else "It is still playing."
            raise AssertionError(f"{text!r} never came after:\n{unseen}\n{ending}")
        self._seen = self.output.index(text, self._seen) + len(text)

    async def answers(self, question, line):
        await self.sees(question)
        self.type(line)

    async def ended(self):
        """A process's exit status."""
        return await asyncio.wait_for(self.playing, PATIENCE)


@asynccontextmanager
async def typist(*args, terminal=False, program=None):
    keys, stdin = os.openpty() if terminal else reversed(os.pipe())
    with io.FileIO(stdin) as stdin, io.FileIO(keys, "r+" if terminal else "w") as keys:
        player = Typist(keys)
        async with (
            _as_process(player, stdin, [*program, *args]) if program else _in_loop(player, stdin, args)
        ):
            yield player


@asynccontextmanager
async def _as_process(player, stdin, args):
    process = player.process = await asyncio.create_subprocess_exec(
        *PYTHON, *args, stdin=stdin, stdout=PIPE, stderr=asyncio.subprocess.STDOUT
    )

    async def read():
        while chunk := await process.stdout.read(65536):
            player.output += _text(chunk)
        return await process.wait()

    player.playing = asyncio.create_task(read())
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await player.ended()


@asynccontextmanager
async def _in_loop(player, stdin, args):
    assert console.sys is sys, "A second plain client at once needs a `program`."
    flags = cli.main.make_context("bj-client", list(args)).params
    address = parse_address(*flags.pop("address"))
    launch = Launch(
        address, interactive=stdin.isatty(), **{k: flags[k] for k in flags.keys() & Launch._fields}
    )

    def write(text):
        player.output += text

    streams = SimpleNamespace(
        platform=sys.platform,
        stdin=SimpleNamespace(buffer=stdin, encoding="utf-8", fileno=stdin.fileno),
        stdout=SimpleNamespace(write=write, flush=lambda: None, isatty=lambda: False),
    )
    with patch.object(console, "sys", streams):
        player.playing = asyncio.create_task(play_plain(launch, Home(home_folder())))
        try:
            yield
        finally:
            # What it says as it is made to leave is not part of the visit.
            streams.stdout.write = lambda text: None
            while player.playing.cancel():
                await asyncio.wait([player.playing], timeout=0.1)
