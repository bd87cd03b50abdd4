"""A connection that speaks plain msgpack maps, as a client in another language would."""

import asyncio
import itertools
import os

import msgpack
from websockets.asyncio.client import connect

from bj_protocol import events as ev
from bj_protocol.codec import decode_events
from bj_protocol.fold import fold

# Under Wine a process is slow to start.
PATIENCE = float(os.environ.get("BJ_TEST_PATIENCE", 90))

UNPACED = "\n[limits]\ncommands_per_second = 0\n"
BEHIND_PROXY = 'trusted_proxies = ["127.0.0.1"]\n'


class Wire:
    """`heard` holds every map that it has read, and `view` their fold."""

    def __init__(self, link):
        self.link = link
        self.heard = []
        self.view = None
        self._refs = itertools.count(1000)

    @classmethod
    async def dial(cls, address, *, visitor=None, **options):
        headers = {"X-Forwarded-For": visitor} if visitor else None
        options = {"subprotocols": ["bj.v1"], "additional_headers": headers, "close_timeout": 0.1} | options
        wire = cls(await connect(address if "://" in address else f"ws://{address}", proxy=None, **options))
        await wire.wait_for("greeting")
        return wire

    async def close(self, leave=False):
        self.link.transport.abort()

    async def send(self, kind, **fields):
        await self.link.send(msgpack.packb({"type": kind, **fields}))

    async def read(self):
        async with asyncio.timeout(PATIENCE):
            frame = await self.link.recv()
        for event in decode_events(frame):
            if isinstance(event, ev.Snapshot):
                self.view = event.view
            elif self.view:
                fold(self.view, event)
        self.heard += msgpack.unpackb(frame)

    def all(self, kind, /, **fields):
        return [e for e in self.heard if e["type"] == kind and all(e.get(k) == fields[k] for k in fields)]

    async def wait_for(self, kind, /, **fields):
        """The latest such event, once there has been one."""
        while not (found := self.all(kind, **fields)):
            await self.read()
        return found[-1]

    async def ask(self, kind, **fields):
        """Everything from now up to the command's `ok` or `error`."""
        start, ref = len(self.heard), next(self._refs)
        await self.send(kind, ref=ref, **fields)
        while not (ends := [i for i, e in enumerate(self.heard[start:], start) if e.get("ref") == ref]):
            await self.read()
        return self.heard[start : ends[0] + 1]

    async def do(self, kind, **fields):
        """A command that must succeed. Returns the event before its `ok`."""
        *before, end = await self.ask(kind, **fields)
        assert end["type"] == "ok", end
        return before[-1] if before else None

    async def refused(self, kind, **fields):
        end = (await self.ask(kind, **fields))[-1]
        assert end["type"] == "error", end
        return end["code"]

    async def catch_up(self):
        """Read all that the server has to say so far: its answers come in order."""
        await self.ask("catch_up")
        self.heard = [e for e in self.heard if "catch_up" not in e.get("message", "")]

    async def closed(self):
        async with asyncio.timeout(PATIENCE):
            await self.link.wait_closed()
        return self.link.close_code

    async def hello(self, name, **fields):
        self.name = name
        return await self.do("hello", name=name, **{"token": f"token-of-{name}"} | fields)

    async def bet(self, chips, **fields):
        await self.catch_up()
        await self.do("bet", round=self.view.round, amount=chips * 100, **fields)

    async def act(self, action):
        await self.catch_up()
        await self.do("act", turn=self.view.turns[self.name].turn, action=action)

    async def play(self, chips):
        """A round alone, standing on whatever comes."""
        await self.bet(chips)
        while decision := self.view.turns.get(self.name):
            await self.act("stand" if "stand" in decision.options else decision.options[-1])

    async def chips(self):
        """What the ledger has for it, open stakes included."""
        return (await self.do("get_profile"))["balance"] / 100

    @property
    def seat(self):
        return self.view.seats[self.name]


async def host_of(casino, name="host", **options):
    wire = await casino.wire(name, **options)
    await wire.do("host", key=casino.host_key)
    return wire


async def keep_company(casino, *tables):
    """Seat someone who plays no hand at each, since nobody wins a night alone."""
    for table in tables:
        await (await casino.wire(f"friend-{table}", table)).do("sit_out")
