"""`bj-server restore`: put a backup in the database's place, and keep what was there.

The backup is first copied into the folder as `replaced-DATE.incoming`. Until that file is whole, nothing has
changed. From then on there are only renames, which the next start or restore finishes after a kill.
"""

import sqlite3
from contextlib import AbstractContextManager, closing
from pathlib import Path

from bj_server.errors import CannotRun
from bj_server.store import database, schema, wal
from bj_server.store.backup import KEY_FILES, packed_keys, unpack_keys, write_copy
from bj_server.store.check import check_balances
from bj_server.store.folder import dated, holding

_KEPT, _INCOMING = "replaced", ".incoming"


def restore(backup: Path, path: Path) -> Path | None:
    """The folder that keeps what was replaced, if anything was. An older format stays as it is."""
    if not backup.is_file():
        raise CannotRun(f"There is no file at {backup}. Name one that `bj-server backup` wrote.")
    with _reading(backup) as source:
        _check(source)
    with holding(path.parent, "Stop it, and then restore."):
        # Any other restore that was cut short must first be out of the way.
        finish_restore(path)
        with _reading(backup) as source, database.writing(path):
            for draft in path.parent.glob(f"{_KEPT}-*{_INCOMING}.*.draft*"):
                draft.unlink()
            # A data folder's own database has its keys beside it.
            keys_in = backup.parent if backup.name == database.FILE_NAME else None
            write_copy(source, dated(path.parent, _KEPT).with_suffix(_INCOMING), keys_in)
        return finish_restore(path)


def finish_restore(path: Path) -> Path | None:
    """The folder must be held. Each step can be done again."""
    incoming = next(path.parent.glob(f"{_KEPT}-*{_INCOMING}"), None)
    if incoming is None:
        return None
    kept = incoming.with_suffix("")
    with database.reading(incoming, at_rest=True) as db:
        keys = packed_keys(db)
    replaced = [path, wal.beside(path), *(path.with_name(name) for name in KEY_FILES if name in keys)]
    try:
        for file in filter(Path.exists, replaced):
            kept.mkdir(mode=0o700, exist_ok=True)
            file.replace(kept / file.name)
        Path(f"{path}-shm").unlink(missing_ok=True)
        incoming.replace(path)
    except OSError as error:
        raise CannotRun(
            f"Cannot move {error.filename}: {error.strerror}. Close any program that has it open, "
            "and start bj-server, which finishes the restore."
        ) from error
    unpack_keys(path, keys)
    return kept if kept.exists() else None


def _reading(backup: Path) -> AbstractContextManager[sqlite3.Connection]:
    return database.reading(backup, at_rest=True, if_damaged="Nothing was restored. Try another backup.")


def _check(source: sqlite3.Connection) -> None:
    """As `bj-server check` does, though an older format is upgraded in a passing copy first."""
    database.check_pages(source)
    with closing(sqlite3.connect("", isolation_level=None)) as upgraded:
        if is_older := schema.version_of(source) < len(schema.MIGRATIONS):
            source.backup(upgraded)
            schema.migrate(upgraded)
        if faults := check_balances(upgraded if is_older else source)[1]:
            raise ValueError(faults[0].removesuffix("."))
