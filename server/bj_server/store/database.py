"""Opening the database file: making it, upgrading it, and refusing a bad one untouched."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import msgspec

from bj_server.errors import CannotRun, CannotUseDisk
from bj_server.store import schema

FILE_NAME = "blackjack.db"

# Reading every page of a larger file would slow each start; `bj-server check` does that.
_CHECK_WHOLE_BELOW = 16 * 2**20

_NOT_DAMAGE = tuple(f"SQLITE_{name}" for name in ("CANTOPEN", "READONLY", "PERM", "IOERR", "FULL", "BUSY"))


def new_host_key() -> str:
    return secrets.token_hex(8)


def connect(path: Path, *, write: bool) -> sqlite3.Connection:
    """Open a database that exists already."""
    # Apple's SQLite cannot open a database read-only that has no log beside it. With a log, only a
    # read-only connection leaves the file untouched as it closes.
    mode = "ro" if not write and Path(f"{path}-wal").exists() else "rw"
    # Quoted whole, since SQLite would take the start of a network path for a host.
    uri = f"file:{quote(bytes(path.absolute()), safe='')}?mode={mode}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, cached_statements=256)
    if write:
        db.execute("PRAGMA synchronous = FULL")
        # On macOS a plain sync stops at the drive's cache.
        db.execute("PRAGMA fullfsync = ON")
    else:
        db.execute("PRAGMA query_only = ON")
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One moment of the database, read-only. Whatever cannot be read is reported as damage."""
    if not path.is_file():
        raise CannotRun(f"There is no database at {path}. Name the server's folder with --data.")
    try:
        with closing(connect(path, write=False)) as db:
            db.execute("BEGIN")
            if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise sqlite3.DatabaseError("it is empty, or not a blackjack-night database")
            if (version := schema.version_of(db)) > len(schema.MIGRATIONS):
                raise CannotRun(
                    f"{path} is from a newer blackjack-night (format {version}; this one reads up to "
                    f"{len(schema.MIGRATIONS)}) and was left untouched. Upgrade blackjack-night."
                )
            yield db
    except (sqlite3.Error, msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
            raise CannotUseDisk(
                f"Cannot read {path}: {error}. Check its permissions and the disk's free space."
            ) from error
        raise CannotRun(
            f"{path} is damaged ({error}) and was left untouched. Restore a backup, or use another --data."
        ) from error


def check_pages(db: sqlite3.Connection) -> None:
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def prepare(path: Path) -> None:
    """Leave a sound, up-to-date database at `path`, or raise `CannotRun`."""
    try:
        if not path.exists():
            _create(path)
        with reading(path) as db:
            outdated = schema.version_of(db) < len(schema.MIGRATIONS)
            if outdated or path.stat().st_size < _CHECK_WHOLE_BELOW:
                check_pages(db)
        if outdated:
            with closing(connect(path, write=True)) as db:
                schema.migrate(db)
    except (OSError, sqlite3.Error) as error:
        raise CannotUseDisk(
            f"Cannot write {path}: {error}. Free some space, or use another --data."
        ) from error


def _create(path: Path) -> None:
    for stale in ("-wal", "-shm"):
        Path(f"{path}{stale}").unlink(missing_ok=True)
    with drafting(path) as db:
        db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        schema.migrate(db)
        keys = {"server_id": secrets.token_hex(16), "host_key": new_host_key()}
        db.executemany("INSERT INTO meta VALUES (?, ?)", keys.items())
        db.execute("PRAGMA journal_mode = WAL")


@contextmanager
def drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database that only its owner can read, and that gets its name only once it is whole."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.draft")
    draft.touch(0o600)
    try:
        with closing(connect(draft, write=True)) as db:
            yield db
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
