"""The one thread that writes, a group of changes to a commit, so a slow disk never blocks the tables."""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from bj_server.store.database import connect

# Every write can be repeated, since a commit that reported a failure may have reached the disk anyway.
SET_META = "INSERT OR REPLACE INTO meta VALUES (?, ?)"
SAVE_ACCOUNT = "INSERT OR REPLACE INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
SAVE_CHIPS = "UPDATE accounts SET balance = ?, last_entry = ?, tallies = ? WHERE id = ?"
ADD_ENTRY = "INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
ADD_ROUND = "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?)"
ADD_SHOE = "INSERT OR REPLACE INTO shoes VALUES (?, ?, ?)"
SAVE_TOURNAMENT = "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?)"
SAVE_TABLE = "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?)"
SAVE_VIEW = "UPDATE tables SET view = ? WHERE id = ?"
DROP_TABLE = "DELETE FROM tables WHERE id = ?"
ADD_FRAMES = "INSERT OR REPLACE INTO journal VALUES (?, ?)"
CLEAR_JOURNAL = "DELETE FROM journal"

_IN_ORDER = (
    *(SET_META, SAVE_ACCOUNT, SAVE_CHIPS, ADD_ENTRY, ADD_ROUND, ADD_SHOE, SAVE_TOURNAMENT),
    *(SAVE_TABLE, SAVE_VIEW, DROP_TABLE, ADD_FRAMES, CLEAR_JOURNAL),
)

#: The rows for each statement above.
Batch = defaultdict[str, list[tuple[object, ...]]]


def commit(db: sqlite3.Connection, batch: Batch) -> None:
    db.execute("BEGIN IMMEDIATE")
    for statement in _IN_ORDER:
        if statement in batch:
            db.executemany(statement, batch[statement])
    db.execute("COMMIT")


class Writer:
    """`done` is called on the writer's thread after each batch, with the cause if it failed."""

    def __init__(self, path: Path, done: Callable[[str | None], object]) -> None:
        self._path = path
        self._done = done
        self._batches: SimpleQueue[Batch | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, batch: Batch) -> None:
        self._batches.put(batch)

    def close(self) -> None:
        self._batches.put(None)
        self._thread.join()

    def _run(self) -> None:
        db = None
        while (batch := self._batches.get()) is not None:
            try:
                db = db or connect(self._path, write=True)
                commit(db, batch)
            except Exception as error:
                # Closing rolls back, and the next try starts from a fresh connection.
                if db:
                    with suppress(sqlite3.Error):
                        db.close()
                db = None
                self._done(str(error))
            else:
                self._done(None)
        if db:
            db.close()
