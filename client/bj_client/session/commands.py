"""A line that starts with `/`: finding its command, running it, and completing it."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from bj_client.client import Client
from bj_client.present.bets.side_words import WORDS
from bj_client.present.news import News
from bj_client.present.words.news import refused
from bj_client.session.part import Part
from bj_client.session.tasks import Work
from bj_protocol.errors import Refusal
from bj_protocol.options import OPTIONS
from bj_protocol.reactions import REACTIONS
from bj_protocol.rules import PRESETS
from bj_protocol.text import name_key

#: It takes its part and the rest of the line, may wait, may have something to tell, and raises `Refusal`.
_Method = Callable[[Any, str], News | Work | None]
_M = TypeVar("_M", bound=_Method)


class Slash(NamedTuple):
    name: str
    #: Its arguments; those in brackets may be left out.
    usage: str
    help: str
    group: str
    method: _Method


COMMANDS: dict[str, Slash] = {}
_OTHER_NAMES = {"hint": "odds"}


def slash(name: str, usage: str, help: str, group: str = "everyone") -> Callable[[_M], _M]:
    def enter(method: _M) -> _M:
        COMMANDS[name] = Slash(name, usage, help, group, method)
        return method

    return enter


def offered(client: Client) -> list[Slash]:
    """The commands that this player can use."""
    commands = (command for command in COMMANDS.values() if client.is_host or command.group != "host")
    return [command for command in commands if client.house.player_tables or command.name != "open"]


def misuse(name: str) -> Refusal:
    return Refusal("usage", f"Type it as: /{name} {COMMANDS[name].usage}")


@dataclass
class Commands(Part):
    #: By the name of each module with commands, the first argument that those take.
    parts: Mapping[str, object]

    def run(self, line: str) -> None:
        """A command that need not wait is done by the time that this returns."""
        name, _, rest = line.strip().removeprefix("/").strip().partition(" ")
        name, rest = name.lower().replace("_", "-"), rest.strip()
        try:
            command = _named(_OTHER_NAMES.get(name, name))
            if not rest and command.usage[:1].isalpha():
                raise misuse(command.name)
            result = command.method(self.parts[command.method.__module__], rest)
        except Refusal as refusal:
            result = refused(refusal.code, refusal.message)
        if isinstance(result, News):
            self.front.tell(result)
        elif result:
            self.tasks.do(result)
        self.front.refresh()

    def completions(self, typed: str) -> list[str]:
        """The whole lines that `typed` could become."""
        client = self.client
        name, has_space, rest = typed.removeprefix("/").partition(" ")
        if not has_space:
            fitting = (command for command in offered(client) if command.name.startswith(name.lower()))
            return [f"/{c.name} " if c.usage else f"/{c.name}" for c in fitting]
        usage = COMMANDS[name].usage if name in COMMANDS else ""
        choices: Iterable[str] = re.findall(r"[a-z]+", usage)
        kept = ""
        if name == "open":
            kept, rest = rest[: rest.rfind(" ") + 1], rest.rpartition(" ")[2]
            choices = [*PRESETS, "private", "name=", *(f"{key}=" for key in OPTIONS)]
        elif name == "side":
            choices = [*(f"{words.label} " for words in WORDS.values()), "off"]
        elif name == "react":
            choices = REACTIONS.values()
        elif "NAME" in usage:
            listed = [player for table in client.tables.values() for player in table.players]
            choices = [*(client.view.seats if client.view else listed), *self.presenter.muted]
        elif usage.strip("[]") == "TABLE":
            choices = client.tables
        return [
            f"/{name} {kept}{c}" for c in dict.fromkeys(choices) if name_key(c).startswith(name_key(rest))
        ]


def _named(name: str) -> Slash:
    if name not in COMMANDS:
        if near := difflib.get_close_matches(name, COMMANDS, n=1):
            raise Refusal("usage", f"There is no /{name[:20]}. Did you mean /{near[0]}?")
        raise Refusal("no_such_command", f"There is no /{name[:20]}.")
    return COMMANDS[name]
