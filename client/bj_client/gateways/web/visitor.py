"""One page's socket: its login, and then what each of its messages asks of the session."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import timedelta, timezone

import msgspec
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from bj_client.client import Client
from bj_client.connection.address import parse_address
from bj_client.errors import ClientError
from bj_client.gateways.web import from_page
from bj_client.gateways.web.front import WebFront
from bj_client.gateways.web.waiting_bots import Companies
from bj_client.present.words.grammar import ZONE
from bj_client.present.words.news import Tone
from bj_client.saved.home import Home
from bj_client.session.login import Launch
from bj_client.session.session import SentAway
from bj_protocol.errors import Refusal
from bj_protocol.events import Greeting

log = logging.getLogger(__name__)

#: A page has given a silent link up by then. What it sent into one must not be played on arrival.
STALE_SECONDS = 9.0

LATE = "That was held up on its way, so it was not played."
FAULT = "Something went wrong on the host's side. Try again, and tell the host."

#: The refusals of a login that the page can try again, and the field that each is about.
_ASKED_AGAIN = {
    **dict.fromkeys(("bad_name", "name_taken", "too_many_accounts", "pin_locked"), "name"),
    **dict.fromkeys(("password_needed", "wrong_password", "bad_login"), "password"),
    "wrong_pin": "pin",
}
_PASSING = ("cannot_connect", "storage_failed")


class Visitor:
    def __init__(
        self,
        socket: ServerConnection,
        ip: str,
        launch: Launch,
        greeting: Greeting,
        version: str,
        companies: Companies,
    ) -> None:
        self._socket, self._ip, self._launch = socket, ip, launch
        self._greeting, self._version, self._companies = greeting, version, companies

    def send(self, kind: str, **fields: object) -> None:
        text = msgspec.json.encode({"type": kind, "at": round(time.monotonic(), 1), **fields}).decode()
        broadcast([self._socket], text)

    async def run(self) -> None:
        self.send("greeting", version=self._version, needsPassword=self._greeting.needs_password)
        try:
            hello, client = await self._log_in()
            self.send("ended", code="left", text=await self._play(hello, client))
        except SentAway as error:
            self.send("ended", code=error.code, text=f"{error.message} {error.farewell}")
        except ClientError as error:
            self.send("trouble" if error.code in _PASSING else "ended", code=error.code, text=error.message)
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("A visitor's session failed.")
            self.send("ended", code="fault", text=FAULT)

    async def _receive(self) -> from_page.Message:
        while True:
            try:
                message: from_page.Message = from_page.decode(await self._socket.recv())
            except (msgspec.DecodeError, RecursionError, UnicodeError):
                continue
            if isinstance(message, from_page.Ping):
                self.send("pong")
            else:
                return message

    async def _log_in(self) -> tuple[from_page.Hello, Client]:
        while True:
            if not isinstance(hello := await self._receive(), from_page.Hello):
                continue
            try:
                client = Client(
                    self._launch.address.url,
                    hello.name,
                    token=hello.token,
                    password=hello.password or None,
                    headers={"X-Forwarded-For": self._ip},
                    session=hello.session,
                    reconnecting=hello.reconnecting,
                    pin=hello.pin or None,
                )
                await client.connect()
            except (ClientError, Refusal) as error:
                if error.code not in _ASKED_AGAIN:
                    raise
                has_pin = isinstance(error, ClientError) and error.has_pin
                self.send("refused", field="pin" if has_pin else _ASKED_AGAIN[error.code], text=error.message)
            else:
                return hello, client

    async def _play(self, hello: from_page.Hello, client: Client) -> str:
        """Returns the last line of a player who chose to leave. A page that just goes keeps its seat."""
        ZONE.set(timezone(timedelta(minutes=hello.zone)))
        home = Home(None)
        for key in from_page.KEPT:
            home.remember(key, hello.kept.get(key, ""))
        launch = self._launch._replace(table=hello.table or None, watch=hello.watch)
        with suppress(ClientError):
            launch = launch._replace(came_by=parse_address(hello.page))
        front = WebFront(self.send, client, self._greeting.server_id, launch, home)
        self.send("welcome", name=client.name)
        leave = sent_away = False
        with self._companies.of(client.name) as front.session.tables.company:
            try:
                await front.session.run(self._listen(front, hello))
                leave = True
            except SentAway:
                sent_away = True
                raise
            finally:
                farewell = await front.session.end(leave=leave, keep_bots=not (leave or sent_away))
        return farewell

    async def _listen(self, front: WebFront, hello: from_page.Hello) -> None:
        front.session.do(front.begin(hello))
        while True:
            message = await self._receive()
            if time.monotonic() - message.heard < STALE_SECONDS:
                front.take(message)
            elif isinstance(message, from_page.Answer | from_page.Line):
                front.session.tell(LATE, Tone.REFUSAL)
            # One page's burst must not keep the others waiting.
            await asyncio.sleep(0)
