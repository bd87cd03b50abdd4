"""How soon a tap shows on the felt with many pages playing, and what the page weighs."""

import asyncio
import random
import time
from statistics import median, quantiles

import psutil

from bj_client.gateways.web import files
from tests.benchmarks.bench.sides import Row, config_for
from tests.page_socket import PageSocket
from tests.servers import ServerProcess

TABLES, SEATS, SECONDS = 10, 5, 60
THINKING_SECONDS = (0.2, 0.8)


def own_seat(page):
    """Whether its bet is awaited is left out, since another's bet changes that."""
    seat = next(seat for seat in page.state["felt"]["seats"] if seat["me"])
    return seat | {"turn": seat["turn"] and bool(seat["stake"])}


async def play(page, waits):
    """It reads on while it thinks, so that a wait is never the reading of what came before the tap."""
    while True:
        while not page.state.get("prompt", {}).get("asks"):
            await page.receive()
        await page.send("ping")
        try:
            async with asyncio.timeout(random.uniform(*THINKING_SECONDS)):
                while True:
                    await page.receive()
        except TimeoutError:
            prompt, before, began = page.state["prompt"], own_seat(page), time.perf_counter()
        moves = [choice["id"] for choice in prompt["choices"] if choice["id"] not in ("odds", "surrender")]
        await page.answer(
            prompt, **{"amount": "10"} if prompt["stakes"] else {"choice": random.choice(moves)}
        )
        while own_seat(page) == before:
            await page.receive()
        waits.append(1000 * (time.perf_counter() - began))


async def browser(folder):
    weight = sum(len(body) for name, (_, body) in files.load()[1].items() if "tv" not in name)
    yield Row("All that a phone loads, compressed", f"{weight / 1000:.1f} KB", "70 KB", weight <= 70_000)
    waits = []
    with ServerProcess(folder / "data", config_for(TABLES)) as server:
        pages = [await PageSocket.dial(server.address) for _ in range(TABLES * SEATS)]
        for number, page in enumerate(pages):
            await page.hello(f"friend{number}", table=f"t{number % TABLES}")
        players = [asyncio.create_task(play(page, waits)) for page in pages]
        failed, _ = await asyncio.wait(players, timeout=SECONDS, return_when=asyncio.FIRST_COMPLETED)
        (gateway,) = psutil.Process(server.process.pid).children()
        memory = gateway.memory_info().rss / 2**20
        for player in players:
            player.result() if player in failed else player.cancel()
    slow = quantiles(waits, n=20)[-1]
    figures = (
        f"{len(waits):,} taps; median {median(waits):.1f} ms, p95 {slow:.1f} ms; gateway {memory:.0f} MiB"
    )
    yield Row(f"A tap to its answer, {len(pages)} pages playing", figures, "p95 50 ms", slow <= 50)
