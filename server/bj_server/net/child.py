"""A module of ours, run as a child process that ends when its input closes: so even with a killed server."""

import asyncio
import subprocess
import sys
import threading
from contextlib import suppress


class Child:
    """Windows would kill an asyncio subprocess with the server, before it could end its own children."""

    def __init__(self, module: str, *arguments: str) -> None:
        """Raises `OSError`."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str] = asyncio.Queue()
        self._ended = asyncio.Event()
        threading.Thread(target=self._read, name=module, daemon=True).start()

    def __aiter__(self) -> "Child":
        return self

    async def __anext__(self) -> str:
        """Each line that it prints, until it has ended."""
        if line := await self._lines.get():
            return line.rstrip()
        raise StopAsyncIteration

    @property
    def status(self) -> int | None:
        return self._process.returncode

    async def stop(self, seconds: float) -> None:
        """Close its input, and kill it if it lives `seconds` longer."""
        assert self._process.stdin is not None
        self._process.stdin.close()
        with suppress(TimeoutError):
            # Before Python 3.12, `wait_for` loses a cancellation that comes as the child ends.
            async with asyncio.timeout(seconds):
                await self._ended.wait()
        self._process.kill()

    def _read(self) -> None:
        assert self._process.stdout is not None
        # The loop may have closed.
        with self._process.stdout as output, suppress(RuntimeError):
            for line in output:
                self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
            self._process.wait()
            self._loop.call_soon_threadsafe(self._lines.put_nowait, "")
            self._loop.call_soon_threadsafe(self._ended.set)
