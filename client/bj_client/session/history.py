"""The player's past rounds: fetched a page at a time, and exported as CSV or JSON Lines."""

import asyncio
import csv
import io
import json
import re
import unicodedata
from bisect import bisect_left
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

from bj_client.client import Client
from bj_client.present.grammar import counted
from bj_client.present.news import News, Tone
from bj_client.present.pages.replay import Replay
from bj_client.saved.home import Home
from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.chips import CHIP
from bj_protocol.errors import ProtocolError, Refusal
from bj_protocol.events import PastRound
from bj_protocol.record import replay, side_results, views_of
from bj_protocol.show import trick_in

# A page is empty only when a hundred ledger entries in a row are grants or new games.
_MOST_EMPTY_PAGES = 100
_PROGRESS_ROUNDS = 3000

COLUMNS = (
    *("time", "table", "round", "player", "tournament", "bet", "cards", "moves"),
    *("dealer", "dealer_total", "outcome", "insurance", "net", "balance"),
    *("side_bets", "side_stake", "side_outcome", "side_net"),
    *("behind", "behind_stake", "behind_outcome", "behind_net", "tricks"),
)

_DATE_OR_TRUTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|(true|false)$")

Row = dict[str, str | float | None]


class History:
    """However far back it goes, it holds only two pages of rounds, and where each other page starts."""

    def __init__(self, client: Client) -> None:
        self._client = client
        #: For each page found so far: how many rounds come before it, and its `start`.
        self._starts: list[tuple[int, int | None]] = [(0, None)]
        #: How many rounds there are, once the last page has been seen.
        self._total: int | None = None
        self._held: dict[int, list[PastRound]] = {}
        self._fetching = asyncio.Lock()

    async def pages(self) -> AsyncIterator[list[PastRound]]:
        """Every round, newest first."""
        number = 0
        while number < len(self._starts):
            yield await self._page(number)
            number += 1

    async def replay(self, back: int) -> Replay:
        """The round `back` rounds ago; 1 is the latest."""
        async with self._fetching:
            while self._total is None and back > self._starts[-1][0]:
                await self._page(len(self._starts) - 1)
            known = self._starts[-1][0] if self._total is None else self._total
            if back > known:
                played = f"only {counted(known, 'round')}" if known else "no rounds yet"
                raise Refusal("no_such_round", f"You have played {played}.")
            number = bisect_left(self._starts, back, key=lambda page: page[0]) - 1
            found = (await self._page(number))[back - 1 - self._starts[number][0] :]
        if not found:
            raise ProtocolError("The server's history has changed.")
        has_more = self._total is None
        return Replay(found[0], back, f"{known}{'+' if has_more else ''}", back < known or has_more)

    async def _page(self, number: int) -> list[PastRound]:
        if number in self._held:
            return self._held[number]
        before, start = self._starts[number]
        page = await self._client.history(start, 100, behind=True)
        # The newest page has no `start`, so it would be another page if it were fetched again.
        self._held = {0: self._held.get(0, page.rounds), number: page.rounds}
        if page.more is None:
            self._total = before + len(page.rounds)
        elif number == len(self._starts) - 1:
            is_stuck = (
                sum(count == before for count, _ in self._starts[-_MOST_EMPTY_PAGES - 1 :])
                > _MOST_EMPTY_PAGES
            )
            if is_stuck or page.more < 1 or (start and page.more >= start):
                raise ProtocolError("The server's history never ends.")
            self._starts.append((before + len(page.rounds), page.more))
        return page.rounds


def file_name(typed: str) -> str:
    """The file to export to. A bare `csv` or `jsonl` is given a name."""
    name = typed.strip("\"'")
    name = f"blackjack-rounds.{name.lower()}" if name.lower() in ("csv", "jsonl") else name
    if not name.lower().endswith((".csv", ".jsonl")):
        raise Refusal("bad_file", "End the file's name in .csv or .jsonl, as in /export rounds.csv")
    return name


async def write_rounds(client: Client, name: str, write: Callable[[str, int], Awaitable[None]]) -> int:
    """Write every round, newest first, in the format that `name` ends in. Returns how many.

    `write` gets each piece with the count so far, and the next piece waits for it.
    """
    text, count = io.StringIO(newline=""), 0
    add = _csv_writer(text) if name.lower().endswith(".csv") else _json_writer(text)
    async for page in History(client).pages():
        for past in page:
            add(row_of(past, client.name))
        count += len(page)
        await write(text.getvalue(), count)
        text.seek(0)
        text.truncate()
    return count


def progress(count: int) -> str:
    return f"Exporting: {count:,} rounds so far…"


async def export_history(client: Client, path: Path, tell: Callable[[News], None] = lambda news: None) -> int:
    """Write every round to a new file. Returns how many."""
    name = file_name(path.name)
    try:
        file = path.open("x", encoding="utf-8", newline="")
    except FileExistsError:
        raise Refusal("bad_file", f"{path} already exists. Name a new file.") from None
    except (OSError, ValueError) as error:
        raise Refusal("bad_file", f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error
    told = 0

    async def write(text: str, count: int) -> None:
        nonlocal told
        file.write(text)
        if count >= told + _PROGRESS_ROUNDS:
            tell(News(progress(told := count), Tone.PASSING))

    try:
        with file:
            return await write_rounds(client, name, write)
    except BaseException as error:
        path.unlink(missing_ok=True)
        if isinstance(error, OSError | ProtocolError):
            raise Refusal("bad_file", f"Cannot finish {path}: {error}") from error
        raise


async def save(client: Client, home: Home, name: str, tell: Callable[[News], None]) -> str:
    """Export to a file from a terminal. Returns a sentence on where the file is."""
    if home.folder is None:
        raise Refusal("no_files", "Files cannot be saved over ssh. /history shows your rounds.")
    path = Path(name)
    path = Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path
    return f"Saved {counted(await export_history(client, path, tell), 'round')} to {path.resolve()}"


def row_of(past: ev.PastRound, name: str) -> Row:
    """`net` is the whole round's, and so includes that of a bet behind."""
    record = past.record
    *_, view = views_of(record)
    own = next((bettor for bettor in record.bettors if bettor.name == name), None)
    backed = [bet for bet in record.behind if bet.backer == name]
    if not (own or backed):
        raise ProtocolError("The server sent a round that you were not in.")
    me = own or ev.Bettor(-1, name, 0, 0, 0, backed[0].balance, [])
    sides, won_behind = side_results(record, me), sum(bet.net for bet in backed)
    tricks = [event for event in replay(record) if isinstance(event, ev.Acted) and event.target]
    values = (
        datetime.fromtimestamp(past.at, UTC).isoformat(),
        # A backer's chips are their own, even at a tournament.
        *(record.table, record.round, name, record.tournament if own else None, _chips(me.bet)),
        " | ".join(" ".join(hand.cards) for hand in view.seats[name].hands) if own else "",
        " ".join(
            what
            for seat, _, what in record.steps
            if seat == me.seat and not (what in VALUE or trick_in(what))
        ),
        *(" ".join(view.deal.dealer.cards), view.deal.dealer.total),
        " | ".join(outcome for outcome, _ in me.hands),
        *map(_chips, (me.insurance, me.net + won_behind, me.balance)),
        *(" | ".join(side.bet for side in sides), _chips(sum(me.side_bets.values()))),
        *(" | ".join(side.outcome for side in sides), _chips(sum(side.net for side in sides))),
        *("".join(bet.name for bet in backed), _chips(sum(bet.amount for bet in backed))),
        *("".join(bet.outcome for bet in backed), _chips(won_behind)),
        " | ".join(f"{e.action} by {e.name} on {e.target}" for e in tricks if name in (e.name, e.target)),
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
    # The byte-order mark makes a spreadsheet read names in any script rightly.
    file.write("\ufeff")
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    from_others = ("table", "player", "moves", "outcome", "behind", "behind_outcome", "tricks")
    return lambda row: writer.writerow(row | {key: as_text(str(row[key])) for key in from_others if row[key]})


def _json_writer(file: TextIO) -> Callable[[Row], object]:
    return lambda row: file.write(json.dumps(row, ensure_ascii=False) + "\n")
