"""What a command costs and how long it takes, beside the relay, at 200 tables and at 2,000."""

import asyncio
import itertools
import time
from contextlib import closing
from statistics import median, quantiles

from bj_client.connection.dialling import PING_SECONDS
from bj_server.store import database, writer
from tests.benchmarks.bench.load import SEATS
from tests.benchmarks.bench.sides import WINDOW_SECONDS, Row, casino_side, in_turn, relay_side

FEW, MANY = 200, 2000
RUNS = 3
THINK_SECONDS, THINKING_FOR = 5, 45


def p99(waits):
    return quantiles(waits, n=100)[98]


async def cost_at_few_tables(folder):
    folder.mkdir(exist_ok=True)
    async with casino_side(folder / "few", FEW) as casino, relay_side(FEW) as relay:
        return map(median, await in_turn(15, casino.cost, relay.cost))


async def cpu(folder):
    runs = [list(await cost_at_few_tables(folder / str(run))) for run in range(RUNS)]
    ours, bare = sorted(runs, key=lambda run: run[0] / run[1])[RUNS // 2]
    ratios = ", ".join(f"{ours / bare:.2f}" for ours, bare in runs)
    figures = f"{ours:.0f} µs; relay {bare:.0f} µs: {ours / bare:.2f}×, the median of {ratios}"
    yield Row(f"CPU for a command, {FEW} tables", figures, "1.3× the relay", ours <= 1.3 * bare)


async def watchers(folder):
    async def arrival_of(count):
        async with casino_side(folder / f"watched{next(numbers)}", 1) as casino:
            before = casino.cpu_seconds
            await casino.load.watch(casino.server.port, count)
            # The last count of them goes out a second later.
            await asyncio.sleep(1.5)
            return 1e3 * (casino.cpu_seconds - before)

    numbers = itertools.count()
    few, many = map(median, await in_turn(5, lambda: arrival_of(100), lambda: arrival_of(1000)))
    figures = f"{many:.0f} ms of CPU; for 100, {few:.0f} ms: {many / few:.1f}×"
    yield Row("1,000 watchers arriving", figures, "12× that for 100", many <= 12 * few)


async def scale(folder):
    ours_at_few, bare_at_few = await cost_at_few_tables(folder)
    players = MANY * SEATS
    async with relay_side(MANY) as relay:
        bare = median([await relay.cost() for _ in range(7)])
        bare_memory = (relay.memory - relay.memory_when_empty) / players / 1024
    async with casino_side(folder / "many", MANY) as casino:
        ours = median([await casino.cost() for _ in range(7)])
        runs = []
        for _ in range(RUNS):
            await casino.load.play(THINKING_FOR, THINK_SECONDS, PING_SECONDS)
            runs.append(casino.load.waits)
        waits, faults = [wait for run in runs for wait in run], casino.load.faults
        # The tables are part of what a seated player costs, so they are not in the baseline.
        async with casino_side(folder / "one", 1) as small:
            memory = (casino.memory - small.memory_when_empty) / players / 1024

    growth = (ours / ours_at_few) / (bare / bare_at_few)
    figures = f"{ours_at_few:.0f} to {ours:.0f} µs; relay {bare_at_few:.0f} to {bare:.0f} µs: {growth:.2f}×"
    yield Row(
        f"CPU for a command, from {FEW} to {MANY:,} tables", figures, "1.3× the relay's growth", growth <= 1.3
    )
    figures = f"{len(waits):,} moves, {faults} drops or errors; "
    figures += f"median {1e3 * median(waits):.1f} ms, p99 "
    figures += ", ".join(f"{1e3 * p99(run):.1f}" for run in runs) + " ms"
    met = not faults and max(map(p99, runs)) < 0.05
    yield Row(
        f"{players:,} players thinking {THINK_SECONDS} s a move", figures, "none; p99 50 ms in each", met
    )
    figures = f"{memory:.1f} KiB; relay {bare_memory:.1f} KiB: {memory / bare_memory:.2f}×"
    yield Row("Memory for each of them", figures, "2× the relay", memory <= 2 * bare_memory)


async def latency(folder):
    async def waits_of(side):
        await side.load.play_at(WINDOW_SECONDS, 1000)
        assert not side.load.faults, "A player met an error or was dropped."
        return side.load.waits

    async with casino_side(folder / "paced", FEW) as casino, relay_side(FEW) as relay:
        runs = await in_turn(8, lambda: waits_of(casino), lambda: waits_of(relay))
    ours, bare = ([1e3 * wait for waits in run for wait in waits] for run in runs)
    commit = one_commit(folder / database.FILE_NAME)
    limit = 3 * median(bare) + commit
    figures = f"median {median(ours):.2f} ms, p99 {p99(ours):.1f}; "
    figures += f"relay {median(bare):.2f}, p99 {p99(bare):.1f}; a commit {commit:.2f}"
    target = f"3× the relay and a commit: {limit:.2f} ms"
    yield Row("Command to events, 1,000 a second", figures, target, median(ours) <= limit)


def one_commit(path):
    """Milliseconds to commit one move's frame on this disk, at about the same rate."""
    database.prepare(path)
    times = []
    with closing(database.connect(path, write=True)) as db:
        for number in range(2000):
            began = time.perf_counter()
            writer.commit(db, {writer.ADD_FRAMES: [(number, bytes(200))]})
            times.append(1e3 * (time.perf_counter() - began))
            time.sleep(0.0005)
    return median(times)
