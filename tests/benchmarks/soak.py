"""`make soak`: bots play through killed servers and dropped links, and then the books are checked."""

import argparse
import asyncio
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import msgspec

from bj_protocol import events as ev
from bj_protocol.rules import PRESETS
from bj_server.store.database import FILE_NAME, reading
from tests.benchmarks.soak_bot import Bot
from tests.servers import ServerProcess, until

SEATS = 5


def config_for(tables):
    """Every eighth table, from the first, holds tournaments. Nobody can go broke."""
    lines = ["starting_chips = 100000"]
    for number in range(tables):
        lines += [f"[tables.t{number}]", f'rules = "{list(PRESETS)[number % len(PRESETS)]}"']
        lines += ["tournament_rounds = 5"] * (number % 8 == 0)
    return "\n".join(lines)


async def soak(data, *, bots=200, kills=100, drops=1000, seed=1, think_seconds=0.03, seconds=900):
    """Returns the figures, and a sentence for each fault."""
    rng, tally, faults = random.Random(seed), Counter(), []
    config = config_for(bots // SEATS)
    servers = [ServerProcess(data, config)]
    address, port = servers[0].address, servers[0].port
    players = [
        Bot(address, f"bot{n}", f"t{n // SEATS}", random.Random(rng.random()), think_seconds, tally, faults)
        for n in range(bots // SEATS * SEATS)
    ]

    def back():
        return [bot for bot in players if bot.is_back]

    def staked():
        return any(bot.client.staked or bot.client.view.tournament for bot in players)

    blows = ["kill"] * kills + ["drop"] * drops
    rng.shuffle(blows)
    try:
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            for bot in players:
                await bot.client.connect()
                await bot.client.join(bot.table)
            tasks = [group.create_task(job()) for bot in players for job in (bot.listen, bot.play)]
            for blow in blows:
                await until(lambda: len(back()) >= len(players) // 2)
                await asyncio.sleep(rng.uniform(0, 2 * think_seconds))
                if blow == "drop":
                    rng.choice(await until(back)).drop()
                else:
                    servers[-1].stop(kill=True)
                    servers.append(await asyncio.to_thread(ServerProcess, data, config, port=port))
                tally[f"{blow}s"] += 1
            await until(lambda: len(back()) == len(players) and all(bot.results for bot in players))
            for bot in players:
                bot.betting = False
            for bot in players:
                if not bot.client.view.settings.tournament_rounds:
                    await bot.client.sit_out()
            # An answer follows all that was sent before it, so no bet is still on its way.
            await asyncio.gather(*(bot.client.standings() for bot in players))
            while staked():
                await until(lambda: not staked())
                await asyncio.gather(*(bot.client.standings() for bot in players))
            for task in tasks:
                task.cancel()
    except (TimeoutError, ExceptionGroup) as error:
        faults.append(f"The soak did not finish: {error!r}")
    finally:
        servers[-1].stop(kill=True)
        await asyncio.gather(*(bot.client.close(leave=False) for bot in players))
    faults += [f"The server logged: {line}" for s in servers for line in s.output if "Traceback" in line]
    return tally, faults + check_books(data, players, tally)


def check_books(data, players, tally):
    entries, faults = defaultdict(list), []
    with reading(data / FILE_NAME) as db:
        balances = dict(db.execute("SELECT name, balance FROM accounts"))
        (tally["rounds settled"],) = db.execute("SELECT count(*) FROM rounds").fetchone()
        (tally["tournaments ended"],) = db.execute("SELECT count(podium) FROM tournaments").fetchone()
        for packed, name, amount, balance in db.execute(
            """SELECT record, name, amount, ledger.balance FROM ledger
            JOIN rounds ON rounds.id = round JOIN accounts ON accounts.id = account"""
        ):
            record = msgspec.msgpack.decode(packed, type=ev.Record)
            entries[record.table, record.round, name].append((amount, balance))
    faults += [f"{key} is in the ledger {len(rows)} times." for key, rows in entries.items() if len(rows) > 1]
    for bot in players:
        for key, told in bot.results.items():
            if key not in entries or told not in (None, entries[key][0]):
                faults.append(f"{bot.name} was told {told} for {key}; the ledger has {entries.get(key)}.")
        if bot.client.balance != (stored := balances.get(bot.name)):
            faults.append(f"{bot.name} was told a balance of {bot.client.balance}, and has {stored}.")
    tally["results announced"] = len({key for bot in players for key, told in bot.results.items() if told})
    command = [sys.executable, "-m", "bj_server", "check", "--data", str(data)]
    check = subprocess.run(command, capture_output=True, text=True, timeout=120)
    return faults + [f"bj-server check failed: {check.stdout}{check.stderr}"] * bool(check.returncode)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"bots": 200, "kills": 100, "drops": 1000, "seed": 1, "seconds": 900}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options, began = vars(parser.parse_args()), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        tally, faults = asyncio.run(soak(Path(folder) / "data", **options))
    for name, count in sorted((tally | Counter(seconds=round(time.monotonic() - began))).items()):
        print(f"{count:>9,}  {name}")
    print(*faults[:20], f"{len(faults)} faults.", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
