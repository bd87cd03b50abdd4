"""The server's standard output, written on a thread: Ctrl-S or a full pipe must never hold up a table."""

import io
import logging
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

_MOST_WAITING = 10_000
_STOP_SECONDS = 1


class Output(logging.Handler):
    """While nothing can be written, the first lines wait and the rest are counted."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._dropped = 0
        # Unbuffered, since a blocked thread that held a buffer's lock would stop Python from exiting.
        raw = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
        self._stream = io.TextIOWrapper(raw, sys.stdout.encoding, "backslashreplace", write_through=True)
        #: Whether the terminal can show a QR code.
        self.draws = sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")
        if self.draws and sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()
        self._thread = threading.Thread(target=self._run, name="output", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        self.print(self.format(record))

    def print(self, text: str) -> None:
        if self._lines.qsize() >= _MOST_WAITING:
            self._dropped += 1
            return
        if self._dropped:
            self._lines.put(f"({self._dropped} lines were dropped while nothing could be written.)")
        self._dropped = 0
        self._lines.put(text)

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                self._stream.write(f"{line}\n")
        self._stream.detach()
