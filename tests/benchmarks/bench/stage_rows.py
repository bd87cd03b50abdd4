"""The television's frames through a whole show of sixteen, at its real pace."""

import asyncio
import random
from contextlib import AsyncExitStack
from itertools import pairwise
from statistics import quantiles

from bj_client import Client
from bj_client.bots import show_play
from bj_client.coach import quick_move
from bj_client.present.pacing import PacedView
from bj_protocol.rules import CARD_SECONDS, MOST_SEATS
from bj_protocol.show import SETTINGS
from tests.benchmarks.bench.sides import Row
from tests.benchmarks.bench.table_rows import SLOWDOWN
from tests.browsers import SMALL_TELEVISION, Devices, running_chromium
from tests.servers import ServerProcess
from tests.stagings import NAMES

THINK_SECONDS = 2
COUNT_FRAMES = """() => {
  window.frames_ = [];
  const count = (at) => (frames_.push(at), requestAnimationFrame(count));
  requestAnimationFrame(count);
}"""


async def follow(player, screen):
    async for event in player:
        screen.add(event)


async def play(player, chance, screen, rounds):
    """As a person would, it answers only what a screen has got as far as asking."""
    while not player.view.podium and player.view.round <= rounds:
        await asyncio.sleep(chance.uniform(0.2, THINK_SECONDS))
        view, decision = player.view, player.decision
        if screen.busy:
            continue
        if player.can_bet:
            await player.bet(show_play.bet(view, player.seat, chance))
        elif decision and decision.targets:
            target = show_play.target(view, player.name)
            await player.act(decision.options[0] if target else "decline", target=target)
        elif decision:
            await player.act(await asyncio.to_thread(quick_move, view, player.name))


async def stage(folder, rounds=SETTINGS.tournament_rounds):
    with ServerProcess(folder / "data", "[tables.t]\nshow = true") as server:
        async with AsyncExitStack() as stack:
            devices = Devices(await stack.enter_async_context(running_chromium()))
            page = (await devices.television(server, "t", SMALL_TELEVISION)).page
            tools = await page.context.new_cdp_session(page)
            await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            players = [await stack.enter_async_context(Client(server.address, name)) for name in NAMES]
            await page.locator("#invitation .code").wait_for()
            await page.evaluate(COUNT_FRAMES)
            screen = PacedView(lambda event: None, lambda event: None, CARD_SECONDS)
            stack.callback(asyncio.create_task(follow(players[0], screen)).cancel)
            for player in players:
                await player.join("t")
            await players[0].start_tournament()
            await asyncio.gather(
                *(play(player, random.Random(player.name), screen, rounds) for player in players)
            )
            while screen.busy:
                await asyncio.sleep(1)
            await asyncio.sleep(12)
            frames = await page.evaluate("frames_")
            assert not devices.faults, devices.faults
    # To the millisecond, since two beats of a 60 Hz screen are 33.3.
    gaps = [round(after - before) for before, after in pairwise(frames)]
    share = sum(gap <= 33 for gap in gaps) / len(gaps)
    figures = f"{share:.1%} of {len(gaps):,} within 33 ms; "
    figures += f"p95 {quantiles(gaps, n=20)[-1]:.0f} ms, at most {max(gaps)} ms"
    measure = f"The television's frames in a show of {MOST_SEATS}, with the processor slowed {SLOWDOWN} times"
    yield Row(measure, figures, "p95 33 ms", share >= 0.95)
