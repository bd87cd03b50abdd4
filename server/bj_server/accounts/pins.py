"""A PIN lets a name's owner in from a new device. It is short, so guesses at it are slow and few."""

import asyncio
import hashlib
import hmac
import math
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bj_protocol.errors import Refusal
from bj_protocol.text import check_pin, clean, even_pin, pin_key
from bj_server.accounts.bank import Bank, hash_token
from bj_server.clock import Clock
from bj_server.store.state import Account, Pin

GUESSES, FIRST_LOCK_SECONDS = 5, 15 * 60
MOST_TOKENS = 32


@dataclass
class Pins:
    bank: Bank
    #: Waits until all that has been saved is on disk.
    committed: Callable[[], Awaitable[None]]
    clock: Clock

    async def set(self, account: Account, text: str) -> None:
        """A guest becomes a regular. Devices that an earlier PIN let in stay in."""
        owner, salt = account.token_hash, secrets.token_bytes(16)
        digest = await _hash(check_pin(text), salt)
        if account.released or account.token_hash != owner:
            raise Refusal("taken_over", "This name is no longer yours.")
        account.pin = Pin(salt, digest, tokens=account.pin.tokens if account.pin else [])
        account.guest = False
        self.bank.save(account)

    def knows(self, account: Account, token: str) -> bool:
        hashed = hash_token(token)
        if account.pin and hashed in account.pin.tokens:
            self._keep(account, account.pin, hashed)
            return True
        return hmac.compare_digest(hashed, account.token_hash)

    async def let_in(self, account: Account, pin: Pin, text: str, token: str) -> None:
        """The guess is stored before it is tried, so neither many at once nor a restart buys another."""
        if pin.locked_until > self.clock.wall():
            raise self._locked(account, pin)
        pin.guesses += 1
        locks, spent = divmod(pin.guesses, GUESSES)
        if not spent:
            pin.locked_until = math.ceil(self.clock.wall()) + FIRST_LOCK_SECONDS * 2 ** (locks - 1)
        self.bank.save(account)
        await self.committed()
        if not (await _matches(text, pin) and account.pin is pin):
            then = f"Tries left: {GUESSES - spent}." if spent else self._locked(account, pin).message
            raise Refusal("wrong_pin", f"That is not the PIN. {then}")
        pin.guesses = pin.locked_until = 0
        self._keep(account, pin, hash_token(token))

    def _keep(self, account: Account, pin: Pin, hashed: bytes) -> None:
        pin.tokens = [*(other for other in pin.tokens if other != hashed), hashed][-MOST_TOKENS:]
        self.bank.save(account)

    def _locked(self, account: Account, pin: Pin) -> Refusal:
        minutes = max(1, round((pin.locked_until - self.clock.wall()) / 60))
        return Refusal(
            "pin_locked",
            f"After too many wrong tries, it is locked for {minutes} min. "
            f"Use a device that you have played on, or ask the host for /reset-login {account.name}.",
        )


async def _matches(text: str, pin: Pin) -> bool:
    """A stored digest may be of the PIN's key, or of the PIN as it was typed or as it was cleaned."""
    for form in dict.fromkeys([pin_key(text), even_pin(text), even_pin(clean(text))]):
        if hmac.compare_digest(await _hash(form, pin.salt), pin.digest):
            return True
    return False


async def _hash(text: str, salt: bytes) -> bytes:
    return await asyncio.to_thread(hashlib.scrypt, text.encode(), salt=salt, n=2**14, r=8, p=1)
