"""A backup: one file that holds the database, and the SSH gateway's keys inside it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bj_server.errors import CannotRun, CannotUseDisk
from bj_server.store import wal
from bj_server.store.database import connect, drafting, reading

KEY_FILES = ("ssh_host_key", "ssh_login_secret")


def back_up(path: Path, copy: Path) -> None:
    """Copy one consistent moment of the database, even while a server writes to it."""
    if copy.exists():
        raise CannotRun(f"{copy} already exists. Name a new file for the backup.")
    with reading(path) as source:
        try:
            write_copy(source, copy, path.parent)
        except (OSError, sqlite3.OperationalError) as error:
            raise CannotUseDisk(
                f"Cannot write {copy}: {error}. Check the folder and its free space."
            ) from error


def write_copy(source: sqlite3.Connection, copy: Path, keys_in: Path | None) -> None:
    with drafting(copy) as db:
        source.backup(db)
        db.execute("PRAGMA journal_mode = WAL")
        wal.mark(db)
        for name in KEY_FILES:
            if keys_in and (file := keys_in / name).exists():
                db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, file.read_bytes()))
        # Closing would do this too, but would not say if the disk is full.
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def packed_keys(db: sqlite3.Connection) -> dict[str, bytes]:
    return {key: value for key, value in db.execute("SELECT key, value FROM meta") if key in KEY_FILES}


def unpack_keys(path: Path, meta: dict[str, bytes]) -> None:
    """Move a restored backup's keys from the database to their files, so deleting a file replaces a key."""
    for name in meta.keys() & KEY_FILES:
        file, draft = path.with_name(name), path.with_name(f"{name}.draft")
        try:
            if not file.exists():
                draft.touch(0o600)
                draft.write_bytes(meta[name])
                draft.replace(file)
            with closing(connect(path, write=True)) as db:
                db.execute("DELETE FROM meta WHERE key = ?", (name,))
        except (OSError, sqlite3.Error) as error:
            raise CannotRun(f"Cannot restore {file}: {error}. Free some space, and start again.") from error
