"""What lets a player be themselves next time: a PIN, and the host's key."""

from contextlib import suppress

from msgspec.structs import replace

from bj_client.client import Client
from bj_client.errors import ClientError
from bj_client.happenings import Happening
from bj_client.present.prompts.pasted import host_key_in
from bj_client.present.words.news import News, Tone
from bj_client.saved.home import Home
from bj_client.saved.logins import SavedLogin
from bj_client.session.commands import slash
from bj_client.session.front import Front
from bj_client.session.login import Launch
from bj_client.session.tasks import Tasks
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.text import check_pin, even_pin, name_key

GUEST = "You are a guest: your name and chips go when you leave or your connection drops. /pin keeps them."
_OFFER = "Set a PIN (/pin) to keep your name and chips on any device."


async def ask_new_pin(front: Front) -> str:
    """Ask until a PIN is sound and typed alike twice, so that a second try is never taken for a bet."""
    problem = ""
    while pin := even_pin(await front.ask_secret(f"{problem}New PIN")):
        try:
            check_pin(pin)
        except Refusal as refusal:
            problem = f"{refusal.message} "
            continue
        if (again := even_pin(await front.ask_secret("The same PIN again"))) in (pin, ""):
            return again
        problem = "Those two differ. "
    return ""


class Identity:
    def __init__(self, front: Front, client: Client, tasks: Tasks, launch: Launch, home: Home) -> None:
        self._front, self._client, self._tasks, self._home = front, client, tasks, home
        self._offered_key = f"pin-offered@{client.server_id}/{name_key(client.name)}"
        self._may_offer = launch.interactive and not launch.solo

    async def arrive(self) -> None:
        if self._client.is_guest:
            self._front.tell(News(GUEST))
        if (login := self._saved_login()) and login.host_key:
            with suppress(Refusal):
                await self._client.unlock_host(login.host_key)

    def follow(self, event: Happening) -> None:
        played = isinstance(event, ev.Settled) and any(r.name == self._client.name for r in event.results)
        if (
            played
            and self._may_offer
            and self._client.has_pin is False
            and not self._home.recall(self._offered_key)
        ):
            self._tasks.do(self._offer_pin())

    async def _offer_pin(self) -> None:
        """With no folder to remember the offer in, it comes only after the account's very first round."""
        self._home.remember(self._offered_key, "yes")
        with suppress(Refusal):
            if self._home.folder or len((await self._client.history(limit=2)).rounds) == 1:
                self._front.tell(News(_OFFER))

    @slash("pin", "[PIN]", "Keep your name and chips on any device")
    async def _pin(self, rest: str) -> News:
        client = self._client
        if not rest and client.has_pin is not None and not (rest := await ask_new_pin(self._front)):
            return News("Your PIN is as it was." if client.has_pin else "No PIN was set.", Tone.PASSING)
        await client.set_pin(rest)
        return News(f"Your PIN is set. On any device, give the name {client.name}, and then the PIN.")

    @slash("host", "KEY", "Unlock the host's commands")
    async def _unlock_host(self, rest: str) -> News:
        await self._client.unlock_host(key := host_key_in(rest))
        with suppress(ClientError):
            if self._home.logins and (login := self._saved_login()):
                self._home.logins.save(replace(login, host_key=key))
        return News("You are a host. /help lists what you can do.")

    def _saved_login(self) -> SavedLogin | None:
        logins = self._home.logins
        return logins.find(self._client.server_id, self._client.name) if logins else None
