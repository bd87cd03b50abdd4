"""Reads for players' pages, on a thread of their own so that they never hold up the tables."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.store.database import connect

BANKROLL_POINTS = 1000

_T = TypeVar("_T")

_WALK_BACK = """
    WITH RECURSIVE entry AS (
        SELECT * FROM ledger WHERE id = :start AND account = :account
        UNION ALL
        SELECT ledger.* FROM ledger JOIN entry ON ledger.id = entry.previous
        LIMIT :most
    )
"""


class Reader:
    def __init__(self, path: Path) -> None:
        self._db = connect(path, write=False)
        self._thread = ThreadPoolExecutor(1, "reader")

    async def read(self, query: Callable[..., _T], *args: object) -> _T:
        """Run `query(db, *args)`."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, query, self._db, *args)
        except sqlite3.Error as error:
            raise Refusal("storage_failed", f"The server cannot read its database: {error}.") from error

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()


def history(db: sqlite3.Connection, account: int, start: int | None, most: int) -> ev.History:
    """The rounds among an account's `most` ledger entries from `start` back."""
    rows = db.execute(
        f"""{_WALK_BACK} SELECT entry.previous, rounds.at, rounds.record
        FROM entry LEFT JOIN rounds ON rounds.id = entry.round ORDER BY entry.id DESC""",
        {"start": start, "account": account, "most": most},
    ).fetchall()
    # A record is stored as it goes on the wire, so it passes through without being decoded.
    raw: Callable[[bytes], Any] = msgspec.Raw
    rounds = [ev.PastRound(at, raw(record)) for _, at, record in rows if record]
    return ev.History(rounds, rows[-1][0] if rows else None)


def bankroll(db: sqlite3.Connection, account: int, start: int | None) -> list[tuple[int, int]]:
    return db.execute(
        f"{_WALK_BACK} SELECT at, balance FROM entry WHERE tournament IS NULL ORDER BY id",
        {"start": start, "account": account, "most": BANKROLL_POINTS},
    ).fetchall()
