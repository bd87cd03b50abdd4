"""Keeping this machine from going to sleep for as long as people are connected."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from bj_server.clock import Clock

LOOK_SECONDS = 10

# It tells at length of each way that it tries.
logging.getLogger("wakepy").setLevel(logging.ERROR)


class Awake:
    def __init__(self, is_wanted: Callable[[], bool], clock: Clock) -> None:
        self._is_wanted, self._clock = is_wanted, clock
        self._release: threading.Event | None = None
        self._next_look = clock.call_later(LOOK_SECONDS, self._look)

    def close(self) -> None:
        self._next_look.cancel()
        self._let_go()

    def _look(self) -> None:
        self._next_look = self._clock.call_later(LOOK_SECONDS, self._look)
        if not self._is_wanted():
            self._let_go()
        elif self._release is None:
            self._release = threading.Event()
            threading.Thread(target=_hold, args=(self._release,), name="awake", daemon=True).start()

    def _let_go(self) -> None:
        if self._release:
            self._release.set()
        self._release = None


def _hold(release: threading.Event) -> None:
    """On a thread, since a desktop may take seconds to answer. Imported here, so no start waits for it."""
    from wakepy import keep

    # Letting go fails if the desktop's session has ended meanwhile.
    with suppress(RuntimeError), keep.running(on_fail="pass"):
        release.wait()
