"""A player's past rounds as a CSV or JSON Lines file."""

import csv
import json
import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

from bj_client.app.history import History
from bj_client.client import Client
from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.chips import CHIP
from bj_protocol.errors import ProtocolError, Refusal
from bj_protocol.record import views_of

COLUMNS = (
    *("time", "table", "round", "player", "tournament", "bet", "cards", "moves"),
    *("dealer", "dealer_total", "outcome", "insurance", "net", "balance"),
)

_DATE_OR_TRUTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|(true|false)$")

Row = dict[str, str | float | None]


async def export_history(client: Client, path: Path) -> int:
    """Write every round, newest first, to a new file whose ending picks the format. Returns how many."""
    kind = path.suffix.lower()
    if kind not in (".csv", ".jsonl"):
        raise Refusal("bad_file", "End the file's name in .csv or .jsonl, as in /export rounds.csv")
    try:
        # The byte-order mark makes a spreadsheet read names in any script rightly.
        file = path.open("x", encoding="utf-8-sig" if kind == ".csv" else "utf-8", newline="")
    except FileExistsError:
        raise Refusal("bad_file", f"{path} already exists. Name a new file.") from None
    except (OSError, ValueError) as error:
        raise Refusal("bad_file", f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error
    try:
        with file:
            return await _write_all(client, _csv_writer(file) if kind == ".csv" else _json_writer(file))
    except BaseException as error:
        path.unlink(missing_ok=True)
        if isinstance(error, OSError | ProtocolError):
            raise Refusal("bad_file", f"Cannot finish {path}: {error}") from error
        raise


async def _write_all(client: Client, write: Callable[[Row], object]) -> int:
    count, history = 0, History(client)
    while history.has_more:
        for past in await history.next_page():
            write(row_of(past, client.name))
            count += 1
    return count


def row_of(past: ev.PastRound, name: str) -> Row:
    record = past.record
    *_, view = views_of(record)
    me = next((bettor for bettor in record.bettors if bettor.name == name), None)
    if me is None:
        raise ProtocolError("The server sent a round that you were not in.")
    values = (
        datetime.fromtimestamp(past.at, UTC).isoformat(),
        *(record.table, record.round, name, record.tournament, _chips(me.bet)),
        " | ".join(" ".join(hand.cards) for hand in view.seats[name].hands),
        " ".join(what for seat, _, what in record.steps if seat == me.seat and what not in VALUE),
        *(" ".join(view.deal.dealer.cards), view.deal.dealer.total),
        " | ".join(outcome for outcome, _ in me.hands),
        *map(_chips, (me.insurance, me.net, me.balance)),
    )
    return dict(zip(COLUMNS, values, strict=True))


def as_text(cell: str) -> str:
    """A spreadsheet would run `=1+1` and turn `007` or `1-2` into a number or a date; not after a `'`."""
    plain = unicodedata.normalize("NFKC", cell).strip().lower()
    looks_like_a_value = not plain[:1].isalpha() or _DATE_OR_TRUTH.match(plain)
    # Where the list separator is a semicolon, a spreadsheet starts a new cell there, quotes or not.
    cell = re.sub(r';(?=[\s"]*[=+@-])', ";'", cell)
    return f"'{cell}" if looks_like_a_value else cell


def _chips(amount: int) -> float:
    return amount / CHIP if amount % CHIP else amount // CHIP


def _csv_writer(file: TextIO) -> Callable[[Row], object]:
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    from_others = ("table", "player", "moves", "outcome")
    return lambda row: writer.writerow(row | {key: as_text(str(row[key])) for key in from_others if row[key]})


def _json_writer(file: TextIO) -> Callable[[Row], object]:
    return lambda row: file.write(json.dumps(row, ensure_ascii=False) + "\n")
