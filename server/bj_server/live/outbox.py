"""Everything that leaves the server goes through here, in order, once what it tells of is committed."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bj_protocol.codec import encode_events
from bj_protocol.events import Event
from bj_protocol.view import View
from bj_server.net.connection import Connection, send_to_all
from bj_server.store import writer
from bj_server.store.journal import Journal

RETRY_SECONDS = 1.0

Recipients = tuple[Connection, ...]
_Post = tuple[Recipients, bytes] | Callable[[], object]


@dataclass(slots=True)
class _Frame:
    """A table's events for one set of recipients. Those that wait for the same commit share a frame."""

    table: int
    recipients: Recipients
    events: list[Event]


class Outbox:
    """While one group of changes is being committed, the next gathers here.

    If a commit fails, it is tried again until it works, and all that was to be said waits for it.
    """

    def __init__(self, path: Path, last_journal_id: int) -> None:
        self.batch: writer.Batch = defaultdict(list)
        #: Why writes are failing, for as long as they are.
        self.failure: str | None = None
        self.on_failure_change: Callable[[], None] = lambda: None
        self._loop = asyncio.get_running_loop()
        self._writer = writer.Writer(
            path, lambda cause: self._loop.call_soon_threadsafe(self._written, cause)
        )
        self._queue: list[_Post | _Frame] = []
        self._open_frames: dict[int, _Frame] = {}
        self._writing: tuple[writer.Batch, list[_Post]] | None = None
        self._busy = False
        self._tried = asyncio.Event()
        self._retry: asyncio.TimerHandle | None = None
        self._journal = Journal(last_journal_id)

    def write(self, statement: str, *row: object) -> None:
        self.batch[statement].append(row)
        self._wake()

    def publish(self, table: int, view: View, recipients: Recipients, events: list[Event]) -> None:
        """Journal the events that have just been folded into `view`, and send them."""
        frame = self._open_frames.get(table)
        if frame is not None and frame.recipients is recipients:
            frame.events += events
        else:
            frame = self._open_frames[table] = _Frame(table, recipients, events)
            self._queue.append(frame)
            self._journal.note(table, view)
            self._wake()

    def send(self, recipients: Recipients, events: Sequence[Event], table: int | None = None) -> None:
        """Send without journaling. Naming their table keeps its later events behind this."""
        if table is not None:
            self._open_frames.pop(table, None)
        self._queue.append((recipients, encode_events(events)))
        self._wake()

    def then(self, callback: Callable[[], object]) -> None:
        """Call back once everything so far is committed and sent."""
        self._queue.append(callback)
        self._wake()

    async def committed(self) -> None:
        done = asyncio.Event()
        self.then(done.set)
        await done.wait()

    async def tried(self) -> None:
        """At a start: wait until all so far is committed, or has failed to be."""
        self.then(self._tried.set)
        await self._tried.wait()

    def checkpoint(self, views: dict[int, View] | None = None) -> None:
        self._journal.checkpoint(views or {})
        self._wake()

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._busy = True
        self._writer.close()

    def _wake(self) -> None:
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._flush)

    def _flush(self, committed: Sequence[_Post] = ()) -> None:
        """Hand the gathered changes to the writer, and send what no longer waits for it."""
        batch, queue = self.batch, self._queue
        self.batch, self._queue, self._open_frames = defaultdict(list), [], {}
        posts: list[_Post] = []
        frames = []
        for item in queue:
            if isinstance(item, _Frame):
                frame = encode_events(item.events)
                frames.append((item.table, frame))
                posts.append((item.recipients, frame))
            else:
                posts.append(item)
        self._journal.write(batch, frames)
        if batch:
            self._writing = batch, posts
            self._writer.submit(batch)
            self._deliver(committed)
        else:
            self._busy = False
            self._deliver([*committed, *posts])

    def _written(self, failure: str | None) -> None:
        assert self._writing is not None
        batch, posts = self._writing
        changed = (failure is None) != (self.failure is None)
        self.failure = failure
        if failure is None:
            self._flush(posts)
        else:
            self._tried.set()
            self._retry = self._loop.call_later(RETRY_SECONDS, self._writer.submit, batch)
        if changed:
            self.on_failure_change()

    @staticmethod
    def _deliver(posts: Sequence[_Post]) -> None:
        for post in posts:
            if isinstance(post, tuple):
                send_to_all(*post)
            else:
                post()
