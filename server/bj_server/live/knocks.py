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

#: A request lapses this long after it began, and is forgotten this long after it was last repeated.
LAPSE_SECONDS, QUIET_SECONDS = 180.0, 10.0


@dataclass(eq=False)
class _Knock:
    account: Account
    token_hash: bytes
    code: str
    began: float
    repeated: float
    #: Once it is over, it is kept only until its asker has heard so.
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
        knock.repeated = self.clock.now()
        return knock.code

    def admit(self, account: Account, code: str) -> None:
        """Let one device in, and end every request for that name."""
        asking, name = self._asking_for(account), account.name
        if not asking:
            how = f"If their client cannot ask, use /reset-login {name}."
            raise Refusal("no_such_knock", f"Nobody is asking for the name {name}. {how}")
        meant = [knock for knock in asking if code.strip().upper() in ("", knock.code)]
        if not meant:
            raise Refusal("no_such_knock", f"No request for {name} has that code. Check it on their screen.")
        if len(meant) > 1:
            how = f"Type /admit {name} CODE, with the code on their screen."
            raise Refusal("code_needed", f"{len(meant)} devices are asking for the name {name}. {how}")
        self.bank.keep_token(account, meant[0].token_hash)
        self.forget(account, meant[0].token_hash)
        for knock in asking:
            self._end(knock)

    def forget(self, account: Account, token_hash: bytes) -> None:
        if knock := self._knocks.pop((account, token_hash), None):
            self._end(knock)

    def _begin(self, account: Account, token_hash: bytes, address: str) -> _Knock:
        self.quotas.count_knock(address, account)
        code, now = random_code(4), self.clock.now()
        while any(other.code == code for other in self._asking_for(account)):
            code = random_code(4)
        knock = self._knocks[account, token_hash] = _Knock(account, token_hash, code, now, now)
        log.info("A device at %s asks for the name %s, with the code %s.", address, account.name, code)
        self.players.tell_all(self.players.hosts, self._event(knock))
        self._watch(knock)
        return knock

    def _watch(self, knock: _Knock) -> None:
        if self._knocks.get((knock.account, knock.token_hash)) is not knock:
            return
        if self.clock.now() >= knock.repeated + QUIET_SECONDS:
            self.forget(knock.account, knock.token_hash)
        elif self.clock.now() >= knock.began + LAPSE_SECONDS:
            self._end(knock)
        self.clock.call_later(1, self._watch, knock)

    def _end(self, knock: _Knock) -> None:
        if knock.is_open:
            knock.is_open = False
            self.players.tell_all(self.players.hosts, ev.KnockOver(knock.account.name, knock.code))

    def _asking_for(self, account: Account) -> list[_Knock]:
        return [knock for knock in self._knocks.values() if knock.account is account and knock.is_open]

    def _event(self, knock: _Knock) -> ev.Knock:
        player = self.players.get(knock.account.name)
        return ev.Knock(knock.account.name, knock.code, playing=bool(player and player.login))
