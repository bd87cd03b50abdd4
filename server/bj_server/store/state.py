"""What a server starts from: its accounts, tables and counters, as last committed."""

import sqlite3
from collections import Counter
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, field
from msgspec.structs import astuple

from bj_protocol import events as ev
from bj_protocol.cards import Card
from bj_protocol.shuffle import digest
from bj_protocol.view import Place, View
from bj_server.store import journal
from bj_server.store.writer import pack

PODIUMS_SHOWN = 10
#: A shorter night has no winner.
ROUNDS_TO_WIN = 5


class Pin(Struct, eq=False):
    salt: bytes
    digest: bytes
    #: Guesses since the last right one.
    guesses: int = 0
    locked_until: int = 0
    #: Wrong guesses have locked it, and its owner has yet to hear of that.
    lock_untold: bool = False


class Account(Struct, eq=False):
    id: int
    name: str
    #: The hash of its first token, or empty once that is revoked.
    token_hash: bytes
    bot: bool = False
    guest: bool = False
    released: bool = False
    banned: bool = False
    banned_address: str | None = None
    #: The sum of its own purse in the ledger. A stake is in it until its round is settled.
    balance: int = 0
    last_entry: int | None = None
    #: The night that `tonight` counts.
    night: int = 0
    tonight: ev.Tally = field(default_factory=ev.Tally)
    all_time: ev.Tally = field(default_factory=ev.Tally)
    #: A host has hidden its chat and reactions from everyone.
    silenced: bool = False
    pin: Pin | None = None
    #: Its last login came through the tunnel.
    by_tunnel: bool = False
    #: The hashes of its other tokens, the last used last.
    tokens: list[bytes] = []
    colour: int = 0
    #: Rounds won in a row on its `night`.
    streak: int = 0
    #: It has played with no other person on its `night`.
    alone: bool = False

    def row(self) -> tuple[object, ...]:
        tallies = pack((self.night, astuple(self.tonight), astuple(self.all_time), self.streak, self.alone))
        pin, tokens = self.pin and pack(self.pin), pack(self.tokens)
        return *astuple(self)[:10], tallies, self.silenced, pin, self.by_tunnel, tokens, self.colour


class StoredTable(NamedTuple):
    id: int
    by_host: bool
    closed: bool
    view: View
    stack: list[Card]
    seed: bytes
    opened_by: int | None = None
    shut: bool = False
    night: int | None = None
    #: The name of the account that it was `opened_by`.
    opener: str | None = None
    sealed: dict[str, tuple[int, bytes | None]] | None = None


class StoredPodium(NamedTuple):
    at: int
    night: int
    places: list[Place]


class Night(Struct):
    """What the ledger cannot tell of a night. Its end fills in all that follows from the accounts."""

    number: int
    began: int
    #: The ledger's last entry before it.
    after_entry: int = 0
    worst_beat: ev.Beat | None = None
    longest_streak: ev.Feat | None = None
    ranking: list[ev.Standing] = []
    biggest_win: ev.Feat | None = None
    #: By name: the leaders' last entries in the ledger.
    last_entries: dict[str, int | None] = {}
    #: Its rounds that count, though never more than `ROUNDS_TO_WIN`. Release 1.1.0 did not keep these.
    rounds: int = 0
    #: How many nights its winner had won with it.
    nth_win: int = 0
    #: The night before it ended with last hands, so its recap is shown unasked.
    after_last_hands: bool = False
    #: The id of the account that was last alone at its top.
    leader: int | None = None
    #: Those of the ranking who played with no other person.
    alone: list[str] = []
    #: By name: the points from the host's shows and tournaments, and the places in the last of them.
    points: dict[str, int] = {}
    last_places: dict[str, int] = {}

    @property
    def winner(self) -> str | None:
        if self.points:
            first = [row.name for row in self.ranking if row.place == 1]
            return first[0] if len(first) == 1 and first[0] in self.points else None
        played = [row for row in self.ranking if row.tally.rounds]
        is_long = any(max(self.rounds, row.tally.rounds) >= ROUNDS_TO_WIN for row in played)
        rivals = [row for row in played if row.name not in self.alone]
        leaders = [row.name for row in rivals if row.tally.net == rivals[0].tally.net]
        return leaders[0] if is_long and played[1:] and len(leaders) == 1 else None


class State(NamedTuple):
    meta: dict[str, Any]
    accounts: list[Account]
    tables: list[StoredTable]
    podiums: list[StoredPodium]
    #: The highest id used in each SQL table.
    last_id: dict[str, int]
    last_round_at: int
    night: Night
    #: Who won the latest night that is over.
    last_winner: str | None


def load(db: sqlite3.Connection) -> State:
    """Its cost grows with accounts, nights and open tables, but not with the rounds that have been played."""
    meta = dict(db.execute("SELECT key, value FROM meta"))
    if "server_id" not in meta:
        raise ValueError("its server id is missing")
    last_id = {
        name: db.execute(f"SELECT coalesce(max(id), 0) FROM {name}").fetchone()[0]
        for name in ("accounts", "ledger", "rounds", "tables", "journal", "tournaments")
    }
    last_id["tables"] = max(last_id["tables"], meta["last_table"])
    podiums = db.execute(
        "SELECT ended, night, podium FROM tournaments WHERE podium NOT NULL "
        "ORDER BY ended DESC, id DESC LIMIT ?",
        (PODIUMS_SHOWN,),
    )
    last_round = db.execute("SELECT at FROM rounds ORDER BY id DESC LIMIT 1").fetchone()
    accounts = [_account(*row) for row in db.execute("SELECT * FROM accounts WHERE NOT released")]
    stories = db.execute("SELECT story FROM nights ORDER BY id")
    nights = [msgspec.msgpack.decode(story, type=Night) for (story,) in stories]
    nights_won = _nights_won(db, nights)
    for account in accounts:
        account.all_time.nights_won = nights_won[account.id]
    tables = _tables(db)
    views = [table.view for table in tables]
    names = {name for v in views for name in (*v.seats, *v.waiting, *(bet.backer for bet in v.behind))}
    if strangers := names - {account.name for account in accounts}:
        raise ValueError(f"{len(strangers)} seated players or backers have no account")
    return State(
        meta,
        accounts,
        tables,
        [StoredPodium(at, night, msgspec.msgpack.decode(p, type=list[Place])) for at, night, p in podiums],
        last_id,
        last_round[0] if last_round else 0,
        msgspec.msgpack.decode(meta["tonight"], type=Night)
        if "tonight" in meta
        else Night(meta.get("night", 1), meta.get("night_began", 0)),
        nights[-1].winner if nights else None,
    )


def _nights_won(db: sqlite3.Connection, nights: list[Night]) -> Counter[int]:
    """This goes by the account, which the ledger tells, since a guest's name may have passed to another."""
    entries = [night.last_entries.get(night.winner) for night in nights if night.winner]
    query = "SELECT account FROM ledger WHERE id = ?"
    return Counter(account for entry in entries for (account,) in db.execute(query, (entry,)))


def _account(number: int, name: str, token_hash: bytes, *columns: Any) -> Account:
    bot, guest, _, banned, address, balance, last_entry, tallies, *later = columns
    silenced, pin, by_tunnel, tokens, colour = later
    tokens_in_pin = msgspec.msgpack.decode(pin).get("tokens", []) if pin else []
    night, tonight, all_time, *of_the_night = msgspec.msgpack.decode(tallies)
    return Account(
        *(number, name, token_hash, bool(bot), bool(guest), False, bool(banned), address),
        *(balance, last_entry, night, ev.Tally(*tonight), ev.Tally(*all_time), bool(silenced)),
        msgspec.msgpack.decode(pin, type=Pin) if pin else None,
        bool(by_tunnel),
        msgspec.msgpack.decode(tokens, type=list[bytes]) if tokens else tokens_in_pin,
        colour,
        *of_the_night,
    )


def _tables(db: sqlite3.Connection) -> list[StoredTable]:
    rows = db.execute(
        "SELECT tables.id, by_host, closed, view, stack, opened_by, shut, night, accounts.name "
        "FROM tables LEFT JOIN accounts ON accounts.id = opened_by ORDER BY tables.id"
    ).fetchall()
    views = {number: msgspec.msgpack.decode(view, type=View) for number, _, _, view, *_ in rows}
    journal.replay(db, {number: views[number] for number, _, closed, *_ in rows if not closed})
    return [
        StoredTable(
            number,
            bool(by_host),
            bool(closed),
            views[number],
            stack.split(),
            _seed(db, number, views),
            opened_by,
            bool(shut),
            night,
            opener,
            _sealed(db, number, views[number]),
        )
        for number, by_host, closed, _, stack, opened_by, shut, night, opener in rows
    ]


def _sealed(db: sqlite3.Connection, table: int, view: View) -> dict[str, tuple[int, bytes | None]]:
    if not (names := {seat.name for seat in view.seats.values() if seat.sealed}):
        return {}
    row = db.execute("SELECT bets FROM sealed_bets WHERE table_id = ?", (table,)).fetchone()
    bets = msgspec.msgpack.decode(row[0], type=dict[str, tuple[int, bytes | None]]) if row else {}
    if names - bets.keys():
        raise ValueError("a sealed bet's amount is missing")
    return bets


def stored_seed(db: sqlite3.Connection, table: int, shoe: int) -> bytes | None:
    row = db.execute("SELECT seed FROM shoes WHERE table_id = ? AND number = ?", (table, shoe)).fetchone()
    return bytes(row[0]) if row else None


def _seed(db: sqlite3.Connection, table: int, views: dict[int, View]) -> bytes:
    shoe = views[table].shoe
    if shoe is None:
        return b""
    seed = stored_seed(db, table, shoe.number)
    if seed is None or digest(seed) != shoe.commitment:
        raise ValueError("a live shoe's seed is missing")
    return seed
