"""Running a command at a table, and then all that it means beyond that table."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_server.config.settings import Config
from bj_server.live.calls import Calls
from bj_server.live.lobby import Lobby
from bj_server.live.outbox import Outbox
from bj_server.live.players import Player, Players
from bj_server.live.table import LiveTable
from bj_server.live.tables import Tables
from bj_server.store import writer

SWEEP_SECONDS = 30.0

_LISTED = {ev.Seated, ev.Unseated, ev.TableChanged, ev.TournamentStarted, ev.TournamentEnded}
_BEHIND = {ev.BehindPlaced, ev.BehindReturned, ev.BehindSettled}
_WITH_CONSEQUENCES = (
    _LISTED | _BEHIND | {ev.Settled, ev.BetSealed, ev.ShoeCommitted, ev.Status, ev.StoppedWaiting}
)
_MOVED = "other_table", ""


@dataclass
class Runner:
    """A command can change the chips of players who sit elsewhere. Their tables hear of it afterwards."""

    config: Config
    tables: Tables
    players: Players
    lobby: Lobby
    calls: Calls
    outbox: Outbox
    #: Call this before acting on time that has passed, since the server may have slept through it.
    check_for_stall: Callable[[], None] = lambda: None
    #: Each hears of a table whose seats have changed, that has closed, or that has played a last hand.
    #: It is called once the command is over, and so may run another.
    followers: list[Callable[[LiveTable], None]] = field(default_factory=list)
    stopped: bool = False
    #: Those whose chips or seats have changed, each with the reason to give, and any host who did it.
    _changed: dict[Player, tuple[str, str]] = field(default_factory=dict)
    _to_follow: dict[LiveTable, None] = field(default_factory=dict)

    @property
    def frozen(self) -> bool:
        """No clock runs out while nothing can be stored."""
        return self.stopped or self.outbox.failure is not None

    def run(self, table: LiveTable, command: Callable[..., None], *args: object) -> None:
        """`command` is one of `table.game`'s."""
        self._run(table, command, *args)
        if self._changed or self._to_follow:
            self._report_changes()

    def report_chips(self, player: Player, reason: str = "other_table", by: str = "") -> None:
        """After a change to a player's chips or seats: tell their table and them, or forget them if gone."""
        self._changed[player] = reason, by
        self._report_changes()

    def stop(self) -> None:
        """Leave every table just as it is, to go on at the next start."""
        self.stopped = True
        for table in self.tables.all:
            table.stop_timers()
        self.note_time()
        self.outbox.checkpoint()

    def note_time(self) -> None:
        """The next start can then tell how long the server was stopped."""
        self.outbox.write(writer.SET_META, "running_at", int(self.tables.clock.wall()))

    def sweep(self, empty_before: set[LiveTable]) -> None:
        """Close each table that two sweeps in a row find empty, unless the config or the night keeps it."""
        tables = [] if self.frozen else [table for table in self.tables.all if not table.by_host]
        night = self.tables.standings.night if tables else 0
        for table in tables:
            if table.night not in (None, night) and not table.is_empty:
                table.night = night
                table.save()
                self.outbox.checkpoint()
        empty = {table for table in tables if table.is_empty and table.night != night and not table.view.call}
        for table in empty & empty_before:
            self.run(table, table.game.close)
        if not self.stopped:
            if self.players:
                self.note_time()
            self.tables.clock.call_later(SWEEP_SECONDS, self.sweep, empty)

    def may_start_afresh(self, player: Player) -> bool:
        """Whether they can play at none of the host's tables, or have little and cannot play at theirs."""
        chips, fresh, table = player.account.balance, self.config.starting_chips, player.held_table
        if player.staked:
            return False
        if table and not table.view.settings.has_stacks and 4 * chips <= fresh:
            return chips < self.config.lowest_bet or chips < table.view.settings.min_bet <= fresh
        return chips < self.config.lowest_bet

    def _run(self, table: LiveTable, command: Callable[..., None], *args: object) -> None:
        events = table.run(command, *args)
        if not _WITH_CONSEQUENCES.isdisjoint(map(type, events)):
            self._apply(table, [event for event in events if type(event) in _WITH_CONSEQUENCES])
        if not table.game.closed:
            table.timer.wake_by(table.game.deadline, self._tick, table)
        elif self.tables.is_open(table):
            self._close(table)

    def _tick(self, table: LiveTable) -> None:
        table.timer.stop()
        self.check_for_stall()
        if not self.frozen:
            self.run(table, table.game.tick)

    def _apply(self, table: LiveTable, events: list[ev.TableEvent]) -> None:
        for event in events:
            match event:
                case ev.Seated():
                    self.players.enter(event.name).tables.append(table)
                    self._end_wait(event.name, table)
                    if event.name in table.audience.connections:
                        self._changed[self.players[event.name]] = _MOVED
                case ev.StoppedWaiting():
                    self._end_wait(event.name, table)
                case ev.Unseated():
                    self._release(event.name, table)
                case ev.Settled() if not table.view.settings.has_stacks:
                    least = max(table.view.settings.min_bet, self.config.lowest_bet)
                    for result in event.results:
                        if result.balance < least:
                            self._changed[self.players[result.name]] = _MOVED
                case ev.BehindPlaced():
                    self._note_backer(event.bet.backer, table)
                case ev.BehindReturned():
                    self._note_backer(event.backer, table)
                case ev.BehindSettled():
                    for behind in event.results:
                        self._note_backer(behind.backer, table)
                case ev.TournamentStarted():
                    self.calls.end_gathering(table)
                case ev.ShoeCommitted():
                    self.outbox.write(writer.ADD_SHOE, table.id, event.shoe, table.game.seed)
                case ev.BetSealed():
                    self.outbox.write(writer.SAVE_SEALED, table.id, writer.pack(table.game.sealed))
                case ev.TableChanged():
                    for name in (*table.view.seats, *table.audience.connections):
                        self._changed[self.players.enter(name)] = _MOVED
                    table.save()
                    self.outbox.checkpoint()
        kinds = set(map(type, events))
        if ev.Settled in kinds and (leader := self.tables.standings.new_leader()):
            table.say(leader)
        if table.view.last_hands is not None or ev.Status in kinds:
            self._to_follow[table] = None
        if kinds & _LISTED:
            self._to_follow[table] = None
            self.lobby.note(table)
            table.count_watchers()

    def _close(self, table: LiveTable) -> None:
        table.say(ev.Left(table.view.table, "closed"))
        for name in table.audience.connections:
            if login := self.players[name].login:
                login.table = None
        self.tables.remove(table)
        self._to_follow[table] = None
        self.calls.end_gathering(table)
        self.lobby.note(table)
        # Only a table that a bug has closed still has players.
        for name in table.view.waiting:
            self._end_wait(name, table)
        for name in table.view.seats:
            self._release(name, table)
        for bet in table.view.behind:
            self._note_backer(bet.backer, table)

    def _note_backer(self, name: str, table: LiveTable) -> None:
        player, is_at_stake = self.players[name], table.view.behind_of(name) and not table.game.closed
        elsewhere = tuple(other for other in player.backs_at if other is not table)
        player.backs_at = (*elsewhere, table) if is_at_stake else elsewhere
        self._changed[player] = _MOVED

    def _end_wait(self, name: str, table: LiveTable) -> None:
        if (player := self.players[name]).waits_at is table:
            player.waits_at = None
            self._changed[player] = _MOVED

    def _release(self, name: str, table: LiveTable) -> None:
        player = self.players[name]
        player.tables.remove(table)
        self._changed[player] = _MOVED

    def _report_changes(self) -> None:
        while self._changed:
            player = next(iter(self._changed))
            reason, by = self._changed.pop(player)
            if table := player.held_table:
                self._run(table, table.game.show_balance, player.name, reason, by)
            if player.login and (events := self._chips_news(player)):
                self.players.tell(player.login, *events)
            self.players.forget_if_gone(player)
        while self._to_follow:
            table, _ = self._to_follow.popitem()
            for follow in self.followers:
                follow(table)

    def _chips_news(self, player: Player) -> list[ev.Event]:
        table = player.held_table
        balance = ev.Balance(player.chips, player.staked)
        if table and table.view.settings.has_stacks:
            return [balance]
        events: list[ev.Event] = [] if table else [balance]
        if over := self.may_start_afresh(player):
            events.append(ev.GameOver(self.config.starting_chips))
        if over and player.account.balance < self.config.lowest_bet:
            return events
        if table and player.account.balance < (least := table.view.settings.min_bet):
            text = f"The smallest bet here is {count_chips(least)}, more than you have. Try another table."
            events.append(ev.Notice("below_minimum", text))
        return events
