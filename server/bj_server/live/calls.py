"""Calling people to a table: the host's gathering, and the news of a public tournament."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from bj_protocol import events as ev
from bj_protocol.rules import GATHERING_SECONDS
from bj_protocol.view import Call
from bj_server.clock import Clock
from bj_server.live.players import Login, Player, Players
from bj_server.live.table import LiveTable

#: One table's tournament is called no more often than this.
TOURNAMENT_SECONDS = 300.0


class _Gathering(NamedTuple):
    table: LiveTable
    by: str
    #: Otherwise it is a player's call to a rematch.
    is_hosts: bool
    until: float

    def notice(self, *, accepted: bool = False) -> ev.Notice:
        view, whom = self.table.view, "everyone to" if self.is_hosts else "you to a rematch at"
        text = f"{self.by} calls {whom} {view.table}."
        rounds = view.settings.tournament_rounds if view.call else 0
        return ev.Notice("gather", text, view.table, rounds, accepted, self.by, view.settings.show)


@dataclass
class Calls:
    players: Players
    clock: Clock
    #: Each hears of a table that people have just been called to.
    followers: list[Callable[[LiveTable], None]] = field(default_factory=list)
    _gathering: _Gathering | None = None

    def gather(
        self, table: LiveTable, by: str, only: Collection[str] | None = None, *, is_hosts: bool = True
    ) -> int:
        """Call everyone to a table, or `only` these, and return how many were elsewhere."""
        seconds = math.inf if table.view.call and table.game.format.is_hosted else GATHERING_SECONDS
        gathering = self._gathering = _Gathering(table, by, is_hosts, self.clock.now() + seconds)
        called = [login for login in self._elsewhere(table) if only is None or login.player.name in only]
        self.players.tell_all(called, gathering.notice())
        if only is None:
            there = (login for login in self.players.logins if table.view.held_seat(login.player.name))
            self.players.tell_all(
                there, ev.Notice("gather", f"{by} has called everyone to this table.", by=by)
            )
        self.players.end_finale()
        for follow in self.followers if is_hosts else ():
            follow(table)
        return len(called)

    def repeat_to(self, login: Login) -> None:
        """Whoever logs in is gathered too, such as a phone that was asleep."""
        if (gathering := self._standing) and _is_called(login, gathering.table):
            call, name = gathering.table.view.call or Call(), login.player.name
            if name not in call.declined and (gathering.is_hosts or name in call.awaited):
                self.players.tell(login, gathering.notice(accepted=name in call.accepted))

    def end_gathering(self, table: LiveTable) -> None:
        if self.gathered_at is table:
            self._gathering = None
            text = f"The call to {table.view.table} is over."
            self.players.tell_all(self._elsewhere(table), ev.Notice("gather", text))

    def to_tournament(self, table: LiveTable, caller: Player) -> None:
        """Tell everyone elsewhere that a person waits for company, if it is at a public tournament."""
        view, what, now = table.view, table.game.format.invitation, self.clock.now()
        is_open = what and not (view.settings.private or view.settings.called or view.tournament)
        is_news = now >= table.called_at + TOURNAMENT_SECONDS and self.gathered_at is not table
        if is_open and is_news and not caller.account.bot and caller.chat_pace.allows():
            table.called_at = now
            others = (login for login in self._elsewhere(table) if login.player is not caller)
            notice = ev.Notice("tournament", f"{caller.name} invites you to {what}.", view.table)
            self.players.tell_all(others, notice)

    @property
    def gathered_at(self) -> LiveTable | None:
        return self._standing.table if self._standing else None

    @property
    def hosts_call_stands(self) -> bool:
        return bool(self._standing and self._standing.is_hosts)

    @property
    def _standing(self) -> _Gathering | None:
        return self._gathering if self._gathering and self.clock.now() < self._gathering.until else None

    def _elsewhere(self, table: LiveTable) -> list[Login]:
        return [login for login in self.players.logins if _is_called(login, table)]


def _is_called(login: Login, table: LiveTable) -> bool:
    return not (login.player.account.bot or table.view.held_seat(login.player.name))
