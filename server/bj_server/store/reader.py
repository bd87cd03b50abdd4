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

# This walks back along one account's entries, until `most` of them have met the condition.
_WALK_BACK = """
    WITH RECURSIVE entry AS (
        SELECT *, ({0}) AS is_found, ({0}) AS found FROM ledger WHERE id = :start AND account = :account
        UNION ALL
        SELECT ledger.*, ({0}), found + ({0}) FROM entry JOIN ledger ON ledger.id = entry.previous
        WHERE found < :most
    )
"""
_PLAYED = "ledger.round NOT NULL AND ledger.reason != 'behind'"
# One who played a hand and also bet behind has two entries in a row for that round, which is listed once.
_ANY_ROUND = f"""({_PLAYED}) OR ledger.reason = 'behind' AND ledger.round NOT NULL
    AND ledger.round IS NOT (SELECT round FROM ledger AS before WHERE before.id = ledger.previous)"""
_OWN_PURSE = _WALK_BACK.format("ledger.tournament IS NULL")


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


def history(db: sqlite3.Connection, account: int, start: int | None, most: int, behind: bool) -> ev.History:
    """An account's `most` rounds from its ledger entry `start` back. With `behind`, those it backed count."""
    listed = _ANY_ROUND if behind else _PLAYED
    rows = db.execute(
        f"""{_WALK_BACK.format(listed)} SELECT entry.id, rounds.at, rounds.record
        FROM entry JOIN rounds ON rounds.id = entry.round WHERE is_found ORDER BY entry.id DESC""",
        {"start": start, "account": account, "most": most + 1},
    ).fetchall()
    # A record is stored as it goes on the wire, so it passes through without being decoded.
    raw: Callable[[bytes], Any] = msgspec.Raw
    rounds = [ev.PastRound(at, raw(record)) for _, at, record in rows[:most]]
    return ev.History(rounds, rows[most][0] if rows[most:] else None)


def bankroll(db: sqlite3.Connection, account: int, start: int | None) -> list[tuple[int, int]]:
    return db.execute(
        f"{_OWN_PURSE} SELECT at, balance FROM entry WHERE tournament IS NULL ORDER BY id",
        {"start": start, "account": account, "most": BANKROLL_POINTS},
    ).fetchall()


def practice(db: sqlite3.Connection, account: int) -> ev.Practice:
    row = db.execute("SELECT progress FROM practice WHERE account = ?", (account,)).fetchone()
    return ev.Practice(row[0] if row else b"")
