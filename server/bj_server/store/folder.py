"""The data folder: holding it against other programs, and naming what is kept in it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from filelock import FileLock, Timeout

from bj_server.errors import CannotRun, FolderInUse


@contextmanager
def holding(data: Path, if_in_use: str) -> Iterator[None]:
    lock = FileLock(data / "server.lock")
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise FolderInUse(f"Another bj-server is using {data}. {if_in_use}") from None
    except OSError as error:
        raise CannotRun(f"Cannot use the folder {data}: {error.strerror}. Try another --data.") from error
    try:
        yield
    finally:
        lock.release()


def dated(data: Path, name: str, suffix: str = "") -> Path:
    """A name in the folder that nothing has, such as `replaced-2026-03-14-2130`."""
    stem = f"{name}-{time.strftime('%Y-%m-%d-%H%M')}"
    paths = (data / f"{stem}{nth}{suffix}" for nth in chain([""], (f"-{number}" for number in count(2))))
    return next(path for path in paths if not path.exists())
