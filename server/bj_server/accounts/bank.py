"""Accounts and their chips. Every change of a balance is an entry in the ledger."""

import hashlib
import hmac
from collections.abc import Callable

from bj_protocol.errors import Refusal
from bj_protocol.events import Record
from bj_protocol.text import clean
from bj_server.accounts.names import ByName
from bj_server.clock import Clock
from bj_server.store import writer
from bj_server.store.state import Account, State
from bj_server.store.writer import pack

MOST_TOKENS = 32


def hash_token(token: str) -> bytes:
    """Tokens are long and random, so a fast hash is as good as a slow one."""
    return hashlib.sha256(token.encode()).digest()


class Bank:
    def __init__(self, state: State, write: Callable[..., None], clock: Clock) -> None:
        """`write` takes one of the writer's statements and a row, for the next commit."""
        self.accounts = ByName[Account]()
        for account in state.accounts:
            self.accounts.add(account.name, account)
        self.banned_addresses = {account.banned_address for account in state.accounts} - {None}
        #: Where each account last came from since the server started, for a ban.
        self.last_address: dict[Account, str] = {}
        self._write, self._clock = write, clock
        self._last_id = state.last_id

    @property
    def last_entry(self) -> int:
        return self._last_id["ledger"]

    def next_id(self, sql_table: str) -> int:
        self._last_id[sql_table] += 1
        return self._last_id[sql_table]

    def find(self, name: str) -> Account | None:
        return self.accounts.find(name)

    def named(self, name: str) -> Account:
        if account := self.accounts.find(name):
            return account
        raise Refusal("no_such_player", f"Nobody here is called {clean(name)[:20]}.")

    def is_banned(self, name: str) -> bool:
        return bool((account := self.find(name)) and account.banned)

    def open(self, name: str, token: str, chips: int, *, bot: bool, guest: bool) -> Account:
        account = Account(self.next_id("accounts"), name, hash_token(token), bot, guest)
        self.accounts.add(name, account)
        self.enter(account, chips, "start")
        return account

    def release(self, account: Account) -> None:
        """Free the name of a guest who has gone and holds no seat. Their ledger entries stay."""
        if not account.guest or account.banned:
            return
        account.released = True
        self.accounts.remove(account.name)
        self.last_address.pop(account, None)
        self.save(account)

    def knows(self, account: Account, token_hash: bytes) -> bool:
        return token_hash in account.tokens or hmac.compare_digest(token_hash, account.token_hash)

    def keep_token(self, account: Account, token_hash: bytes) -> None:
        """Add a token, or note its use. The one that was used longest ago makes room, but never the first."""
        if token_hash != account.token_hash and account.tokens[-1:] != [token_hash]:
            others = [other for other in account.tokens if other != token_hash]
            account.tokens = [*others, token_hash][-MOST_TOKENS:]
            self.save(account)

    def revoke_token(self, account: Account, token_hash: bytes) -> None:
        account.tokens = [other for other in account.tokens if other != token_hash]
        if account.token_hash == token_hash:
            account.token_hash = b""
        self.save(account)

    def keep_only_token(self, account: Account, token_hash: bytes) -> None:
        account.token_hash, account.tokens = token_hash, []
        self.save(account)

    def set_ban(self, account: Account, banned: bool, address: str | None = None) -> None:
        account.banned, account.banned_address = banned, address
        self.banned_addresses = {other.banned_address for other in self.accounts.values()} - {None}
        self.save(account)

    def save(self, account: Account) -> None:
        self._write(writer.SAVE_ACCOUNT, *account.row())

    def add_round(self, record: Record) -> int:
        number = self.next_id("rounds")
        self._write(writer.ADD_ROUND, number, int(self._clock.wall()), pack(record))
        return number

    def add_tournament(self, number: int) -> None:
        self._write(writer.SAVE_TOURNAMENT, number, None, None, None)

    def enter(self, account: Account, amount: int, reason: str, round_id: int | None = None) -> None:
        """Change the account's own purse."""
        account.balance += amount
        self.enter_in(None, account, amount, account.balance, reason, round_id)

    def enter_in(
        self,
        tournament: int | None,
        account: Account,
        amount: int,
        balance: int,
        reason: str,
        round_id: int | None = None,
    ) -> None:
        number = self.next_id("ledger")
        row = number, account.id, tournament, amount, balance, reason, round_id, int(self._clock.wall())
        self._write(writer.ADD_ENTRY, *row, account.last_entry)
        account.last_entry = number
        self.save(account)
