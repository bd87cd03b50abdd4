"""A backup: one file that holds the database, and the SSH gateway's keys inside it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bj_server.errors import CannotRun
from bj_server.store.database import connect, drafting, reading

_KEY_FILES = ("ssh_host_key", "ssh_login_secret")


def back_up(path: Path, copy: Path) -> None:
    """Copy one consistent moment of the database, even while a server writes to it."""
    if copy.exists():
        raise CannotRun(f"{copy} already exists. Name a new file for the backup.")
    with reading(path) as source:
        try:
            with drafting(copy) as db:
                source.backup(db)
                for name in _KEY_FILES:
                    if (file := path.with_name(name)).exists():
                        db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, file.read_bytes()))
        except (OSError, sqlite3.OperationalError) as error:
            raise CannotRun(f"Cannot write {copy}: {error}. Check the folder and its free space.") from error


def unpack_keys(path: Path, meta: dict[str, bytes]) -> None:
    """Move a restored backup's keys from the database to their files, so deleting a file replaces a key."""
    for name in meta.keys() & _KEY_FILES:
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
