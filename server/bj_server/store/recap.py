"""Reading a night's recap: its stored story, its podiums, and its leaders' chips from the ledger."""

import sqlite3
from bisect import bisect_right
from typing import NamedTuple

import msgspec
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
    SELECT id, round, at, amount, balance, tournament FROM entry
    WHERE id > :after AND at >= :began AND reason != 'new_night' ORDER BY id
"""


class _Entry(NamedTuple):
    id: int
    round: int | None
    at: int
    amount: int
    balance: int
    tournament: int | None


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
    times = [entry.at for own in entries.values() for entry in own if entry.round]
    times = [*times, *(podium.at for podium in podiums)] or [night.began]
    return ev.Recap(
        min(times),
        max(times),
        ranking,
        _sampled({name: own for name, all_own in entries.items() if (own := _in_play(all_own))}),
        podiums,
        night.biggest_win,
        night.worst_beat,
        night.longest_streak,
        tonight=tonight,
        has_older=has_older,
        winner=ev.Feat(night.winner, night.nth_win) if night.winner and not tonight else None,
    )


def _ranking(night: Night) -> list[ev.Standing]:
    """A stored night may list people who bet on no round that counts. They have no place."""
    rows = [row for row in night.ranking if row.tally.rounds]
    return [replace(row, place=1 + sum(other.tally.net > row.tally.net for other in rows)) for row in rows]


def _podiums(db: sqlite3.Connection, night: Night, *, tonight: bool) -> list[ev.Podium]:
    rows = db.execute(
        "SELECT ended, podium FROM tournaments WHERE night = ? ORDER BY ended DESC, id DESC LIMIT ?",
        (night.number, PODIUMS_SHOWN),
    )
    return [ev.Podium(at, tonight, msgspec.msgpack.decode(places, type=list[Place])) for at, places in rows]


def _in_play(entries: list[_Entry]) -> list[_Entry]:
    """The entries of the player's own purse, from their first round to their last."""
    own = [entry for entry in entries if entry.tournament is None]
    rounds = [index for index, entry in enumerate(own) if entry.round]
    return own[rounds[0] : rounds[-1] + 1] if rounds else []


def _sampled(entries: dict[str, list[_Entry]]) -> dict[str, list[int]]:
    """Chips are sampled by round and not by time, so that a break for pizza takes no room."""
    in_order = sorted(entry for own in entries.values() for entry in own if entry.round)
    ends = sorted({entry.round: entry.id for entry in in_order}.values())
    count = min(len(ends), POINTS)
    points = [0, *(ends[(point + 1) * len(ends) // count - 1] for point in range(count))]
    lines = {}
    for name, own in entries.items():
        ids, chips = [entry.id for entry in own], [own[0].balance - own[0].amount, *(e.balance for e in own)]
        lines[name] = [chips[bisect_right(ids, point)] for point in points]
    return lines
