"""What a slow link adds between opening the invitation and the first bet, counted in its round trips."""

import asyncio
import math
from pathlib import Path
from statistics import median

from bj_client import Client
from tests.benchmarks.bench.sides import Row, in_turn
from tests.benchmarks.bench.slow_link import link_to
from tests.browsers import HOST, Devices, Tab, running_chromium
from tests.servers import PATIENCE, ServerProcess, until

ROUND_TRIP, BITS_PER_SECOND = 0.15, 1_600_000
MOST_ROUND_TRIPS = {"first": 12, "second": 7}

CONFIG = '[tables.party]\nrules = "party"\nbet_seconds = 600'
SCRIPT = Path(__file__).with_name("first_bet.js")


async def one_visit(device, link, friend, *, is_first):
    """The seconds and the requests up to the bet. Then the guest gives up the seat, and closes the tab."""
    tab, before = Tab(await device.new_page(), touch=True), link.requests
    await tab.page.add_init_script(path=SCRIPT)
    await tab.page.goto(f"http://{HOST}:{link.port}/#party", wait_until="commit")
    placed = await asyncio.wait_for(tab.page.evaluate("betPlaced"), PATIENCE)
    requests = link.requests - before
    assert placed["gaveName"] == is_first, "Only a first visit asks for a name."
    await until(lambda: any(seat.bet for seat in friend.view.seats.values()))
    await tab.press("Take back")
    await tab.page.locator("#dock[data-topic=bet]").wait_for()
    await tab.press("Lobby")
    await until(lambda: len(friend.view.seats) == 1)
    await tab.page.close()
    await link.hang_up()
    return placed["milliseconds"] / 1000, requests


async def visit(folder, runs=7):
    async def two_visits(round_trip, bits_per_second):
        device = (await Devices(browser).new()).page.context
        async with link_to(server.port, round_trip, bits_per_second) as link, device:
            return [await one_visit(device, link, friend, is_first=is_first) for is_first in (True, False)]

    with ServerProcess(folder / "data", CONFIG) as server:
        # The friend never bets, so no round begins, and every guest finds the table as the last one did.
        async with running_chromium() as browser, Client(server.address, "friend") as friend:
            await friend.join("party")
            # This one starts the gateway.
            await two_visits(0, math.inf)
            slow, fast = await in_turn(
                runs, lambda: two_visits(ROUND_TRIP, BITS_PER_SECOND), lambda: two_visits(0, math.inf)
            )
    for index, (which, most) in enumerate(MOST_ROUND_TRIPS.items()):
        times, requests = zip(*(run[index] for run in slow), strict=True)
        quick = median(run[index][0] for run in fast)
        trips = [(seconds - quick) / ROUND_TRIP for seconds in times]
        figures = f"{median(trips):.1f} round trips, from {min(trips):.1f} to {max(trips):.1f}: "
        figures += f"{median(times):.2f} s, on a fast link {quick:.2f} s; {median(requests):.0f} requests"
        measure = f"From the link to a bet on a slow phone link, {which} visit"
        yield Row(measure, figures, f"{most} round trips", median(trips) <= most)
