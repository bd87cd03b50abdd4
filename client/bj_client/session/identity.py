"""What lets a player be themselves next time: a PIN, and the host's key."""

from contextlib import suppress

from bj_client.client import Client
from bj_client.errors import ClientError
from bj_client.saved.home import Home
from bj_client.session.front import Front
from bj_client.session.login import Launch
from bj_protocol.errors import Refusal
from bj_protocol.text import check_pin, even_pin, name_key

GUEST = "You are a guest: your name and chips go when you leave or your link drops. /pin keeps them."
_OFFER = "Set a PIN (/pin) to keep your name and chips on any device."


async def ask_new_pin(front: Front) -> str:
    """Until it is sound and typed alike twice, so that a second try is never taken for a bet."""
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
    def __init__(self, client: Client, server_id: str, launch: Launch, home: Home) -> None:
        self._client, self._server_id, self._home = client, server_id, home
        self._offered_key = f"pin-offered@{server_id}/{name_key(client.name)}"
        self._may_offer = launch.interactive and not launch.solo

    @property
    def owes_offer(self) -> bool:
        return self._may_offer and self._client.has_pin is False and not self._home.recall(self._offered_key)

    async def offer_pin(self) -> str | None:
        """After a round. With no folder to remember it in, only after the account's very first."""
        self._home.remember(self._offered_key, "yes")
        with suppress(Refusal):
            if self._home.folder or len((await self._client.history(limit=2)).rounds) == 1:
                return _OFFER
        return None

    async def unlock_host(self, key: str) -> None:
        await self._client.unlock_host(key)
        with suppress(ClientError):
            if self._home.folder and (login := self._home.login(self._server_id, self._client.name)):
                login.host_key = key
                self._home.save_login(login)

    @property
    def saved_host_key(self) -> str:
        login = self._home.login(self._server_id, self._client.name) if self._home.folder else None
        return login.host_key if login else ""
