"""The server's standard output, written from a queue: Ctrl-S or a full pipe must never hold up a table."""

import io
import logging
import sys
import threading
from contextlib import suppress
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

_MOST_WAITING = 10_000
_STOP_SECONDS = 1


class _Terminal(QueueListener):
    """It has no `StreamHandler`, whose lock a blocked write would hold while Python's exit waits for it."""

    def __init__(self, lines: SimpleQueue[logging.LogRecord]) -> None:
        super().__init__(lines)
        # Unbuffered, since a buffer has such a lock too.
        raw = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
        self._stream = io.TextIOWrapper(raw, sys.stdout.encoding, "backslashreplace", write_through=True)

    def handle(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            self._stream.write(f"{record.msg}\n")

    def stop(self) -> None:
        super().stop()
        self._stream.detach()


class Output(QueueHandler):
    """While nothing can be written, the first lines wait and the rest are counted."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
        super().__init__(self._lines)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        self._dropped = 0
        #: Whether the terminal can show a QR code.
        self.draws = sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")
        if self.draws and sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()
        self._terminal = _Terminal(self._lines)

    def __enter__(self) -> None:
        self._terminal.start()

    def __exit__(self, *_: object) -> None:
        """`QueueListener.stop` would wait for a blocked terminal for ever."""
        stopping = threading.Thread(target=self._terminal.stop, daemon=True)
        stopping.start()
        stopping.join(_STOP_SECONDS)

    def print(self, text: str) -> None:
        self.enqueue(logging.makeLogRecord({"msg": text}))

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= _MOST_WAITING:
            self._dropped += 1
            return
        if dropped := self._dropped:
            self._dropped = 0
            self.print(f"({dropped} lines were dropped while nothing could be written.)")
        super().enqueue(record)
