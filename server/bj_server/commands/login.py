"""`hello`: who is let in, under which name."""

import hmac
import logging
import math
import secrets
import time

from websockets.asyncio.server import ServerConnection

from bj_protocol import events as ev
from bj_protocol.commands import Hello
from bj_protocol.errors import Refusal
from bj_protocol.text import check_name
from bj_server.accounts.bank import hash_token
from bj_server.live.players import Visit
from bj_server.live.seats import Hall
from bj_server.store.state import Account

log = logging.getLogger(__name__)

_TAKEN_OVER = "You logged in from somewhere else, and that login has your seat now."


async def check_password(hall: Hall, hello: Hello, address: str, password: str | None) -> None:
    if password and not hello.password:
        raise Refusal("password_needed", "This server needs a password. Ask the host for it.")
    if password and not await hall.gate.guess(address, hello.password or "", password):
        log.warning("A wrong password from %s.", address)
        raise Refusal("wrong_password", "That is not the password. Ask the host for it.")


def log_in(hall: Hall, hello: Hello, link: ServerConnection, address: str) -> Visit:
    name = check_name(hello.name)
    token = hello.token or secrets.token_urlsafe(24)
    account = hall.bank.find(name)
    if address in hall.bank.banned_addresses or (account and account.banned):
        raise Refusal("banned", "The host has banned you from this server.")
    if account is None:
        hall.gate.count_new_account(address)
        account = hall.bank.open(name, token, hall.config.starting_chips, bot=hello.bot, guest=hello.guest)
        log.info("%s is new here, from %s.", name, address)
    elif not hmac.compare_digest(hash_token(token), account.token_hash):
        _claim(hall, account, token, hello)
    hall.resets.pop(account, None)

    player = hall.player(account)
    if earlier := player.visit:
        if hello.reconnecting and earlier.session != hello.session:
            raise Refusal("taken_over", _TAKEN_OVER)
        hall.show_out(earlier, "taken_over", _TAKEN_OVER, expected_back=True)
    visit = player.visit = Visit(link, address, player, hello.session)
    hall.bank.last_address[account] = address
    held = player.held_room
    hall.tell(visit, ev.Welcome(account.name, token, player.chips, held.view.table if held else None))
    return visit


def _claim(hall: Hall, account: Account, token: str, hello: Hello) -> None:
    if hello.guest or hall.resets.get(account, -math.inf) < time.monotonic():
        raise Refusal(
            "name_taken",
            f"The name {account.name} is taken here. Pick another, or if it is yours, "
            f"ask the host to type /reset-login {account.name}.",
        )
    account.token_hash, account.guest = hash_token(token), False
    hall.bank.save(account)
    log.info("%s has a new login.", account.name)
