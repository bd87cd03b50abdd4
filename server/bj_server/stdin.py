"""Ending with the program that started us: its end of our input closes, even if it is killed."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress


def when_input_ends(callback: Callable[[], object]) -> None:
    """`callback` runs on a thread of its own."""
    # While a thread reads the standard input itself, Windows cannot load some libraries.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        with suppress(OSError):
            while os.read(pipe, 4096):
                pass
        callback()

    threading.Thread(target=wait, daemon=True).start()
