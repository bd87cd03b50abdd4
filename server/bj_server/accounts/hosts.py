"""Which devices are hosts, and the keys that make one. A key is good for one device, and is stored hashed."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from bj_protocol.errors import Refusal
from bj_server.accounts.bank import Bank, hash_token
from bj_server.store import writer
from bj_server.store.state import Account

#: Where a key comes from, besides a host's own `/host-link`: the server's terminal, or `bj-server host-link`.
TERMINAL, SERVICE = "terminal", "service"
PRINTED = (TERMINAL, SERVICE)

_KEY_BYTES = 8
_LIKE_A_KEY = re.compile(f"(?=([0-9a-f]{{{2 * _KEY_BYTES}}}))")
_USES_KEPT = 200
_HANDOVER_FILE = "host-link"


def hand_over_key(data: Path) -> str:
    """Make a key in another process, and leave its hash for the server. Raises `OSError`."""
    key, draft = secrets.token_hex(_KEY_BYTES), data / f"{_HANDOVER_FILE}.draft"
    draft.write_bytes(_hash(key))
    # A service may run as another user than whoever asks.
    draft.chmod(0o644)
    draft.replace(data / _HANDOVER_FILE)
    return key


class _Before(Struct):
    """How a name could be entered before a key let a device into it."""

    tokens: list[bytes]
    pin_salt: bytes | None


class _Device(Struct):
    name: str
    account: int
    token_hash: bytes
    before: _Before | None = None


class _Use(Struct):
    name: str
    account: int
    token_hash: bytes


class _Stored(Struct):
    devices: list[_Device] = []
    #: The hash of each source's unused key.
    unused: dict[str, bytes] = {}
    used: dict[bytes, _Use] = {}
    #: The account that last used a printed key.
    owner: int | None = None


class Hosts:
    def __init__(self, stored: bytes | None, data: Path, bank: Bank, write: Callable[..., None]) -> None:
        self._stored = msgspec.msgpack.decode(stored, type=_Stored) if stored else _Stored()
        self._handover, self._bank, self._write = data / _HANDOVER_FILE, bank, write
        self._printed = ""

    @property
    def accounts(self) -> list[Account]:
        return list(filter(None, map(self._bank.find, dict.fromkeys(d.name for d in self._stored.devices))))

    def is_host(self, account: Account, token_hash: bytes | None = None) -> bool:
        """Whether that device is one, or else whether any of the account's is."""
        return any(token_hash in (None, device.token_hash) for device in self._devices_of(account))

    def is_owner(self, account: Account) -> bool:
        return account.id == self._stored.owner

    def protect_owner(self, account: Account, source: str) -> None:
        """Refuse a host, or a key of theirs, that would act against the owner's name."""
        if self.is_owner(account) and source not in (*PRINTED, source_of(account)):
            raise Refusal("owner", f"{account.name} owns this server, so no other host can do that.")

    # Keys

    @property
    def printed_key(self) -> str | None:
        """The key that is in the server's terminal, until it is used."""
        return self._printed if self.source(self._printed) else None

    def key_to_print(self) -> str:
        self._printed = self.printed_key or self.new_key(TERMINAL)
        return self._printed

    def new_key(self, source: str) -> str:
        key = secrets.token_hex(_KEY_BYTES)
        self._stored.unused[source] = _hash(key)
        self._save()
        return key

    def source(self, key: str) -> str | None:
        """Where a key came from, if it is unused."""
        with suppress(OSError):
            handed_over = self._handover.read_bytes()
            self._handover.unlink()
            self._stored.unused[SERVICE] = handed_over
            self._save()
        hashed = _hash(key)
        return next((source for source, unused in self._stored.unused.items() if unused == hashed), None)

    def user_of(self, key: str) -> str | None:
        use = self._stored.used.get(_hash(key))
        return use.name if use else None

    def is_own_key(self, key: str, account: Account, token_hash: bytes) -> bool:
        """Whether this very device used the key, and is still a host."""
        use = self._stored.used.get(_hash(key))
        return use == _Use(account.name, account.id, token_hash) and self.is_host(account, token_hash)

    def refuse_keys_in(self, text: str) -> None:
        """For any text that others would see."""
        if any(self.source(key) for key in _LIKE_A_KEY.findall(text.lower())):
            raise Refusal("holds_host_key", "That holds a host's key, so it was shown to nobody.")

    # Becoming a host, and ceasing to be one

    def use_key(self, source: str, account: Account, token_hash: bytes) -> None:
        """Make a device a host, and let it into the name if that does not know it."""
        stored, before = self._stored, None
        if not self._bank.knows(account, token_hash):
            before = _Before([account.token_hash, *account.tokens], account.pin.salt if account.pin else None)
            self._bank.keep_token(account, token_hash)
        if not self.is_host(account, token_hash):
            stored.devices.append(_Device(account.name, account.id, token_hash, before))
        stored.used[stored.unused.pop(source)] = _Use(account.name, account.id, token_hash)
        stored.used = dict(list(stored.used.items())[-_USES_KEPT:])
        if source in PRINTED:
            stored.owner, account.silenced = account.id, False
            self._bank.set_ban(account, False)
        self._save()

    def remove(self, account: Account) -> None:
        """A device that a key let in is signed out, and so is any way in that it could have made itself."""
        for before in filter(None, (device.before for device in self._devices_of(account))):
            if account.pin and account.pin.salt != before.pin_salt:
                account.pin = None
            for token_hash in {account.token_hash, *account.tokens}.difference(before.tokens):
                self._bank.revoke_token(account, token_hash)
        self._keep_only(account, [])

    def forget_signed_out(self, account: Account) -> None:
        """Call this once tokens are revoked, so that one which is let in again is no host."""
        if devices := self._devices_of(account):
            self._keep_only(account, [d for d in devices if self._bank.knows(account, d.token_hash)])

    def _keep_only(self, account: Account, devices: list[_Device]) -> None:
        stored = self._stored
        stored.devices = [device for device in stored.devices if device.account != account.id] + devices
        if not devices:
            stored.unused.pop(source_of(account), None)
            stored.owner = None if self.is_owner(account) else stored.owner
        self._save()

    def _devices_of(self, account: Account) -> list[_Device]:
        return [device for device in self._stored.devices if device.account == account.id]

    def _save(self) -> None:
        self._write(writer.SET_META, "hosts", writer.pack(self._stored))


def source_of(host: Account) -> str:
    return f"account {host.id}"


def _hash(key: str) -> bytes:
    return hash_token(key.strip().lower())
