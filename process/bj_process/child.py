"""A module of ours, run as a child process that ends when its input closes: so even with a killed parent."""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress


class Child:
    """Windows would kill an asyncio subprocess with its parent, before it could end its own children."""

    def __init__(self, module: str, *arguments: str, apart: bool = False, **variables: str) -> None:
        """One that is `apart` gets no Ctrl-C from our terminal. Raises `OSError`."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # The coach's arrays are small, and numpy's spare threads would only spin beside the game.
            env=os.environ | variables | {"PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1"},
            encoding="utf-8",
            errors="replace",
            start_new_session=apart,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) if apart else 0,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def __iter__(self) -> Iterator[str]:
        """Each line that it prints, until it has ended. Loop over a child only once."""
        with self._output:
            yield from map(str.rstrip, self._output)
        self._process.wait()

    async def __aiter__(self) -> AsyncIterator[str]:
        loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

        def read() -> None:
            # The loop may have closed.
            with suppress(RuntimeError):
                for line in self:
                    loop.call_soon_threadsafe(lines.put_nowait, line)
                loop.call_soon_threadsafe(lines.put_nowait, None)

        threading.Thread(target=read, daemon=True).start()
        while (line := await lines.get()) is not None:
            yield line

    @property
    def status(self) -> int | None:
        return self._process.returncode

    def tell(self, line: str) -> None:
        """It blocks while the pipe is full. Raises `OSError`, or after a stop `ValueError`."""
        print(line, file=self._input, flush=True)

    def stop(self, seconds: float = 0) -> None:
        """Close its input, and kill it if it lives `seconds` longer. It blocks for that long."""
        if seconds:
            self._input.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
        self._process.kill()
        with suppress(OSError):
            self._input.close()
