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


def _labelled(entries):
    """By each label as the page shows it."""
    return {entry["label"][:1].upper() + entry["label"][1:]: entry for entry in entries}


class PageSocket:
    def __init__(self, socket):
        self.socket = socket
        self.state = {}
        #: The words of all the news so far.
        self.news = []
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
        if message["type"] == "news":
            self.news.append(message["text"])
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

    @property
    def own_hand(self):
        return next(seat for seat in self.state["felt"]["seats"] if seat["me"])["hands"][0]

    async def bet(self, amount):
        await self.answer(await self.asked("bet"), amount=str(amount))

    async def offered(self, label):
        """The choice with that label, once the prompt has it."""
        await self.until(lambda state: label in _labelled(state["prompt"]["choices"]))
        return _labelled(self.state["prompt"]["choices"])[label]

    async def press(self, label):
        choice = await self.offered(label)
        await self.answer(self.state["prompt"], choice=choice["id"])
        return choice

    async def pick_from_menu(self, group, label):
        def entries(state):
            return _labelled(_labelled(state["menu"])[group]["entries"])

        await self.until(lambda state: label in entries(state))
        await self.send("line", text=entries(self.state)[label]["line"])

    async def hears(self, words):
        while not any(words in text for text in self.news):
            await self.next("news")

    async def told(self, line):
        """The news that follows a line of chat or a command."""
        await self.send("line", text=line)
        return (await self.next("news"))["text"]

    async def close(self, leave=False):
        await self.socket.close()
