"""Ending with the program that started us: its end of our input closes, even if it is killed."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress


def when_input_ends(callback: Callable[[], object]) -> None:
    """It is called on a thread of its own."""

    def wait() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        callback()

    threading.Thread(target=wait, daemon=True).start()
