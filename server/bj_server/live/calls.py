"""Calling people to a table: the host's gathering, and the news of a public tournament."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from bj_protocol import events as ev
from bj_protocol.rules import GATHERING_SECONDS
from bj_protocol.view import Call
from bj_server.clock import Clock
from bj_server.live.players import Login, Player, Players
from bj_server.live.table import LiveTable

#: One table's tournament is called no more often than this.
TOURNAMENT_SECONDS = 300.0


@dataclass
class Calls:
    players: Players
    clock: Clock
    #: Each hears of a table that people have just been called to.
    followers: list[Callable[[LiveTable], None]] = field(default_factory=list)
    _gathering: tuple[LiveTable, float] | None = None

    def gather(self, table: LiveTable, only: Collection[str] | None = None) -> int:
        """Call everyone to a table, or `only` these, and return how many were elsewhere."""
        self._gathering = table, self.clock.now() + GATHERING_SECONDS
        called = [login for login in self._elsewhere(table) if only is None or login.player.name in only]
        self.players.tell_all(called, _call_to(table))
        if only is None:
            there = (login for login in self.players.logins if table.view.held_seat(login.player.name))
            self.players.tell_all(there, ev.Notice("gather", "The host has called everyone to this table."))
        for follow in self.followers:
            follow(table)
        return len(called)

    def repeat_to(self, login: Login) -> None:
        """Whoever logs in is gathered too, such as a phone that was asleep."""
        if (table := self.gathered_at) and _is_called(login, table):
            call, name = table.view.call or Call(), login.player.name
            if name not in call.declined:
                self.players.tell(login, _call_to(table, accepted=name in call.accepted))

    def end_gathering(self, table: LiveTable) -> None:
        """End any call to a table at which nobody can sit down any more."""
        if self.gathered_at is table:
            self._gathering = None
            text = f"The host's call to {table.view.table} is over."
            self.players.tell_all(self._elsewhere(table), ev.Notice("gather", text))

    def to_tournament(self, table: LiveTable, caller: Player) -> None:
        """Tell everyone elsewhere that a person waits for company, if it is at a public tournament."""
        settings, name, now = table.view.settings, table.view.table, self.clock.now()
        is_open = settings.tournament_rounds and not (
            settings.private or settings.called or table.view.tournament
        )
        is_news = now >= table.called_at + TOURNAMENT_SECONDS and self.gathered_at is not table
        if is_open and is_news and not caller.account.bot and caller.chat_pace.allows():
            table.called_at = now
            rounds = f"{settings.tournament_rounds} round{'s' if settings.tournament_rounds > 1 else ''}"
            text = f"{caller.name} invites you to a tournament of {rounds}. /join {name} takes a seat."
            others = (login for login in self._elsewhere(table) if login.player is not caller)
            self.players.tell_all(others, ev.Notice("tournament", text, name))

    @property
    def gathered_at(self) -> LiveTable | None:
        return self._gathering[0] if self._gathering and self.clock.now() < self._gathering[1] else None

    def _elsewhere(self, table: LiveTable) -> list[Login]:
        return [login for login in self.players.logins if _is_called(login, table)]


def _is_called(login: Login, table: LiveTable) -> bool:
    return not (login.player.account.bot or table.view.held_seat(login.player.name))


def _call_to(table: LiveTable, *, accepted: bool = False) -> ev.Notice:
    name, rounds = table.view.table, table.view.settings.tournament_rounds if table.view.call else 0
    text = f"The host calls everyone to {name}. /join {name} takes you there."
    return ev.Notice("gather", text, name, rounds, accepted)
