"""How fast a connection or a player may do something."""

import math

from bj_server.clock import Clock


class Pace:
    """A pace allows `burst` things at once, then `per_second`."""

    __slots__ = ("_credit", "_free_at", "_interval", "_now", "_sleep")

    def __init__(self, clock: Clock, per_second: float, burst: float) -> None:
        self._now, self._sleep = clock.now, clock.sleep
        self._interval = 1 / per_second
        self._credit = (burst - 1) * self._interval
        self._free_at = -math.inf

    def wait(self) -> float:
        """Take a place in line, and say how many seconds away it is."""
        now = self._now()
        due = max(self._free_at, now - self._credit)
        self._free_at = due + self._interval
        return due - now

    async def sleep(self) -> None:
        await self._sleep(self.wait())

    def allows(self) -> bool:
        return self._free_at <= self._now() and self.wait() <= 0
