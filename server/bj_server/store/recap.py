"""Reading a night's recap: its stored story, its podiums, and its leaders' winnings from the ledger."""

import sqlite3
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.view import Place
from bj_server.store.state import PODIUMS_SHOWN, Night

#: How many of a player's last entries are read, and at how many points all are sampled.
ENTRIES, POINTS = 2000, 120

_ENTRIES = """
    WITH RECURSIVE entry AS (
        SELECT *, 1 AS depth FROM ledger WHERE id = :last
        UNION ALL
        SELECT ledger.*, depth + 1 FROM entry JOIN ledger ON ledger.id = entry.previous
        WHERE depth < :most AND entry.id > :after AND entry.at >= :began
    )
    SELECT entry.id, round, entry.at, amount, tournament, record FROM entry JOIN rounds ON rounds.id = round
    WHERE entry.id > :after AND entry.at >= :began ORDER BY entry.id
"""


class _Entry(NamedTuple):
    id: int
    round: int
    at: int
    amount: int
    tournament: int | None
    record: bytes


class _Table(Struct):
    """What a round's record says of whether it counts."""

    stacked: bool = False
    ranked: bool = True


def recap(db: sqlite3.Connection, tonight: Night, back: int) -> ev.Recap:
    """`back` counts only the nights that had any play."""
    played = [tonight] if tonight.ranking or _podiums(db, tonight, tonight=True) else []
    rows = db.execute(
        "SELECT story FROM nights WHERE id < ? ORDER BY id DESC LIMIT 2 OFFSET ?",
        (tonight.number, max(0, back - len(played))),
    )
    nights = played[back:] + [msgspec.msgpack.decode(story, type=Night) for (story,) in rows]
    if not nights:
        older = "There is no night that far back."
        raise Refusal("no_such_night", older if back else "No round that counts has been played yet.")
    return _recap_of(db, nights[0], tonight=nights[0] is tonight, has_older=len(nights) > 1)


def ending(db: sqlite3.Connection, number: int) -> ev.NightEnded:
    """A night that had no play is not stored, and has no recap."""
    rows = db.execute("SELECT story FROM nights WHERE id <= ? ORDER BY id DESC LIMIT 2", (number,))
    nights = [msgspec.msgpack.decode(story, type=Night) for (story,) in rows]
    if not nights or nights[0].number != number:
        return ev.NightEnded(number)
    return ev.NightEnded(number, _recap_of(db, nights[0], tonight=False, has_older=len(nights) > 1))


def _recap_of(db: sqlite3.Connection, night: Night, *, tonight: bool, has_older: bool) -> ev.Recap:
    bounds = {"most": ENTRIES, "after": night.after_entry, "began": night.began}
    ranking, podiums = _ranking(night), _podiums(db, night, tonight=tonight)
    entries = {
        name: [_Entry(*row) for row in db.execute(_ENTRIES, bounds | {"last": last})]
        for name, last in night.last_entries.items()
        if any(row.name == name for row in ranking)
    }
    times = [entry.at for own in entries.values() for entry in own]
    times = [*times, *(podium.at for podium in podiums)] or [night.began]
    return ev.Recap(
        min(times),
        max(times),
        ranking,
        _sampled({name: _counted(own) for name, own in entries.items()}, ranking),
        podiums,
        night.biggest_win,
        night.worst_beat,
        night.longest_streak,
        tonight=tonight,
        has_older=has_older,
        winner=ev.Feat(night.winner, night.nth_win) if night.winner and not tonight else None,
        alone=night.alone,
    )


def _ranking(night: Night) -> list[ev.Standing]:
    """A stored night may list people who bet on no round that counts. They have no place."""
    if night.points:
        return night.ranking
    rows = [row for row in night.ranking if row.tally.rounds]
    return [replace(row, place=1 + sum(other.tally.net > row.tally.net for other in rows)) for row in rows]


def _podiums(db: sqlite3.Connection, night: Night, *, tonight: bool) -> list[ev.Podium]:
    rows = db.execute(
        "SELECT ended, podium FROM tournaments WHERE night = ? ORDER BY ended DESC, id DESC LIMIT ?",
        (night.number, PODIUMS_SHOWN),
    )
    return [ev.Podium(at, tonight, msgspec.msgpack.decode(places, type=list[Place])) for at, places in rows]


def _counted(entries: list[_Entry]) -> list[_Entry]:
    own = [entry for entry in entries if entry.tournament is None]
    return [entry for entry in own if msgspec.msgpack.decode(entry.record, type=_Table) == _Table()]


def _sampled(entries: dict[str, list[_Entry]], ranking: list[ev.Standing]) -> dict[str, list[int]]:
    """Winnings are sampled by round and not by time, so that a break for pizza takes no room."""
    in_order = sorted(entry for own in entries.values() for entry in own)
    ends = sorted({entry.round: entry.id for entry in in_order}.values())
    count = min(len(ends), POINTS)
    points = [0, *(ends[(point + 1) * len(ends) // count - 1] for point in range(count))]
    nets, lines = {row.name: row.tally.net for row in ranking}, {}
    for name, own in entries.items():
        # A long night's first rounds are not read, so each line is fixed by its end.
        ids, amounts = [entry.id for entry in own], [entry.amount for entry in own]
        winnings = list(accumulate(amounts, initial=nets[name] - sum(amounts)))
        lines[name] = [winnings[bisect_right(ids, point)] for point in points]
    return lines
