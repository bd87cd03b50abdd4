"""What a crowd costs the gateway: pages that watch a table of sixteen, and each bet behind and react."""

import asyncio
import random
from contextlib import AsyncExitStack
from statistics import median

import psutil

from bj_client import Client
from bj_protocol import CHIP
from bj_protocol.rules import MOST_SEATS
from tests.benchmarks.bench.full_table import config_of, television
from tests.benchmarks.bench.sides import Row
from tests.page_socket import PageSocket
from tests.servers import ServerProcess, until

FEW, MANY, MOST_TIMES = 14, 140, 15
THINK_SECONDS = 3
#: Everyone has 12 against 17, draws a six, and stands.
ROUND = [*["TS"] * MOST_SEATS, "9H", *["2D"] * MOST_SEATS, "8C", *["6H"] * MOST_SEATS]


async def think(chance):
    await asyncio.sleep(chance.uniform(0, THINK_SECONDS))


async def listen(page):
    while True:
        await page.receive()


async def play_round(players, pages, chance):
    async def watch(page):
        await page.send("ping")
        await think(chance)
        await page.send("line", text=f"/back {chance.choice(players).name} 1")
        await think(chance)
        await page.send("line", text="/react cheer")

    async def play(player):
        await think(chance)
        if player is players[0]:
            await until(lambda: len(player.view.behind) == len(pages))
        await player.bet(CHIP)
        for move in ("hit", "stand"):
            await until(lambda: player.decision)
            await think(chance)
            await player.act(move)

    await asyncio.gather(*map(watch, pages), *map(play, players))
    await until(lambda: all(page.state["felt"]["result"] for page in pages))


async def cost(data, count, rounds):
    """The gateway's seconds of CPU for a round, and the bytes that it sends to the pages."""
    config, chance, costs = config_of([ROUND * (rounds + 1)]), random.Random(1), []
    with ServerProcess(data, config) as server:
        async with AsyncExitStack() as stack:
            players = [
                await stack.enter_async_context(Client(server.address, f"pal{n}")) for n in range(MOST_SEATS)
            ]
            for player in players:
                await player.join("t0")
            pages = [await PageSocket.dial(server.address) for _ in range(count)]
            for number, page in enumerate(pages):
                await page.hello(f"fan{number}", table="t0", watch=True)
            for work in (television(server, "t0"), *map(listen, pages)):
                stack.callback(asyncio.create_task(work).cancel)
            (gateway,) = psutil.Process(server.process.pid).children()
            for _ in range(rounds + 1):
                before = sum(gateway.cpu_times()[:2]), sum(page.bytes_received for page in pages)
                await play_round(players, pages, chance)
                await asyncio.sleep(2)
                after = sum(gateway.cpu_times()[:2]), sum(page.bytes_received for page in pages)
                costs.append((after[0] - before[0], after[1] - before[1]))
    # The first round has the arrivals in it.
    return [median(figures) for figures in zip(*costs[1:], strict=True)]


async def crowd(folder, rounds=3):
    few, many = [await cost(folder / f"data{count}", count, rounds) for count in (FEW, MANY)]
    for index, (what, unit, size) in enumerate([("CPU", "s", 1), ("bytes", "MB", 1e6)]):
        times = many[index] / few[index]
        figures = f"{many[index] / size:.2f} {unit}; for {FEW}, {few[index] / size:.2f} {unit}: {times:.1f}×"
        measure = f"The gateway's {what} for a round, with {MANY} pages that bet behind and react"
        yield Row(measure, figures, f"{MOST_TIMES}× that for {FEW}", times <= MOST_TIMES)
