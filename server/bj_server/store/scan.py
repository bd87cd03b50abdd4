"""Looking for damage, on a thread, in a database that is too large to read through before the start."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bj_server.store import database

log = logging.getLogger(__name__)


@contextmanager
def scanning(path: Path) -> Iterator[None]:
    """A scan that is still going when the block ends is broken off."""
    if not database.is_large(path):
        yield
        return
    stopping = threading.Event()
    with closing(database.connect(path, write=False)) as db:
        thread = threading.Thread(target=_scan, args=(db, path, stopping), name="scan", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            # SQLite forgets an interruption that comes before the statement has begun.
            while thread.is_alive():
                db.interrupt()
                thread.join(0.01)


def _scan(db: sqlite3.Connection, path: Path, stopping: threading.Event) -> None:
    try:
        database.check_pages(db)
    except sqlite3.Error as error:
        if stopping.is_set():
            return
        if database.is_damage(error):
            log.error(
                "%s is damaged (%s). Play goes on for now, but the next start may fail. "
                "Stop the server, and put a backup in its place with `bj-server restore FILE`.",
                path,
                error,
            )
        else:
            log.error("Cannot read all of %s: %s. Check the disk, and run `bj-server check`.", path, error)
