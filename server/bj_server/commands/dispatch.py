"""One connection from its greeting to its end: reading commands, pacing them, and answering."""

import asyncio
import logging

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from bj_protocol import VERSION
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.codec import decode_command, encode_events
from bj_protocol.errors import ProtocolError, Refusal
from bj_server.commands.host import run_host_command
from bj_server.commands.login import check_password, log_in
from bj_server.commands.player import ACTIONS, QUERIES
from bj_server.live.players import Visit
from bj_server.live.seats import Hall, storage_failed
from bj_server.net.limits import Pace

log = logging.getLogger(__name__)

HELLO_SECONDS = 10.0


class Conversation:
    __slots__ = ("_address", "_hall", "_link", "_pace", "_password", "_visit")

    def __init__(self, hall: Hall, link: ServerConnection, address: str, password: str | None) -> None:
        self._hall = hall
        self._link = link
        self._address = address
        self._password = password
        self._visit: Visit | None = None
        rate = hall.config.limits.commands_per_second
        self._pace = Pace(rate, rate) if rate else None

    async def run(self) -> None:
        try:
            self._say_now(ev.Greeting(self._hall.server_id, VERSION, bool(self._password)))
            try:
                async with asyncio.timeout(HELLO_SECONDS):
                    await self._listen(until_hello=True)
            except TimeoutError:
                self._say_now(ev.Error("no_hello", f"Say hello within {HELLO_SECONDS:g} seconds."))
                await self._link.close(CloseCode.POLICY_VIOLATION, "no_hello")
            else:
                await self._listen(until_hello=False)
        except ConnectionClosed:
            pass
        finally:
            if self._visit:
                self._hall.end_visit(self._visit)

    async def _listen(self, *, until_hello: bool) -> None:
        hall, receive, pace = self._hall, self._link.recv, self._pace
        while not (until_hello and self._visit):
            frame = await receive()
            if pace and (wait := pace.wait()) > 0:
                await asyncio.sleep(wait)
            visit = self._visit
            if hall.stopping or (visit and visit.over):
                continue
            try:
                command = decode_command(frame)
            except ProtocolError as error:
                self._say(ev.Error("bad_command", str(error), error.ref))
                continue
            try:
                if hall.outbox.failure:
                    raise storage_failed(hall.outbox.failure)
                if visit and (action := ACTIONS.get(type(command))):
                    answer = action(hall, visit, command)
                else:
                    answer = await self._answer_slowly(command)
            except Refusal as refusal:
                self._say(ev.Error(refusal.code, refusal.message, command.ref))
            except Exception:
                log.exception("A bug in the %s command.", command.__struct_config__.tag)
                self._say(
                    ev.Error("server_fault", "The server could not do that. Tell the host.", command.ref)
                )
            else:
                if command.ref is not None:
                    self._say(*filter(None, [answer]), ev.Ok(command.ref))
                elif answer:
                    self._say(answer)

    async def _answer_slowly(self, command: cmd.Command) -> ev.Event | None:
        hall, visit = self._hall, self._visit
        if visit is None:
            if not isinstance(command, cmd.Hello):
                raise Refusal("not_logged_in", "Say hello first.")
            await check_password(hall, command, self._address, self._password)
            self._visit = log_in(hall, command, self._link, self._address)
            return None
        if isinstance(command, cmd.HostCommand):
            return run_host_command(hall, visit, command)
        return await QUERIES[type(command)](hall, visit, command)

    def _say(self, *events: ev.Event) -> None:
        # While writes fail nothing leaves the outbox, and a refusal tells of nothing unstored.
        if self._visit is None or (self._hall.outbox.failure and isinstance(events[0], ev.Error)):
            self._say_now(*events)
        else:
            self._hall.tell(self._visit, *events)

    def _say_now(self, *events: ev.Event) -> None:
        broadcast([self._link], encode_events(events))
