"""Noticing that the server has stood still: under a laptop's lid, or as a stopped process."""

import math
from collections.abc import Callable

from bj_server.clock import Clock

BEAT_SECONDS = 0.5
STILL_SECONDS = 1.5


class Pulse:
    def __init__(self, clock: Clock) -> None:
        self.on_wake: Callable[[], None] = lambda: None
        self.woke_at = -math.inf
        self._clock = clock
        self._seen = clock.now(), clock.wall()
        self._next = clock.call_later(BEAT_SECONDS, self._beat)

    def check(self) -> None:
        """Call before acting on time that has passed. On some systems only the wall clock counts a sleep."""
        before, now = self._seen, (self._clock.now(), self._clock.wall())
        self._seen = now
        if max(now[0] - before[0], now[1] - before[1]) > STILL_SECONDS:
            self.woke_at = now[0]
            self.on_wake()
            self._seen = self._clock.now(), self._clock.wall()

    def stop(self) -> None:
        self._next.cancel()

    def _beat(self) -> None:
        self._next = self._clock.call_later(BEAT_SECONDS, self._beat)
        self.check()
