"""The one thread that writes, a group of changes to a commit, so a slow disk never blocks the tables."""

import re
import shutil
import sqlite3
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from queue import Empty, SimpleQueue

import msgspec

from bj_server.store import wal
from bj_server.store.database import connect

#: A value for a BLOB column.
pack = msgspec.msgpack.Encoder().encode

# Every write can be repeated, since a commit that reported a failure may have reached the disk anyway.
SET_META = "INSERT OR REPLACE INTO meta VALUES (?, ?)"
SAVE_ACCOUNT = "INSERT OR REPLACE INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
ADD_ENTRY = "INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
ADD_ROUND = "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?)"
ADD_SHOE = "INSERT OR REPLACE INTO shoes VALUES (?, ?, ?)"
SAVE_SEALED = "INSERT OR REPLACE INTO sealed_bets VALUES (?, ?)"
DROP_SEALED = "DELETE FROM sealed_bets WHERE table_id = ?"
SAVE_PRACTICE = "INSERT OR REPLACE INTO practice VALUES (?, ?)"
SAVE_TOURNAMENT = "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?)"
ADD_NIGHT = "INSERT OR REPLACE INTO nights VALUES (?, ?)"
SAVE_TABLE = "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
SAVE_VIEW = """WITH new (id, view) AS (VALUES (?, ?))
    UPDATE tables SET view = (SELECT view FROM new WHERE id = tables.id) WHERE id IN (SELECT id FROM new)"""
DROP_TABLE = "DELETE FROM tables WHERE id = ?"
DROP_SHOES = "DELETE FROM shoes WHERE table_id = ?"
ADD_FRAMES = "INSERT OR REPLACE INTO journal VALUES (?, ?)"
DROP_FRAMES = "DELETE FROM journal WHERE id <= ?"

_IN_ORDER = (
    *(SET_META, SAVE_ACCOUNT, ADD_ENTRY, ADD_ROUND, ADD_SHOE, SAVE_SEALED, SAVE_TOURNAMENT, ADD_NIGHT),
    *(SAVE_PRACTICE, SAVE_TABLE, SAVE_VIEW, DROP_TABLE, DROP_SHOES, DROP_SEALED, ADD_FRAMES, DROP_FRAMES),
)

_ROWS_IN_A_CALL = 40

# sqlite3 looks for an adapter for each of these values, and is twice as slow when it finds none.
for _kind in (bool, bytes, type(None)):
    sqlite3.register_adapter(_kind, lambda value: value)

# SQLite's own choice for the write-ahead log, and how often to see whether the disk still has room for it.
_LOG_PAGES, _PAGE_BYTES = 1000, 4096
_COMMITS_BETWEEN_LOOKS = 20

# So that a plain copy of the file is worth having, the log is also moved into it when play pauses.
_PAUSE_SECONDS, _SECONDS_BETWEEN_MOVES = 1.0, 30.0

_Row = tuple[object, ...]

#: The rows for each statement above.
Batch = defaultdict[str, list[_Row]]


def commit(db: sqlite3.Connection, batch: Batch) -> None:
    """Write a batch in few calls, since each must win the interpreter's lock back from the event loop."""
    calls = [
        call for statement in _IN_ORDER if statement in batch for call in _calls(statement, batch[statement])
    ]
    if len(calls) > 1:
        calls = [("BEGIN IMMEDIATE", ()), *calls, ("COMMIT", ())]
    for statement, values in calls:
        db.execute(statement, values)


def _calls(statement: str, rows: list[_Row]) -> Iterator[tuple[str, _Row]]:
    if "VALUES" not in statement:
        yield from ((statement, row) for row in rows)
        return
    for start in range(0, len(rows), _ROWS_IN_A_CALL):
        some = rows[start : start + _ROWS_IN_A_CALL]
        yield _for_rows(statement, len(some)), tuple(chain.from_iterable(some))


@cache
def _for_rows(statement: str, count: int) -> str:
    return re.sub(r"(?<=VALUES )\(.*?\)", lambda row: ", ".join([row[0]] * count), statement)


class Writer:
    """`done` is called on the writer's thread after each batch, with the cause if it failed."""

    def __init__(self, path: Path, done: Callable[[str | None], object]) -> None:
        self._path = path
        self._done = done
        self._db: sqlite3.Connection | None = None
        self._commits = 0
        self._longest_log = 0
        self._is_behind, self._moved_at = False, 0.0
        self._batches: SimpleQueue[Batch | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, batch: Batch) -> None:
        self._batches.put(batch)

    def close(self) -> None:
        self._batches.put(None)
        self._thread.join()

    def _run(self) -> None:
        while (batch := self._next()) is not None:
            self._done(self._try(batch) and self._try(batch, make_room=True))
            with suppress(OSError):
                if wal.size(self._path) > self._longest_log:
                    self._move_log()
        self._disconnect()

    def _next(self) -> Batch | None:
        while self._is_behind:
            due_in = self._moved_at + _SECONDS_BETWEEN_MOVES - time.monotonic()
            try:
                return self._batches.get(timeout=max(_PAUSE_SECONDS, due_in))
            except Empty:
                self._move_log()
        return self._batches.get()

    def _move_log(self) -> None:
        """If this fails, the log still holds everything."""
        with suppress(sqlite3.Error):
            if self._db and wal.turn_over(self._db):
                self._is_behind, self._moved_at = False, time.monotonic()

    def _connect(self) -> sqlite3.Connection:
        db = self._db = connect(self._path, write=True)
        # A log that SQLite began by itself would have no marks.
        db.execute("PRAGMA wal_autocheckpoint = 0")
        # After the second time, the file differs from any copy that was made while the server was stopped.
        self._move_log()
        self._move_log()
        return db

    def _try(self, batch: Batch, *, make_room: bool = False) -> str | None:
        try:
            db = self._db or self._connect()
            if make_room:
                wal.turn_over(db, "TRUNCATE")
            if self._commits % _COMMITS_BETWEEN_LOOKS == 0:
                self._bound_log(db)
            self._commits += 1
            self._is_behind = True
            commit(db, batch)
        except Exception as error:
            # Closing rolls back, and the next try starts from a fresh connection.
            self._disconnect()
            return str(error)
        return None

    def _bound_log(self, db: sqlite3.Connection) -> None:
        """A log that took all the free space would leave none to move its pages into the database."""
        pages = max(1, min(_LOG_PAGES, shutil.disk_usage(self._path.parent).free // _PAGE_BYTES // 4))
        self._longest_log = pages * _PAGE_BYTES
        # Each new log cuts the file back to this, so a longer file means a longer log.
        db.execute(f"PRAGMA journal_size_limit = {self._longest_log}")

    def _disconnect(self) -> None:
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
        self._db, self._commits = None, 0
