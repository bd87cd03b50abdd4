"""The server's time. Every part is handed it, so a test can pass in one that it moves itself."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    #: Seconds from a moment that may be any, and so may be small.
    now = staticmethod(time.monotonic)
    #: Seconds since 1970.
    wall = staticmethod(time.time)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def call_later(self, seconds: float, callback: Callable[..., None], *args: object) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback, *args)
