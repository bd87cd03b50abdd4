"""Waking a table when its next clock runs out."""

import asyncio
import math
from collections.abc import Callable

from bj_server.clock import Clock


class Timer:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._handle: asyncio.TimerHandle | None = None
        self._due = math.inf

    def wake_by(self, deadline: float | None, wake: Callable[..., None], *args: object) -> None:
        """One that rings early just looks again, which costs less than moving it at every turn."""
        if deadline is not None and deadline < self._due:
            self.stop()
            self._due = deadline
            self._handle = self._clock.call_later(deadline - self._clock.now() + 0.002, wake, *args)

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle, self._due = None, math.inf
