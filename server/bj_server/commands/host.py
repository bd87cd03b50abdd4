"""What a host can do to chips, tables and the server. Each command answers with a sentence."""

from dataclasses import dataclass

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.chips import CHIP, MOST_BALANCE, MOST_CHIPS, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import check_line
from bj_server.commands.group import Action, Group, HostAction
from bj_server.commands.player import check_heard
from bj_server.live.interruptions import Outage
from bj_server.live.players import Login
from bj_server.store.state import Account


class ChipCommands(Group):
    def actions(self) -> dict[type, Action]:
        return self.for_hosts({cmd.Grant: self._grant, cmd.NewNight: self._new_night})

    def _grant(self, host: Login, command: cmd.Grant) -> str:
        account, amount = self.bank.named(command.name), command.amount
        player = self.players.get(account.name)
        if not 0 < abs(amount) <= MOST_CHIPS * CHIP or amount % CHIP:
            raise Refusal("bad_amount", f"Give or take 1 to {MOST_CHIPS} whole chips.")
        if amount > 0 and account.balance + amount > MOST_BALANCE:
            raise Refusal("bad_amount", f"That would give {account.name} more chips than can be counted.")
        if not (amount := max(amount, -(player.chips if player else account.balance))):
            raise Refusal("bad_amount", f"{account.name} has no chips to take, apart from any stake.")
        by, chips = host.player.name, count_chips(abs(amount))
        self._give(account, amount, "grant" if amount > 0 else "taken", by)
        if player and player.login:
            table = player.login.table
            what = f"gave {account.name} {chips}" if amount > 0 else f"took {chips} back from {account.name}"
            # Where no seat shows the chips change, words do.
            if table is None:
                self.players.tell(player.login, ev.Notice("announcement", f"The host, {by}, {what}."))
            elif table is not player.held_table or table.view.settings.has_stacks:
                table.say(ev.Notice("announcement", f"The host, {by}, {what}."))
        return f"{account.name} {'is given' if amount > 0 else 'gives back'} {chips}."

    def _new_night(self, host: Login, command: cmd.NewNight) -> str:
        chips = self.config.starting_chips
        if command.equal_chips:
            if staked := [p.name for p in self.players.values() if p.staked and not p.account.bot]:
                names = ", ".join(staked[:5])
                raise Refusal("stakes_open", f"Chips are still at stake ({names}). Try between rounds.")
            for account in list(self.bank.accounts.values()):
                if not account.bot and account.balance != chips:
                    self._give(account, chips - account.balance, "new_night", host.player.name)
        self.last_hands.call_off()
        self.last_hands.end_shows()
        self.standings.begin_night()
        equal = f", and everyone has {count_chips(chips)}" if command.equal_chips else ""
        text = f"The host, {host.player.name}, begins a new night{equal}."
        self.players.tell_everyone(ev.Notice("announcement", text))
        self.players.end_finale()
        return f"A new night begins{equal}."

    def _give(self, account: Account, amount: int, reason: str, by: str) -> None:
        self.bank.enter(account, amount, reason)
        if player := self.players.get(account.name):
            self.runner.report_chips(player, reason, by)


@dataclass
class TableCommands(Group):
    outage: Outage

    def actions(self) -> dict[type, Action]:
        commands = self.for_hosts({cmd.Gather: self._gather, cmd.Skip: self._skip})
        commands |= self.for_hosts({cmd.Pause: self._pause, cmd.Resume: self._pause})
        return commands | {cmd.CloseTable: self._close_any_or_own}

    def _gather(self, host: Login, command: cmd.Gather) -> str:
        table = self.tables.named(command.table)
        view = table.view
        if view.tournament:
            raise Refusal("tournament_running", f"A {table.game.format.noun} is under way there.")
        called = self.calls.gather(table, host.player.name)
        room = view.settings.seats - sum(not seat.bot for seat in view.seats.values())
        short = f" It has room for {room}, and the rest can watch." if called > room else ""
        return f"Called to {view.table}: {called or 'nobody, as all are there'}.{short}"

    def _skip(self, host: Login, command: cmd.Skip) -> str:
        name = self.bank.named(command.name).name
        if not ((player := self.players.get(name)) and (table := player.held_table)):
            raise Refusal("not_awaited", f"{name} has no seat, so nobody waits for them.")
        self.runner.run(table, table.game.skip, name)
        table.say(ev.Notice("announcement", f"Time is up for {name}, says {host.player.name}."))
        return f"{name} is skipped."

    def _close_any_or_own(self, login: Login, command: cmd.CloseTable) -> ev.Event:
        """A player may close a table of their own that stands empty."""
        table = self.tables.find(command.table)
        if table and table.opened_by == login.player.account.id and not login.is_host:
            if not table.is_empty:
                raise Refusal("not_host", "You can close your table once everyone has left it, you too.")
            return ev.Notice("host", self._close_table(login, command))
        return self.as_host(self._close_table, login, command)

    def _close_table(self, host: Login, command: cmd.CloseTable) -> str:
        table = self.tables.named(command.table)
        self.tables.shut(table)
        self.runner.run(table, table.game.close)
        if table.game.closed:
            return f"Table {table.view.table} is closed."
        table.say(ev.Notice("announcement", f"This table closes after this round, says {host.player.name}."))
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
            self.runner.run(table, table.game.pause, paused, host.player.name)
        return f"The clocks are {state} at every table."


class ServerCommands(Group):
    def actions(self) -> dict[type, Action]:
        commands: dict[type, HostAction] = {
            cmd.Announce: self._announce,
            cmd.NewLink: self._new_link,
            cmd.LinkTelevisions: self._link_televisions,
            cmd.EndTelevisions: self._end_televisions,
        }
        return self.for_hosts(commands)

    def _announce(self, host: Login, command: cmd.Announce) -> str:
        check_heard(host)
        self.hosts.refuse_keys_in(line := check_line(command.text))
        self.players.tell_everyone(ev.Notice("announcement", line, by=host.player.name))
        return "Announced."

    def _link_televisions(self, host: Login, command: cmd.LinkTelevisions) -> str:
        for spectator in self.players.spectators:
            spectator.link_key = self.link.key
            self.players.tell(spectator, self.link.invite)
        return "Every television shows the present link."

    def _end_televisions(self, host: Login, command: cmd.EndTelevisions) -> str:
        self.televisions.end("turned_off", f"The host, {host.player.name}, has turned this television off.")
        return "Every television is turned off, until its page is opened again."

    def _new_link(self, host: Login, command: cmd.NewLink) -> str:
        if not self.link.is_shared:
            raise Refusal(
                "not_shared", "Only a server started with --share or --share-via has a link to change."
            )
        self.link.renew()
        notice = ev.Notice("link", "The link has changed, and you need the new one to come back by.")
        for login in self.players.logins:
            if login.connection.by_tunnel:
                self.players.tell(login, notice)
        for spectator in self.players.spectators:
            self.players.tell(spectator, ev.Invite(""))
        shown = " The televisions show none until you say so." if self.players.spectators else ""
        return f"The old link lets nobody in now, and whoever is here stays.{shown}"
