"""What each command from a logged-in player does. Each raises `Refusal` before it changes anything."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec.structs import replace

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.options import build_settings
from bj_protocol.rules import PRESETS
from bj_protocol.text import check_line, check_table_name, name_key
from bj_server.live.players import Visit
from bj_server.live.seats import Hall
from bj_server.live.table import Room
from bj_server.store.reader import bankroll, history
from bj_server.store.state import stored_seed

log = logging.getLogger(__name__)

#: An action changes the hall at once, and may have an answer. A query waits, and changes no table.
Action = Callable[[Hall, Visit, Any], ev.Event | None]
Query = Callable[[Hall, Visit, Any], Awaitable[ev.Event | None]]

TABLES_PER_PLAYER = 3

# Eight of these make 40 bits, with no pair that reads alike.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def _room_of(visit: Visit) -> Room:
    if visit.room is None:
        raise Refusal("not_at_table", "Join a table first.")
    return visit.room


def _hello(hall: Hall, visit: Visit, command: cmd.Hello) -> None:
    raise Refusal("logged_in", "This connection has already said hello.")


def _open_table(hall: Hall, visit: Visit, command: cmd.OpenTable) -> ev.Event:
    settings = build_settings(command.options)
    settings = replace(settings, private=command.private, ranked=settings.rules == PRESETS[settings.preset])
    owner = visit.player.account.id
    if 0 < hall.config.limits.tables <= len(hall.rooms):
        raise Refusal("too_many_tables", "The server has no room for another table. Join one that is open.")
    if sum(room.opened_by == owner for room in hall.rooms.values()) >= TABLES_PER_PLAYER:
        raise Refusal("too_many_tables", f"You have {TABLES_PER_PLAYER} tables open. An empty one goes soon.")
    if command.private:
        name = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
    elif command.name:
        name = check_table_name(command.name)
    else:
        stem = visit.player.name.replace("/", "-").replace("#", "-")
        names = (f"{stem}-{number}" for number in range(1, len(hall.rooms) + 2))
        name = next(name for name in names if name_key(name) not in hall.rooms)
    if name_key(name) in hall.rooms or name_key(name) in hall.config.tables:
        raise Refusal("table_exists", f"There is already a table called {name}. Pick another name.")
    hall.open(name, settings, by_host=False).opened_by = owner
    log.info("%s opened table %s.", visit.player.name, name)
    return ev.TableOpened(name)


def _join(hall: Hall, visit: Visit, command: cmd.Join) -> None:
    hall.join(visit, hall.room(command.table), watch=command.watch)


def _leave(hall: Hall, visit: Visit, command: cmd.Leave) -> None:
    hall.leave(visit.player)


def _bet(hall: Hall, visit: Visit, command: cmd.Bet) -> None:
    room = _room_of(visit)
    room.play(room.table.bet, visit.player.name, command.round, command.amount, command.pledge)


def _act(hall: Hall, visit: Visit, command: cmd.Act) -> None:
    room = _room_of(visit)
    room.play(room.table.act, visit.player.name, command.turn, command.action)


def _cut(hall: Hall, visit: Visit, command: cmd.CutShoe) -> None:
    room = _room_of(visit)
    room.play(room.table.cut, visit.player.name, command.shoe, command.entropy)


def _sit_out(hall: Hall, visit: Visit, command: cmd.SitOut) -> None:
    room = _room_of(visit)
    room.play(room.table.sit_out, visit.player.name, command.out)


def _start_tournament(hall: Hall, visit: Visit, command: cmd.StartTournament) -> None:
    room = _room_of(visit)
    room.play(room.table.start_tournament, visit.player.name, hall.bank.next_id("tournaments"))


def _new_game(hall: Hall, visit: Visit, command: cmd.NewGame) -> None:
    account = visit.player.account
    if not hall.is_broke(visit.player):
        raise Refusal("not_broke", "You still have chips to play with.")
    hall.standings.count_new_game(account)
    hall.bank.enter(account, hall.config.starting_chips - account.balance, "new_game")
    hall.mind_chips(visit.player, "new_game")


def _chat(hall: Hall, visit: Visit, command: cmd.Say) -> None:
    room, text = _room_of(visit), check_line(command.text)
    if not visit.player.chat_pace.allows():
        raise Refusal("too_fast", "You are chatting too fast. Wait a moment and send it again.")
    room.say(ev.Chat(visit.player.name, text))


async def _wait_for_page(hall: Hall, visit: Visit) -> int | None:
    """Pace a connection's pages, and give its newest ledger entry once the database has that."""
    await asyncio.sleep(visit.page_pace.wait())
    newest = visit.player.account.last_entry
    await hall.outbox.committed()
    return newest


async def _list_tables(hall: Hall, visit: Visit, command: cmd.ListTables) -> ev.Event:
    await asyncio.sleep(visit.page_pace.wait())
    if not visit.over:
        hall.lobby.visits.add(visit)
    return hall.lobby.whole()


async def _get_shoe(hall: Hall, visit: Visit, command: cmd.GetShoe) -> ev.Event:
    room = _room_of(visit)
    view = room.view
    if 0 < command.shoe <= view.last_shoe - (view.shoe is not None):
        await _wait_for_page(hall, visit)
        if seed := await hall.reader.read(stored_seed, room.id, command.shoe):
            return ev.ShoeRevealed(command.shoe, seed)
    raise Refusal("no_such_shoe", "This table has retired no such shoe.")


async def _get_standings(hall: Hall, visit: Visit, command: cmd.GetStandings) -> ev.Event:
    await asyncio.sleep(visit.page_pace.wait())
    return hall.standings.page(visit.player.account)


async def _get_profile(hall: Hall, visit: Visit, command: cmd.GetProfile) -> ev.Event:
    account = visit.player.account
    points = await hall.reader.read(bankroll, account.id, await _wait_for_page(hall, visit))
    return ev.Profile(
        account.name, account.balance, hall.standings.tonight_of(account), account.all_time, points
    )


async def _get_history(hall: Hall, visit: Visit, command: cmd.GetHistory) -> ev.Event:
    newest = await _wait_for_page(hall, visit)
    return await hall.reader.read(history, visit.player.account.id, command.start or newest, command.limit)


async def _unlock_host(hall: Hall, visit: Visit, command: cmd.UnlockHost) -> ev.Event:
    if not await hall.gate.guess(visit.address, command.key.strip().lower(), hall.host_key):
        log.warning("%s tried a wrong host key.", visit.player.name)
        raise Refusal("wrong_host_key", "That is not the host key. The server prints it when it starts.")
    visit.is_host = True
    log.info("%s is a host.", visit.player.name)
    return ev.Notice("host", "You are a host. /help lists what you can do.")


ACTIONS: dict[type, Action] = {
    cmd.Hello: _hello,
    cmd.OpenTable: _open_table,
    cmd.Join: _join,
    cmd.Leave: _leave,
    cmd.Bet: _bet,
    cmd.Act: _act,
    cmd.CutShoe: _cut,
    cmd.SitOut: _sit_out,
    cmd.StartTournament: _start_tournament,
    cmd.NewGame: _new_game,
    cmd.Say: _chat,
}

QUERIES: dict[type, Query] = {
    cmd.ListTables: _list_tables,
    cmd.GetShoe: _get_shoe,
    cmd.GetStandings: _get_standings,
    cmd.GetProfile: _get_profile,
    cmd.GetHistory: _get_history,
    cmd.UnlockHost: _unlock_host,
}
