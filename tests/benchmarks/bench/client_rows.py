"""How quick the full-screen client is to start and to answer a key, and how still when idle."""

import asyncio
import os
import pty
import subprocess
import sys
import termios
import time
from pathlib import Path
from statistics import median

from bj_client import Client
from bj_protocol import CHIP
from tests.benchmarks.bench.sides import Row
from tests.servers import ServerProcess, stacked, until
from tests.terminals import ENTER, terminal

IDLE_SECONDS = 5


def seconds_to_first_screen(address):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [Path(sys.executable).with_name("bj-client"), address]
    began, seen = time.perf_counter(), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "xterm"}) as client:
        os.close(theirs)
        while b"N I G H T" not in seen:
            seen += os.read(ours, 65536)
        took = time.perf_counter() - began
        client.kill()
    os.close(ours)
    return took


def seconds_to_import():
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import prompt_toolkit, websockets.asyncio.client"], check=True)
    return time.perf_counter() - began


async def redraws(address, size):
    """Milliseconds of CPU from a key to its frame, and idle frames without a clock and with one."""
    frames, others = [], [Client(address, f"friend{number}") for number in range(6)]

    async def idle_frames():
        await asyncio.sleep(0.5)
        before = len(frames)
        await asyncio.sleep(IDLE_SECONDS)
        return len(frames) - before

    async with terminal(address, size, name=f"fox{size[0]}") as tty:
        await tty.shows("YOUR BET")
        for other in others:
            await other.connect()
            await other.join("t")
        drawn = asyncio.Event()
        tty.screen.app.toolkit.after_render += lambda _: (frames.append(time.process_time()), drawn.set())
        still = await idle_frames()
        for other in others:
            await other.bet(CHIP)
        await until(lambda: all(other.seat.bet for other in others))
        await tty.answer("YOUR BET", "1" + ENTER)
        await tty.answer("YOUR TURN", "t")
        # From here the frames go nowhere, since reading them is a terminal's work and not the client's.
        tty.write = tty.flush = lambda *_: None
        ticking, times = await idle_frames(), []
        for key in "a\x7f" * 100:
            drawn.clear()
            began = time.process_time()
            tty.type(key)
            await drawn.wait()
            times.append(1e3 * (frames[-1] - began))
        tty.screen.app.stop()
        await tty.playing
    for other in others:
        await other.close()
    return median(times), still, ticking


async def client(folder):
    os.environ["BJ_HOME"] = str(folder / "home")
    with ServerProcess(folder / "client", stacked("2C 3D " * 50, turn_seconds=600)) as server:
        starts = [(seconds_to_first_screen(server.address), seconds_to_import()) for _ in range(15)]
        ours, bare = (1e3 * median(times) for times in zip(*starts, strict=True))
        figures = f"{ours:.0f} ms; the imports {bare:.0f} ms: {ours / bare:.2f}×"
        yield Row("Launch to the first screen", figures, "2× the imports", ours <= 2 * bare)
        small, still, ticking = await redraws(server.address, (80, 24))
        large, *_ = await redraws(server.address, (160, 48))
    figures = f"{small:.1f} ms at 80×24, {large:.1f} ms at 160×48"
    yield Row("CPU from a key to its redraw, seven players", figures, "16 ms", max(small, large) < 16)
    figures = f"{still} with no clock, {ticking} with one"
    met = not still and ticking <= IDLE_SECONDS + 1
    yield Row(f"Redraws in {IDLE_SECONDS} idle seconds", figures, "only for the clock", met)
