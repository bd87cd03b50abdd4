"""How a table of sixteen feels in a real browser, at the real pace: its waits, and how smoothly it draws."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import pairwise
from statistics import median, quantiles

from bj_protocol.cards import DECK
from bj_protocol.rules import MOST_SEATS, PRESETS
from tests.benchmarks.bench.full_table import config_of, full_table
from tests.benchmarks.bench.sides import Row
from tests.browsers import Devices, running_chromium
from tests.servers import ServerProcess, until

THINK_SECONDS = 3
ROUNDS_IN_A_SHOE = 4
HITS_IN_A_ROUND = 5
SLOWDOWN, PAYOUT_SECONDS = 4, 2


def seeded_shoes(seed, rounds):
    cards, chance = [], random.Random(seed)
    for _ in range(0, rounds, ROUNDS_IN_A_SHOE):
        shoe = list(DECK) * PRESETS["party"].decks
        cards += chance.sample(shoe, len(shoe))
    return cards


@asynccontextmanager
async def tables_with(folder, stacks):
    with ServerProcess(folder / "data", config_of(stacks)) as server:
        async with running_chromium() as browser, AsyncExitStack() as stack:
            tables = (full_table(server, Devices(browser), f"t{number}") for number in range(len(stacks)))
            yield [await stack.enter_async_context(table) for table in tables]


def spans(marks, start, *ends):
    """From each mark of one kind to the next of some others: its time, that one's, and that one's kind."""
    began = None
    for what, at in marks:
        if began is not None and what in ends:
            yield began, at, what
            began = None
        if what == start:
            began = at


async def rounds(folder, rounds=20, tables=1):
    """The tables play at the same time. A page can keep half a core busy, so more would slow one another."""

    async def play(number, table):
        # So that the tables do not all deal at once.
        await asyncio.sleep(THINK_SECONDS * number)
        await table.play(shares[number], THINK_SECONDS)
        return await table.phone.marks()

    shares = [len(range(number, rounds, tables)) for number in range(min(tables, rounds))]
    async with tables_with(folder, [seeded_shoes(*each) for each in enumerate(shares)]) as seated:
        logs = await asyncio.gather(*(play(*each) for each in enumerate(seated)))

    # A round with a blackjack may have no move.
    deals = [span for marks in logs for span in spans(marks, "bet tap", "buttons", "move tap", "result")]
    waits = [(end - start) / 1000 for start, end, what in deals if what == "buttons"]
    figures = f"median {median(waits):.2f} s, at most {max(waits):.2f} s, of {len(waits)}"
    yield Row("From the last bet to your move buttons", figures, "2.5 s", median(waits) <= 2.5)

    lengths = [(end - start) / 1000 for marks in logs for start, end, _ in spans(marks, "bet tap", "bet tap")]
    assert len(lengths) == rounds, "A bet was not tapped."
    figures = f"median {median(lengths):.1f} s, from {min(lengths):.1f} to {max(lengths):.1f} s, of {rounds}"
    # On a busy machine the taps come late, and the rounds with them.
    thoughts = [(end - start) / 1000 for marks in logs for start, end, _ in spans(marks, "move", "move tap")]
    figures += f"; the phone's decisions took {median(thoughts):.2f} s"
    measure = f"A whole round, at {THINK_SECONDS} s a bet and {THINK_SECONDS} s a decision"
    yield Row(measure, figures, "20 s", median(lengths) <= 20)


async def hits(folder, rounds=4):
    async def all_choose(choice):
        """The phone's answer comes last, as soon as the server has had the others."""
        await asyncio.gather(*(player.next_question() for player in (table.phone, *table.friends)))
        # Every card so far has landed.
        await asyncio.sleep(0.6)
        point, turns = await table.phone.find(choice), dict(table.view.turns)
        for friend in table.friends:
            await friend.answer(choice)
        if choice:
            await until(lambda: all(table.view.turns.get(f.name) != turns[f.name] for f in table.friends))
        else:
            await table.friends_have_bet()
        await table.phone.tap(point)

    # Everyone has 5 against 17, and draws twos.
    deal = [*["2S"] * MOST_SEATS, "9H", *["3D"] * MOST_SEATS, "8C", *["2H"] * MOST_SEATS * HITS_IN_A_ROUND]
    async with tables_with(folder, [deal * rounds]) as (table,):
        for choice in [None, *["hit"] * HITS_IN_A_ROUND, "stand"] * rounds:
            await all_choose(choice)
        marks = await table.phone.marks()
    taps = spans(marks, "move tap", "card", "bet tap")
    waits = [end - start for start, end, what in taps if what == "card"]
    assert len(waits) == rounds * HITS_IN_A_ROUND, "A hit brought no card."
    figures = f"median {median(waits):.0f} ms, at most {max(waits):.0f} ms, of {len(waits)}"
    yield Row(
        "From your tap to your own card, while the others hit", figures, "median 100 ms", median(waits) <= 100
    )


async def frames(folder, rounds=4):
    async with tables_with(folder, [seeded_shoes(0, rounds)]) as (table,):
        page = table.phone.page
        tools = await page.context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        await page.evaluate("stopwatch.countFrames()")
        await table.play(rounds, think=PAYOUT_SECONDS)
        marks, times = await table.phone.marks(), await page.evaluate("stopwatch.frames")

    def gaps_in(windows):
        # To the millisecond, since two beats of a 60 Hz screen are 33.3.
        return [
            round(b - a) for a, b in pairwise(times) if any(a < to and b > since for since, to in windows)
        ]

    deals = [(start, end) for start, end, _ in spans(marks, "bet tap", "move", "result")]
    payouts = [(at, at + 1000 * PAYOUT_SECONDS) for what, at in marks if what == "result"]
    assert len(deals) == len(payouts) == rounds, "A deal or a result was not seen."
    gaps = gaps_in(deals + payouts)
    share, of_deals, of_payouts = (
        sum(gap <= 33 for gap in some) / len(some) for some in (gaps, gaps_in(deals), gaps_in(payouts))
    )
    figures = f"{share:.1%} of {len(gaps):,} within 33 ms: deals {of_deals:.1%}, payouts {of_payouts:.1%}; "
    figures += f"p95 {quantiles(gaps, n=20)[-1]:.0f} ms, at most {max(gaps)} ms"
    measure = f"Frames in a deal and a payout, with the processor slowed {SLOWDOWN} times"
    yield Row(measure, figures, "p95 33 ms", share >= 0.95)
