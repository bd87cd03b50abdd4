"""A server that plays by the real engine, and says whatever a test makes it say."""

import asyncio
import copy
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from bj_client import Client, ShoeChecked
from bj_client.connection import connection
from bj_protocol import CHIP
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.codec import SUBPROTOCOL, decode_command, encode_events
from bj_protocol.errors import Refusal
from bj_protocol.shuffle import digest
from tests.games import Game
from tests.servers import PATIENCE

BOBS_ENTROPY = b"b" * 16


def retry_at_once(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_RETRY_SECONDS", 0.005)
    monkeypatch.setattr(connection, "LONGEST_RETRY_SECONDS", 0.02)


def passive_move(options):
    return next(move for move in ("stand", "decline", "ace_1") if move in options)


class Impostor:
    """The client is ann. Bob sits before her, bets when she does, cuts and stands.

    `lie` takes each event that is about to be sent, and returns those to send in its place.
    """

    def __init__(self, preset="classic", cards="", *, lie=None, answer_http=None, **options):
        self.game = Game(preset, cards, players=("bob",), chips=10_000, **options)
        self.lie = lie or (lambda event: [event])
        self.server_id = "impostor"
        self.refuse_hello = None
        self.commands = []
        self.verdicts = []
        self.heard = []
        self.link = None
        self._answer_http = answer_http

    async def __aenter__(self):
        options = {"subprotocols": [SUBPROTOCOL], "process_request": self._answer_http}
        self._server = await serve(self._converse, "127.0.0.1", 0, close_timeout=0.1, **options)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.client = Client(self.address, "ann", token="anns-token")
        return self

    async def __aexit__(self, *_):
        await self.client.close(leave=False)
        self._server.close()
        await self._server.wait_closed()

    async def seat_client(self):
        await self.client.connect()
        await self.client.join("test")

    async def do(self, command, *args):
        """Give the table a command of the test's own."""
        await self.say(*self.game.do(command, *args))

    async def say(self, *events):
        await self.link.send(encode_events([told for event in events for told in self.lie(event)]))

    async def play_until(self, condition, *, moves=True):
        """Let the client hear events, betting and standing, up to the first that meets `condition`."""
        client = self.client
        async with asyncio.timeout(PATIENCE):
            async for event in client:
                self.heard.append(event)
                if isinstance(event, ShoeChecked):
                    self.verdicts.append(event.verdict)
                if condition(event):
                    return event
                if moves and client.can_bet:
                    await client.bet(CHIP)
                elif moves and client.decision:
                    await client.act(passive_move(client.decision.options))
        raise AssertionError("The client ended first.")

    async def hear_all(self):
        await self.link.send(encode_events([ev.Chat("bob", "that is all")]))
        await self.play_until(lambda event: event == ev.Chat("bob", "that is all"), moves=False)

    def bob_plays(self):
        game, events = self.game, []
        while decision := game.view.turns.get("bob"):
            events += game.do("act", "bob", decision.turn, passive_move(decision.options))
        return events

    async def _converse(self, link):
        self.link = link
        with suppress(ConnectionClosed):
            await self.say(ev.Greeting(self.server_id, "1", False))
            async for frame in link:
                command = decode_command(frame)
                self.commands.append(command)
                try:
                    events = self._answer(command)
                except Refusal as refusal:
                    await self.say(ev.Error(refusal.code, refusal.message, command.ref))
                    continue
                if isinstance(command, cmd.GetShoe):
                    await self.say(*events, ev.Ok(command.ref))
                    continue
                await self.say(*events)
                if command.ref is not None:
                    await self.say(ev.Ok(command.ref))

    def _answer(self, command):
        game = self.game
        match command:
            case cmd.Hello() if self.refuse_hello:
                raise self.refuse_hello
            case cmd.Hello():
                return [ev.Welcome("ann", command.token, 0, "test" if "ann" in game.view.seats else None)]
            case cmd.Join():
                if "ann" not in game.view.seats:
                    game.sit("ann", 10_000)
                return [ev.Snapshot("test", copy.deepcopy(game.view)), *game.table.open_events()]
            case cmd.Bet():
                events = game.do("bet", "ann", command.round, command.amount, command.pledge)
                return events + game.bet(1, "bob", digest(BOBS_ENTROPY)) + self.bob_plays()
            case cmd.CutShoe():
                events = game.do("cut", "bob", command.shoe, BOBS_ENTROPY)
                return events + game.do("cut", "ann", command.shoe, command.entropy) + self.bob_plays()
            case cmd.Act():
                return game.do("act", "ann", command.turn, command.action) + self.bob_plays()
            case cmd.GetShoe():
                return [event for event in game.said(ev.ShoeRevealed) if event.shoe == command.shoe]
        return []
