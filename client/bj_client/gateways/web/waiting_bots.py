"""Each visitor's bots. They wait as long as a seat does, so that a phone which sleeps finds them again."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bj_client.bots.own_bots import OwnBots
from bj_protocol.rules import HOLD_SECONDS


class WaitingBots:
    def __init__(self, wait_seconds: float = HOLD_SECONDS) -> None:
        self._wait_seconds = wait_seconds
        self._by_name: dict[str, OwnBots] = {}
        self._visits: Counter[str] = Counter()
        self._waits: set[asyncio.Task[None]] = set()

    @contextmanager
    def of(self, name: str) -> Iterator[OwnBots]:
        """Lend a visitor their bots for one visit, and keep those for a while after it."""
        self._visits[name] += 1
        try:
            yield self._by_name.setdefault(name, OwnBots())
        finally:
            self._waits.add(wait := asyncio.create_task(self._wait(name)))
            wait.add_done_callback(self._waits.discard)

    async def _wait(self, name: str) -> None:
        if self._by_name[name]:
            await asyncio.sleep(self._wait_seconds)
        self._visits[name] -= 1
        if not self._visits[name]:
            del self._visits[name]
            await self._by_name.pop(name).send_home()
