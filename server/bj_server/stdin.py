"""The server's input: its end, when the program that started us has gone, and the Enter key at a terminal."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


def when_input_ends(callback: Callable[[], object]) -> None:
    """That program's end of our input closes even if it is killed. `callback` runs on a thread of its own."""
    _read(on_line=lambda: None, on_end=callback)


def when_enter_is_pressed(callback: Callable[[], object]) -> None:
    """`callback` runs on a thread of its own."""
    if sys.platform != "win32":
        # A server that is put in the background must fail to read, and not be stopped for trying.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    _read(on_line=callback, on_end=lambda: None)


def _read(on_line: Callable[[], object], on_end: Callable[[], object]) -> None:
    # While a thread reads the standard input itself, Windows cannot load some libraries.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        with suppress(OSError):
            while os.read(pipe, 4096):
                on_line()
        on_end()

    threading.Thread(target=wait, daemon=True).start()
