"""How long a hint takes through the web gateway: at a quiet table, and while friends keep its coach busy."""

import asyncio
import itertools
import time
from statistics import median, quantiles

from bj_client import Client
from bj_protocol import CHIP
from tests.benchmarks.bench.sides import Row, config_for
from tests.page_socket import PageSocket
from tests.servers import ServerProcess

FRIENDS, ROUNDS = 7, 100
HINTS, LONGEST_SECONDS = 40, 90
HOLD_SECONDS, KEYS_A_SECOND = 2, 30
#: Each is a table whose chart nobody has asked for yet.
CHART_TABLES = [(decks, hands) for decks in range(1, 9) for hands in (2, 3, 4)]


def pair_of_twos(name, **options):
    """A table that deals one of the slowest hints in every round."""
    options |= {"rules": "casino", "turn_seconds": 600, "stack": "2S 7H 2D TC " * 200}
    return "".join([f"\n[tables.{name}]", *(f"\n{key} = {value!r}" for key, value in options.items())])


async def make_history(address, name, table):
    client = Client(address, name, token=f"the-long-token-of-{name}")
    await client.connect()
    await client.join(table)
    while client.view.round <= ROUNDS:
        if decision := client.decision:
            move = "hit" if client.hand.total < 17 else "stand"
            await client.act(move if move in decision.options else "decline", decision.turn)
        elif client.can_bet:
            await client.bet(CHIP)
        await anext(client)
    await client.close()


async def page_of(address, name, table):
    page = await PageSocket.dial(address)
    assert (await page.hello(name, table=table))["type"] == "welcome"
    return page


async def deal(page):
    await page.answer(await page.asked("bet"), amount="1")
    return await page.asked("move")


async def time_hints(page):
    """Milliseconds for each hint. Every one is for a new decision, so none is remembered."""
    waits, end = [], time.monotonic() + LONGEST_SECONDS
    while len(waits) < HINTS and time.monotonic() < end:
        prompt, began = await deal(page), time.perf_counter()
        await page.answer(prompt, choice="odds")
        while not (await page.next("hint"))["hint"]["values"]:
            pass
        waits.append(1000 * (time.perf_counter() - began))
        await page.answer(prompt, choice="stand")
    return waits


async def open_own_page(page, opened):
    while True:
        await page.send("line", text="/me")
        while (shown := await page.next("page"))["opens"]:
            pass
        assert f"last {ROUNDS} rounds" in str(shown), shown
        opened.append(shown)


async def ask_for_charts_and_hold_the_key(page):
    for decks, hands in itertools.cycle(CHART_TABLES):
        # A gateway may refuse a line while it is busy with the visitor's earlier ones.
        while page.state.get("table", {}).get("name") != (table := f"d{decks}h{hands}"):
            await page.send("line", text=f"/join {table}")
            await asyncio.sleep(0.3)
            await catch_up(page)
        await page.send("line", text="/chart")
        prompt = await deal(page)
        for _ in range(HOLD_SECONDS * KEYS_A_SECOND):
            await page.answer(prompt, choice="odds")
            await asyncio.sleep(1 / KEYS_A_SECOND)
        await catch_up(page)
        await page.answer(prompt, choice="stand")
        await page.asked("bet")


async def catch_up(page):
    await page.send("ping")
    await page.next("pong")


def summary(waits):
    slow = quantiles(waits, n=20, method="inclusive")[-1]
    return slow, f"median {median(waits):.0f} ms, p95 {slow:.0f} ms of {len(waits)}"


async def coach(folder):
    config = config_for(FRIENDS) + pair_of_twos("twos")
    config += "".join(pair_of_twos(f"d{d}h{hands}", decks=d, split_hands=hands) for d, hands in CHART_TABLES)
    seats, opened = [(f"friend{number}", f"t{number}") for number in range(FRIENDS)], []
    with ServerProcess(folder / "data", config) as server:
        await asyncio.gather(*(make_history(server.address, *seat) for seat in seats))
        player = await page_of(server.address, "player", "twos")
        quiet, when_quiet = summary((await time_hints(player))[1:])
        load = [open_own_page(await page_of(server.address, *seat), opened) for seat in seats]
        load.append(ask_for_charts_and_hold_the_key(await page_of(server.address, "keen", "twos")))
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work) for work in load]
            busy, when_busy = summary(await time_hints(player))
            for task in tasks:
                task.cancel()
    figures = f"{when_busy}, beside {len(opened)} pages; quiet, {when_quiet}"
    limit = max(3 * quiet, 300)
    target = f"p95 3× quiet, or 300 ms: {limit:.0f} ms"
    yield Row("A hint while eight friends keep the coach busy", figures, target, busy <= limit)
