"""The night's show or tournament: opening its table, waiting for those who are called, and starting it."""

import itertools
import math
from dataclasses import dataclass, field

from msgspec.structs import replace

from bj_protocol import events as ev
from bj_protocol import show
from bj_protocol.chips import CHIP
from bj_protocol.errors import Refusal
from bj_protocol.rules import GATHERING_SECONDS, MOST_SEATS, TableSettings
from bj_protocol.view import Call
from bj_server.clock import Clock
from bj_server.config.settings import Config
from bj_server.game.formats import format_of
from bj_server.live.calls import Calls
from bj_server.live.lobby import Lobby
from bj_server.live.players import PEOPLE_LISTED, Login, Players
from bj_server.live.runner import Runner
from bj_server.live.table import LiveTable, Timer
from bj_server.live.tables import Tables

STACK, MIN_BET, MAX_BET = 100 * CHIP, 5 * CHIP, 50 * CHIP
ANSWER_SECONDS = 30.0
#: After a player has called a rematch that did not begin, no player can call one for this long.
REMATCH_SECONDS = 60.0
#: After a hand, its player's client shows how it came out before it leaves that table.
ON_THE_WAY_SECONDS = 10.0
#: With no host connected for this long, anyone seated may start a show.
NO_HOST_SECONDS = 60.0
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
    _table: LiveTable | None = None

    def __post_init__(self) -> None:
        self._timer = Timer(self.clock)
        self._called_at = self._starts_at = self._rematch_at = self._host_seen_at = -math.inf

    @property
    def table(self) -> LiveTable | None:
        return self._table if self._table and not self._table.game.closed else None

    @property
    def show_in_progress(self) -> str | None:
        """Its table, while it is waiting or running."""
        view = self.table.view if self.table else None
        return view.table if view and view.settings.show and (view.call or view.tournament) else None

    def resume(self) -> None:
        self._table = next((table for table in self.tables.all if table.view.settings.called), None)
        if (table := self.table) and (call := table.view.call):
            self._call(table, call, everyone=False)

    def open(self, like: TableSettings, rounds: int, host: str) -> None:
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
        self._open(settings, host)

    def open_show(self, host: str) -> None:
        self._open(replace(show.SETTINGS, called=True), host)

    def _open(self, settings: TableSettings, host: str) -> None:
        kind = format_of(settings)
        if table := self.table:
            if not (kind.is_hosted and table.people_seated):
                self.runner.run(table, table.game.call_off)
            _check_not_running(table)
            if type(table.game.format) is not kind:
                self.runner.run(table, table.game.close)
        if table := self.table:
            self.runner.run(table, table.game.change, settings, ())
        else:
            table = self._table = self.tables.create(self._free_name(kind.noun), settings)
            self.lobby.note(table)
        self.runner.run(table, table.game.start)
        self._call_everyone(table, host)

    def call_again(self, table: LiveTable, rounds: int, host: str) -> None:
        _check_not_running(table)
        if not table.view.call:
            settings = replace(table.view.settings, tournament_rounds=rounds)
            self.runner.run(table, table.game.change, settings, ())
            self._call_everyone(table, host)

    def rematch(self, table: LiveTable, name: str) -> None:
        """One who played calls back the others who did."""
        _check_not_running(table)
        played = [place.name for place in table.view.podium]
        if name not in played:
            raise Refusal("not_host", "Only the host, or someone who played, can call a rematch.")
        if table.view.call:
            return
        if self.calls.hosts_call_stands or any(t.view.last_hands is not None for t in self.tables.all):
            raise Refusal("host_calling", "The host has called everyone elsewhere, so a rematch must wait.")
        if self.clock.now() < self._rematch_at + REMATCH_SECONDS:
            raise Refusal("too_fast", "A rematch has only just been called. Try again in a minute.")
        self._rematch_at = self.clock.now()
        self._call(table, Call(self._people_among(played), by=name, friendly=True), everyone=False)

    def start(self, table: LiveTable, *, by_host: bool = False) -> None:
        declined = table.view.call.declined if table.view.call else []
        if by_host and table.view.call and len(table.view.seats) >= 2:
            self.runner.run(table, table.game.set_call, replace(table.view.call, friendly=False))
        self.runner.run(table, table.game.start_tournament, None, self.tables.bank.next_id("tournaments"))
        self._rematch_at = -math.inf
        self._told = {*table.view.seats, *table.audience.connections, *declined}

    def greet(self, login: Login) -> None:
        """Tell a latecomer where everyone is, and anyone who has left a stack where that is."""
        table, player = self.table, login.player
        if left := player.left_stack_at:
            text = f"Your stack is still in the {left.game.format.noun}, and the table plays it for you."
            self.players.tell(login, ev.Notice("tournament", text, left.view.table))
        elif table and table.view.tournament and not (player.account.bot or player.held_table is table):
            if player.name not in self._told:
                can = "join" if table.game.format.takes_latecomers else "watch"
                text = f"The night's {table.game.format.noun} is under way, and you can {can} it."
                self.players.tell(login, ev.Notice("tournament", text, table.view.table))
            self._told.add(player.name)

    def give_way_to(self, other: LiveTable) -> None:
        """The host wants everyone at another table, which ends any call, and a show."""
        if (table := self.table) and table is not other:
            self._call_off(table)

    def end_shows(self) -> None:
        """The night is over."""
        for table in self.tables.all:
            if table.game.format.is_hosted:
                self._call_off(table)

    def _call_off(self, table: LiveTable) -> None:
        if table.view.call:
            self._end_call(table)
        self.runner.run(table, table.game.call_off)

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
        if table.game.format.is_hosted:
            self._wait_for_deal(table, view.call)
            return
        was_held, self._is_held = self._is_held, view.paused or self.runner.frozen
        if self._is_held:
            self._called_at, self._starts_at = now, now + ANSWER_SECONDS
        call = _without(view.call, {*view.seats, *(table.audience.connections if view.is_full else ())})
        if was_held and not self._is_held:
            # The question may have lapsed on their screens meanwhile.
            self._gather(table, call, everyone=False)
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

    def _wait_for_deal(self, table: LiveTable, call: Call) -> None:
        """Nothing starts a show by itself, and its call does not lapse."""
        now = self.clock.now()
        if any(login.is_host for login in self.players.logins):
            self._host_seen_at = now
        # One who goes back says no while they still have their seat.
        call = replace(
            _without(call, {*table.view.seats}),
            declined=call.declined,
            anyone_deals=now >= self._host_seen_at + NO_HOST_SECONDS,
        )
        self.runner.run(table, table.game.set_call, call)
        self._timer.wake_by(now + _LOOK_SECONDS, self._look, table)

    def _end_call(self, table: LiveTable) -> None:
        self.calls.end_gathering(table)
        self.runner.run(table, table.game.set_call, None)
        table.say(ev.Notice("table", f"The call to the {table.game.format.noun} is over."))

    def _look(self, table: LiveTable) -> None:
        self._timer.stop()
        if not self.runner.stopped:
            self.follow(table)

    def _call(self, table: LiveTable, call: Call, *, everyone: bool) -> None:
        now = self.clock.now()
        self._called_at, self._starts_at, self._is_held = now, now + ANSWER_SECONDS, False
        self._host_seen_at = -math.inf if call.friendly else now
        self._timer.stop()
        self.runner.run(table, table.game.set_call, call)
        self._gather(table, call, everyone=everyone)
        self.follow(table)

    def _call_everyone(self, table: LiveTable, host: str) -> None:
        here = [player.name for player in self.players.values() if player.login or player.held_table]
        self._call(table, Call(self._people_among(here), by=host), everyone=True)

    def _gather(self, table: LiveTable, call: Call, *, everyone: bool) -> None:
        only = None if everyone else call.awaited
        self.calls.gather(table, call.by or "The host", only, is_hosts=not call.friendly)

    def _is_finishing_a_hand(self, name: str, call: Call) -> bool:
        player, waited = self.players.get(name), self.clock.now() - self._called_at
        is_in_a_hand = bool(player and player.login and player.staked)
        return is_in_a_hand and name in call.accepted and waited < GATHERING_SECONDS - ON_THE_WAY_SECONDS

    def _people_among(self, names: list[str]) -> list[str]:
        present = (player for name in names if (player := self.players.get(name)))
        return [player.name for player in present if not player.account.bot][:PEOPLE_LISTED]

    def _free_name(self, stem: str) -> str:
        names = (f"{stem}-{n}" if n > 1 else stem for n in itertools.count(1))
        return next(
            name for name in names if not (self.tables.by_key.find(name) or name in self.config.tables)
        )


def _without(call: Call, names: set[str]) -> Call:
    lists = call.awaited, call.declined, call.accepted
    awaited, declined, accepted = ([name for name in each if name not in names] for each in lists)
    return replace(call, awaited=awaited, declined=declined, accepted=accepted)


def _check_not_running(table: LiveTable) -> None:
    if table.view.tournament:
        raise Refusal("tournament_running", f"The night's {table.game.format.noun} is still under way.")
