"""From what was typed on the command line to a logged-in client, asking as little as can be."""

import asyncio
import getpass
import secrets
from typing import Protocol

from bj_client.client import Client
from bj_client.connection.dialling import greeting_of
from bj_client.errors import ClientError
from bj_client.saved.home import Home
from bj_client.saved.known_servers import note_visit
from bj_client.saved.logins import Logins, SavedLogin
from bj_client.session.launch import Launch
from bj_protocol.errors import Refusal
from bj_protocol.text import NAME_LENGTH, check_name

#: Typed for a name or a PIN, this asks the host.
ASK_HOST = "?"
KNOCK_SECONDS = 2.0
#: After these, another name may do.
NAME_REFUSALS = ("name_taken", "bad_name", "pin_locked", "knock_lapsed", "too_many_knocks")
#: An unused host key may get past these.
KEY_REFUSALS = ("name_taken", "banned")


def may_claim(name: str) -> str:
    return f"{name} has played here before. If that is you, the host's link lets you in."


class Asker(Protocol):
    """How a front end puts a question before the game has begun."""

    async def ask_text(
        self, question: str, *, default: str | None = None, secret: bool = False, problem: str = ""
    ) -> str:
        """`default` is what Enter alone gives, and `problem` what was wrong with the last answer."""

    async def ask_yes_no(self, question: str) -> bool: ...

    def show_waiting(self, text: str) -> None:
        """Say what is being waited for. It comes again and again, and seldom changes."""


async def log_in(launch: Launch, home: Home, asker: Asker) -> Client:
    """Log in, asking for whatever is missing or wrong. Raises `ClientError`."""
    greeting = await greeting_of(launch.address, launch.headers)
    server = greeting.server_id
    name = launch.name or home.recall(f"name@{server}") or home.recall("name")
    may_pick_name = launch.interactive and not (launch.name and home.folder)
    may_ask_password = launch.interactive and greeting.needs_password
    password, pin, problem = launch.password, launch.pin, ""
    # The name that was last found taken, if the host could let the player in; and whether they have asked.
    taken, knocks = "", False
    # The key in the host's link goes with the name only where nothing else lets the player in.
    spare_key, key = launch.address.host_key, None
    while True:
        if not name:
            name = _login_name()
            if may_pick_name:
                offer = f" ({ASK_HOST} asks the host to let you in as {taken})" if taken else ""
                question = f"What is your name?{offer}"
                name = await asker.ask_text(question, default=None if problem else name, problem=problem)
                if knocks := bool(taken and name == ASK_HOST):
                    name = taken
            problem = ""
        if may_ask_password and not password:
            password = await asker.ask_text("What is the server's password?", secret=True, problem=problem)
        try:
            name = check_name(name)
            token = await _token(launch, home.logins, asker, server, name) if home.logins else launch.token
            url, headers = launch.address.url, launch.headers
            client = Client(
                url,
                name,
                token=token,
                password=password,
                server_id=server,
                headers=headers,
                pin=pin,
                host_key=key,
            )
            await (_ask_host(client, asker) if knocks else client.connect())
        except (ClientError, Refusal) as error:
            if spare_key and error.code in KEY_REFUSALS and not (key or knocks):
                question = f"{may_claim(name)} Is it?"
                if not launch.interactive or await asker.ask_yes_no(question):
                    key = spare_key
                    continue
            problem, knocks, key = error.message, False, None
            taken = name if isinstance(error, ClientError) and error.can_knock and launch.interactive else ""
            wants_pin = error.code == "wrong_pin" or (isinstance(error, ClientError) and error.has_pin)
            if wants_pin and launch.interactive:
                ways = {"Enter if that is not you": may_pick_name, f"{ASK_HOST} asks the host": taken}
                others = "; ".join(way for way, applies in ways.items() if applies)
                question = f"What is the PIN for {name}?{f' ({others})' if others else ''}"
                if pin := await asker.ask_text(question, default="", secret=True, problem=problem):
                    knocks = bool(taken and pin.strip() == ASK_HOST)
                    continue
                problem = ""
            elif (
                taken and not may_pick_name and (knocks := await asker.ask_yes_no(f"{problem} Ask the host?"))
            ):
                continue
            if (wants_pin or error.code in NAME_REFUSALS) and may_pick_name:
                name, pin, problem = None, None, problem or "Pick another name."
            elif error.code in ("wrong_password", "password_needed") and may_ask_password:
                password = None
            else:
                flag = {"name_taken": "--name", "bad_name": "--name", "password_needed": "--password"}
                hint = f" ({flag[error.code]} sets it.)" if error.code in flag else ""
                hint = " (--pin gives it, and --name sets another.)" if wants_pin else hint
                raise ClientError(error.code, error.message + hint) from None
        else:
            # A second player on this machine uses --name, and must not become the first one's default.
            if may_pick_name or (launch.name and not home.recall(f"name@{server}")):
                home.remember(f"name@{server}", name)
                home.remember("name", home.recall("name") or name)
            note_visit(home, server, None if launch.solo else launch.address)
            return client


async def _ask_host(client: Client, asker: Asker) -> None:
    while True:
        try:
            return await client.connect(knock=True)
        except ClientError as error:
            if not error.knock_code:
                raise
            asker.show_waiting(error.message)
        await asyncio.sleep(KNOCK_SECONDS)


async def _token(launch: Launch, logins: Logins, asker: Asker, server: str, name: str) -> str:
    """A new token is saved before it is ever sent, so a lost answer cannot lock the name."""
    url = launch.address.url
    fresh = SavedLogin(server, name, secrets.token_urlsafe(24), [url])
    login = logins.find(server, name) or logins.save_first(fresh)
    if url not in login.addresses and not launch.solo:
        known = f"you know as {login.addresses[-1]}" if login.addresses else "you know"
        # Any server can claim another's id, so only the player can say that this is the same host.
        if not await asker.ask_yes_no(
            f"{url} says it is the server {known}. Did its host give you this new address?"
        ):
            raise ClientError(
                "new_address", "Your login was not sent. To play there as someone new, use --name."
            )
        login.addresses.append(url)
        logins.save(login)
    return login.token


def _login_name() -> str:
    try:
        return check_name(getpass.getuser()[:NAME_LENGTH])
    except (OSError, KeyError, ImportError, Refusal):
        return "player"
