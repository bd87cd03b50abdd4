"""A table of sixteen: a phone's page in Chromium, and on page sockets fifteen friends and a television."""

import asyncio
import time
from contextlib import asynccontextmanager
from pathlib import Path

from bj_client import Client
from bj_client.coach import quick_move
from bj_protocol.rules import MOST_SEATS
from tests.browsers import HOST, box_of
from tests.page_socket import PageSocket
from tests.servers import until

BET = "10"
STOPWATCH = Path(__file__).with_name("stopwatch.js")

#: A question can be a whole round away.
_LONGEST_WAIT = 90
_PING_SECONDS = 2.5
#: Friends who are asked together answer this far apart, so that they draw in the same order in every run.
_STAGGER_SECONDS = 0.01


class Phone:
    def __init__(self, page, name):
        self.page, self.name = page, name

    async def next_question(self):
        """Its topic, and when the page showed it, by `time.monotonic`."""
        topic, age = await asyncio.wait_for(self.page.evaluate("stopwatch.nextQuestion()"), _LONGEST_WAIT)
        return topic, time.monotonic() - age

    async def find(self, choice):
        """The middle of a move's button, or with no choice the bet's, once it takes a tap."""
        if not choice and await self.page.locator("#place").is_disabled():
            await self.page.locator("#amount").fill(BET)
        button = f"#choices [data-id={choice}]" if choice else "#place"
        box = await box_of(self.page.locator(f"{button}:enabled:not([aria-disabled=true])"))
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, point):
        await self.page.touchscreen.tap(*point)

    async def marks(self):
        """What `stopwatch.js` has noted, with its time in milliseconds."""
        marks = await self.page.evaluate("stopwatch.marks")
        return sorted(((mark["what"], mark["at"]) for mark in marks), key=lambda mark: mark[1])


class Friend:
    def __init__(self, socket, name):
        self.name, self._socket, self._questions = name, socket, asyncio.Queue()

    async def listen(self):
        asked = None
        while True:
            prompt = self._socket.state["prompt"]
            if prompt["topic"] in ("bet", "move") and (prompt["topic"], prompt["number"]) != asked:
                asked = prompt["topic"], prompt["number"]
                self._questions.put_nowait((prompt, time.monotonic()))
            await self._socket.receive()

    async def ping(self):
        """As the page does. The gateway drops an answer from one that has heard nothing for long."""
        while True:
            await self._socket.send("ping")
            await asyncio.sleep(_PING_SECONDS)

    async def next_question(self):
        """Its topic, and when a screen would have shown it, by `time.monotonic`."""
        self._prompt, asked_at = await asyncio.wait_for(self._questions.get(), _LONGEST_WAIT)
        return self._prompt["topic"], asked_at

    async def answer(self, choice=None):
        """With no choice, it bets."""
        await self._socket.answer(self._prompt, **{"choice": choice} if choice else {"amount": BET})


class FullTable:
    def __init__(self, phone, friends, watcher):
        self.phone, self.friends, self._watcher = phone, friends, watcher

    @property
    def view(self):
        """The table as the server has it, ahead of any screen."""
        return self._watcher.view

    async def friends_have_bet(self):
        await until(lambda: all(self.view.seats[friend.name].bet for friend in self.friends))

    async def play(self, rounds, think):
        """Each takes `think` seconds over every question. It ends with the bets for one round more."""
        async with asyncio.TaskGroup() as players:
            for early, friend in enumerate(self.friends, 1):
                players.create_task(self._play_friend(friend, rounds, think - early * _STAGGER_SECONDS))
            players.create_task(self._play_phone(rounds, think))

    async def _play_friend(self, friend, rounds, think):
        async for choice, asked_at in self._choices(friend, rounds):
            await asyncio.sleep(asked_at + think - time.monotonic())
            await friend.answer(choice)

    async def _play_phone(self, rounds, think):
        async for choice, asked_at in self._choices(self.phone, rounds):
            # The button is looked for late, when the page has stopped moving, but within the thinking.
            await asyncio.sleep(asked_at + think - 0.3 - time.monotonic())
            point = await self.phone.find(choice)
            await asyncio.sleep(asked_at + think - time.monotonic())
            if not choice:
                await self.friends_have_bet()
            await self.phone.tap(point)

    async def _choices(self, player, rounds):
        """Basic strategy. None is a bet."""
        bets = 0
        while bets <= rounds:
            topic, asked_at = await player.next_question()
            if topic == "bet":
                bets += 1
                yield None, asked_at
            else:
                await until(lambda: player.name in self.view.turns)
                yield await asyncio.to_thread(quick_move, self.view, player.name), asked_at


def config_of(stacks):
    """A table for each list of cards, named by its place: `t0`, `t1` and so on."""
    table = f'rules = "party"\nturns = "together"\nseats = {MOST_SEATS}\ninsurance = false\nsurrender = false'
    tables = [f'[tables.t{n}]\n{table}\nstack = "{" ".join(cards)}"' for n, cards in enumerate(stacks)]
    return "\n".join(["starting_chips = 1000", *tables])


async def television(server, table):
    """It reads all that it is sent, until it is cancelled."""
    socket = await PageSocket.dial(server.address)
    try:
        await socket.send("watch", table=table, password="", page=f"http://{server.address}/")
        while True:
            await socket.receive()
    finally:
        await socket.close()


@asynccontextmanager
async def full_table(server, devices, table):
    tab, friends, sockets = await devices.new(), [], []
    await tab.page.add_init_script(path=STOPWATCH)
    await tab.page.goto(f"http://{HOST}:{server.port}/#{table}")
    await tab.log_in(f"{table}-phone")
    await tab.page.locator("#dock[data-topic=bet]").wait_for()
    for number in range(1, MOST_SEATS):
        sockets.append(socket := await PageSocket.dial(server.address))
        await socket.hello(name := f"{table}-pal{number}", table=table)
        await socket.asked("bet")
        friends.append(Friend(socket, name))
    chores = [asyncio.create_task(chore()) for friend in friends for chore in (friend.listen, friend.ping)]
    chores.append(asyncio.create_task(television(server, table)))
    try:
        async with Client(server.address, f"{table}-watcher") as watcher:
            await watcher.join(table, watch=True)
            yield FullTable(Phone(tab.page, f"{table}-phone"), friends, watcher)
        assert not devices.faults, devices.faults
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*(socket.close() for socket in sockets), tab.page.context.close())
