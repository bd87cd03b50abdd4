"""`hello` and `set_pin`: who is let in, under which name."""

import logging
import secrets
from dataclasses import dataclass

from bj_protocol import events as ev
from bj_protocol.commands import Command, Hello, SetPin
from bj_protocol.errors import Refusal
from bj_protocol.text import check_name, name_key
from bj_server.accounts.bank import Bank, hash_token
from bj_server.accounts.pins import Pins
from bj_server.clock import Clock
from bj_server.config.settings import Config
from bj_server.errors import BANNED, NameHasPin
from bj_server.live.calls import Calls
from bj_server.live.players import Login, Players
from bj_server.live.seats import Seats
from bj_server.net.connection import Connection
from bj_server.net.quotas import Quotas
from bj_server.store.state import Account

log = logging.getLogger(__name__)

_TAKEN_OVER = "You logged in from somewhere else, and that login has your seat now."


@dataclass
class Logins:
    password: str | None
    config: Config
    bank: Bank
    pins: Pins
    players: Players
    seats: Seats
    calls: Calls
    quotas: Quotas
    clock: Clock

    async def log_in(self, connection: Connection, hello: Command) -> Login:
        if not isinstance(hello, Hello):
            raise Refusal("not_logged_in", "Say hello first.")
        await self._check_password(hello.password, connection.address)
        token = hello.token or secrets.token_urlsafe(24)
        account = await self._account(hello, token, connection.address)
        player = self.players.enter(account.name)
        if earlier := player.login:
            if hello.reconnecting and earlier.session != hello.session:
                raise Refusal("taken_over", _TAKEN_OVER)
            self.seats.show_out(earlier, "taken_over", _TAKEN_OVER, expected_back=True)
        login = player.login = Login(connection, player, hello, self.clock)
        if account.by_tunnel != connection.by_tunnel:
            account.by_tunnel = connection.by_tunnel
            self.bank.save(account)
        self.bank.last_address[account] = connection.address
        held = player.held_table.view.table if player.held_table else None
        has_pin = account.pin is not None
        self.players.tell(
            login, ev.Welcome(account.name, token, player.chips, held, self.config.house, has_pin)
        )
        self.calls.repeat_to(login)
        return login

    async def set_pin(self, login: Login, command: SetPin) -> ev.Event:
        await login.page_pace.sleep()
        await self.pins.set(login.player.account, command.pin)
        return ev.Notice("pin", "Your PIN is set.")

    async def _check_password(self, given: str | None, address: str) -> None:
        if self.password and not given:
            raise Refusal("password_needed", "This server needs a password. Ask the host for it.")
        if self.password and not await self.quotas.guess(address, given or "", self.password):
            log.warning("A wrong password from %s.", address)
            raise Refusal("wrong_password", "That is not the password. Ask the host for it.")

    async def _account(self, hello: Hello, token: str, address: str) -> Account:
        name = check_name(hello.name)
        account = self.bank.find(name)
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
        elif not self.pins.knows(account, token):
            await self._claim(account, token, hello)
            self._check_ban(account, address)
        self.bank.set_reset(account, None)
        return account

    def _check_ban(self, account: Account | None, address: str) -> None:
        if address in self.bank.banned_addresses or (account and account.banned):
            raise Refusal("banned", BANNED)

    async def _claim(self, account: Account, token: str, hello: Hello) -> None:
        """Let a new token into a known name, or refuse it."""
        name = account.name
        if not hello.guest and (account.reset_until or 0) >= self.clock.wall():
            account.token_hash, account.guest, account.pin = hash_token(token), False, None
            self.bank.save(account)
        elif account.pin and hello.pin:
            await self.pins.let_in(account, account.pin, hello.pin, token)
        elif account.pin:
            text = f"The name {name} is taken here. Pick another, or if it is yours, give its PIN."
            raise NameHasPin("name_taken", text)
        else:
            raise Refusal(
                "name_taken",
                f"The name {name} is taken here. Pick another, or if it is yours, "
                f"ask the host to type /reset-login {name}.",
            )
        log.info("%s has a new login.", name)
