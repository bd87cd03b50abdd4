"""One page's socket: its login, and then what each of its messages asks of the session; or a television's."""

import asyncio
import logging
import time
from dataclasses import dataclass
from datetime import timedelta, timezone

import msgspec
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from bj_client.client import Client
from bj_client.connection.address import parse_address
from bj_client.errors import ClientError
from bj_client.gateways.web import from_page, to_page
from bj_client.gateways.web.front import WebFront
from bj_client.gateways.web.television import Television
from bj_client.gateways.web.waiting_bots import WaitingBots
from bj_client.present.grammar import ZONE
from bj_client.present.news import News, Tone
from bj_client.saved.home import Home
from bj_client.session.entry.login import KEY_REFUSALS, NAME_REFUSALS, may_claim
from bj_client.session.launch import Launch
from bj_client.session.session import SentAway
from bj_protocol.errors import Refusal

log = logging.getLogger(__name__)

#: A page has given a silent socket up by then. What it sent into one must not be played on arrival.
STALE_SECONDS = 9.0

LATE = "That was held up on its way, so it was not played."
FAULT = "Something went wrong on the host's side. Try again, and tell the host."

#: The refusals of a login that the page can try again, and the field that each is about.
_ASKED_AGAIN = {
    **dict.fromkeys((*NAME_REFUSALS, "too_many_accounts", "wrong_host_key"), "name"),
    **dict.fromkeys(("password_needed", "wrong_password", "bad_login"), "password"),
    "wrong_pin": "pin",
}
_PASSING = ("cannot_connect", "storage_failed")


@dataclass
class Visitor:
    _socket: ServerConnection
    _ip: str
    _launch: Launch
    _waiting_bots: WaitingBots

    def send(self, message: to_page.Message) -> None:
        message.at = round(time.monotonic(), 1)
        broadcast([self._socket], msgspec.json.encode(message).decode())

    async def run(self, greeting: to_page.Greeting) -> None:
        self.send(greeting)
        try:
            while not isinstance(first := await self._receive(), from_page.Hello | from_page.Watch):
                pass
            self._note_address(first.page)
            if isinstance(first, from_page.Watch):
                await self._watch(first)
            else:
                self.send(await self._play(*await self._log_in(first)))
        except SentAway as error:
            self.send(to_page.Ended(error.code, f"{error.message} {error.farewell}"))
        except ClientError as error:
            passing = error.code in _PASSING
            self.send(to_page.Trouble(error.message) if passing else to_page.Ended(error.code, error.message))
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("A visitor's session failed.")
            self.send(to_page.Ended("fault", FAULT))

    async def _receive(self) -> from_page.Message:
        while True:
            try:
                message: from_page.Message = from_page.decode(await self._socket.recv())
            except (msgspec.DecodeError, RecursionError, UnicodeError):
                continue
            if isinstance(message, from_page.Ping):
                self.send(to_page.Pong())
            else:
                return message

    async def _watch(self, watch: from_page.Watch) -> None:
        television = Television(self.send, self._launch)
        showing = asyncio.create_task(television.run(watch, {"X-Forwarded-For": self._ip}))
        listening = asyncio.create_task(self._answer_pings())
        try:
            done, _ = await asyncio.wait([showing, listening], return_when=asyncio.FIRST_COMPLETED)
        finally:
            showing.cancel()
            listening.cancel()
        await asyncio.gather(*done)

    async def _answer_pings(self) -> None:
        while True:
            await self._receive()

    def _note_address(self, page: str) -> None:
        try:
            self._launch = self._launch._replace(came_by=parse_address(page))
        except ClientError as error:
            if error.code == "long_address":
                raise

    async def _log_in(self, hello: from_page.Hello) -> tuple[from_page.Hello, Client]:
        while True:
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
                    host_key=hello.link_key if hello.claims else None,
                )
                await client.connect(knock=hello.knock)
            except (ClientError, Refusal) as error:
                if hello.link_key and error.code in KEY_REFUSALS and not (hello.knock or hello.claims):
                    self.send(to_page.Refused("name", may_claim(client.name), False, False, can_claim=True))
                elif error.code not in _ASKED_AGAIN:
                    raise
                else:
                    no = error if isinstance(error, ClientError) else ClientError(error.code, error.message)
                    field = "pin" if no.has_pin else _ASKED_AGAIN[no.code]
                    self.send(to_page.Refused(field, no.message, no.can_knock, bool(no.knock_code)))
            else:
                return hello, client
            while not isinstance(again := await self._receive(), from_page.Hello):
                pass
            hello = again

    async def _play(self, hello: from_page.Hello, client: Client) -> to_page.Ended:
        """Returns the last line of a player who chose to leave. A page that just goes keeps its seat."""
        ZONE.set(timezone(timedelta(minutes=hello.zone)))
        home = Home(None)
        for key in from_page.KEPT:
            home.remember(key, hello.kept.get(key, ""))
        launch = self._launch._replace(table=hello.table or None, watch=hello.watch)
        self.send(to_page.Welcome(client.name))
        leave = sent_away = False
        with self._waiting_bots.of(client.name) as bots:
            front = WebFront(self.send, client, launch, home, bots)
            session = front.session
            try:
                await session.run(self._listen(front, hello))
                leave = True
            except SentAway:
                sent_away = True
                raise
            finally:
                farewell = await session.end(leave=leave, keep_bots=not (leave or sent_away))
        return to_page.Ended("logged_out" if session.has_logged_out else "left", farewell)

    async def _listen(self, front: WebFront, hello: from_page.Hello) -> None:
        front.begin(hello)
        while True:
            message = await self._receive()
            if time.monotonic() - message.heard < STALE_SECONDS or isinstance(message, from_page.Received):
                front.take(message)
            elif isinstance(message, from_page.Answer | from_page.Line):
                front.tell(News(LATE, Tone.REFUSAL))
            # One page's burst must not keep the others waiting.
            await asyncio.sleep(0)
