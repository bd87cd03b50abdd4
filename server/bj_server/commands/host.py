"""What the host can do. Each command answers with a sentence, which also goes in the log."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.chips import CHIP, MOST_BALANCE, MOST_CHIPS, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import check_line
from bj_server.accounts.bank import Bank
from bj_server.accounts.standings import Standings
from bj_server.clock import Clock
from bj_server.commands.player import Action
from bj_server.errors import BANNED
from bj_server.live.calls import Calls
from bj_server.live.interruptions import Outage
from bj_server.live.knocks import Knocks
from bj_server.live.last_hands import LastHands
from bj_server.live.outbox import Outbox
from bj_server.live.players import Login, Players
from bj_server.live.runner import Runner
from bj_server.live.seats import Seats
from bj_server.live.tables import Tables
from bj_server.net.addresses import LOOPBACK, is_unknown
from bj_server.net.link import Link
from bj_server.net.quotas import Quotas
from bj_server.store.database import new_host_key
from bj_server.store.state import Account
from bj_server.store.writer import SET_META

log = logging.getLogger(__name__)

RESET_MINUTES = 10


@dataclass
class Hosts:
    """Whoever gives the key is a host, for as long as their connection and that key last."""

    key: str
    quotas: Quotas
    players: Players
    knocks: Knocks
    outbox: Outbox
    #: This is called once a new key is stored.
    on_new_key: Callable[[], None] = lambda: None

    async def check_key(self, given: str, name: str, address: str) -> None:
        key = self.key
        # The key may be replaced while a guess waits for its turn.
        if not (await self.quotas.guess(address, given.strip().lower(), key) and key == self.key):
            log.warning("%s tried a wrong host key, from %s.", name, address)
            raise Refusal("wrong_host_key", "That is not the host key. The server prints it when it starts.")

    async def unlock(self, login: Login, command: cmd.UnlockHost) -> ev.Event:
        await self.check_key(command.key, login.player.name, login.connection.address)
        if not login.is_host and (knocks := self.knocks.open):
            self.players.tell(login, *knocks)
        login.is_host = True
        log.info("%s is a host.", login.player.name)
        return ev.Notice("host", "You are a host. /help lists what you can do.")

    def replace_key(self, host: Login) -> ev.HostKey:
        self.key = new_host_key()
        self.outbox.write(SET_META, "host_key", self.key)
        self.outbox.then(self.on_new_key)
        log.info("%s has replaced the host key.", host.player.name)
        notice = ev.Notice(
            "host", f"{host.player.name} has replaced the host key, so you are not a host now."
        )
        for login in self.players.hosts:
            if login is not host:
                login.is_host = False
                self.players.tell(login, notice, *(ev.KnockOver(k.name, k.code) for k in self.knocks.open))
        return ev.HostKey(self.key)


@dataclass
class PeopleCommands:
    bank: Bank
    knocks: Knocks
    players: Players
    seats: Seats
    clock: Clock

    def actions(self) -> dict[type, Action]:
        commands = for_hosts({cmd.Kick: self._kick, cmd.Ban: self._ban, cmd.Unban: self._unban})
        return commands | for_hosts({cmd.Admit: self._admit, cmd.ResetLogin: self._reset})

    def _kick(self, host: Login, command: cmd.Kick) -> str:
        account = self._someone_else(host, command.name)
        if account.name not in self.players:
            raise Refusal("not_here", f"{account.name} is not here now.")
        self._remove(account, "kicked", "The host has removed you from the game.")
        return f"{account.name} is kicked, and may come back."

    def _ban(self, host: Login, command: cmd.Ban) -> str:
        account = self._someone_else(host, command.name)
        address = self.bank.last_address.get(account, account.banned_address)
        if address in (LOOPBACK, host.connection.address) or is_unknown(address or ""):
            address = None
        self.bank.set_ban(account, True, address)
        self._remove(account, "banned", BANNED)
        return f"{account.name} is banned{f', and so is their address, {address}' if address else ''}."

    def _unban(self, host: Login, command: cmd.Unban) -> str:
        account = self.bank.named(command.name)
        if not account.banned:
            raise Refusal("not_banned", f"{account.name} is not banned.")
        self.bank.set_ban(account, False)
        if account.name not in self.players:
            self.bank.release(account)
        return f"{account.name} may come back."

    def _admit(self, host: Login, command: cmd.Admit) -> str:
        account = self.bank.named(command.name)
        self.knocks.admit(account, command.code)
        return f"{account.name} is let in on a new device."

    def _reset(self, host: Login, command: cmd.ResetLogin) -> str:
        account = self._someone_else(host, command.name)
        account.reset_until = int(self.clock.wall()) + RESET_MINUTES * 60
        self.bank.save(account)
        when = f"within {RESET_MINUTES} minutes"
        return f"The next login as {account.name} from a new device, {when}, gets that name and its chips."

    def _someone_else(self, host: Login, name: str) -> Account:
        account = self.bank.named(name)
        if account is host.player.account:
            raise Refusal("not_yourself", "That is you. Name someone else.")
        return account

    def _remove(self, account: Account, code: str, message: str) -> None:
        if player := self.players.get(account.name):
            self.seats.leave(player)
            if player.login:
                self.seats.show_out(player.login, code, message)


@dataclass
class ChipCommands:
    starting_chips: int
    bank: Bank
    standings: Standings
    players: Players
    runner: Runner
    last_hands: LastHands

    def actions(self) -> dict[type, Action]:
        return for_hosts({cmd.Grant: self._grant, cmd.NewNight: self._new_night})

    def _grant(self, host: Login, command: cmd.Grant) -> str:
        account, amount = self.bank.named(command.name), command.amount
        player = self.players.get(account.name)
        if not 0 < abs(amount) <= MOST_CHIPS * CHIP or amount % CHIP:
            raise Refusal("bad_amount", f"Give or take 1 to {MOST_CHIPS} whole chips.")
        if amount > 0 and account.balance + amount > MOST_BALANCE:
            raise Refusal("bad_amount", f"That would give {account.name} more chips than can be counted.")
        if not (amount := max(amount, -(player.chips if player else account.balance))):
            raise Refusal("bad_amount", f"{account.name} has no chips to take, apart from any stake.")
        self._give(account, amount, "grant" if amount > 0 else "taken")
        done = f"{account.name} {'is given' if amount > 0 else 'gives back'} {count_chips(abs(amount))}."
        if player and player.login:
            table = player.login.table
            # Where no seat shows the chips change, words do.
            if table is None:
                self.players.tell(player.login, ev.Notice("announcement", done))
            elif table is not player.held_table or table.view.settings.tournament_rounds:
                table.say(ev.Notice("announcement", done))
        return done

    def _new_night(self, host: Login, command: cmd.NewNight) -> str:
        chips = self.starting_chips
        if command.equal_chips:
            if staked := [p.name for p in self.players.values() if p.staked and not p.account.bot]:
                names = ", ".join(staked[:5])
                raise Refusal("stakes_open", f"Chips are still at stake ({names}). Try between rounds.")
            for account in list(self.bank.accounts.values()):
                if not account.bot and account.balance != chips:
                    self._give(account, chips - account.balance, "new_night")
        self.last_hands.call_off()
        self.standings.begin_night()
        done = (
            f"A new night begins{f', and everyone has {count_chips(chips)}' if command.equal_chips else ''}."
        )
        self.players.tell_everyone(ev.Notice("announcement", done))
        return done

    def _give(self, account: Account, amount: int, reason: str) -> None:
        self.bank.enter(account, amount, reason)
        if player := self.players.get(account.name):
            self.runner.report_chips(player, reason)


@dataclass
class TableCommands:
    tables: Tables
    runner: Runner
    players: Players
    bank: Bank
    calls: Calls
    outage: Outage

    def actions(self) -> dict[type, Action]:
        commands = for_hosts({cmd.Gather: self._gather, cmd.Skip: self._skip})
        commands |= for_hosts({cmd.Pause: self._pause, cmd.Resume: self._pause})
        return commands | {cmd.CloseTable: self._close_any_or_own}

    def _gather(self, host: Login, command: cmd.Gather) -> str:
        table = self.tables.named(command.table)
        view = table.view
        if view.tournament:
            raise Refusal("tournament_running", "A tournament is under way there, so nobody could sit down.")
        called = self.calls.gather(table)
        room = view.settings.seats - sum(not seat.bot for seat in view.seats.values())
        short = f" It has room for {room}, and the rest can watch." if called > room else ""
        return f"Called to {view.table}: {called or 'nobody, as all are there'}.{short}"

    def _skip(self, host: Login, command: cmd.Skip) -> str:
        name = self.bank.named(command.name).name
        if not ((player := self.players.get(name)) and (table := player.held_table)):
            raise Refusal("not_awaited", f"{name} has no seat, so nobody waits for them.")
        self.runner.run(table, table.game.skip, name)
        table.say(ev.Notice("announcement", f"Time is up for {name}."))
        return f"{name} is skipped."

    def _close_any_or_own(self, login: Login, command: cmd.CloseTable) -> ev.Event:
        """A player may close a table of their own that stands empty."""
        table = self.tables.find(command.table)
        if table and table.opened_by == login.player.account.id and not login.is_host:
            if not table.is_empty:
                raise Refusal("not_host", "You can close your table once everyone has left it, you too.")
            return ev.Notice("host", self._close_table(login, command))
        return as_host(self._close_table, login, command)

    def _close_table(self, host: Login, command: cmd.CloseTable) -> str:
        table = self.tables.named(command.table)
        self.tables.shut(table)
        self.runner.run(table, table.game.close)
        if table.game.closed:
            return f"Table {table.view.table} is closed."
        table.say(ev.Notice("announcement", "This table closes after this round."))
        return f"Table {table.view.table} closes after its round."

    def _pause(self, host: Login, command: cmd.Pause | cmd.Resume) -> str:
        paused = isinstance(command, cmd.Pause)
        state = "paused" if paused else "running"
        if paused == self.tables.paused and (paused or not self.outage.holds_tables):
            raise Refusal("no_change", f"The clocks are already {state}.")
        self.tables.set_paused(paused)
        if not paused:
            self.outage.release()
        for table in self.tables.all:
            self.runner.run(table, table.game.pause, paused)
        return f"The clocks are {state} at every table."


@dataclass
class ServerCommands:
    players: Players
    link: Link

    def actions(self) -> dict[type, Action]:
        return for_hosts({cmd.Announce: self._announce, cmd.NewLink: self._new_link})

    def _announce(self, host: Login, command: cmd.Announce) -> str:
        self.players.tell_everyone(ev.Notice("announcement", check_line(command.text)))
        return "Announced."

    def _new_link(self, host: Login, command: cmd.NewLink) -> str:
        if not self.link.is_shared:
            raise Refusal(
                "not_shared", "Only a server started with --share or --share-via has a link to change."
            )
        self.link.renew()
        notice = ev.Notice("link", "The link has changed. Get the new one from /invite, to come back by.")
        for login in self.players.logins:
            if login.connection.by_tunnel:
                self.players.tell(login, notice)
        return "The old link lets nobody in now, and whoever is here stays. /invite shows them the new one."


def for_hosts(commands: dict[type, Callable[[Login, Any], str]]) -> dict[type, Action]:
    return {kind: partial(as_host, run) for kind, run in commands.items()}


def as_host(run: Callable[[Login, Any], str], login: Login, command: cmd.Command) -> ev.Notice:
    if not login.is_host:
        raise Refusal("not_host", "Only the host can do that. If you are, type /host and the key.")
    done = run(login, command)
    log.info("Host %s: %s", login.player.name, done)
    return ev.Notice("host", done)
