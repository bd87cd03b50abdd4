"""`hello`, `spectate`, `set_pin` and `log_out`: who is let in, under which name."""

import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bj_protocol import events as ev
from bj_protocol.codec import WRONG_LINK
from bj_protocol.commands import Command, Hello, LogOut, SetPin, Spectate
from bj_protocol.errors import Refusal
from bj_protocol.text import check_name, name_key
from bj_server.accounts.bank import hash_token
from bj_server.accounts.colours import Colours
from bj_server.accounts.hosts import PRINTED
from bj_server.accounts.pins import Pins
from bj_server.clock import Clock
from bj_server.commands.group import Group
from bj_server.commands.host_rights import HostRights
from bj_server.errors import BANNED, LoginRefusal
from bj_server.live.knocks import Knocks
from bj_server.live.players import Login, Spectator
from bj_server.net.connection import Connection
from bj_server.net.quotas import Quotas, is_same_secret
from bj_server.store.state import Account

log = logging.getLogger(__name__)

_TAKEN_OVER = "You logged in from somewhere else, and that login has your seat now."


@dataclass
class Devices(Group):
    """Each device has a token, which may join a known name's or be revoked."""

    pins: Pins
    knocks: Knocks
    rights: HostRights

    async def claim(self, account: Account, token_hash: bytes, hello: Hello, address: str) -> None:
        """Let a new token into a known name, or refuse it."""
        name, has_pin = account.name, account.pin is not None
        can_knock = not (account.guest or account.bot)
        if hello.knock and hello.token and can_knock:
            raise self._ask_hosts(account, token_hash, address)
        if account.pin and hello.pin:
            try:
                await self.pins.check(account, account.pin, hello.pin, address)
            except Refusal as refusal:
                self.tell_of_lock(account)
                raise LoginRefusal(refusal.code, refusal.message, can_knock=can_knock) from None
        else:
            how = "give its PIN" if has_pin else "ask the host to let you in"
            text = f"The name {name} is taken here. Pick another, or if it is yours, {how}."
            raise LoginRefusal("name_taken", text, has_pin=has_pin, can_knock=can_knock)
        self.bank.keep_token(account, token_hash)
        self.knocks.forget(account, token_hash)
        log.info("%s has a new login.", name)

    def tell_of_lock(self, account: Account) -> None:
        if (login := self.players.login_of(account)) and (news := self.pins.take_news(account)):
            self.players.tell(login, ev.Notice("pin", news))

    async def set_pin(self, login: Login, command: SetPin) -> ev.Event:
        await login.page_pace.sleep()
        await self.pins.set(login.player.account, command.pin, login.token_hash)
        return ev.Notice("pin", "Your PIN is set.")

    def log_out(self, login: Login, command: LogOut) -> ev.Event | None:
        player = login.player
        if command.others:
            self.bank.keep_only_token(player.account, login.token_hash)
            self.hosts.forget_signed_out(player.account)
            log.info("%s has logged their other devices out.", player.name)
            # One of those devices may have made a key, which this one replaces.
            return self.rights.new_key(login, command) if login.is_host else None
        self.bank.revoke_token(player.account, login.token_hash)
        self.hosts.forget_signed_out(player.account)
        log.info("%s has logged out.", player.name)
        if command.ref is not None:
            self.players.tell(login, ev.Ok(command.ref))
        self.seats.leave(player)
        self.seats.show_out(login, "logged_out", "You have logged out.")
        return None

    def _ask_hosts(self, account: Account, token_hash: bytes, address: str) -> Refusal:
        code, host_here = self.knocks.ask(account, token_hash, address), bool(self.players.hosts)
        state = "The host has been asked" if host_here else "No host is connected yet"
        return LoginRefusal(
            "name_taken",
            f"{state} to let you in as {account.name}. Your code is {code}.",
            has_pin=account.pin is not None,
            can_knock=True,
            knock_code=code,
            host_here=host_here,
        )


@dataclass
class Logins(Group):
    password: str | None
    colours: Colours
    devices: Devices
    rights: HostRights
    quotas: Quotas
    clock: Clock
    #: Each tells a new login of what is going on, such as the host's call.
    greeters: Sequence[Callable[[Login], None]]
    show_in_progress: Callable[[], str | None]

    async def log_in(self, connection: Connection, hello: Command) -> Login:
        if not isinstance(hello, Hello):
            raise Refusal("not_logged_in", "Say hello first.")
        await self._check_way_in(connection, hello.password)
        token = hello.token or secrets.token_urlsafe(24)
        account = await self._account(hello, token, connection.address)
        player = self.players.enter(account.name)
        self.colours.give(account, on_show=bool(player.tables or player.backs_at))
        if earlier := player.login:
            if hello.reconnecting and earlier.session != hello.session:
                raise Refusal("taken_over", _TAKEN_OVER)
            self.seats.show_out(earlier, "taken_over", _TAKEN_OVER, expected_back=True)
        login = player.login = Login(connection, player, hello.session, hash_token(token), self.clock)
        if account.by_tunnel != connection.by_tunnel:
            account.by_tunnel = connection.by_tunnel
            self.bank.save(account)
        self.bank.last_address[account] = connection.address
        self.players.tell(login, self._welcome(login, token, hello))
        self.rights.greet(login)
        self.devices.tell_of_lock(account)
        for greet in self.greeters:
            greet(login)
        return login

    def _welcome(self, login: Login, token: str, hello: Hello) -> ev.Welcome:
        player, account = login.player, login.player.account
        held, back_to = player.held_table, player.waits_at or player.left_stack_at
        return ev.Welcome(
            *(account.name, token, player.chips, held.view.table if held else None, self.config.house),
            has_pin=account.pin is not None,
            host=self.hosts.is_host(account, login.token_hash),
            guest=account.guest,
            back_to=back_to.view.table if back_to and not held else None,
            last_winner=None if hello.reconnecting else self.standings.last_winner,
            show=self.show_in_progress(),
        )

    async def let_look(self, connection: Connection, command: Spectate) -> Spectator:
        await self._check_way_in(connection, command.password)
        self._check_ban(None, connection.address)
        return Spectator(connection, command.table, connection.link_key or self.link.key, self.clock)

    async def _check_way_in(self, connection: Connection, given: str | None) -> None:
        """A page may have opened its socket, and waited at the door, since before the link was changed."""
        password, address = self.password, connection.address
        if connection.link_key not in ("", self.link.key):
            raise Refusal("wrong_link", WRONG_LINK)
        if password and not given:
            raise Refusal("password_needed", "This server needs a password. Ask the host for it.")
        if password and not await self.quotas.guess(address, partial(is_same_secret, given or "", password)):
            log.warning("A wrong password from %s.", address)
            raise Refusal("wrong_password", "That is not the password. Ask the host for it.")

    async def _account(self, hello: Hello, token: str, address: str) -> Account:
        name, token_hash = check_name(hello.name), hash_token(token)
        if source := await self._unused_key(hello, name, token_hash, address):
            return self._enter_by_key(source, hello, name, token, address)
        # A claim may wait, and meanwhile the name may be banned or change hands.
        while (account := self.bank.find(name)) and not self.bank.knows(account, token_hash):
            self._check_ban(account, address)
            await self.devices.claim(account, token_hash, hello, address)
        # A stranger who is banned may share a host's address.
        if not (account and self.hosts.is_host(account, token_hash)):
            self._check_ban(account, address)
        account = account or self._open(hello, name, token, address)
        self.bank.keep_token(account, token_hash)
        return account

    async def _unused_key(self, hello: Hello, name: str, token_hash: bytes, address: str) -> str | None:
        """Its source. A program may go on giving a key that is spent, with a token that needs none."""
        account = self.bank.find(name)
        needs_none = account and self.bank.knows(account, token_hash)
        if not hello.host_key or (account and self.hosts.is_own_key(hello.host_key, account, token_hash)):
            return None
        try:
            return await self.rights.check_key(hello.host_key, name, address)
        except Refusal:
            if needs_none:
                return None
            raise

    def _enter_by_key(self, source: str, hello: Hello, name: str, token: str, address: str) -> Account:
        account, token_hash = self.bank.find(name), hash_token(token)
        if source not in PRINTED:
            self._check_ban(account, address)
        if account and not self.bank.knows(account, token_hash):
            self.hosts.protect_owner(account, source)
        account = account or self._open(hello, name, token, address)
        self.rights.use_key(source, account, token_hash)
        self.standings.recount()
        return account

    def _open(self, hello: Hello, name: str, token: str, address: str) -> Account:
        # As a key in a snapshot, it would make JavaScript's msgpack throw.
        if name_key(name) == "__proto__":
            raise Refusal("bad_name", "That name trips some programs up. Pick another.")
        if self.hosts.source(name):
            raise Refusal("bad_name", "That is a host's key. Give your name first, and then the key.")
        self.quotas.check_new_account(address, bot=hello.bot)
        account = self.bank.open(name, token, self.config.starting_chips, bot=hello.bot, guest=hello.guest)
        self.quotas.count_new_account(address, account)
        log.info("%s is new here, from %s.", name, address)
        return account

    def _check_ban(self, account: Account | None, address: str) -> None:
        if address in self.bank.banned_addresses or (account and account.banned):
            raise Refusal("banned", BANNED)
