"""What a host can do about a person: let them in, quieten them, send them away, or take their rights."""

from dataclasses import dataclass

from bj_protocol import commands as cmd
from bj_protocol.errors import Refusal
from bj_server.accounts.hosts import source_of
from bj_server.commands.group import Action, Group, HostAction
from bj_server.commands.host_rights import HostRights
from bj_server.errors import BANNED
from bj_server.live.knocks import Knocks
from bj_server.live.players import Login
from bj_server.net.addresses import LOOPBACK, is_unknown
from bj_server.store.state import Account


@dataclass
class PeopleCommands(Group):
    rights: HostRights
    knocks: Knocks

    def actions(self) -> dict[type, Action]:
        commands: dict[type, HostAction] = {
            cmd.Kick: self._kick,
            cmd.Ban: self._ban,
            cmd.Unban: self._unban,
            cmd.Silence: self._silence,
            cmd.Unhost: self._unhost,
            cmd.Admit: self._admit,
            cmd.TurnAway: self._turn_away,
            cmd.ResetLogin: self._reset,
        }
        return self.for_hosts(commands)

    def _kick(self, host: Login, command: cmd.Kick) -> str:
        account = self._someone_else(host, command.name)
        if account.name not in self.players:
            raise Refusal("not_here", f"{account.name} is not here now.")
        self._remove(account, "kicked", f"The host, {host.player.name}, has removed you from the game.")
        return f"{account.name} is kicked, and may come back."

    def _ban(self, host: Login, command: cmd.Ban) -> str:
        account = self._someone_else(host, command.name)
        address = self.bank.last_address.get(account, account.banned_address)
        if address in (LOOPBACK, host.connection.address) or is_unknown(address or ""):
            address = None
        self.bank.set_ban(account, True, address)
        self.rights.remove(account, host.player.name)
        self._remove(account, "banned", f"The host, {host.player.name}, has banned you from this server.")
        self.standings.recount()
        self.televisions.drop_lines_of(account.name)
        if address is None:
            return f"{account.name} is banned."
        self.televisions.end("banned", BANNED, address)
        return f"{account.name} is banned, and so is their address, {address}."

    def _unban(self, host: Login, command: cmd.Unban) -> str:
        account = self.bank.named(command.name)
        if not account.banned:
            raise Refusal("not_banned", f"{account.name} is not banned.")
        self.bank.set_ban(account, False)
        if account.name not in self.players:
            self.players.release(account)
        self.standings.recount()
        return f"{account.name} may come back."

    def _silence(self, host: Login, command: cmd.Silence) -> str:
        account = self._someone_else(host, command.name)
        account.silenced = not command.off
        self.bank.save(account)
        if command.off:
            return f"{account.name} can chat and react again."
        self.televisions.drop_lines_of(account.name)
        return f"{account.name} is silenced: nobody sees their chat or reactions."

    def _unhost(self, host: Login, command: cmd.Unhost) -> str:
        account = self._someone_else(host, command.name)
        if not self.hosts.is_host(account):
            raise Refusal("no_such_host", f"{account.name} is not a host.")
        self.rights.remove(account, host.player.name)
        self._end_revoked_login(account, f"The host, {host.player.name}, has signed this device out.")
        return f"{account.name} is no longer a host."

    def _admit(self, host: Login, command: cmd.Admit) -> str:
        account = self.bank.named(command.name)
        self.hosts.protect_owner(account, source_of(host.player.account))
        self.knocks.admit(account, command.code)
        return f"{account.name} is let in on a new device."

    def _turn_away(self, host: Login, command: cmd.TurnAway) -> str:
        account = self.bank.named(command.name)
        self.knocks.turn_away(account, command.code)
        return f"A device that asked for the name {account.name} is turned away."

    def _reset(self, host: Login, command: cmd.ResetLogin) -> str:
        account = self._someone_else(host, command.name)
        # A guest's name would be free for anyone.
        account.pin, account.guest = None, account.guest and account.bot
        self.bank.keep_only_token(account, b"")
        self.rights.remove(account, host.player.name)
        how = "Give your name again, and ask to be let in."
        self._end_revoked_login(account, f"The host, {host.player.name}, has reset your login. {how}")
        return f"{account.name} is signed out everywhere, and has no PIN. They can ask you to let them in."

    def _someone_else(self, host: Login, name: str) -> Account:
        account = self.bank.named(name)
        if account is host.player.account:
            raise Refusal("not_yourself", "That is you. Name someone else.")
        self.hosts.protect_owner(account, source_of(host.player.account))
        return account

    def _end_revoked_login(self, account: Account, message: str) -> None:
        """Its seat is held, for whoever the name really belongs to."""
        if (login := self.players.login_of(account)) and not self.bank.knows(account, login.token_hash):
            self.seats.show_out(login, "logged_out", message)

    def _remove(self, account: Account, code: str, message: str) -> None:
        if player := self.players.get(account.name):
            self.seats.leave(player)
            if player.login:
                self.seats.show_out(player.login, code, message)
