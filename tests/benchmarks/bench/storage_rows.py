"""What stored rounds cost: on disk, and to a server that has a million of them."""

import time
from collections import defaultdict
from contextlib import closing
from itertools import cycle
from statistics import median

from bj_client import Client
from bj_server.store import database, writer
from bj_server.store.check import check
from tests.benchmarks.bench.load_rows import FEW
from tests.benchmarks.bench.sides import Row, casino_side, config_for, in_turn
from tests.servers import ServerProcess

ROUNDS = 1_000_000


async def play_and_settle(data, seconds):
    """Real rounds through the real server; then its size in bytes, and the players' rounds in it."""
    async with casino_side(data, FEW) as side:
        await side.load.play(seconds)
        side.server.stop()
    # Those who were in mid-round leave, so that the next players find open bets.
    with ServerProcess(data, config_for(FEW)) as server:
        for table in side.load.tables:
            for name in table.sockets:
                async with Client(server.address, name, token="bench") as client:
                    await client.leave()
    path = data / database.FILE_NAME
    with database.reading(path) as db:
        return path.stat().st_size, db.execute("SELECT count(round) FROM ledger").fetchone()[0]


def repeat_rounds(path, total):
    """Store the rounds that were played again and again, each with its own ledger entries."""
    with closing(database.connect(path, write=True)) as db:
        played = defaultdict(list)
        for number, account, amount in db.execute("SELECT round, account, amount FROM ledger WHERE round"):
            played[number].append((account, amount))
        rounds = db.execute("SELECT id, at, record FROM rounds").fetchall()
        purses = {row[0]: row[1:] for row in db.execute("SELECT id, balance, last_entry FROM accounts")}
        (entry,) = db.execute("SELECT max(id) FROM ledger").fetchone()
        batch = defaultdict(list)
        for number, (copied, at, record) in zip(range(len(rounds) + 1, total + 1), cycle(rounds)):
            batch[writer.ADD_ROUND].append((number, at, record))
            for account, amount in played[copied]:
                balance, previous = purses[account]
                entry += 1
                row = entry, account, None, amount, balance + amount, "round", number, at, previous
                batch[writer.ADD_ENTRY].append(row)
                purses[account] = balance + amount, entry
            if number % 20_000 == 0 or number == total:
                writer.commit(db, batch)
                batch.clear()
        db.execute("BEGIN")
        rows = [(*purse, account) for account, purse in purses.items()]
        db.executemany("UPDATE accounts SET balance = ?, last_entry = ? WHERE id = ?", rows)
        db.execute("COMMIT")


def seconds_to_start(data):
    began = time.perf_counter()
    with ServerProcess(data, config_for(FEW)):
        return time.perf_counter() - began


async def milliseconds_for(page):
    times = []
    for _ in range(5):
        began = time.perf_counter()
        await page()
        times.append(1e3 * (time.perf_counter() - began))
    return median(times)


async def storage(folder):
    data = folder / "million"
    (size, rounds), (later_size, later_rounds) = [await play_and_settle(data, seconds) for seconds in (2, 10)]
    each = (later_size - size) / (later_rounds - rounds)
    figures = f"{each:.0f} bytes, over {later_rounds - rounds:,}"
    yield Row("Disk for a player's round", figures, "400 bytes", each <= 400)

    repeat_rounds(data / database.FILE_NAME, ROUNDS)
    assert not check(data / database.FILE_NAME)[1], "The stored rounds do not add up."
    async with casino_side(data, FEW) as old, casino_side(folder / "new", FEW) as new:
        cost, new_cost = map(median, await in_turn(15, old.cost, new.cost))
        memory, new_memory = old.memory / 2**20, new.memory / 2**20
        async with Client(old.server.address, "t0p0", token="bench") as client:
            pages = {"history": client.history, "own page": client.profile, "standings": client.standings}
            times = [f"{name} {await milliseconds_for(page):.0f} ms" for name, page in pages.items()]
        old.server.stop(kill=True)
    figures = f"{cost:.0f} µs, {memory:.0f} MiB; when new {new_cost:.0f} µs, {new_memory:.0f} MiB"
    met = cost <= 1.1 * new_cost and memory <= 1.1 * new_memory
    yield Row("Cost and memory after a million rounds", figures, "within 10%", met)
    yield Row("Pages after a million rounds", ", ".join(times), "", None)

    after_kill = seconds_to_start(data)
    starts = [(seconds_to_start(data), seconds_to_start(folder / f"empty{n}")) for n in range(7)]
    full, empty = map(median, zip(*starts, strict=True))
    figures = (
        f"{full:.2f} s; empty {empty:.2f} s: {full / empty:.2f}×; once after kill -9, {after_kill:.2f} s"
    )
    yield Row("Restart with a million rounds", figures, "1.5× an empty start", full <= 1.5 * empty)
