"""The journal: each table's frames since its view was last stored, and keeping that short.

A row holds one commit's `(table, frame)` pairs. An empty frame marks that the table's view was stored there.
"""

import sqlite3
from collections import defaultdict
from typing import NamedTuple

import msgspec

from bj_protocol.codec import decode_own_events
from bj_protocol.fold import fold
from bj_protocol.view import View
from bj_server.store import writer
from bj_server.store.writer import pack

#: A view is stored again once the journal has grown by this many frames for each table in it, and at least
#: the floor. That bounds both the cost of a restart and the bytes written for a move.
FRAMES_PER_TABLE = 40
FLOOR = 1000

# All at once, the views and rows of thousands of tables would stop play for half a second.
_VIEWS_IN_A_COMMIT, _ROWS_DROPPED_IN_A_COMMIT = 2, 50

_STORED = b""


class _Unstored(NamedTuple):
    view: View
    #: The row of its first frame since it was stored, and how many frames of any table came before.
    row: int
    frames_before: int


class Journal:
    def __init__(self, last_row: int) -> None:
        self._last_row = self._dropped_to = last_row
        self._frames = 0
        #: By table, longest waiting first.
        self._unstored: dict[int, _Unstored] = {}
        self._checkpoint_wanted = False

    def note(self, table: int, view: View) -> None:
        """Note that a table has changed, and will have frames in the next `write`."""
        if table not in self._unstored:
            self._unstored[table] = _Unstored(view, self._last_row + 1, self._frames)

    def checkpoint(self, views: dict[int, View]) -> None:
        """With the next `write`, store these views and all that have changed, and empty the journal."""
        self._unstored |= {table: _Unstored(view, 0, 0) for table, view in views.items()}
        self._checkpoint_wanted = True

    def write(self, batch: writer.Batch, frames: list[tuple[int, bytes]]) -> None:
        """`frames` must be all that the views have folded since the last call."""
        if self._checkpoint_wanted:
            batch[writer.SAVE_VIEW] = [(table, pack(each.view)) for table, each in self._unstored.items()]
            self._unstored, self._checkpoint_wanted = {}, False
            self._drop_to(batch, self._last_row)
        elif frames:
            self._last_row += 1
            self._frames += len(frames)
            stored = self._store_overdue(batch, _VIEWS_IN_A_COMMIT + 2 * len(frames) // FRAMES_PER_TABLE)
            batch[writer.ADD_FRAMES] = [(self._last_row, pack(frames + stored))]
            needed = next((each.row for each in self._unstored.values()), self._last_row)
            if needed - 1 > self._dropped_to:
                self._drop_to(batch, min(needed - 1, self._dropped_to + _ROWS_DROPPED_IN_A_COMMIT))

    def _store_overdue(self, batch: writer.Batch, most: int) -> list[tuple[int, bytes]]:
        due = self._frames - max(FLOOR, FRAMES_PER_TABLE * len(self._unstored))
        marks: list[tuple[int, bytes]] = []
        for table, each in self._unstored.items():
            if each.frames_before > due or len(marks) == most:
                break
            batch[writer.SAVE_VIEW].append((table, pack(each.view)))
            marks.append((table, _STORED))
        for table, _ in marks:
            del self._unstored[table]
        return marks

    def _drop_to(self, batch: writer.Batch, row: int) -> None:
        self._dropped_to = row
        batch[writer.DROP_FRAMES] = [(row,)]


def replay(db: sqlite3.Connection, views: dict[int, View]) -> None:
    """Bring stored views up to date. Raises `ValueError`."""
    since_stored: defaultdict[int, list[bytes]] = defaultdict(list)
    try:
        for (row,) in db.execute("SELECT frames FROM journal ORDER BY id"):
            for table, frame in msgspec.msgpack.decode(row):
                if frame == _STORED:
                    since_stored[table].clear()
                else:
                    since_stored[table].append(frame)
        for table, view in views.items():
            for frame in since_stored[table]:
                for event in decode_own_events(frame):
                    fold(view, event)
    except (ValueError, LookupError) as error:
        raise ValueError("its journal does not read") from error
