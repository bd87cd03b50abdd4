"""One connection from its greeting to its end."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.codec import decode_command, encode_events
from bj_protocol.errors import ProtocolError, Refusal
from bj_server.clock import Clock
from bj_server.commands.group import Action
from bj_server.commands.login import Logins
from bj_server.commands.queries import Query
from bj_server.commands.spectate import Spectating
from bj_server.errors import LoginRefusal, storage_failed
from bj_server.live.outbox import Outbox
from bj_server.live.players import Login, Players, Spectator
from bj_server.live.runner import Runner
from bj_server.live.seats import Seats
from bj_server.net import listener
from bj_server.net.connection import Connection, send_to_all
from bj_server.net.pace import Pace

log = logging.getLogger(__name__)

#: Who is on a connection: a player, a television, or nobody yet.
Caller = Login | Spectator | None


@dataclass
class Responder:
    """The responder carries a command out, and answers or refuses it."""

    logins: Logins
    spectating: Spectating
    actions: dict[type, Action]
    queries: dict[type, Query]
    runner: Runner
    players: Players
    outbox: Outbox

    def listens_to(self, login: Caller) -> bool:
        return not (self.runner.stopped or (isinstance(login, Login) and login.over))

    def act(self, login: Login, command: cmd.Command) -> None:
        if self.runner.stopped or login.over:
            return
        try:
            if self.outbox.failure:
                raise storage_failed(self.outbox.failure)
            answer = self.actions[type(command)](login, command)
        except Exception as error:
            self._refuse(login.connection, login, command, error)
        else:
            # A `log_out` has answered for itself, before it ended the login.
            if (answer or command.ref is not None) and not login.over:
                self._answer(login, command, answer)

    async def ask(self, connection: Connection, login: Caller, command: cmd.Command) -> Caller:
        """Answer a `hello`, a `spectate` or a query, any of which may wait."""
        try:
            if self.outbox.failure:
                raise storage_failed(self.outbox.failure)
            if login is None and isinstance(command, cmd.Spectate):
                login, answer = await self.spectating.begin(connection, command), None
            elif login is None:
                login, answer = await self.logins.log_in(connection, command), None
            elif isinstance(login, Spectator):
                answer = await self.spectating.answer(login, command)
            elif isinstance(command, cmd.Hello | cmd.Spectate):
                raise Refusal("logged_in", "This connection has already said hello.")
            else:
                answer = await self.queries[type(command)](login, command)
        except Exception as error:
            self._refuse(connection, login, command, error)
        else:
            self._answer(login, command, answer)
        return login

    def _answer(self, login: Login | Spectator, command: cmd.Command, answer: ev.Event | None) -> None:
        if command.ref is not None:
            self.players.tell(login, *filter(None, [answer]), ev.Ok(command.ref))
        elif answer:
            self.players.tell(login, answer)

    def _refuse(self, connection: Connection, login: Caller, command: cmd.Command, why: Exception) -> None:
        if isinstance(why, Refusal):
            details = why.details if isinstance(why, LoginRefusal) else {}
            error = ev.Error(why.code, why.message, command.ref, **details)
        else:
            log.error("A bug in the %s command.", command.__struct_config__.tag, exc_info=why)
            error = ev.Error("server_fault", "The server could not do that. Tell the host.", command.ref)
        self.say(connection, login, error)

    def say(self, connection: Connection, login: Caller, event: ev.Greeting | ev.Error) -> None:
        # While writes fail nothing leaves the outbox, and a refusal tells of nothing unstored.
        if login is None or self.outbox.failure:
            send_to_all([connection], encode_events([event]))
        else:
            self.players.tell(login, event)


@dataclass
class Dispatcher:
    """The dispatcher reads each connection's commands, and passes them on in order and at its pace."""

    greeting: ev.Greeting
    commands_per_second: int
    responder: Responder
    seats: Seats
    runner: Runner
    clock: Clock
    #: The actions that have been read in this turn of the event loop.
    _due: list[tuple[Login, cmd.Command]] = field(default_factory=list)

    async def serve(self, connection: Connection) -> None:
        login, rate = None, self.commands_per_second
        pace = Pace(self.clock, rate, rate) if rate else None
        try:
            self.responder.say(connection, None, self.greeting)
            try:
                async with asyncio.timeout(listener.HELLO_SECONDS):
                    while login is None:
                        login = await self._take_next(connection, None, pace)
            except TimeoutError:
                text = f"Say hello within {listener.HELLO_SECONDS:g} seconds."
                self.responder.say(connection, None, ev.Error("no_hello", text))
                await connection.close(CloseCode.POLICY_VIOLATION, "no_hello")
                return
            if isinstance(login, Login):
                connection.take_at_once = partial(self._take_at_once, login, pace)
            while True:
                await self._take_next(connection, login, pace)
        except ConnectionClosed:
            pass
        finally:
            connection.take_at_once = None
            if isinstance(login, Spectator):
                self.responder.spectating.end(login)
            elif login:
                self.seats.end_login(login)

    def _take_at_once(self, login: Login, pace: Pace | None, frame: bytes) -> bool:
        """Take an action that need not wait for its pace. All else is left to `_take_next`."""
        try:
            command = decode_command(frame)
        except ProtocolError:
            return False
        if type(command) not in self.responder.actions or (pace and not pace.allows()):
            return False
        if not self._due:
            asyncio.get_running_loop().call_soon(self._act_on_due)
        self._due.append((login, command))
        return True

    def _act_on_due(self) -> None:
        """Actions cost far less when they run back to back, with no socket read in between.

        This runs before any task that a later frame has woken, so each connection keeps its order.
        """
        due, self._due = self._due, []
        self.runner.check_for_stall()
        for login, command in due:
            self.responder.act(login, command)

    async def _take_next(self, connection: Connection, login: Caller, pace: Pace | None) -> Caller:
        """Returns the login, once there is one."""
        frame = await connection.recv()
        if pace and (wait := pace.wait()) > 0:
            await self.clock.sleep(wait)
        try:
            command = decode_command(frame)
        except ProtocolError as error:
            if self.responder.listens_to(login):
                self.responder.say(connection, login, ev.Error("bad_command", str(error), error.ref))
        else:
            if isinstance(login, Login) and type(command) in self.responder.actions:
                self.responder.act(login, command)
            elif self.responder.listens_to(login):
                login = await self.responder.ask(connection, login, command)
        connection.backlog -= 1
        return login
