"""Opening the database file: making it, and refusing a bad one untouched."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import msgspec

from bj_server.errors import CannotRun, CannotUseDisk
from bj_server.store import schema, wal

FILE_NAME = "blackjack.db"
#: A commit returns only once it would outlast a power cut.
SYNCHRONOUS = "FULL"

# Reading every page of a larger file would slow each start; `scan.py` does that behind it.
_CHECK_WHOLE_BELOW = 16 * 2**20

_NOT_DAMAGE = tuple(f"SQLITE_{name}" for name in ("CANTOPEN", "READONLY", "PERM", "IOERR", "FULL", "BUSY"))
_RESTORE = "Put a backup in its place with `bj-server restore FILE`, or use another --data."


class _BadPages(sqlite3.DatabaseError):
    pass


def connect(path: Path, *, write: bool) -> sqlite3.Connection:
    """Open a database that exists already."""
    # Apple's SQLite cannot open a database read-only that has no log beside it. With a log, only a
    # read-only connection leaves the file untouched as it closes.
    db = _open(path, "mode=ro" if not write and wal.beside(path).exists() else "mode=rw")
    if write:
        db.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        # On macOS a plain sync stops at the drive's cache.
        db.execute("PRAGMA fullfsync = ON")
    else:
        db.execute("PRAGMA query_only = ON")
    return db


def _open(path: Path, query: str) -> sqlite3.Connection:
    # Quoted whole, since SQLite would take the start of a network path for a host.
    uri = f"file:{quote(bytes(path.absolute()), safe='')}?{query}"
    return sqlite3.connect(
        uri, uri=True, isolation_level=None, check_same_thread=False, cached_statements=256
    )


def _file_alone(path: Path) -> sqlite3.Connection:
    """It takes no lock, makes no file, and sees no log."""
    return _open(path, "mode=ro&immutable=1")


@contextmanager
def reading(path: Path, *, at_rest: bool = False, if_damaged: str = _RESTORE) -> Iterator[sqlite3.Connection]:
    """One moment of the database, read-only. Whatever cannot be read is reported as damage.

    No server will write to one that is `at_rest`, so it can be read from a folder that is read-only.
    """
    try:
        _refuse_lone_log(path)
        if not path.is_file():
            raise CannotRun(f"There is no database at {path}. Name the server's folder with --data.")
        is_alone = at_rest and not wal.size(path)
        with closing(_file_alone(path) if is_alone else connect(path, write=False)) as db:
            db.execute("BEGIN")
            if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise sqlite3.DatabaseError("it is empty, or not a blackjack-night database")
            if (version := schema.version_of(db)) > len(schema.MIGRATIONS):
                raise CannotRun(
                    f"{path} is from a newer blackjack-night (format {version}; this one reads up to "
                    f"{len(schema.MIGRATIONS)}) and was left untouched. Upgrade blackjack-night."
                )
            # While this moment is held, a running server moves nothing later into the file.
            if _has_strange_log(path, db):
                raise _strange_log(path)
            yield db
    except (OSError, sqlite3.Error, msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
        if not is_damage(error):
            raise CannotUseDisk(
                f"Cannot read {path}: {error}. Check its permissions and the disk's free space."
            ) from error
        if _is_of_pages(error) and _has_strange_log(path, None):
            raise _strange_log(path) from error
        raise CannotRun(f"{path} is damaged ({error}) and was left untouched. {if_damaged}") from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise CannotUseDisk(
            f"Cannot write {path}: {error}. Free some space, or use another --data."
        ) from error


def is_damage(error: Exception) -> bool:
    return not (isinstance(error, OSError) or getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE))


def is_large(path: Path) -> bool:
    return path.stat().st_size >= _CHECK_WHOLE_BELOW


def check_pages(db: sqlite3.Connection) -> None:
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise _BadPages(verdict.splitlines()[-1])


def _is_of_pages(error: Exception) -> bool:
    return isinstance(error, _BadPages) or getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")


def _refuse_lone_log(path: Path) -> None:
    """SQLite would delete it."""
    if wal.size(path) and not (path.exists() and path.stat().st_size):
        raise CannotRun(
            f"{wal.beside(path)} holds the latest play of a database that is missing or empty, and was left "
            f"untouched. Put its {path.name} back, or run `bj-server restore FILE`. To start with no "
            "accounts, move both out of the folder."
        )


def _has_strange_log(path: Path, with_log: sqlite3.Connection | None) -> bool:
    """`with_log` is None if the two together are damaged. A sound file's own log never does that to it."""
    if not wal.size(path):
        return False
    try:
        with closing(_file_alone(path)) as alone:
            if with_log and not wal.disagree(alone, with_log):
                return False
            # A file that a crash caught in mid-checkpoint may seem to say anything.
            check_pages(alone)
    except sqlite3.Error:
        return False
    return True


def _strange_log(path: Path) -> CannotRun:
    return CannotRun(
        f"{wal.beside(path)} belongs to another database than the {path.name} beside it, as when a backup "
        f"is copied in after a crash. Both were left untouched. To go on from that {path.name}, move "
        f"{wal.beside(path).name} out of the folder. `bj-server restore FILE` does all that safely."
    )


def prepare(path: Path) -> None:
    """Leave a database at `path`, or raise `CannotRun`. It is sound if it is small or needs an upgrade."""
    with writing(path):
        if not (path.exists() or wal.size(path)):
            _create(path)
    with reading(path) as db:
        if schema.version_of(db) < len(schema.MIGRATIONS) or not is_large(path):
            check_pages(db)


def _create(path: Path) -> None:
    for stale in ("-wal", "-shm"):
        Path(f"{path}{stale}").unlink(missing_ok=True)
    with drafting(path) as db:
        db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        schema.migrate(db)
        db.execute("INSERT INTO meta VALUES ('server_id', ?)", (secrets.token_hex(16),))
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
        for ending in ("", "-wal", "-shm"):
            Path(f"{draft}{ending}").unlink(missing_ok=True)
