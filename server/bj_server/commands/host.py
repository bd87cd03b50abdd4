"""What the host can do. Each command answers with a sentence, which also goes in the log."""

import logging
import time
from collections.abc import Callable
from typing import Any

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.chips import CHIP, MOST_CHIPS, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import check_line
from bj_server.live.players import Visit
from bj_server.live.seats import Hall
from bj_server.net.limits import LOOPBACK
from bj_server.store.state import Account

log = logging.getLogger(__name__)

RESET_MINUTES = 10


def run_host_command(hall: Hall, visit: Visit, command: cmd.HostCommand) -> ev.Event:
    if not visit.is_host:
        raise Refusal("not_host", "Only the host can do that. If you are, type /host and the key.")
    done = _COMMANDS[type(command)](hall, visit, command)
    log.info("Host %s: %s", visit.player.name, done)
    return ev.Notice("host", done)


def _someone_else(hall: Hall, visit: Visit, name: str) -> Account:
    account = hall.bank.named(name)
    if account is visit.player.account:
        raise Refusal("not_yourself", "That is you. Name someone else.")
    return account


def _remove(hall: Hall, account: Account, code: str, message: str) -> None:
    if player := hall.players.get(account):
        hall.leave(player)
        if player.visit:
            hall.show_out(player.visit, code, message)


def _tell_everyone(hall: Hall, text: str) -> None:
    hall.outbox.send(tuple(visit.link for visit in hall.visits), [ev.Notice("announcement", text)])


def _give(hall: Hall, account: Account, amount: int, reason: str) -> None:
    hall.bank.enter(account, amount, reason)
    if player := hall.players.get(account):
        hall.mind_chips(player, reason)


def _kick(hall: Hall, visit: Visit, command: cmd.Kick) -> str:
    account = _someone_else(hall, visit, command.name)
    if account not in hall.players:
        raise Refusal("not_here", f"{account.name} is not here now.")
    _remove(hall, account, "kicked", "The host has removed you from the game.")
    return f"{account.name} is kicked, and may come back."


def _ban(hall: Hall, visit: Visit, command: cmd.Ban) -> str:
    account = _someone_else(hall, visit, command.name)
    address = hall.bank.last_address.get(account, account.banned_address)
    if address in (LOOPBACK, visit.address):
        address = None
    hall.bank.set_ban(account, True, address)
    _remove(hall, account, "banned", "The host has banned you from this server.")
    return f"{account.name} is banned{f', and so is their address, {address}' if address else ''}."


def _unban(hall: Hall, visit: Visit, command: cmd.Unban) -> str:
    account = hall.bank.named(command.name)
    if not account.banned:
        raise Refusal("not_banned", f"{account.name} is not banned.")
    hall.bank.set_ban(account, False)
    if account.guest and account not in hall.players:
        hall.bank.release(account)
    return f"{account.name} may come back."


def _grant(hall: Hall, visit: Visit, command: cmd.Grant) -> str:
    account = hall.bank.named(command.name)
    if not 0 < command.amount <= MOST_CHIPS * CHIP or command.amount % CHIP:
        raise Refusal("bad_amount", f"A grant is 1 to {MOST_CHIPS} whole chips.")
    _give(hall, account, command.amount, "grant")
    done = f"{account.name} is given {count_chips(command.amount)}."
    if (player := hall.players.get(account)) and player.visit:
        room = player.visit.room
        # Where no seat shows the chips change, words do.
        if room is None:
            hall.tell(player.visit, ev.Notice("announcement", done))
        elif room is not player.held_room or room.view.settings.tournament_rounds:
            room.say(ev.Notice("announcement", done))
    return done


def _close_table(hall: Hall, visit: Visit, command: cmd.CloseTable) -> str:
    room = hall.room(command.table)
    room.play(room.table.close)
    if room.table.closed:
        return f"Table {room.view.table} is closed."
    room.say(ev.Notice("announcement", "This table closes after this round."))
    return f"Table {room.view.table} closes after its round."


def _announce(hall: Hall, visit: Visit, command: cmd.Announce) -> str:
    _tell_everyone(hall, check_line(command.text))
    return "Announced."


def _pause_or_resume(hall: Hall, visit: Visit, command: cmd.Pause | cmd.Resume) -> str:
    paused = isinstance(command, cmd.Pause)
    state = "paused" if paused else "running"
    if paused == hall.paused:
        raise Refusal("no_change", f"The clocks are already {state}.")
    hall.paused = paused
    for room in list(hall.rooms.values()):
        room.play(room.table.pause, paused)
    return f"The clocks are {state} at every table."


def _new_night(hall: Hall, visit: Visit, command: cmd.NewNight) -> str:
    chips = hall.config.starting_chips
    if command.equal_chips:
        if staked := [p.name for p in hall.players.values() if p.staked and not p.account.bot]:
            raise Refusal(
                "stakes_open", f"Chips are still at stake ({', '.join(staked[:5])}). Try between rounds."
            )
        for account in list(hall.bank.accounts.values()):
            if not account.bot and account.balance != chips:
                _give(hall, account, chips - account.balance, "new_night")
    hall.standings.begin_night()
    done = f"A new night begins{f', and everyone has {count_chips(chips)}' if command.equal_chips else ''}."
    _tell_everyone(hall, done)
    return done


def _reset_login(hall: Hall, visit: Visit, command: cmd.ResetLogin) -> str:
    account = _someone_else(hall, visit, command.name)
    hall.resets[account] = time.monotonic() + RESET_MINUTES * 60
    return f"The next login as {account.name}, within {RESET_MINUTES} minutes, gets that name and its chips."


_COMMANDS: dict[type, Callable[[Hall, Visit, Any], str]] = {
    cmd.Kick: _kick,
    cmd.Ban: _ban,
    cmd.Unban: _unban,
    cmd.Grant: _grant,
    cmd.CloseTable: _close_table,
    cmd.Announce: _announce,
    cmd.Pause: _pause_or_resume,
    cmd.Resume: _pause_or_resume,
    cmd.NewNight: _new_night,
    cmd.ResetLogin: _reset_login,
}
