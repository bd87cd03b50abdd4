"""Telling whether the write-ahead log beside a database is its own, since SQLite would replay any.

Each time the whole log has been moved into the file, the file's mark and a new one are committed as a
pair, which begins the next log. Until the next pair, the file holds one of those two, wherever a crash may
catch it. An older copy of the file holds neither, nor does a backup, which is given a mark of its own.
"""

import secrets
import sqlite3
from pathlib import Path

_KEY, _MARK_BYTES = "marks", 8
_NO_MARK = bytes(_MARK_BYTES)


def beside(path: Path) -> Path:
    return Path(f"{path}-wal")


def size(path: Path) -> int:
    """Of the log of the database at `path`, in bytes."""
    try:
        return beside(path).stat().st_size
    except FileNotFoundError:
        return 0


def turn_over(db: sqlite3.Connection, mode: str = "PASSIVE") -> bool:
    """Move the log into the file, and begin the next. False if a reader still needs part of it."""
    busy, pages, moved = db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    if busy or moved < pages:
        return False
    mark(db)
    return True


def mark(db: sqlite3.Connection) -> None:
    """Only for a database whose file holds all that is committed."""
    pair = _marks(db)[1] + secrets.token_bytes(_MARK_BYTES)
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (_KEY, pair))


def disagree(alone: sqlite3.Connection, with_log: sqlite3.Connection) -> bool:
    """Whether the log tells of another past than the file's. That holds only if the file alone is sound."""
    if _marks(alone)[1] not in _marks(with_log):
        return True
    # The rest is for a log that a release before the marks has left. An entry in the ledger never changes.
    (last,) = alone.execute("SELECT max(id) FROM ledger").fetchone()
    entry = "SELECT account, amount, at FROM ledger WHERE id = ?"
    if alone.execute(entry, (last,)).fetchone() != with_log.execute(entry, (last,)).fetchone():
        return True
    # SQLite counts the changes to a schema, and in a backup starts again from 1.
    (changes, layout), (changes_with_log, layout_with_log) = _schema(alone), _schema(with_log)
    return changes == 1 != changes_with_log and layout == layout_with_log


def _marks(db: sqlite3.Connection) -> tuple[bytes, bytes]:
    (pair,) = db.execute("SELECT value FROM meta WHERE key = ?", (_KEY,)).fetchone() or (2 * _NO_MARK,)
    return pair[:_MARK_BYTES], pair[_MARK_BYTES:]


def _schema(db: sqlite3.Connection) -> tuple[int, list[tuple[str]]]:
    (changes,) = db.execute("PRAGMA schema_version").fetchone()
    return changes, db.execute("SELECT sql FROM sqlite_master").fetchall()
