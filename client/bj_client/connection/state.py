"""What a client knows of its table, its chips and the lobby, kept up to date from events."""

import copy
import time

from bj_client.connection.shoe_audit import Audit
from bj_client.happenings import Happening, LinkLost
from bj_protocol import events as ev
from bj_protocol.errors import ProtocolError
from bj_protocol.fold import fold
from bj_protocol.hand import Hand
from bj_protocol.rules import House
from bj_protocol.text import name_key
from bj_protocol.view import Decision, Phase, Seat, View


class ClientState:
    """The half of `Client` that does no I/O."""

    def __init__(self, name: str) -> None:
        self.name = name
        #: The table it is at, or None.
        self.view: View | None = None
        #: Its own chips: those free to bet, and those at stake.
        self.balance = self.staked = 0
        #: Where the server held a seat for it at login.
        self.held_table: str | None = None
        #: With no seat held: where its place in line was at login, or a tournament stack that it had left.
        self.back_to: str | None = None
        #: The lobby, live from `list_tables` until the next `join`.
        self.tables: dict[str, ev.Listing] = {}
        #: When the bet or turn clock runs out, by `time.monotonic`; None while there is no clock.
        self.deadline: float | None = None
        self.game_over = self.is_host = self.is_guest = False
        #: What the host has laid down for the server's tables.
        self.house = House()
        self.has_pin = False
        #: The table of the host's show, if that was waiting or running at login.
        self.show_table: str | None = None
        self._own_bet = ev.OwnBet(0, 0)
        self._audit = Audit(name)
        self._is_current = False
        self._storage_failing = False
        self._bet_round = self._acted_turn = 0

    @property
    def seat(self) -> Seat | None:
        return self.view.held_seat(self.name) if self.view else None

    @property
    def can_bet(self) -> bool:
        """Whether bets are open, and this client can cover the minimum and has not bet."""
        view, seat = self.view, self.seat
        if not (view and seat and self._is_current) or view.phase != Phase.BETTING:
            return False
        return not seat.has_bet and self._bet_round != view.round and seat.balance >= view.settings.min_bet

    @property
    def sealed_bet(self) -> int:
        """In a show, its bet that is not turned over yet; or 0."""
        is_sealed = self.view and self.seat and self.seat.sealed and self._own_bet.round == self.view.round
        return self._own_bet.amount if is_sealed else 0

    @property
    def decision(self) -> Decision | None:
        """The turn that waits for its move, if it has not yet answered it."""
        decision = self.view.turns.get(self.name) if self.view and self._is_current else None
        return decision if decision and decision.turn != self._acted_turn else None

    @property
    def hand(self) -> Hand | None:
        """The hand that `decision` is about."""
        decision, seat = self.decision, self.seat
        return seat.hands[decision.hand] if decision and seat else None

    def _follow(self, event: Happening) -> None:
        """Take in an event. Raises `ProtocolError` for one that does not fit."""
        if not isinstance(event, ev.TableEvent):
            self._follow_visit(event)
        elif self.view:
            self._follow_table(self.view, event)
        # Until a snapshot, the view is from before the connection was lost, and so are its chips.
        if self._is_current and self.view and (seat := self.seat) and not self.view.settings.has_stacks:
            self.balance, self.staked = seat.balance, seat.staked + self.view.staked_behind(self.name)

    def _follow_table(self, view: View, event: ev.TableEvent) -> None:
        self._audit.observe(view, event)
        try:
            fold(view, event)
            fits = _is_whole(view)
        except LookupError:
            fits = False
        if not fits:
            # Half changed, it is no longer safe to draw.
            self.view = None
            raise ProtocolError(f"Its {event.__struct_config__.tag} does not fit the table.")
        self._audit.follow(view)
        self.deadline = deadline_after(event, self.deadline, time.monotonic())
        match event:
            case ev.BetReturned(name=self.name) | ev.BetPlaced(name=self.name) | ev.BetSealed(name=self.name):
                self._bet_round = 0
            case ev.ChipsChanged(name=self.name):
                self.game_over = False

    def _follow_visit(self, event: Happening) -> None:
        match event:
            case ev.Welcome():
                self.name, self.balance, self.held_table = event.name, event.balance, event.table
                self.house, self.has_pin, self._storage_failing = event.house, event.has_pin, False
                self.is_host, self.is_guest, self.back_to = event.host, event.guest, event.back_to
                self.staked, self.show_table = self.staked if event.table else 0, event.show
            case ev.OwnBet():
                self._own_bet = event
            case ev.Unhosted():
                self.is_host = False
            case ev.Snapshot():
                self._take_snapshot(copy.deepcopy(event.view))
            case ev.Left():
                if event.reason == "closed" and self._is_current:
                    self._audit.table_closed()
                self.view = self.deadline = None
            case ev.Balance():
                self.balance, self.staked, self.game_over = event.balance, event.staked, False
            case ev.GameOver():
                self.game_over = True
            case ev.Lobby() | ev.LobbyChanged():
                self._list(event)
            case ev.Error(code=code) if code != "storage_failed":
                self._bet_round = self._acted_turn = 0
            case ev.Notice(kind="storage_failed"):
                self._storage_failing = True
            case ev.Notice(kind="storage_restored"):
                self._storage_failing = False
                self._bet_round = self._acted_turn = 0
            case LinkLost():
                self._is_current, self.deadline = False, None

    def _take_snapshot(self, view: View) -> None:
        if not _is_whole(view):
            raise ProtocolError("Its snapshot contradicts itself.")
        if not self._goes_on_in(view):
            self._audit = Audit(self.name)
        self.view, self.deadline, self.game_over, self._is_current = view, None, False, True
        self._bet_round = self._acted_turn = 0
        self._audit.resume(view)

    def _goes_on_in(self, view: View) -> bool:
        """During a long absence a table can close, and another open under its name."""
        if self.view is None or name_key(self.view.table) != name_key(view.table):
            return False
        return self._is_current or self.held_table is not None or view.id == self.view.id

    def _list(self, event: ev.Lobby | ev.LobbyChanged) -> None:
        if isinstance(event, ev.Lobby):
            self.tables = {}
        else:
            for name in event.closed:
                self.tables.pop(name, None)
        self.tables |= {listing.table: listing for listing in event.tables}


def deadline_after(event: Happening, deadline: float | None, heard_at: float) -> float | None:
    """When the bet or turn clock runs out, after an event that came at `heard_at`."""
    match event:
        case ev.Turn(seconds=seconds) | ev.BetClock(seconds=seconds):
            return None if seconds is None else heard_at + seconds
        case ev.RoundStarted() | ev.CutRequested() | ev.Settled() | ev.RoundVoided() | ev.TournamentEnded():
            return None
    return deadline


def _is_whole(view: View) -> bool:
    """Whether a view's parts fit each other, as whatever draws it will take for granted."""
    seats = view.seats
    return (
        all(name == seat.name for name, seat in seats.items())
        and all(name in seats and 0 <= d.hand < len(seats[name].hands) for name, d in view.turns.items())
        and all(name in seats and seats[name].hands for d in view.turns.values() for name in d.targets)
        and not (view.cards_are_out and any(name not in seats for name in view.deal.order))
    )
