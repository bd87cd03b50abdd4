"""The commands that anyone may type, and the help that lists them."""

import re

from bj_client.present.answers import tidy
from bj_client.present.bets import side_stakes, side_words
from bj_client.present.pages.blocks import blocks, recap
from bj_client.present.prompts.pasted import host_key_in, table_in
from bj_client.present.prompts.table_form import TableForm
from bj_client.present.words.news import Tone
from bj_client.session.export import file_name
from bj_client.session.front import THEMES
from bj_client.session.history import History
from bj_client.session.identity import ask_new_pin
from bj_client.session.invitation import invitation
from bj_client.session.session import Session
from bj_client.session.slash.running import COMMANDS, misuse, slash
from bj_protocol.errors import Refusal
from bj_protocol.options import check_player_tables
from bj_protocol.text import check_name, name_key

_GROUPS = {"everyone": "Commands", "coach": "The coach", "host": "The host's commands"}


def help_page(session: Session) -> blocks.Page:
    client = session.client
    rules = blocks.rules(client.view.settings).blocks if client.view else []
    blocks = [*rules, blocks.Terms("Keys", session.front.key_help)]
    left_out = () if client.house.player_tables else ("open",)
    for group, title in _GROUPS.items():
        if client.is_host or group != "host":
            commands = [c for c in COMMANDS.values() if c.group == group and c.name not in left_out]
            blocks.append(blocks.Terms(title, [(f"/{c.name} {c.usage}", c.help) for c in commands]))
    return blocks.Page("Help", blocks)


@slash("help", "", "The rules, the keys and these commands")
async def _help(session: Session, rest: str) -> None:
    session.front.show(help_page(session))


@slash("tables", "", "The lobby")
async def _tables(session: Session, rest: str) -> None:
    session.front.show_lobby()


@slash("join", "TABLE", "Sit at a table, by its name or private code")
async def _join(session: Session, rest: str) -> None:
    session.go_to(table_in(rest))


@slash("watch", "[TABLE]", "Watch without a seat")
async def _watch(session: Session, rest: str) -> None:
    session.go_to(table_in(rest) or session.table().table, watch=True)


@slash("sit", "", "Take a seat, or come back from sitting out")
async def _sit(session: Session, rest: str) -> None:
    await session.sit()


@slash("sitout", "", "Keep your seat, and skip rounds until you bet")
async def _sit_out(session: Session, rest: str) -> None:
    await session.client.sit_out()


@slash("side", "[BET CHIPS|off]", "Side bets, repeated with each bet: /side pairs 5")
async def _side(session: Session, rest: str) -> None:
    view = session.table()
    if not side_words.offered(view.rules):
        raise Refusal("no_side_bets", "This table takes no side bets. A table with the party rules does.")
    if rest:
        session.set_side_bets(side_stakes.read(rest, view.rules, session.shown.side_bets))
        session.tell(side_words.standing_text(session.shown.side_bets))
    else:
        session.front.show(blocks.side_bets(session.shown.view or view, session.shown.side_bets))


@slash("open", "[OPTIONS]", "Open a table: /open casino private decks=2")
async def _open(session: Session, rest: str) -> None:
    check_player_tables(session.client.house)
    if rest:
        session.open_table(TableForm.from_words(session.client.house, rest))
    else:
        # The form says at once when a name is taken.
        await session.client.list_tables()
        session.front.show_form()


@slash("start", "", "Start this table's tournament")
async def _start(session: Session, rest: str) -> None:
    await session.start_tournament()


@slash("bot", "[add|remove]", "Bring a bot to this table, or send one of yours home")
async def _bot(session: Session, rest: str) -> None:
    found = re.fullmatch(r"(add|remove)?\s*([1-7])?", tidy(rest))
    if found is None:
        raise misuse("bot")
    company, table, count = session.tables.company, session.table().table, int(found[2] or 1)
    if found[1] != "remove":
        for _ in range(count):
            await company.add(session.client, table)
            if (view := session.client.view) is None or view.table != table:
                await company.send_home()
                return
    elif company:
        await company.send_home(count)
    else:
        raise Refusal("no_bots", "No bot here is yours. The host can /kick someone else's.")


@slash("new-game", "", "Fresh chips, after game over")
async def _new_game(session: Session, rest: str) -> None:
    await session.client.new_game()


@slash("say", "TEXT", "Chat at the table, or in the lobby")
async def _say(session: Session, rest: str) -> None:
    await session.client.say(rest)


@slash("mute", "NAME", "Hide someone's chat")
async def _mute(session: Session, rest: str) -> None:
    session.muted.add(name_key(check_name(rest)))
    session.tell(f"{rest} is muted. /unmute {rest} undoes it.")


@slash("unmute", "NAME", "Show it again")
async def _unmute(session: Session, rest: str) -> None:
    if name_key(rest) not in session.muted:
        raise Refusal("usage", f"{rest} is not muted.")
    session.muted.remove(name_key(rest))
    session.tell(f"{rest} is no longer muted.")


@slash("who", "", "Everyone on the server, and where they are")
async def _who(session: Session, rest: str) -> None:
    session.front.show(recap.who(await session.client.who(), session.client.name))


@slash("recap", "[N]", "The story of the night, or of the Nth latest")
async def _recap(session: Session, rest: str) -> None:
    nth = _ordinal("recap", rest)
    session.front.show(recap.recap(await session.client.recap(nth - 1), nth, session.client.name))


@slash("standings", "", "Who is ahead, tonight and for all time")
async def _standings(session: Session, rest: str) -> None:
    session.front.show(blocks.standings(await session.client.standings(), session.client.name))


@slash("history", "[N]", "Your past rounds card by card, from N ago")
async def _history(session: Session, rest: str) -> None:
    first, _, file = rest.partition(" ")
    if first.lower() == "export":
        await _export(session, file.strip())
    else:
        history = History(session.client)
        session.front.show_history(history, await history.replay(_ordinal("history", rest)))


def _ordinal(command: str, rest: str) -> int:
    if not re.fullmatch(r"([1-9][0-9]{0,3})?", number := tidy(rest)):
        raise misuse(command)
    return int(number or 1)


@slash("export", "FILE", "Save your rounds as FILE.csv or FILE.jsonl")
async def _export(session: Session, rest: str) -> None:
    session.tell(await session.export(file_name(rest)))


@slash("theme", "[felt|paper]", "Switch the colours")
async def _theme(session: Session, rest: str) -> None:
    if rest and rest.lower() not in THEMES:
        raise misuse("theme")
    session.front.set_theme(rest.lower() or None)


@slash("invite", "", "A link to this table for friends, and its QR code")
async def _invite(session: Session, rest: str) -> None:
    session.front.show(await invitation(session.client, session.launch))


@slash("pin", "[PIN]", "Keep your name and chips on any device")
async def _pin(session: Session, rest: str) -> None:
    client = session.client
    if not rest and client.has_pin is not None and not (rest := await ask_new_pin(session.front)):
        session.tell("Your PIN is as it was." if client.has_pin else "No PIN was set.", Tone.PASSING)
        return
    await client.set_pin(rest)
    session.tell(f"Your PIN is set. On any device, give the name {client.name}, and then the PIN.")


@slash("host", "KEY", "Unlock the host's commands")
async def _host(session: Session, rest: str) -> None:
    await session.identity.unlock_host(host_key_in(rest))
    session.tell("You are a host. /help lists what you can do.")


@slash("quit", "", "Leave the game")
async def _quit(session: Session, rest: str) -> None:
    session.quit()
