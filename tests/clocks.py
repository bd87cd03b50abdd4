"""A clock for a server that stands still until the test moves it."""

import asyncio
import time

from bj_server.clock import Clock


class _Call:
    def __init__(self, due, callback, args):
        self.due, self.callback, self.args = due, callback, args

    def cancel(self):
        self.callback = None


class StillClock(Clock):
    """It starts at 0, as a machine's own may. A sleep takes no real time, and is noted in `waits`."""

    def __init__(self, now=0.0):
        self.waits = []
        self._now, self._epoch = now, time.time() - now
        self._calls = []

    def now(self):
        return self._now

    def wall(self):
        return self._epoch + self._now

    async def sleep(self, seconds):
        if seconds > 0:
            self.waits.append(seconds)
            self.advance(seconds)
        await asyncio.sleep(0)

    def call_later(self, seconds, callback, *args):
        self._calls.append(call := _Call(self._now + seconds, callback, args))
        return call

    def stand_still(self, seconds, *, counted=True):
        """As under a laptop's lid, where nothing is called. Only some systems count that time."""
        if counted:
            self._now += seconds
        else:
            self._epoch += seconds

    def advance(self, seconds):
        """Let time pass, with each call made at its moment."""
        end = self._now + seconds
        while self._calls and (call := min(self._calls, key=lambda call: call.due)).due <= end:
            self._calls.remove(call)
            self._now = max(self._now, call.due)
            if call.callback:
                call.callback(*call.args)
        self._now = end
