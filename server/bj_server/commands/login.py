"""`hello`, `spectate`, `set_pin` and `log_out`: who is let in, under which name."""

import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bj_protocol import events as ev
from bj_protocol.commands import Command, Hello, LogOut, SetPin, Spectate
from bj_protocol.errors import Refusal
from bj_protocol.text import check_name, name_key
from bj_server.accounts.bank import Bank, hash_token
from bj_server.accounts.colours import Colours
from bj_server.accounts.pins import Pins
from bj_server.clock import Clock
from bj_server.commands.host import Hosts
from bj_server.config.settings import Config
from bj_server.errors import BANNED, LoginRefusal
from bj_server.live.knocks import Knocks
from bj_server.live.players import Login, Players, Spectator
from bj_server.live.seats import Seats
from bj_server.net.connection import Connection
from bj_server.net.quotas import Quotas
from bj_server.store.state import Account

log = logging.getLogger(__name__)

_TAKEN_OVER = "You logged in from somewhere else, and that login has your seat now."


@dataclass
class Devices:
    """Each device has a token, which may join a known name's or be revoked."""

    bank: Bank
    pins: Pins
    knocks: Knocks
    hosts: Hosts
    players: Players
    seats: Seats
    clock: Clock

    async def claim(self, account: Account, token_hash: bytes, hello: Hello, address: str) -> None:
        """Let a new token into a known name, or refuse it."""
        name, has_pin = account.name, account.pin is not None
        can_knock = not (account.guest or account.bot or hello.guest)
        # A device that was logged out may still be reconnecting by itself, and a reset is not meant for it.
        if (account.reset_until or 0) >= self.clock.wall() and not (hello.guest or hello.reconnecting):
            account.guest, account.pin, account.reset_until = False, None, None
            self.bank.keep_only_token(account, token_hash)
        elif hello.host_key:
            await self.hosts.check_key(hello.host_key, name, address)
        elif hello.knock and hello.token and can_knock:
            raise self._ask_hosts(account, token_hash, address)
        elif account.pin and hello.pin:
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
        player = self.players.get(account.name)
        if player and player.login and (news := self.pins.take_news(account)):
            self.players.tell(player.login, ev.Notice("pin", news))

    async def set_pin(self, login: Login, command: SetPin) -> ev.Event:
        await login.page_pace.sleep()
        await self.pins.set(login.player.account, command.pin, login.token_hash)
        return ev.Notice("pin", "Your PIN is set.")

    def log_out(self, login: Login, command: LogOut) -> ev.Event | None:
        player = login.player
        if command.others:
            self.bank.keep_only_token(player.account, login.token_hash)
            log.info("%s has logged their other devices out.", player.name)
            return self.hosts.replace_key(login) if login.is_host else None
        self.bank.revoke_token(player.account, login.token_hash)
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
class Logins:
    password: str | None
    config: Config
    bank: Bank
    colours: Colours
    devices: Devices
    players: Players
    seats: Seats
    quotas: Quotas
    clock: Clock
    #: Each tells a new login of what is going on, such as the host's call.
    greeters: Sequence[Callable[[Login], None]]

    async def log_in(self, connection: Connection, hello: Command) -> Login:
        if not isinstance(hello, Hello):
            raise Refusal("not_logged_in", "Say hello first.")
        await self._check_password(hello.password, connection.address)
        token = hello.token or secrets.token_urlsafe(24)
        account = await self._account(hello, token, connection.address)
        player = self.players.enter(account.name)
        self.colours.give(account, on_show=bool(player.tables or player.backs_at))
        if earlier := player.login:
            if hello.reconnecting and earlier.session != hello.session:
                raise Refusal("taken_over", _TAKEN_OVER)
            self.seats.show_out(earlier, "taken_over", _TAKEN_OVER, expected_back=True)
        login = player.login = Login(connection, player, hello, hash_token(token), self.clock)
        if account.by_tunnel != connection.by_tunnel:
            account.by_tunnel = connection.by_tunnel
            self.bank.save(account)
        self.bank.last_address[account] = connection.address
        held = player.held_table.view.table if player.held_table else None
        has_pin = account.pin is not None
        self.players.tell(
            login, ev.Welcome(account.name, token, player.chips, held, self.config.house, has_pin)
        )
        self.devices.tell_of_lock(account)
        for greet in self.greeters:
            greet(login)
        return login

    async def let_look(self, connection: Connection, command: Spectate) -> Spectator:
        await self._check_password(command.password, connection.address)
        self._check_ban(None, connection.address)
        return Spectator(connection, command.table, self.clock)

    async def _check_password(self, given: str | None, address: str) -> None:
        if self.password and not given:
            raise Refusal("password_needed", "This server needs a password. Ask the host for it.")
        if self.password and not await self.quotas.guess(address, given or "", self.password):
            log.warning("A wrong password from %s.", address)
            raise Refusal("wrong_password", "That is not the password. Ask the host for it.")

    async def _account(self, hello: Hello, token: str, address: str) -> Account:
        name, token_hash = check_name(hello.name), hash_token(token)
        # A claim may wait, and meanwhile the name may be banned or change hands.
        while (account := self.bank.find(name)) and not self.bank.knows(account, token_hash):
            self._check_ban(account, address)
            await self.devices.claim(account, token_hash, hello, address)
        self._check_ban(account, address)
        if account is None:
            # As a key in a snapshot, it would make JavaScript's msgpack throw.
            if name_key(name) == "__proto__":
                raise Refusal("bad_name", "That name trips some programs up. Pick another.")
            self.quotas.check_new_account(address, bot=hello.bot)
            account = self.bank.open(
                name, token, self.config.starting_chips, bot=hello.bot, guest=hello.guest
            )
            self.quotas.count_new_account(address, account)
            log.info("%s is new here, from %s.", name, address)
        self.bank.keep_token(account, token_hash)
        return account

    def _check_ban(self, account: Account | None, address: str) -> None:
        if address in self.bank.banned_addresses or (account and account.banned):
            raise Refusal("banned", BANNED)
