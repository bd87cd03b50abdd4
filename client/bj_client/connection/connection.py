"""A logged-in connection that comes back by itself, and matches answers to requests."""

import asyncio
import itertools
import random
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from bj_client.connection.address import Address
from bj_client.connection.dialling import open_socket
from bj_client.errors import ClientError
from bj_client.happenings import Happening, LinkLost, LinkRestored
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.codec import CLOSE_FOR_GOOD, COMMAND_BYTES, decode_events, encode_command
from bj_protocol.errors import ProtocolError, Refusal

ANSWER_SECONDS = 15.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.2, 2.0

# Refusals of a `hello` that may pass by themselves.
_PASSING = ("cannot_connect", "storage_failed", "no_hello", "server_fault")

# Below the point where a send would wait, which it would do for ever on a server that does not read.
_MOST_UNSENT_BYTES = 16 * 2**10

_LONGEST_MESSAGE = 500


def _offline() -> Refusal:
    return Refusal("offline", "The connection is down. Try again once it is back.")


class Connection:
    """`hear` gets everything that is not the answer to a request, in order, and `fail` the end of it all."""

    def __init__(
        self,
        address: Address,
        hello: cmd.Hello,
        server_id: str | None,
        headers: Mapping[str, str] | None,
        hear: Callable[[Happening], Awaitable[None]],
        fail: Callable[[ClientError], None],
    ) -> None:
        self.server_id = server_id
        self.version = ""
        self.socket: ClientConnection | None = None
        self._address = address
        self._hello = hello
        self._headers = headers
        self._hear = hear
        self._fail = fail
        self._refs = itertools.count(1)
        self._waiting: dict[int | str | None, asyncio.Future[ev.Event | None]] = {}
        self._task: asyncio.Task[None] | None = None

    async def open(self, *, knock: bool) -> None:
        self._hello = replace(self._hello, knock=knock)
        await self._log_in()
        self._hello = replace(self._hello, reconnecting=True, pin=None, knock=False, host_key=None)
        self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        socket = self.socket
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if socket:
            await socket.close()

    async def send(self, command: cmd.Command) -> bool:
        """Returns False while the connection is down: nothing is kept to be sent later."""
        frame, socket = _frame(command), self.socket
        if socket and socket.transport.get_write_buffer_size() > _MOST_UNSENT_BYTES:
            socket.transport.abort()
        elif socket:
            with suppress(ConnectionClosed):
                await socket.send(frame)
                return True
        return False

    async def request(self, command: cmd.Command) -> ev.Event | None:
        ref = next(self._refs)
        answer = self._waiting[ref] = asyncio.Future[ev.Event | None]()
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                if not await self.send(replace(command, ref=ref)):
                    raise _offline()
                return await answer
        except TimeoutError:
            raise Refusal("no_answer", "The server did not answer. Try again.") from None
        finally:
            del self._waiting[ref]
            if answer.done() and not answer.cancelled():
                answer.exception()

    async def _log_in(self) -> None:
        socket, greeting = await open_socket(self._address, self._headers)
        try:
            if self.server_id not in (None, greeting.server_id):
                raise ClientError(
                    "other_server", "Another server is at that address now. Start again to join it."
                )
            self.server_id, self.version = greeting.server_id, greeting.version
            hello = self._hello if greeting.needs_password else replace(self._hello, password=None)
            async with asyncio.timeout(ANSWER_SECONDS):
                await socket.send(_frame(hello))
                while not (events := decode_events(await socket.recv())):
                    pass
            if isinstance(no := events[0], ev.Error):
                refused = ClientError(no.code, no.message[:_LONGEST_MESSAGE], has_pin=no.has_pin)
                refused.can_knock, refused.knock_code = no.can_knock, no.knock_code
                raise refused
            if not isinstance(events[0], ev.Welcome):
                raise ProtocolError("It did not answer hello.")
            self.socket = socket
            await self._take(events)
        except BaseException as error:
            self.socket = None
            socket.transport.abort()
            if isinstance(error, Refusal):
                raise ClientError("bad_login", f"The password or token is unusable. {error}") from None
            if isinstance(error, ProtocolError):
                raise _nonsense(error) from error
            if isinstance(error, ConnectionClosed | TimeoutError):
                raise ClientError(
                    "cannot_connect", "The server went quiet during login. Try again."
                ) from error
            raise

    async def _run(self) -> None:
        delay = FIRST_RETRY_SECONDS
        loop = asyncio.get_running_loop()
        try:
            while True:
                since = loop.time()
                await self._listen()
                await self._hear(LinkLost())
                # A server that takes us in and drops us at once must not make us spin.
                if loop.time() - since > LONGEST_RETRY_SECONDS:
                    delay = FIRST_RETRY_SECONDS
                while self.socket is None:
                    await asyncio.sleep(delay * random.uniform(0.5, 1))
                    delay = min(2 * delay, LONGEST_RETRY_SECONDS)
                    try:
                        await self._log_in()
                    except ClientError as error:
                        if error.code not in _PASSING:
                            raise
                await self._hear(LinkRestored())
        except ProtocolError as error:
            self._fail(_nonsense(error))
        except ClientError as error:
            self._fail(error)
        except Exception as error:
            # Nobody awaits this task, so whatever else ended it would leave the player waiting for ever.
            fault = ClientError(
                "client_fault", f"The client has hit a bug of its own: {type(error).__name__}."
            )
            fault.__cause__ = error
            self._fail(fault)

    async def _listen(self) -> None:
        socket, reason = self.socket, None
        assert socket is not None
        try:
            while True:
                events = decode_events(await socket.recv())
                reason = next((event for event in events if isinstance(event, ev.Error)), None) or reason
                await self._take(events)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CLOSE_FOR_GOOD:
                if reason is None or closed.rcvd.reason not in ("", reason.code):
                    reason = ev.Error("closed", "The server ended the connection.")
                raise ClientError(reason.code, reason.message[:_LONGEST_MESSAGE]) from None
        except Exception:
            socket.transport.abort()
            raise
        finally:
            self.socket = None
            for answer in self._waiting.values():
                if not answer.done():
                    answer.set_exception(_offline())

    async def _take(self, events: list[ev.Event]) -> None:
        """An answer is a frame of its own: an `error`, or an `ok` after whatever was asked for."""
        last = events[-1] if events else None
        answer = self._waiting.get(last.ref) if isinstance(last, ev.Ok | ev.Error) else None
        if answer is None or answer.done():
            for event in events:
                await self._hear(event)
            return
        if isinstance(last, ev.Error):
            answer.set_exception(Refusal(last.code, last.message[:_LONGEST_MESSAGE]))
        else:
            answer.set_result(events[0] if len(events) > 1 else None)
        # Whoever asked must take the answer in before the events that follow it.
        await asyncio.sleep(0)


def _frame(command: cmd.Command) -> bytes:
    try:
        frame = encode_command(command)
    except OverflowError:
        raise Refusal("too_long", "That number is too large.") from None
    except UnicodeError:
        raise Refusal("bad_text", "That is not valid text. Check your terminal's encoding.") from None
    if len(frame) > COMMAND_BYTES:
        raise Refusal("too_long", "That is too long to send.")
    return frame


def _nonsense(error: ProtocolError) -> ClientError:
    return ClientError("bad_server", f"The server sent something that makes no sense. {error} Tell the host.")
