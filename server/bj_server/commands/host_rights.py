"""Becoming a host by a key, and ceasing to be one."""

import logging
from dataclasses import dataclass
from functools import partial

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.accounts.hosts import PRINTED, TERMINAL, Hosts, source_of
from bj_server.live.knocks import Knocks
from bj_server.live.lobby import Lobby
from bj_server.live.players import Login, Players
from bj_server.net.quotas import Quotas
from bj_server.store.state import Account

log = logging.getLogger(__name__)

_ANOTHER = "For a new one, ask a host, press Enter in the server's terminal, or run bj-server host-link."


@dataclass
class HostRights:
    hosts: Hosts
    quotas: Quotas
    players: Players
    knocks: Knocks
    lobby: Lobby

    async def check_key(self, key: str, name: str, address: str) -> str:
        """The source of an unused key. It must be used before anything else is awaited."""
        if await self.quotas.guess(address, partial(self.hosts.source, key)):
            return self.hosts.source(key) or ""
        log.warning("%s tried a wrong host key, from %s.", name, address)
        if user := self.hosts.user_of(key):
            raise Refusal("wrong_host_key", f"{user} has used that host key, and it works once. {_ANOTHER}")
        raise Refusal("wrong_host_key", f"That is not a host key, or a newer one has replaced it. {_ANOTHER}")

    def use_key(self, source: str, account: Account, token_hash: bytes) -> None:
        name, is_printed = account.name, source in PRINTED
        self.hosts.use_key(source, account, token_hash)
        another = "press Enter" if source == TERMINAL else "run bj-server host-link"
        undo = f" If that is not you, {another} for a new link, and remove them." if is_printed else ""
        log.info("%s has used a host's link, and is a host.%s", name, undo)
        how = "the link that the server printed" if is_printed else "a host's link"
        notice = ev.Notice("host", f"{name} has used {how}, and is a host now.")
        self.players.tell_other_hosts(self.players.login_of(account), notice)
        self._list_afresh(account)

    async def unlock(self, login: Login, command: cmd.UnlockHost) -> ev.Event:
        account = login.player.account
        if not self.hosts.is_own_key(command.key, account, login.token_hash):
            source = await self.check_key(command.key, account.name, login.connection.address)
            if login.over:
                raise Refusal("taken_over", "This login has ended.")
            self.use_key(source, account, login.token_hash)
            self.greet(login)
        return ev.Notice("host", "You are a host.")

    def greet(self, login: Login) -> None:
        """Give a login the rights that its device has."""
        was_host, login.is_host = login.is_host, self.hosts.is_host(login.player.account, login.token_hash)
        if login.is_host and not was_host and (knocks := self.knocks.open):
            self.players.tell(login, *knocks)

    def new_key(self, login: Login, command: cmd.Command) -> ev.HostKey:
        check_host(login)
        return ev.HostKey(self.hosts.new_key(source_of(login.player.account)))

    def remove(self, account: Account, by: str) -> None:
        self.hosts.remove(account)
        if (login := self.players.login_of(account)) and login.is_host:
            login.is_host = False
            self.players.tell(
                login, ev.Unhosted(by), *(ev.KnockOver(k.name, k.code) for k in self.knocks.open)
            )
        self._list_afresh(account)

    def _list_afresh(self, account: Account) -> None:
        if (player := self.players.get(account.name)) and player.held_table:
            self.lobby.note(player.held_table)


def check_host(login: Login) -> None:
    if not login.is_host:
        raise Refusal("not_host", "Only the host can do that.")
