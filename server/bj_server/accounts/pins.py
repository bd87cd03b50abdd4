"""A PIN lets a name's owner in from a new device. It is short, so guesses at it are slow and few."""

import asyncio
import hashlib
import hmac
import logging
import math
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bj_protocol.errors import Refusal
from bj_protocol.text import check_pin, clean, even_pin, pin_key
from bj_server.accounts.bank import Bank
from bj_server.clock import Clock
from bj_server.store.state import Account, Pin

log = logging.getLogger(__name__)

GUESSES, FIRST_LOCK_SECONDS = 5, 15 * 60
#: The `n` of scrypt. Every stored digest was made with it.
HASH_COST = 2**14


@dataclass
class Pins:
    bank: Bank
    #: Waits until all that has been saved is on disk.
    committed: Callable[[], Awaitable[None]]
    clock: Clock

    async def set(self, account: Account, text: str, token_hash: bytes) -> None:
        """A guest becomes a regular. Devices that an earlier PIN let in stay in."""
        salt = secrets.token_bytes(16)
        digest = await _hash(check_pin(text), salt)
        if account.released or not self.bank.knows(account, token_hash):
            raise Refusal("taken_over", "This name is no longer yours.")
        account.pin, account.guest = Pin(salt, digest), False
        self.bank.save(account)

    async def check(self, account: Account, pin: Pin, text: str, address: str) -> None:
        """The guess is stored before it is tried, so neither many at once nor a restart buys another."""
        if pin.locked_until > self.clock.wall():
            raise self._locked(pin)
        pin.guesses += 1
        locks, spent = divmod(pin.guesses, GUESSES)
        if not spent:
            pin.locked_until = math.ceil(self.clock.wall()) + FIRST_LOCK_SECONDS * 2 ** (locks - 1)
        self.bank.save(account)
        await self.committed()
        if not (await _matches(text, pin) and account.pin is pin):
            if spent:
                raise Refusal("wrong_pin", f"That is not the PIN. Tries left: {GUESSES - spent}.")
            log.warning("Wrong tries have locked the PIN of %s. The last was from %s.", account.name, address)
            pin.lock_untold = True
            self.bank.save(account)
            raise Refusal("wrong_pin", f"That is not the PIN. {self._locked(pin).message}")
        pin.guesses = pin.locked_until = 0
        self.bank.save(account)

    def take_news(self, account: Account) -> str | None:
        """What the owner has yet to hear of a lock on their PIN."""
        if not (account.pin and account.pin.lock_untold):
            return None
        account.pin.lock_untold = False
        self.bank.save(account)
        if account.pin.locked_until <= self.clock.wall():
            return "Someone made too many wrong tries at your PIN, which locked it for a while."
        return (
            "Someone has made too many wrong tries at your PIN, so it is locked for "
            f"{self._minutes_left(account.pin)} min. This device still works, and a new PIN ends the lock."
        )

    def _minutes_left(self, pin: Pin) -> int:
        return max(1, round((pin.locked_until - self.clock.wall()) / 60))

    def _locked(self, pin: Pin) -> Refusal:
        return Refusal(
            "pin_locked",
            f"After too many wrong tries, it is locked for {self._minutes_left(pin)} min. "
            "Use a device that you have played on, or ask the host to let you in.",
        )


async def _matches(text: str, pin: Pin) -> bool:
    """A stored digest may be of the PIN's key, or of the PIN as it was typed or as it was cleaned."""
    for form in dict.fromkeys([pin_key(text), even_pin(text), even_pin(clean(text))]):
        if hmac.compare_digest(await _hash(form, pin.salt), pin.digest):
            return True
    return False


async def _hash(text: str, salt: bytes) -> bytes:
    return await asyncio.to_thread(hashlib.scrypt, text.encode(), salt=salt, n=HASH_COST, r=8, p=1)
