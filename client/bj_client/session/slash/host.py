"""The host's commands."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bj_client.client import Client
from bj_client.happenings import Called
from bj_client.present.answers import tidy
from bj_client.present.bets.amounts import read_chips
from bj_client.present.news import News
from bj_client.present.pages import host_pages
from bj_client.present.pages.blocks import Page
from bj_client.present.prompts.side_questions import before_calling
from bj_client.session.commands import misuse, slash
from bj_client.session.going.moving import Moving
from bj_client.session.going.tables import table_of
from bj_client.session.launch import Launch
from bj_client.session.part import Part
from bj_client.session.slash.invitation import friends_link
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal

_LAST_HANDS = 3


async def hosts_page(client: Client, launch: Launch) -> Page:
    if not client.is_host:
        return host_pages.locked()
    who, link = await client.who(), ""
    with suppress(Refusal):
        invite = await friends_link(client, launch)
        link = "" if invite.no_web else invite.home or invite.link
    return host_pages.controls(who, client.view, client.house.main_table, link)


@dataclass
class HostCommands(Part):
    moving: Moving

    @slash("show", "", "Open the show, and call everyone to it", "host")
    async def _show(self, rest: str) -> None:
        await self._ask_and_call(cmd.CallShow())

    @slash("tournament", "[ROUNDS]", "Open the night's tournament, and call everyone to it", "host")
    async def _tournament(self, rest: str) -> None:
        await self._ask_and_call(cmd.CallTournament(_count("tournament", rest) if rest else None))

    async def _ask_and_call(self, call: cmd.Command) -> None:
        question = before_calling(await self.client.who()) if self.client.is_host else ""
        self.confirmations.ask_first(question, lambda: self.tasks.do(self._call(call)), lambda: True)

    async def _call(self, call: cmd.Command) -> None:
        answer = await self.client.request(call)
        # A host who only watches may not want to play, and so is asked like anyone else.
        if isinstance(answer, ev.Notice) and answer.table and (self.client.seat or not self.client.view):
            self.moving.accept_own_call(Called(answer.table, answer.rounds, show=answer.show))

    @slash("last-hands", "[N [at TABLE]|off]", "End the night after N more rounds at this table", "host")
    async def _last_hands(self, rest: str) -> None:
        if tidy(rest) == "off":
            await self.client.request(cmd.LastHands(self.client.view.table if self.client.view else ""))
            return
        count, _, elsewhere = rest.partition(" at ")
        rounds = _count("last-hands", count) if count else _LAST_HANDS
        await self.client.request(cmd.LastHands(elsewhere or table_of(self.client).table, rounds))
        if elsewhere and rounds:
            await self.client.request(cmd.Gather(elsewhere))
            self.moving.accept_own_call(Called(elsewhere))

    @slash("host-link", "", "A private link that makes one more device a host", "host")
    async def _link(self, rest: str) -> None:
        invite = await friends_link(self.client, self.launch)
        if isinstance(answer := await self.client.request(cmd.NewHostKey()), ev.HostKey):
            self.front.show(host_pages.hosts_link(invite.link, answer.key, no_web=invite.no_web))

    @slash(
        "televisions", "[link|off]", "Count the televisions; show a new link on them; turn them off", "host"
    )
    async def _televisions(self, rest: str) -> News | None:
        if not rest:
            who = await self.client.who()
            self.front.show(host_pages.televisions(who) if self.client.is_host else host_pages.locked())
            return None
        if not (command := {"link": cmd.LinkTelevisions(), "off": cmd.EndTelevisions()}.get(tidy(rest))):
            raise misuse("televisions")
        return await self.news_from(command)


def _count(command: str, rest: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,9})(?: rounds?| hands?)?", tidy(rest))):
        raise misuse(command)
    return int(found[1])


def _grant(client: Client, rest: str) -> cmd.Command:
    if not (found := re.fullmatch(r"(.+?) +((?:[-−–] ?)?\S+)", rest)):
        raise misuse("grant")
    return cmd.Grant(found[1], read_chips(found[2].replace("–", "-")))


def _admit(client: Client, rest: str) -> cmd.Command:
    """A name may have spaces, so its last word is a code only where some device has asked with it."""
    name, _, code = rest.rpartition(" ")
    return cmd.Admit(name, code) if name and code.upper() in client.knock_codes else cmd.Admit(rest)


def _new_night(client: Client, rest: str) -> cmd.Command:
    if rest.lower() not in ("", "equal"):
        raise misuse("new-night")
    return cmd.NewNight(equal_chips=bool(rest))


def _host_slash(
    name: str, usage: str, help: str, make: Callable[[Client, str], cmd.Command], group: str = "host"
) -> None:
    @slash(name, usage, help, group)
    async def run(part: HostCommands, rest: str) -> News | None:
        return await part.news_from(make(part.client, rest))


_host_slash("admit", "NAME [CODE]", "Let in a friend who asks for their name", _admit)
_host_slash("kick", "NAME", "Disconnect someone", lambda _, name: cmd.Kick(name))
_host_slash("ban", "NAME", "Keep a name and its address out", lambda _, name: cmd.Ban(name))
_host_slash("unban", "NAME", "Let them back in", lambda _, name: cmd.Unban(name))
_host_slash("silence", "NAME", "Hide their chat and reactions from everyone", lambda _, n: cmd.Silence(n))
_host_slash("unsilence", "NAME", "Show them again", lambda _, name: cmd.Silence(name, off=True))
_host_slash("unhost", "NAME", "Remove another host", lambda _, name: cmd.Unhost(name))
_host_slash("grant", "NAME CHIPS", "Give chips, or with a minus take them back", _grant)
_host_slash(
    "close",
    "[TABLE]",
    "Close an empty table of yours; as the host, any",
    lambda c, t: cmd.CloseTable(t or table_of(c).table),
    "everyone",
)
_host_slash("gather", "[TABLE]", "Call everyone to a table", lambda c, t: cmd.Gather(t or table_of(c).table))
_host_slash("skip", "NAME", "End someone's clock now", lambda _, name: cmd.Skip(name))
_host_slash("announce", "TEXT", "Tell everyone on the server", lambda _, text: cmd.Announce(text))
_host_slash("pause", "", "Stop every table's clocks", lambda *_: cmd.Pause())
_host_slash("resume", "", "Start them again", lambda *_: cmd.Resume())
_host_slash("new-night", "[equal]", "Fresh standings, and if asked equal chips", _new_night)
_host_slash(
    "reset-login", "NAME", "Sign a name out everywhere, and drop its PIN", lambda _, n: cmd.ResetLogin(n)
)
_host_slash(
    "new-link", "", "Change a shared link, so that the old one lets nobody in", lambda *_: cmd.NewLink()
)
