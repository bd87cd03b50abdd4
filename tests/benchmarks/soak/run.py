"""One soak: its blows in a seeded order, then a crowd that falls idle and must block nobody."""

import asyncio
import itertools
import traceback
from contextlib import suppress

from bj_protocol import commands as cmd
from tests.benchmarks.soak.books import check_books
from tests.benchmarks.soak.errands import ERRANDS, code_of, freeze, visitor
from tests.benchmarks.soak.night import Night
from tests.benchmarks.soak.player import Player
from tests.servers import until

KINDS = ("regular", "regular", "regular", "guest", "bot")

#: Idle players take many clocks to finish a tournament, and a show keeps its own pace.
STUCK_SECONDS = 420


async def soak(data, *, players, kills, drops, stops, freezes, seed=1, seconds=600, idle_ending=True):
    """Returns the figures, and a sentence for each fault."""
    night = Night(data, max(2, players // 5), seed)
    crowd = [Player(night, KINDS[number % len(KINDS)]) for number in range(players)]
    blows = ["kill"] * kills + ["drop"] * drops + ["stop"] * stops + ["freeze"] * freezes
    night.rng.shuffle(blows)
    told = {}
    try:
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            lives = [group.create_task(player.live()) for player in crowd]
            await strike(night, crowd, blows)
            if idle_ending:
                for player in crowd:
                    player.playing = False
                await seat_newcomers(night)
            await close_every_table(night, crowd)
            for player in crowd:
                await player.client.profile()
                night.require(not player.client.staked, f"{player.name} has a stake on no table.")
                told[player.name] = player.client.balance
            for life in lives:
                life.cancel()
    except (TimeoutError, ExceptionGroup) as error:
        night.faults.append(f"The soak did not finish: {''.join(traceback.format_exception(error))}")
    finally:
        night.servers[-1].stop(kill=True)
    for log in ("".join(server.output) for server in night.servers):
        night.require("Traceback" not in log, f"The server logged: {log[log.find('Traceback') :][:2000]}")
    check_books(night, told)
    return night.tally, night.faults


async def strike(night, crowd, blows):
    def back():
        return [player for player in crowd if player.is_back]

    errands = itertools.cycle(ERRANDS)
    await until(lambda: len(back()) == len(crowd))
    for blow in blows:
        await until(lambda: len(back()) >= len(crowd) // 2)
        await asyncio.sleep(night.rng.uniform(0, 0.2))
        if blow == "drop":
            night.rng.choice(await until(back)).drop()
            night.tally["drops"] += 1
        elif blow == "freeze":
            await freeze(night)
        elif blow == "stop":
            await night.restart(kill=False)
        else:
            async for _ in next(errands)(night, crowd):
                await night.restart(kill=True)


async def seat_newcomers(night):
    """At every table, a tournament must end and a seat come free, though nobody there does anything."""

    async def sit(table):
        async with visitor(night, f"new{next(night.numbers)}") as newcomer:
            try:
                async with asyncio.timeout(STUCK_SECONDS):
                    while await code_of(newcomer.join(table)) in ("table_full", "tournament_running"):
                        # As the front ends do. A show that everyone has dropped out of waits for a person.
                        await code_of(newcomer.join(table, watch=True))
                        await asyncio.sleep(0.5)
            except TimeoutError:
                night.faults.append(f"Table {table} is stuck: a newcomer got no seat.")
            night.tally["newcomers seated among idlers"] += newcomer.seat is not None

    async with visitor(night, "host") as host:
        await asyncio.gather(*(sit(table.table) for table in await host.list_tables()))


async def close_every_table(night, crowd):
    """Private ones too, and any that the crowd opens meanwhile."""
    async with visitor(night, "host") as host:
        try:
            async with asyncio.timeout(STUCK_SECONDS):
                while tables := night.open_tables():
                    for table in tables:
                        await code_of(host.request(cmd.CloseTable(table)))
                    await asyncio.sleep(0.5)
                    for player in crowd:
                        player.playing = player.playing and bool(player.client and player.client.view)
        except TimeoutError:
            night.faults.append(f"Tables {tables} are stuck: they do not close.")
    for player in crowd:
        player.playing = False
    with suppress(TimeoutError):
        await until(lambda: all(player.is_back for player in crowd))
    away = [player.name for player in crowd if not player.is_back]
    night.require(not away, f"{away} did not get back.")
