"""The slash commands. They are the same in both front ends, which differ only in how they show things."""

import difflib
import re
import shlex
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from bj_client import pages
from bj_client.export import export_history
from bj_client.session import Session
from bj_client.text_lines import Line, paragraph, wrap
from bj_client.words import rule_words
from bj_client.words.play_words import counted
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.chips import CHIP
from bj_protocol.errors import Refusal
from bj_protocol.options import OPTIONS, Value, build_settings
from bj_protocol.rules import PRESETS
from bj_protocol.text import name_key
from bj_protocol.view import View

THEMES = ("felt", "paper")


class Front(Protocol):
    """What a command needs of a front end. Any of these may raise `Refusal`."""

    @property
    def session(self) -> Session: ...

    def tell(self, text: str) -> None: ...

    def show(self, title: str, page: pages.Page) -> None:
        """Called again with the same title when more of the page is known."""

    def key_help(self) -> list[tuple[str, str]]:
        """What can be pressed or typed there, besides commands, and what it does."""

    def set_theme(self, theme: str | None) -> None:
        """None switches to the other one."""

    async def go_to(self, table: str, *, watch: bool = False) -> None:
        """Join a table, asking first if that leaves a stake behind."""

    async def go_to_lobby(self) -> None: ...

    async def ask_for_table(self) -> None:
        """`/open` with no options: a form, or a word on how to give them."""

    async def show_odds(self) -> None: ...

    async def show_profile(self, profile: ev.Profile) -> None: ...

    async def show_history(self, back: int) -> None:
        """Step through past rounds, starting `back` rounds ago; 1 is the latest."""

    async def quit(self) -> None: ...


_Run = Callable[[Front, str], Awaitable[None]]


class Slash(NamedTuple):
    name: str
    #: Its arguments; those in brackets may be left out.
    usage: str
    help: str
    run: _Run
    host_only: bool = False


COMMANDS: dict[str, Slash] = {}


def _slash(name: str, usage: str, help: str, *, host_only: bool = False) -> Callable[[_Run], _Run]:
    return lambda run: COMMANDS.setdefault(name, Slash(name, usage, help, run, host_only)).run


async def run_slash(front: Front, line: str) -> None:
    """Carry out a line that starts with `/`. Raises `Refusal`."""
    name, _, rest = line.strip().removeprefix("/").strip().partition(" ")
    name, rest = name.lower().replace("_", "-"), rest.strip()
    if name not in COMMANDS:
        near = difflib.get_close_matches(name, COMMANDS, n=1)
        raise Refusal(
            "usage", f"There is no /{name[:20]}. {f'Did you mean /{near[0]}?' if near else 'Try /help.'}"
        )
    command = COMMANDS[name]
    if not rest and command.usage[:1].isalpha():
        raise _usage(name)
    await command.run(front, rest)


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
    elif "NAME" in usage:
        listed = [player for table in client.tables.values() for player in table.players]
        choices = [*(client.view.seats if client.view else listed), *session.muted]
    elif "TABLE" in usage:
        choices = client.tables
    return [f"/{name} {kept}{c}" for c in dict.fromkeys(choices) if name_key(c).startswith(name_key(rest))]


def help_page(front: Front, width: int) -> list[Line]:
    client = front.session.client
    lines = [*_rules_page(client.view, width), []] if client.view else []
    commands = [c for c in COMMANDS.values() if client.is_host or not c.host_only]
    sections = {"Keys": front.key_help(), "Commands": [(f"/{c.name} {c.usage}", c.help) for c in commands]}
    for title, entries in sections.items():
        lines.append([("title", title)])
        for what, does in entries:
            lines += wrap([("accent", f"{what:<21} "), ("", does)], width, indent=22)
        lines.append([])
    return lines[:-1]


def _rules_page(view: View, width: int) -> list[Line]:
    lines = [*paragraph(rule_words.sentences(view.settings), width), []]
    for text in rule_words.fine_print(view.settings):
        lines += wrap([("dim", "• "), ("", text)], width, indent=2)
    return lines


def _usage(name: str) -> Refusal:
    return Refusal("usage", f"Type it as: /{name} {COMMANDS[name].usage}")


def _table(front: Front) -> View:
    if view := front.session.client.view:
        return view
    raise Refusal("not_at_table", "Join a table first.")


@_slash("help", "", "The rules, the keys and these commands")
async def _help(front: Front, rest: str) -> None:
    front.show("Help", lambda width: help_page(front, width))


@_slash("rules", "", "This table's rules")
async def _rules(front: Front, rest: str) -> None:
    view = _table(front)
    front.show("Rules", lambda width: _rules_page(view, width))


@_slash("tables", "", "The lobby")
async def _tables(front: Front, rest: str) -> None:
    await front.go_to_lobby()


@_slash("join", "TABLE", "Sit at a table, by its name or private code")
async def _join(front: Front, rest: str) -> None:
    await front.go_to(rest)


@_slash("watch", "[TABLE]", "Watch without a seat")
async def _watch(front: Front, rest: str) -> None:
    await front.go_to(rest or _table(front).table, watch=True)


@_slash("sit", "", "Take a seat, or come back from sitting out")
async def _sit(front: Front, rest: str) -> None:
    client = front.session.client
    await (client.sit_out(False) if client.seat else client.join(_table(front).table))


@_slash("sitout", "", "Keep your seat, and skip rounds until you bet")
async def _sit_out(front: Front, rest: str) -> None:
    await front.session.client.sit_out()


@_slash("open", "[OPTIONS]", "Open a table: /open casino private decks=2")
async def _open(front: Front, rest: str) -> None:
    if not rest:
        await front.ask_for_table()
        return
    try:
        words = shlex.split(re.sub(r"\s*=\s*", "=", rest).replace("'", "\\'"))
    except ValueError:
        raise Refusal("usage", "A quotation mark is not closed.") from None
    name, private = "", False
    options: dict[str, Value] = {}
    for word in words:
        key, has_value, value = word.partition("=")
        if word.lower() == "private":
            private = True
        elif key.lower() == "name":
            name = value
        else:
            options[key if has_value else "rules"] = value if has_value else word
    build_settings(options)
    await front.go_to(await front.session.client.open_table(name, private=private, **options))


@_slash("start", "", "Start this table's tournament")
async def _start(front: Front, rest: str) -> None:
    await front.session.client.start_tournament()


@_slash("new-game", "", "Fresh chips, after game over")
async def _new_game(front: Front, rest: str) -> None:
    await front.session.client.new_game()


@_slash("say", "TEXT", "Chat at the table")
async def _say(front: Front, rest: str) -> None:
    await front.session.client.say(rest)


@_slash("mute", "NAME", "Hide someone's chat")
async def _mute(front: Front, rest: str) -> None:
    front.session.muted.add(name_key(rest))
    front.tell(f"{rest} is muted. /unmute {rest} undoes it.")


@_slash("unmute", "NAME", "Show it again")
async def _unmute(front: Front, rest: str) -> None:
    if name_key(rest) not in front.session.muted:
        raise Refusal("usage", f"{rest} is not muted.")
    front.session.muted.remove(name_key(rest))
    front.tell(f"{rest} is no longer muted.")


@_slash("standings", "", "Who is ahead, tonight and for all time")
async def _standings(front: Front, rest: str) -> None:
    client = front.session.client
    page = await client.standings()
    front.show("Standings", lambda width: pages.standings(page, client.name, width))


@_slash("me", "", "Your bankroll, your luck and your skill")
async def _me(front: Front, rest: str) -> None:
    await front.show_profile(await front.session.client.profile())


@_slash("history", "[N]", "Your past rounds card by card, from N ago")
async def _history(front: Front, rest: str) -> None:
    if rest.lower().startswith("export"):
        await _export(front, rest[len("export") :].strip())
    elif re.fullmatch(r"([1-9][0-9]{0,3})?", rest):
        await front.show_history(int(rest or 1))
    else:
        raise _usage("history")


@_slash("export", "FILE", "Save your rounds as FILE.csv or FILE.jsonl")
async def _export(front: Front, rest: str) -> None:
    if front.session.home.folder is None:
        raise Refusal("no_files", "Files cannot be saved over ssh. /history shows your rounds.")
    name = rest.strip("\"'")
    path = Path(f"blackjack-rounds.{name.lower()}" if name.lower() in ("csv", "jsonl") else name)
    path = Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path
    count = await export_history(front.session.client, path)
    front.tell(f"Saved {counted(count, 'round')} to {path.resolve()}")


@_slash("odds", "", "What each move is worth now")
async def _odds(front: Front, rest: str) -> None:
    await front.show_odds()


@_slash("review", "[on|off]", "After each round, what a mistake cost")
async def _review(front: Front, rest: str) -> None:
    session = front.session
    choice = rest.lower() or ("off" if session.reviews else "on")
    if choice not in ("on", "off"):
        raise _usage("review")
    session.home.remember("review", choice)
    front.tell(
        f"Reviews are {choice}{'' if session.has_coach else ', but this table plays without the coach'}."
    )


@_slash("theme", "[felt|paper]", "Switch the colours")
async def _theme(front: Front, rest: str) -> None:
    if rest and rest.lower() not in THEMES:
        raise _usage("theme")
    front.set_theme(rest.lower() or None)


@_slash("host", "KEY", "Unlock the host's commands")
async def _host(front: Front, rest: str) -> None:
    await front.session.client.unlock_host(rest)
    front.tell("You are a host. /help lists what you can do.")


@_slash("quit", "", "Leave the game")
async def _quit(front: Front, rest: str) -> None:
    await front.quit()


def _grant(front: Front, rest: str) -> cmd.Command:
    name, _, chips = rest.rpartition(" ")
    if not name or not re.fullmatch(r"[0-9]{1,12}", chips):
        raise _usage("grant")
    return cmd.Grant(name, int(chips) * CHIP)


def _new_night(front: Front, rest: str) -> cmd.Command:
    if rest.lower() not in ("", "equal"):
        raise _usage("new-night")
    return cmd.NewNight(equal_chips=bool(rest))


def _host_slash(name: str, usage: str, help: str, make: Callable[[Front, str], cmd.Command]) -> None:
    @_slash(name, usage, help, host_only=True)
    async def run(front: Front, rest: str) -> None:
        if isinstance(answer := await front.session.client.request(make(front, rest)), ev.Notice):
            front.tell(answer.text)


_host_slash("kick", "NAME", "Disconnect someone", lambda _, name: cmd.Kick(name))
_host_slash("ban", "NAME", "Keep a name and its address out", lambda _, name: cmd.Ban(name))
_host_slash("unban", "NAME", "Let them back in", lambda _, name: cmd.Unban(name))
_host_slash("grant", "NAME CHIPS", "Give chips, outside the standings", _grant)
_host_slash(
    "close", "[TABLE]", "Close a table after its round", lambda f, t: cmd.CloseTable(t or _table(f).table)
)
_host_slash("announce", "TEXT", "Tell everyone on the server", lambda _, text: cmd.Announce(text))
_host_slash("pause", "", "Stop every table's clocks", lambda *_: cmd.Pause())
_host_slash("resume", "", "Start them again", lambda *_: cmd.Resume())
_host_slash("new-night", "[equal]", "Fresh standings, and if asked equal chips", _new_night)
_host_slash(
    "reset-login", "NAME", "Let a friend who lost their login back in", lambda _, n: cmd.ResetLogin(n)
)
