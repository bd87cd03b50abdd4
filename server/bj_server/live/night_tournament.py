"""The night's tournament: opening its table, waiting for those who are called to it, and starting it."""

import itertools
import math
from dataclasses import dataclass, field

from msgspec.structs import astuple, replace

from bj_protocol import events as ev
from bj_protocol.chips import CHIP
from bj_protocol.errors import Refusal
from bj_protocol.rules import GATHERING_SECONDS, MOST_SEATS, TableSettings
from bj_protocol.view import Call
from bj_server.clock import Clock
from bj_server.config.settings import Config
from bj_server.live.calls import Calls
from bj_server.live.lobby import Lobby
from bj_server.live.players import PEOPLE_LISTED, Login, Players
from bj_server.live.runner import Runner
from bj_server.live.table import LiveTable, Timer
from bj_server.live.tables import Tables

STACK, MIN_BET, MAX_BET = 100 * CHIP, 5 * CHIP, 50 * CHIP
ANSWER_SECONDS = 30.0
#: After a hand, its player's client shows how it came out before it leaves that table.
ON_THE_WAY_SECONDS = 10.0
_LOOK_SECONDS = 1.0


@dataclass
class NightTournament:
    """Who has yet to answer is in the table's view, so a call goes on after a restart, on fresh clocks."""

    config: Config
    tables: Tables
    runner: Runner
    players: Players
    lobby: Lobby
    calls: Calls
    clock: Clock
    #: Those who know that it is under way.
    _told: set[str] = field(default_factory=set)
    _is_held: bool = False

    def __post_init__(self) -> None:
        self._timer = Timer(self.clock)
        self._called_at = self._starts_at = -math.inf

    @property
    def table(self) -> LiveTable | None:
        return next((table for table in self.tables.all if table.view.settings.called), None)

    def resume(self) -> None:
        if (table := self.table) and (call := table.view.call):
            self._call(table, call, everyone=False)

    def open(self, like: TableSettings, rounds: int) -> None:
        """Call everyone to a tournament with the rules of another table."""
        largest = min(MAX_BET, self.config.max_bet or MAX_BET)
        settings = TableSettings(
            *(like.preset, like.rules, MOST_SEATS, min(MIN_BET, largest), largest),
            *(like.bet_seconds, like.turn_seconds, "together"),
            coach=False,
            tournament_rounds=rounds,
            tournament_chips=STACK,
            ranked=like.ranked or like.stacked,
            called=True,
            bet_behind=like.bet_behind,
        )
        if table := self.table:
            _check_not_running(table)
            self.runner.run(table, table.game.change, settings, ())
        else:
            table = self.tables.create(self._free_name(), settings)
            self.lobby.note(table)
        self.runner.run(table, table.game.start)
        here = [player.name for player in self.players.values() if player.login or player.held_table]
        self._call(table, Call(self._people_among(here)), everyone=True)

    def rematch(self, table: LiveTable, rounds: int) -> None:
        """Call back everyone who played."""
        _check_not_running(table)
        if not table.view.call:
            self.runner.run(
                table, table.game.change, replace(table.view.settings, tournament_rounds=rounds), ()
            )
            self._call(table, Call(self._people_among([p.name for p in table.view.podium])), everyone=False)

    def start(self, table: LiveTable) -> None:
        declined = table.view.call.declined if table.view.call else []
        self.runner.run(table, table.game.start_tournament, None, self.tables.bank.next_id("tournaments"))
        self._told = {*table.view.seats, *table.audience.connections, *declined}

    def greet(self, login: Login) -> None:
        """Tell a phone that slept through the call, or a latecomer, where everyone is."""
        table, player = self.table, login.player
        if table and table.view.tournament and not (player.account.bot or player.held_table is table):
            if player.name not in self._told:
                name = table.view.table
                text = f"The night's tournament is under way. /watch {name} shows it."
                self.players.tell(login, ev.Notice("tournament", text, name))
            self._told.add(player.name)

    def give_way_to(self, other: LiveTable) -> None:
        """The host wants everyone at another table, which ends any call."""
        if (table := self.table) and table is not other and table.view.call:
            self._end_call(table)

    def answer(self, login: Login, *, accepts: bool) -> None:
        """An answer to a call that is over changes nothing."""
        name = login.player.name
        if (table := self.table) and (call := table.view.call):
            answered = _without(call, {name})
            for names in (answered.awaited, answered.accepted) if accepts else (answered.declined,):
                names.append(name)
            self.runner.run(table, table.game.set_call, answered)
            self.follow(table)

    def follow(self, table: LiveTable) -> None:
        """Start the tournament if its time has come."""
        view, now = table.view, self.clock.now()
        if not view.call or table.game.closed:
            return
        was_held, self._is_held = self._is_held, view.paused or self.runner.frozen
        if self._is_held:
            self._called_at, self._starts_at = now, now + ANSWER_SECONDS
        call = _without(view.call, {*view.seats, *(table.audience.connections if view.is_full else ())})
        if was_held and not self._is_held:
            # The question may have lapsed on their screens meanwhile.
            self.calls.gather(table, call.awaited)
        if not view.is_full and any(self._is_finishing_a_hand(name, call) for name in call.awaited):
            self._starts_at = max(self._starts_at, now + ON_THE_WAY_SECONDS)
        is_turned_down = not call.awaited and (call.declined or not view.seats)
        if len(view.seats) >= 2 and (not call.awaited or now >= self._starts_at):
            self.start(table)
        elif is_turned_down or now >= self._called_at + GATHERING_SECONDS:
            self._end_call(table)
        else:
            self.runner.run(table, table.game.set_call, call)
            self._timer.wake_by(now + _LOOK_SECONDS, self._look, table)

    def _end_call(self, table: LiveTable) -> None:
        self.calls.end_gathering(table)
        self.runner.run(table, table.game.set_call, None)
        table.say(ev.Notice("announcement", "The call to the tournament is over."))

    def _look(self, table: LiveTable) -> None:
        self._timer.stop()
        if not self.runner.stopped:
            self.follow(table)

    def _call(self, table: LiveTable, call: Call, *, everyone: bool) -> None:
        now = self.clock.now()
        self._called_at, self._starts_at, self._is_held = now, now + ANSWER_SECONDS, False
        self._timer.stop()
        self.runner.run(table, table.game.set_call, call)
        self.calls.gather(table, None if everyone else call.awaited)
        self.follow(table)

    def _is_finishing_a_hand(self, name: str, call: Call) -> bool:
        player, waited = self.players.get(name), self.clock.now() - self._called_at
        is_in_a_hand = bool(player and player.login and player.staked)
        return is_in_a_hand and name in call.accepted and waited < GATHERING_SECONDS - ON_THE_WAY_SECONDS

    def _people_among(self, names: list[str]) -> list[str]:
        present = (player for name in names if (player := self.players.get(name)))
        return [player.name for player in present if not player.account.bot][:PEOPLE_LISTED]

    def _free_name(self) -> str:
        names = (f"tournament-{n}" if n > 1 else "tournament" for n in itertools.count(1))
        return next(
            name for name in names if not (self.tables.by_key.find(name) or name in self.config.tables)
        )


def _without(call: Call, names: set[str]) -> Call:
    return Call(*([name for name in each if name not in names] for each in astuple(call)))


def _check_not_running(table: LiveTable) -> None:
    if table.view.tournament:
        raise Refusal("tournament_running", "The night's tournament is still under way.")
