"""A real client process for tests, typed at through a pipe or a terminal."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

from tests.servers import PATIENCE, until

PIPE = asyncio.subprocess.PIPE
CLIENT = ("-m", "bj_client")
PYTHON = (sys.executable,)


def _text(printed):
    return printed.decode().replace("\r", "")


async def run(*args, typed="", program=CLIENT, env=None, python=PYTHON):
    """Its exit status, output and errors, for input that is all there from the start."""
    process = await asyncio.create_subprocess_exec(
        *python, *program, *args, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | (env or {})
    )
    try:
        out, errors = await asyncio.wait_for(process.communicate(typed.encode()), PATIENCE)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    return process.returncode, _text(out), _text(errors)


async def transcript(*args, **options):
    status, out, errors = await run(*args, **options)
    assert (status, errors) == (0, "")
    return out


def assert_in_order(text, *parts):
    at = 0
    for part in parts:
        assert part in text[at:], f"{part!r} does not follow in:\n{text[at:]}"
        at = text.index(part, at) + len(part)


class Typist:
    def __init__(self, process, keys):
        self.process = process
        self.output = ""
        self._keys = keys
        self._seen = 0
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        while chunk := await self.process.stdout.read(65536):
            self.output += _text(chunk)

    def type(self, line, end="\n"):
        data = f"{line}{end}".encode()
        self.process.stdin.write(data) if self._keys is None else os.write(self._keys, data)

    def echoed(self):
        """What the terminal has shown of the typing so far."""
        return os.read(self._keys, 65536).decode()

    async def sees(self, text):
        """Wait for `text`, after whatever was last waited for."""
        try:
            await until(lambda: text in self.output[self._seen :])
        except TimeoutError:
            raise AssertionError(f"{text!r} never came after:\n{self.output[self._seen :]}") from None
        self._seen = self.output.index(text, self._seen) + len(text)

    async def answers(self, question, line):
        await self.sees(question)
        self.type(line)

    async def status(self):
        await asyncio.wait_for(self._reader, PATIENCE)
        return await self.process.wait()


@asynccontextmanager
async def typist(*args, terminal=False, program=CLIENT, env=None):
    keys, stdin = os.openpty() if terminal else (None, PIPE)
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *program,
        *args,
        stdin=stdin,
        stdout=PIPE,
        stderr=asyncio.subprocess.STDOUT,
        env=os.environ | (env or {}),
    )
    player = Typist(process, keys)
    try:
        yield player
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await player.status()
        if terminal:
            os.close(keys)
            os.close(stdin)
        else:
            process.stdin.close()
