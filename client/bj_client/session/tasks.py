"""Running what the player asks for: a refusal becomes news, and anything worse ends the session."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from bj_client.present.news import News
from bj_client.present.words.news import refused
from bj_client.session.front import Front
from bj_protocol.errors import ProtocolError, Refusal

Work = Coroutine[Any, Any, object]


class Tasks:
    def __init__(self, front: Front) -> None:
        self._front = front
        self._undone: set[asyncio.Task[object]] = set()
        self._over = asyncio.Future[None]()

    def __len__(self) -> int:
        return len(self._undone)

    def do(self, work: Work) -> asyncio.Task[object]:
        """Start `work`, and tell any `News` that it returns."""
        self._undone.add(task := asyncio.create_task(work))
        task.add_done_callback(self._ended)
        return task

    async def run(self, *mains: Work) -> None:
        """Run `mains` until `stop`, or until an error in any of them."""
        tasks = [asyncio.create_task(work) for work in mains]
        for task in tasks:
            task.add_done_callback(self._ended)
        try:
            await self._over
        finally:
            for task in (*tasks, *self._undone):
                task.cancel()

    def stop(self, error: BaseException | None = None) -> None:
        if not self._over.done():
            self._over.set_exception(error) if error else self._over.set_result(None)

    def fail(self, error: BaseException) -> None:
        """For work that the player asked for."""
        if isinstance(error, Refusal | ProtocolError):
            self._front.tell(refused(getattr(error, "code", ""), str(error)))
        else:
            self.stop(error)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        error = None if task.cancelled() else task.exception()
        if error and task in self._undone:
            self.fail(error)
        elif error:
            self.stop(error)
        elif not task.cancelled() and isinstance(task.result(), News):
            self._front.tell(task.result())
        self._undone.discard(task)
        self._front.refresh()
