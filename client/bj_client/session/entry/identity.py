"""What lets a player be themselves next time: a PIN and the host's key; and signing out, which undoes it."""

import asyncio
from dataclasses import dataclass, field

from bj_client.present.answers import tidy
from bj_client.present.news import Lasts, News, Step, Tone
from bj_client.present.prompts.pasted import host_key_in
from bj_client.present.prompts.side_questions import before_logging_out
from bj_client.present.words.news import SET_PIN
from bj_client.session.commands import misuse, slash
from bj_client.session.front import Front
from bj_client.session.part import Part
from bj_client.session.slash.host import hosts_page
from bj_protocol import VERSION
from bj_protocol.errors import Refusal
from bj_protocol.text import check_pin, even_pin, name_key

_GUEST = News(
    "You are a guest: your name and chips go when you leave or your connection drops.",
    step=SET_PIN._replace(typed="/pin keeps them."),
    lasts=Lasts.KEPT,
)
_NO_LOGIN = News(
    "This connection keeps no login.",
    step=SET_PIN._replace(typed="/pin sets a PIN, which lets you in next time."),
    lasts=Lasts.KEPT,
)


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


@dataclass
class Identity(Part):
    #: Once the player has signed out, what their last line begins with.
    parting: str = ""
    #: The host's page waits for a key that was given just before it.
    _unlocking: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def arrive(self) -> None:
        if (theirs := self.client.server_version[:20]) != VERSION:
            text = f"This client is {VERSION}, and the server {theirs}. Upgrade the older of the two."
            self.front.tell(News(text, Tone.WARNING))
        if not self.client.can_come_back:
            self.front.tell(_GUEST if self.client.is_guest else _NO_LOGIN)
        if key := self.launch.address.host_key:
            self.tasks.do(self._host(key))

    @slash("pin", "[PIN]", "Keep your name and chips on any device")
    async def _pin(self, rest: str) -> News:
        client = self.client
        if not rest and not (rest := await ask_new_pin(self.front)):
            return News("Your PIN is as it was." if client.has_pin else "No PIN was set.", Tone.PASSING)
        await client.set_pin(rest)
        return News(f"Your PIN is set. On any device, give the name {client.name}, and then the PIN.")

    @slash("host", "[KEY]", "Become a host with a key, and then show the host's controls")
    async def _host(self, rest: str) -> News | None:
        async with self._unlocking:
            if rest:
                await self.client.unlock_host(host_key_in(rest))
                return News("You are a host.", step=Step("/host shows what you can do.", "Host", "/host"))
        self.front.show(await hosts_page(self.client, self.launch))
        return None

    @slash("logout", "[others]", "Sign this device out, or every other one")
    def _log_out(self, rest: str) -> None:
        client = self.client
        if self.launch.solo:
            raise Refusal("solo", "A solo game has no login to give up. /quit leaves it.")
        if tidy(rest) in ("others", "other"):
            self.tasks.do(self._log_others_out())
        elif rest:
            raise misuse("logout")
        else:
            question = before_logging_out(client.name, has_pin=client.has_pin, has_stake=bool(client.staked))
            self.confirmations.ask_first(question, lambda: self.tasks.do(self._forget_device()), lambda: True)

    async def _forget_device(self) -> None:
        client, home = self.client, self.home
        await client.log_out()
        if home.logins and (login := home.logins.find(client.server_id, client.name)):
            home.logins.forget(login)
        # It may be a private table's code.
        home.remember(f"table@{client.server_id}", "")
        for key in (f"name@{client.server_id}", "name"):
            if name_key(home.recall(key) or "") == name_key(client.name):
                home.remember(key, "")
        way_back = (
            "Your PIN lets you back in."
            if client.has_pin
            else "With no PIN, only the host can let you back in."
        )
        self.parting = f"You have signed out. {way_back} "
        self.tasks.stop()

    async def _log_others_out(self) -> News:
        await self.client.log_out(others=True)
        if self.client.has_pin:
            return News("Every other device is signed out. Whoever knows your PIN can still get in.")
        return News("Every other device is signed out. You have no PIN.", step=SET_PIN)
