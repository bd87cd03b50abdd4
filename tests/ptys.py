"""A real process on a pseudo-terminal."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pyte
import pytest

from tests.servers import PATIENCE, until

ALTERNATE_SCREEN, NORMAL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


class Pty:
    """One run of a command, read through pyte."""

    def __init__(self, command, term="xterm-256color", size=(80, 24), env=None):
        import termios

        self.raw = b""
        self.glass = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.glass)
        self._tty, far = os.openpty()
        termios.tcsetwinsize(far, size[::-1])
        environment = {key: os.environ[key] for key in ("PATH", "PYTHONPATH") if key in os.environ}
        environment |= {"TERM": term} | (env or {})
        self.process = subprocess.Popen(
            command, stdin=far, stdout=far, stderr=far, env=environment, start_new_session=True
        )
        os.close(far)
        os.set_blocking(self._tty, False)
        self._drained = False
        asyncio.get_running_loop().add_reader(self._tty, self._read)

    def _read(self):
        try:
            data = os.read(self._tty, 65536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self.raw += data
        self._stream.feed(data)
        if not data:
            self._drained = asyncio.get_running_loop().remove_reader(self._tty)

    @property
    def text(self):
        return "\n".join(self.glass.display)

    @property
    def afterwards(self):
        """What was printed once the terminal was restored."""
        assert self.raw.rfind(NORMAL_SCREEN) > self.raw.rfind(ALTERNATE_SCREEN) >= 0
        return self.raw.rpartition(NORMAL_SCREEN)[2].decode()

    @property
    def is_raw(self):
        import termios

        return not termios.tcgetattr(self._tty)[3] & termios.ICANON

    async def shows(self, *texts):
        seen = -1

        def showing():
            nonlocal seen
            fresh, seen = seen != len(self.raw), len(self.raw)
            if fresh and (now := self.text) and all(text in now for text in texts):
                return True
            assert not self._drained, f"It ended without {texts}:\n{self.text}"
            return False

        try:
            await until(showing)
        except TimeoutError:
            raise AssertionError(f"{texts} never showed on:\n{self.text}") from None

    async def type(self, keys):
        data = keys.encode()
        async with asyncio.timeout(PATIENCE):
            while data:
                with suppress(BlockingIOError):
                    data = data[os.write(self._tty, data) :]
                await asyncio.sleep(0)

    async def answer(self, prompt, keys):
        await self.shows(prompt)
        await self.type(keys)

    def resize(self, width, height):
        import termios

        self.glass.resize(height, width)
        termios.tcsetwinsize(self._tty, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    async def status(self):
        await until(lambda: self._drained and self.process.poll() is not None)
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        asyncio.get_running_loop().remove_reader(self._tty)
        os.close(self._tty)
