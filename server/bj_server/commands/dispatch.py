"""One connection from its greeting to its end: reading commands, pacing them, and answering."""

import asyncio
import logging
from dataclasses import dataclass

from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.codec import decode_command, encode_events
from bj_protocol.errors import ProtocolError, Refusal
from bj_server.clock import Clock
from bj_server.commands.login import Logins
from bj_server.commands.player import Action
from bj_server.commands.queries import Query
from bj_server.errors import NameHasPin
from bj_server.live.outbox import Outbox
from bj_server.live.players import Login, Players
from bj_server.live.seats import Seats
from bj_server.live.steps import Steps
from bj_server.live.upkeep import storage_failed
from bj_server.net import listener
from bj_server.net.connection import Connection
from bj_server.net.limits import Pace

log = logging.getLogger(__name__)


@dataclass
class Dispatcher:
    greeting: ev.Greeting
    commands_per_second: int
    logins: Logins
    actions: dict[type, Action]
    queries: dict[type, Query]
    seats: Seats
    steps: Steps
    players: Players
    outbox: Outbox
    clock: Clock

    async def serve(self, connection: Connection) -> None:
        login, rate = None, self.commands_per_second
        pace = Pace(self.clock, rate, rate) if rate else None
        try:
            self._say(connection, None, self.greeting)
            try:
                async with asyncio.timeout(listener.HELLO_SECONDS):
                    login = await self._listen(connection, None, pace)
            except TimeoutError:
                text = f"Say hello within {listener.HELLO_SECONDS:g} seconds."
                self._say(connection, None, ev.Error("no_hello", text))
                await connection.close(CloseCode.POLICY_VIOLATION, "no_hello")
            else:
                await self._listen(connection, login, pace)
        except ConnectionClosed:
            pass
        finally:
            if login:
                self.seats.end_login(login)

    async def _listen(self, connection: Connection, login: Login | None, pace: Pace | None) -> Login:
        """With no login yet, it returns once there is one."""
        was_logged_in = login is not None
        while was_logged_in or login is None:
            frame = await connection.recv()
            if pace and (wait := pace.wait()) > 0:
                await self.clock.sleep(wait)
            if self.steps.stopped or (login and login.over):
                continue
            try:
                command = decode_command(frame)
            except ProtocolError as error:
                self._say(connection, login, ev.Error("bad_command", str(error), error.ref))
                continue
            try:
                if self.outbox.failure:
                    raise storage_failed(self.outbox.failure)
                if login is None:
                    login, answer = await self.logins.log_in(connection, command), None
                elif action := self.actions.get(type(command)):
                    answer = action(login, command)
                elif isinstance(command, cmd.Hello):
                    raise Refusal("logged_in", "This connection has already said hello.")
                else:
                    answer = await self.queries[type(command)](login, command)
            except Refusal as refusal:
                has_pin = isinstance(refusal, NameHasPin)
                self._say(connection, login, ev.Error(refusal.code, refusal.message, command.ref, has_pin))
            except Exception:
                log.exception("A bug in the %s command.", command.__struct_config__.tag)
                text = "The server could not do that. Tell the host."
                self._say(connection, login, ev.Error("server_fault", text, command.ref))
            else:
                if command.ref is not None:
                    self._say(connection, login, *filter(None, [answer]), ev.Ok(command.ref))
                elif answer:
                    self._say(connection, login, answer)
        return login

    def _say(self, connection: Connection, login: Login | None, *events: ev.Event) -> None:
        # While writes fail nothing leaves the outbox, and a refusal tells of nothing unstored.
        if login is None or (self.outbox.failure and isinstance(events[0], ev.Error)):
            broadcast([connection], encode_events(events))
        else:
            self.players.tell(login, *events)
