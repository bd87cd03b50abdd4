"""The commands that show a page, and those that go with them."""

import re

from bj_client.present.answers import tidy
from bj_client.present.news import News
from bj_client.present.pages import host_pages, people, recap, rule_pages, scores
from bj_client.session.commands import misuse, offered, slash
from bj_client.session.front import THEMES
from bj_client.session.history import History, file_name
from bj_client.session.part import Part
from bj_client.session.slash.invitation import invitation

_GROUPS = {"everyone": "Commands", "coach": "The coach", "host": "The host's commands"}


class PageCommands(Part):
    @slash("help", "", "How to play, the keys and these commands")
    def _help(self, rest: str) -> None:
        lists, view = {"Keys": self.front.key_help}, self.client.view
        for group, title in _GROUPS.items():
            lists[title] = sorted(
                (f"/{c.name} {c.usage}", c.help) for c in offered(self.client) if c.group == group
            )
        self.front.show(rule_pages.help_page(view.settings if view else None, lists))

    @slash("who", "[NAME]", "Everyone on the server, and where they are")
    async def _who(self, rest: str) -> None:
        who, me = await self.client.who(), self.client.name
        self.front.show(
            host_pages.person(
                who, rest, me, self.presenter.muted, self.presenter.view, is_host=self.client.is_host
            )
            if rest
            else people.who(who, me)
        )

    @slash("recap", "[N]", "The story of the night, or of the Nth latest")
    async def _recap(self, rest: str) -> None:
        nth = _ordinal("recap", rest)
        self.front.show(recap.recap(await self.client.recap(nth - 1), nth, self.client.name))

    @slash("standings", "", "Who is ahead, tonight and for all time")
    async def _standings(self, rest: str) -> None:
        self.front.show(scores.standings(await self.client.standings(), self.client.name))

    @slash("history", "[N]", "Your past rounds card by card, from N ago")
    async def _history(self, rest: str) -> News | None:
        first, _, file = rest.partition(" ")
        if first.lower() == "export":
            return await self._export(file.strip())
        history = History(self.client)
        self.front.show_history(history, await history.replay(_ordinal("history", rest)))
        return None

    @slash("export", "FILE", "Save your rounds as FILE.csv or FILE.jsonl")
    async def _export(self, rest: str) -> News:
        return News(await self.front.export(file_name(rest)))

    @slash("theme", "[felt|paper]", "Switch the colours")
    def _theme(self, rest: str) -> None:
        if rest and rest.lower() not in THEMES:
            raise misuse("theme")
        self.front.set_theme(rest.lower() or None)

    @slash("invite", "", "A link to this table for friends, and its QR code")
    async def _invite(self, rest: str) -> None:
        self.front.show(await invitation(self.client, self.launch))


def _ordinal(command: str, rest: str) -> int:
    if not re.fullmatch(r"([1-9][0-9]{0,3})?", number := tidy(rest)):
        raise misuse(command)
    return int(number or 1)
