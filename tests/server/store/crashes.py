"""What a kill leaves in a data folder."""

import shutil
import sqlite3
from contextlib import closing

from bj_server.store import wal
from bj_server.store.database import FILE_NAME


async def kill(casino):
    """Unlike `Casino.crash`, this leaves the log. The server's data is then in another folder."""
    await casino.parts.outbox.committed()
    left = casino.data.with_name(f"{casino.data.name}-killed")
    shutil.copytree(casino.data, left, ignore=shutil.ignore_patterns("*.lock", "*-shm"))
    (left / f"{FILE_NAME}-shm").write_bytes(b"stale" * 999)
    await casino.stop()
    casino.data = left
    return left / FILE_NAME


def kill_an_earlier_release(stored, folder, script):
    """It ran the script on the database that it had stored, and knew nothing of marks."""
    (live := folder.with_name(f"{folder.name}-live")).mkdir()
    folder.mkdir()
    with closing(sqlite3.connect(path := live / FILE_NAME, isolation_level=None)) as db:
        shutil.copy(stored, path)
        db.executescript(script)
        for file in (path, wal.beside(path)):
            shutil.copy(file, folder)
    return folder / FILE_NAME


def contents(folder):
    """Of all but the files that only keep programs apart."""
    files = [
        file for file in folder.rglob("*") if file.is_file() and not file.name.endswith(("-shm", ".lock"))
    ]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
