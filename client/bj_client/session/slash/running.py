"""A line that starts with `/`: finding its command, running it, and completing it."""

import difflib
import re
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bj_client.present.bets.side_words import WORDS
from bj_client.session.session import Session
from bj_protocol.codec import NO_COMMAND
from bj_protocol.errors import Refusal
from bj_protocol.options import OPTIONS
from bj_protocol.rules import PRESETS
from bj_protocol.text import name_key

_Run = Callable[[Session, str], Awaitable[None]]


class Slash(NamedTuple):
    name: str
    #: Its arguments; those in brackets may be left out.
    usage: str
    help: str
    run: _Run
    group: str

    @property
    def host_only(self) -> bool:
        return self.group == "host"


COMMANDS: dict[str, Slash] = {}
_OTHER_NAMES = {"hint": "odds"}


def slash(name: str, usage: str, help: str, group: str = "everyone") -> Callable[[_Run], _Run]:
    return lambda run: COMMANDS.setdefault(name, Slash(name, usage, help, run, group)).run


async def run_slash(session: Session, line: str) -> None:
    """Carry out a line that starts with `/`. Raises `Refusal`."""
    name, _, rest = line.strip().removeprefix("/").strip().partition(" ")
    name, rest = name.lower().replace("_", "-"), rest.strip()
    name = _OTHER_NAMES.get(name, name)
    if name not in COMMANDS:
        near = difflib.get_close_matches(name, COMMANDS, n=1)
        raise Refusal(
            "usage", f"There is no /{name[:20]}. {f'Did you mean /{near[0]}?' if near else 'Try /help.'}"
        )
    command = COMMANDS[name]
    if not rest and command.usage[:1].isalpha():
        raise misuse(name)
    try:
        await command.run(session, rest)
    except Refusal as refusal:
        if refusal.message.startswith(NO_COMMAND):
            raise Refusal("upgrade_needed", f"This server is too old for /{name}.") from None
        raise


def completions(session: Session, typed: str) -> list[str]:
    """Whole lines that `typed` could become."""
    client = session.client
    name, has_space, rest = typed.removeprefix("/").partition(" ")
    if not has_space:
        names = [c.name for c in COMMANDS.values() if client.is_host or not c.host_only]
        return [f"/{n}{' ' * bool(COMMANDS[n].usage)}" for n in names if n.startswith(name.lower())]
    usage = COMMANDS[name].usage if name in COMMANDS else ""
    choices: Iterable[str] = re.findall(r"[a-z]+", usage)
    kept = ""
    if name == "open":
        kept, rest = rest[: rest.rfind(" ") + 1], rest.rpartition(" ")[2]
        choices = [*PRESETS, "private", "name=", *(f"{key}=" for key in OPTIONS)]
    elif name == "side":
        choices = [*(f"{words.label} " for words in WORDS.values()), "off"]
    elif "NAME" in usage:
        listed = [player for table in client.tables.values() for player in table.players]
        choices = [*(client.view.seats if client.view else listed), *session.muted]
    elif "TABLE" in usage:
        choices = client.tables
    return [f"/{name} {kept}{c}" for c in dict.fromkeys(choices) if name_key(c).startswith(name_key(rest))]


def misuse(name: str) -> Refusal:
    return Refusal("usage", f"Type it as: /{name} {COMMANDS[name].usage}")
