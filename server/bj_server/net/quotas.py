"""What one address may use: how many connections, new names, requests to the host, and guesses."""

import hashlib
import hmac
import math
import unicodedata
from collections import Counter, deque
from collections.abc import Callable

from bj_protocol.errors import Refusal
from bj_server.clock import Clock
from bj_server.config.settings import Limits
from bj_server.net.addresses import LOOPBACK, UNKNOWN, is_unknown
from bj_server.store.state import Account

GUESS_SECONDS = 1.0
NEW_ACCOUNT_WINDOW = 3600.0
#: A whole party may share one address, and all ask the host at once when a shared link is new.
KNOCK_WINDOW, KNOCKS_PER_NAME, KNOCKS_PER_ADDRESS = 600.0, 6, 30
#: Unknown addresses are counted together, and may use as much as this many known ones.
UNKNOWN_SHARES = 8


class Quotas:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._clock = clock
        self._limits = limits
        self._connected: Counter[str] = Counter()
        self._total = 0
        self._opening: Counter[str] = Counter()
        self._new_accounts: deque[tuple[float, str, Account]] = deque()
        self._knocks: deque[tuple[float, str, Account]] = deque()
        self._next_guess: dict[str, float] = {}

    def begin_opening(self, address: str) -> bool:
        """Count a socket that has yet to make its request; False if the address has too many of those."""
        address = _pooled(address)
        self._opening[address] += 1
        return not _over(self._opening[address] - 1, 2 * self._limits.connections_per_address, address)

    def end_opening(self, address: str) -> None:
        _count_down(self._opening, _pooled(address))

    def check_room(self, address: str) -> None:
        if 0 < self._limits.connections <= self._total:
            raise Refusal("server_full", "The server is full. Try again in a while.")
        if _over(self._connected[_pooled(address)], self._limits.connections_per_address, address):
            raise Refusal("too_many_connections", "Too many connections from your address. Close one first.")

    def enter(self, address: str) -> None:
        self.check_room(address)
        self._connected[_pooled(address)] += 1
        self._total += 1

    def exit(self, address: str) -> None:
        _count_down(self._connected, _pooled(address))
        self._total -= 1

    def check_new_account(self, address: str, *, bot: bool) -> None:
        """A bot that has gone counts only against other bots, so that trying a few locks no friend out."""
        now, address = self._clock.now(), _pooled(address)
        while self._new_accounts and self._new_accounts[0][0] < now - NEW_ACCOUNT_WINDOW:
            self._new_accounts.popleft()
        made = sum(by == address and (bot or not (a.bot and a.released)) for _, by, a in self._new_accounts)
        if _over(made, self._limits.new_accounts_per_address, address):
            raise Refusal("too_many_accounts", "Too many new names from your address. Try again in an hour.")

    def count_new_account(self, address: str, account: Account) -> None:
        if address != LOOPBACK and self._limits.new_accounts_per_address:
            self._new_accounts.append((self._clock.now(), _pooled(address), account))

    def count_knock(self, address: str, account: Account) -> None:
        """Count a new request to the host, or refuse it."""
        now, address = self._clock.now(), _pooled(address)
        while self._knocks and self._knocks[0][0] < now - KNOCK_WINDOW:
            self._knocks.popleft()
        for_name = sum(asked is account for _, _, asked in self._knocks)
        from_address = sum(by == address for _, by, _ in self._knocks)
        if for_name >= KNOCKS_PER_NAME or _over(from_address, KNOCKS_PER_ADDRESS, address):
            raise Refusal("too_many_knocks", "The host has been asked too often. Try again in ten minutes.")
        self._knocks.append((now, address, account))

    async def guess(self, address: str, is_right: Callable[[], object]) -> bool:
        """Try a secret once it is the address's turn. After a wrong guess, it waits for its next one."""
        if is_unknown(address):
            # A new connection would shed the wait, so it comes before every guess.
            await self._clock.sleep(GUESS_SECONDS)
            return bool(is_right())
        while (wait := self._next_guess.get(address, -math.inf) - self._clock.now()) > 0:
            await self._clock.sleep(wait)
        if is_right():
            return True
        now = self._clock.now()
        self._next_guess = {other: at for other, at in self._next_guess.items() if at > now}
        self._next_guess[address] = now + GUESS_SECONDS
        return False


def is_same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(_comparable(given), _comparable(secret))


def _comparable(secret: str) -> bytes:
    """A digest has one length whatever was typed, and ignores how a keyboard composes an accent."""
    return hashlib.sha256(unicodedata.normalize("NFC", secret).encode(errors="replace")).digest()


def _pooled(address: str) -> str:
    return UNKNOWN if is_unknown(address) else address


def _over(count: int, limit: int, address: str) -> bool:
    return address != LOOPBACK and 0 < limit * (UNKNOWN_SHARES if is_unknown(address) else 1) <= count


def _count_down(counter: Counter[str], address: str) -> None:
    counter[address] -= 1
    if not counter[address]:
        del counter[address]
