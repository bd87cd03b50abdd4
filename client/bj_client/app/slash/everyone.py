"""The commands that anyone may type, and the help that lists them."""

import re
from pathlib import Path

from bj_client.app.export import export_history
from bj_client.app.slash.running import COMMANDS, THEMES, Front, misuse, slash, table_of
from bj_client.present import rule_words
from bj_client.present.words import counted
from bj_client.terminal import page_layout as pages
from bj_client.terminal.lines import Line, paragraph, wrap
from bj_protocol.errors import Refusal
from bj_protocol.options import Value, build_settings
from bj_protocol.text import name_key
from bj_protocol.view import View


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


@slash("help", "", "The rules, the keys and these commands")
async def _help(front: Front, rest: str) -> None:
    front.show("Help", lambda width: help_page(front, width))


@slash("rules", "", "This table's rules")
async def _rules(front: Front, rest: str) -> None:
    view = table_of(front)
    front.show("Rules", lambda width: _rules_page(view, width))


@slash("tables", "", "The lobby")
async def _tables(front: Front, rest: str) -> None:
    await front.go_to_lobby()


@slash("join", "TABLE", "Sit at a table, by its name or private code")
async def _join(front: Front, rest: str) -> None:
    await front.go_to(rest)


@slash("watch", "[TABLE]", "Watch without a seat")
async def _watch(front: Front, rest: str) -> None:
    await front.go_to(rest or table_of(front).table, watch=True)


@slash("sit", "", "Take a seat, or come back from sitting out")
async def _sit(front: Front, rest: str) -> None:
    client = front.session.client
    await (client.sit_out(False) if client.seat else client.join(table_of(front).table))


@slash("sitout", "", "Keep your seat, and skip rounds until you bet")
async def _sit_out(front: Front, rest: str) -> None:
    await front.session.client.sit_out()


@slash("open", "[OPTIONS]", "Open a table: /open casino private decks=2")
async def _open(front: Front, rest: str) -> None:
    if not rest:
        await front.ask_for_table()
        return
    if rest.count('"') % 2:
        raise Refusal("usage", "A quotation mark is not closed.")
    quoted = re.findall(r'(?:"[^"]*"|[^\s"])+', re.sub(r"\s*=\s*", "=", rest))
    words = [word.replace('"', "") for word in quoted]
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


@slash("start", "", "Start this table's tournament")
async def _start(front: Front, rest: str) -> None:
    await front.session.client.start_tournament()


@slash("new-game", "", "Fresh chips, after game over")
async def _new_game(front: Front, rest: str) -> None:
    await front.session.client.new_game()


@slash("say", "TEXT", "Chat at the table")
async def _say(front: Front, rest: str) -> None:
    await front.session.client.say(rest)


@slash("mute", "NAME", "Hide someone's chat")
async def _mute(front: Front, rest: str) -> None:
    front.session.muted.add(name_key(rest))
    front.tell(f"{rest} is muted. /unmute {rest} undoes it.")


@slash("unmute", "NAME", "Show it again")
async def _unmute(front: Front, rest: str) -> None:
    if name_key(rest) not in front.session.muted:
        raise Refusal("usage", f"{rest} is not muted.")
    front.session.muted.remove(name_key(rest))
    front.tell(f"{rest} is no longer muted.")


@slash("standings", "", "Who is ahead, tonight and for all time")
async def _standings(front: Front, rest: str) -> None:
    client = front.session.client
    page = await client.standings()
    front.show("Standings", lambda width: pages.standings(page, client.name, width))


@slash("me", "", "Your bankroll, your luck and your skill")
async def _me(front: Front, rest: str) -> None:
    await front.show_profile(await front.session.client.profile())


@slash("history", "[N]", "Your past rounds card by card, from N ago")
async def _history(front: Front, rest: str) -> None:
    first, _, file = rest.partition(" ")
    if first.lower() == "export":
        await _export(front, file.strip())
    elif re.fullmatch(r"([1-9][0-9]{0,3})?", rest):
        await front.show_history(int(rest or 1))
    else:
        raise misuse("history")


@slash("export", "FILE", "Save your rounds as FILE.csv or FILE.jsonl")
async def _export(front: Front, rest: str) -> None:
    if front.session.home.folder is None:
        raise Refusal("no_files", "Files cannot be saved over ssh. /history shows your rounds.")
    name = rest.strip("\"'")
    path = Path(f"blackjack-rounds.{name.lower()}" if name.lower() in ("csv", "jsonl") else name)
    path = Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path
    count = await export_history(front.session.client, path)
    front.tell(f"Saved {counted(count, 'round')} to {path.resolve()}")


@slash("odds", "", "What each move is worth now")
async def _odds(front: Front, rest: str) -> None:
    await front.show_odds()


@slash("review", "[on|off]", "After each round, what a mistake cost")
async def _review(front: Front, rest: str) -> None:
    session = front.session
    choice = rest.lower() or ("off" if session.reviews else "on")
    if choice not in ("on", "off"):
        raise misuse("review")
    session.home.remember("review", choice)
    front.tell(
        f"Reviews are {choice}{'' if session.has_coach else ', but this table plays without the coach'}."
    )


@slash("theme", "[felt|paper]", "Switch the colours")
async def _theme(front: Front, rest: str) -> None:
    if rest and rest.lower() not in THEMES:
        raise misuse("theme")
    front.set_theme(rest.lower() or None)


@slash("host", "KEY", "Unlock the host's commands")
async def _host(front: Front, rest: str) -> None:
    await front.session.client.unlock_host(rest)
    front.tell("You are a host. /help lists what you can do.")


@slash("quit", "", "Leave the game")
async def _quit(front: Front, rest: str) -> None:
    await front.quit()
