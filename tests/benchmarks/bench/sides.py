"""The two things that are measured, each a process with its players connected."""

import asyncio
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from typing import NamedTuple

import psutil

from tests.benchmarks.bench.load import CasinoTable, Load, RelayTable
from tests.servers import ServerProcess

WINDOW_SECONDS = 2


class Row(NamedTuple):
    measure: str
    figures: str
    target: str
    #: None for a figure that has no target.
    met: bool | None


def config_for(tables):
    """Clocks run as usual, but are long enough to outlast the pauses between measurements."""
    table = 'rules = "casino"\nbet_seconds = 600\nturn_seconds = 600'
    sections = [f"[tables.t{number}]\n{table}" for number in range(tables)]
    return "\n".join(["starting_chips = 1000000", "[limits]\ncommands_per_second = 0", *sections])


class Side:
    def __init__(self, pid):
        self.process = psutil.Process(pid)
        self.load = Load()
        self.memory_when_empty = self.memory

    @property
    def memory(self):
        return self.process.memory_info().rss

    @property
    def cpu_seconds(self):
        """User and system, over all threads. This is Linux's number for another process's CPU clock."""
        return time.clock_gettime(~self.process.pid << 3 | 2)

    async def cost(self):
        """Microseconds of CPU for a command with no think time."""
        cpu, commands = self.cpu_seconds, self.load.commands
        await self.load.play(WINDOW_SECONDS)
        assert not self.load.faults, "A player met an error or was dropped."
        return 1e6 * (self.cpu_seconds - cpu) / (self.load.commands - commands)


@asynccontextmanager
async def casino_side(data, tables, env=None):
    with ServerProcess(data, config_for(tables), env=env) as server:
        async with _loaded(server.process.pid, server.port, CasinoTable, tables) as side:
            side.server = server
            yield side


@asynccontextmanager
async def relay_side(tables):
    command = [sys.executable, "-m", "tests.benchmarks.bench.relay"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as relay:
        try:
            async with _loaded(relay.pid, int(relay.stdout.readline()), RelayTable, tables) as side:
                yield side
        finally:
            relay.kill()


@asynccontextmanager
async def _loaded(pid, port, kind, tables):
    side = Side(pid)
    try:
        await asyncio.wait_for(side.load.connect(port, kind, tables), 120)
        await side.load.play(1)
        yield side
    finally:
        side.load.close()
        await asyncio.sleep(0.2)


async def in_turn(times, *measures):
    """Take turns, so that the machine's moods fall on both alike. Returns each one's figures."""
    figures = [[await measure() for measure in measures] for _ in range(times)]
    return zip(*figures, strict=True)
