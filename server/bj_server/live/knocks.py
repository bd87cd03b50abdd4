"""Requests to the host from devices that want a known name. Only an admission is stored."""

import logging
from dataclasses import dataclass, field

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.accounts.bank import Bank
from bj_server.accounts.names import random_code
from bj_server.clock import Clock
from bj_server.live.players import Players
from bj_server.net.quotas import Quotas
from bj_server.store.state import Account

log = logging.getLogger(__name__)

#: A phone stops asking while its owner writes to the host in another app, so only time ends a request.
LAPSE_SECONDS = 180.0


@dataclass(eq=False)
class _Knock:
    account: Account
    token_hash: bytes
    code: str
    #: Once it is over, it is kept only until its asker has heard so, or for as long again.
    is_open: bool = True


@dataclass
class Knocks:
    bank: Bank
    players: Players
    quotas: Quotas
    clock: Clock
    _knocks: dict[tuple[Account, bytes], _Knock] = field(default_factory=dict)

    @property
    def open(self) -> list[ev.Knock]:
        return [self._event(knock) for knock in self._knocks.values() if knock.is_open]

    def ask(self, account: Account, token_hash: bytes, address: str) -> str:
        """Begin a request or repeat one, and return its code."""
        knock = self._knocks.get((account, token_hash)) or self._begin(account, token_hash, address)
        if not knock.is_open:
            self.forget(account, token_hash)
            raise Refusal("knock_lapsed", "The host has not let you in. Ask again, or pick another name.")
        return knock.code

    def admit(self, account: Account, code: str) -> None:
        """Let one device in, and end every request for that name."""
        knock = self._meant(account, code)
        self.bank.keep_token(account, knock.token_hash)
        self.forget(account, knock.token_hash)
        for other in self._asking_for(account):
            self._end(other)

    def turn_away(self, account: Account, code: str) -> None:
        self._end(self._meant(account, code))

    def _meant(self, account: Account, code: str) -> _Knock:
        asking, name = self._asking_for(account), account.name
        if not asking:
            raise Refusal("no_such_knock", f"Nobody is asking for the name {name}.")
        meant = [knock for knock in asking if code.strip().upper() in ("", knock.code)]
        if not meant:
            raise Refusal("no_such_knock", f"No request for {name} has that code. Check it on their screen.")
        if len(meant) > 1:
            how = f"Type /admit {name} CODE, with the code on their screen."
            raise Refusal("code_needed", f"{len(meant)} devices are asking for the name {name}. {how}")
        return meant[0]

    def forget(self, account: Account, token_hash: bytes) -> None:
        if knock := self._knocks.pop((account, token_hash), None):
            self._end(knock)

    def _begin(self, account: Account, token_hash: bytes, address: str) -> _Knock:
        self.quotas.count_knock(address, account)
        code = random_code(4)
        while any(other.code == code for other in self._asking_for(account)):
            code = random_code(4)
        knock = self._knocks[account, token_hash] = _Knock(account, token_hash, code)
        log.info("A device at %s asks for the name %s, with the code %s.", address, account.name, code)
        self.players.tell_all(self.players.hosts, self._event(knock))
        self.clock.call_later(LAPSE_SECONDS, self._end, knock)
        self.clock.call_later(2 * LAPSE_SECONDS, self._drop, knock)
        return knock

    def _drop(self, knock: _Knock) -> None:
        if self._knocks.get((knock.account, knock.token_hash)) is knock:
            self.forget(knock.account, knock.token_hash)

    def _end(self, knock: _Knock) -> None:
        if knock.is_open:
            knock.is_open = False
            self.players.tell_all(self.players.hosts, ev.KnockOver(knock.account.name, knock.code))

    def _asking_for(self, account: Account) -> list[_Knock]:
        return [knock for knock in self._knocks.values() if knock.account is account and knock.is_open]

    def _event(self, knock: _Knock) -> ev.Knock:
        return ev.Knock(knock.account.name, knock.code, playing=bool(self.players.login_of(knock.account)))
