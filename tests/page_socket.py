"""What the page does on its socket, without a browser."""

import asyncio
import json

from websockets.asyncio.client import connect

from tests.server.wire import PATIENCE


def patched(old, change):
    if not (isinstance(change, dict) and "" in change):
        return change
    now = old.copy()
    for key, part in change[""].items():
        at = int(key) if isinstance(old, list) else key
        now[at] = patched(old[at], part)
    return now


class PageSocket:
    def __init__(self, socket):
        self.socket = socket
        self.state = {}
        self.takes_downloads = True
        self._heard = self.bytes_received = 0

    @classmethod
    async def dial(cls, address, visitor=None, **options):
        usual = {"origin": f"http://{address}", "subprotocols": ["bj.page"], "proxy": None}
        headers = {"X-Forwarded-For": visitor} if visitor else {}
        return cls(await connect(f"ws://{address}/socket", additional_headers=headers, **usual | options))

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, "heard": self._heard} | fields))

    async def receive(self):
        message = json.loads(text := await self.socket.recv())
        self.bytes_received += len(text.encode())
        self._heard = message["at"]
        for key, change in message.get("changes", {}).items():
            message["changes"][key] = self.state[key] = patched(self.state.get(key), change)
        if message.get("progress") and self.takes_downloads:
            await self.send("received")
        return message

    async def next(self, *kinds):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.receive())["type"] not in kinds:
                pass
        return message

    async def hello(self, name, **fields):
        secrets = {"token": f"the-long-token-of-{name}", "session": f"the-one-session-of-{name}"}
        await self.send("hello", name=name, **secrets | fields)
        return await self.next("welcome", "refused", "ended", "trouble")

    async def until(self, holds):
        while not (self.state and holds(self.state)):
            await self.next("state")

    async def asked(self, topic):
        await self.until(lambda state: state["prompt"]["topic"] == topic)
        return self.state["prompt"]

    async def answer(self, prompt, **fields):
        await self.send("answer", topic=prompt["topic"], number=prompt["number"], **fields)

    async def told(self, line):
        """The news that follows a line of chat or a command."""
        await self.send("line", text=line)
        return (await self.next("news"))["text"]

    async def close(self, leave=False):
        await self.socket.close()
