"""Practice through the web gateway, while eight people are at it and a ninth plays."""

import asyncio
import random
import time
from statistics import median, quantiles

from tests.benchmarks.bench.coach_rows import page_of
from tests.benchmarks.bench.sides import Row
from tests.servers import ServerProcess

PEOPLE, HANDS, MOST_MS = 8, 30, 300
THINK_SECONDS = 1


async def wait_for(page, answer, holds):
    """Milliseconds from an answer to the state that follows from it."""
    began = time.perf_counter()
    await answer
    await page.until(holds)
    return 1000 * (time.perf_counter() - began)


async def practise(page, chance, verdicts, hands):
    async def choose(choice):
        number = page.state["lesson"]["number"]
        await asyncio.sleep(chance.uniform(0.5, 1.5) * THINK_SECONDS)
        answer = page.send("answer", topic="practice", number=number, choice=choice)
        return await wait_for(page, answer, lambda state: state["lesson"]["number"] > number)

    await page.asked("bet")
    await page.send("line", text="/practice")
    await page.until(lambda state: state["lesson"] and state["lesson"]["choices"])
    for _ in range(HANDS):
        verdicts.append(await choose(chance.choice(page.state["lesson"]["choices"])["id"]))
        hands.append(await choose("next"))


async def play(page, waits):
    while True:
        prompt = await page.asked("bet")
        await asyncio.sleep(THINK_SECONDS / 2)
        bet = page.answer(prompt, amount="1")
        waits.append(await wait_for(page, bet, lambda state: state["prompt"]["topic"] != "bet"))
        await page.answer(await page.asked("move"), choice="stand")


def figures(waits):
    return f"median {median(waits):.0f} ms, p95 {quantiles(waits, n=20)[-1]:.0f} ms of {len(waits)}"


async def practice(folder):
    config = f'[tables.t]\nrules = "party"\nseats = 8\n[tables.u]\nstack = "{"TS TH 9D TC " * 200}"'
    verdicts, hands, bets = [], [], []
    with ServerProcess(folder / "data", config) as server:
        pages = [await page_of(server.address, f"pal{number}", "t") for number in range(PEOPLE)]
        playing = asyncio.create_task(play(await page_of(server.address, "ninth", "u"), bets))
        await asyncio.gather(
            *(practise(page, random.Random(n), verdicts, hands) for n, page in enumerate(pages))
        )
        playing.cancel()
    measure, is_met = f"A verdict while {PEOPLE} people practise", quantiles(verdicts, n=20)[-1] <= MOST_MS
    yield Row(measure, figures(verdicts), f"p95 {MOST_MS} ms", is_met)
    yield Row(
        "Meanwhile, their next hand; and a ninth player's bet", f"{figures(hands)}; {figures(bets)}", "", None
    )
