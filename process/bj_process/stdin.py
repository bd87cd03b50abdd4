"""What tells a process to act: the end of its input, once its parent has gone, or Enter at a terminal."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


def when_input_ends(callback: Callable[[], object]) -> None:
    """That program's end of our input closes even if it is killed. `callback` runs on a thread of its own."""
    _read(on_line=lambda: None, on_end=callback)


def ignore_signals() -> None:
    """A terminal signals a parent and its children alike, and the parent must choose when each one ends."""
    for name in ("SIGINT", "SIGBREAK", "SIGHUP", "SIGQUIT", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)


def when_enter_is_pressed(callback: Callable[[], object]) -> None:
    """`callback` runs on a thread of its own."""
    if sys.platform != "win32":
        # A server that is put in the background must fail to read, and not be stopped for trying.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    _read(on_line=callback, on_end=lambda: None)


def take_input() -> int:
    """Move it to a new descriptor. While a thread reads the old one, Windows cannot load some libraries."""
    moved = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return moved


def _read(on_line: Callable[[], object], on_end: Callable[[], object]) -> None:
    pipe = take_input()

    def wait() -> None:
        with suppress(OSError):
            while os.read(pipe, 4096):
                on_line()
        on_end()

    threading.Thread(target=wait, daemon=True).start()
