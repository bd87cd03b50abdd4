"""What the parts of a table share: its view, format and clocks, and the events of the command in hand."""

import math
from collections.abc import Callable, Iterable

from bj_protocol.events import ChipsChanged, TableEvent
from bj_protocol.fold import fold
from bj_protocol.pace import PAYOFF_CARDS
from bj_protocol.rules import CARD_SECONDS, MOST_CARDS_TIMED
from bj_protocol.show import clock_seconds
from bj_protocol.text import name_key
from bj_protocol.view import Phase, Seat, View
from bj_server.game.clocks import Clocks
from bj_server.game.formats import format_of
from bj_server.game.purse import Bank


class TableState:
    def __init__(
        self, view: View, bank: Bank, now: Callable[[], float], colour_of: Callable[[str], int]
    ) -> None:
        self.view, self.bank, self.colour_of = view, bank, colour_of
        self.format = format_of(view.settings)(view, bank, self.emit)
        self.clocks = Clocks(now, paused=view.paused)
        #: The table is to close.
        self.closing = False
        self.cards_just_dealt = 0
        self._events: list[TableEvent] = []
        self._shown_at = self._lingers_until = -math.inf

    def emit(self, event: TableEvent) -> None:
        """The only way a table changes, so the events always tell the whole story."""
        fold(self.view, event)
        self._events.append(event)

    def take_events(self) -> list[TableEvent]:
        if self.cards_just_dealt:
            self._shown_at = self.clocks.now() + min(self.cards_just_dealt, MOST_CARDS_TIMED) * CARD_SECONDS
            self.cards_just_dealt = 0
        events, self._events = self._events, []
        return events

    def linger(self, seconds: float) -> None:
        """Clients dwell on what has just happened, after whatever they dwell on already."""
        self._lingers_until = max(self._lingers_until, self.clocks.now()) + seconds

    def catch_up(self) -> None:
        """Whoever has bet has seen all but the last result's time, so quick rounds pile no allowance up."""
        self._lingers_until = min(self._lingers_until, self.clocks.now() + PAYOFF_CARDS * CARD_SECONDS)

    def seat_named(self, name: str) -> Seat | None:
        """The exact spelling wins, since stored accounts may differ only as `O’Neil` and `O'Neil` do."""
        alike = (seat for seat in self.view.seats.values() if name_key(seat.name) == name_key(name))
        return self.view.seats.get(name) or next(alike, None)

    def show_balance(self, name: str, reason: str, by: str = "") -> bool:
        """Bring any seat of theirs into step with the purse, and return whether that changed it."""
        if (seat := self.view.seats.get(name)) is None:
            return False
        balance = self.format.purse.balance_of(name)
        if change := balance - seat.balance:
            self.emit(ChipsChanged(name, change, balance, reason, by))
        return bool(change)

    def needs_clock(self, awaited: Iterable[str]) -> bool:
        """Whether waiting for these players could keep anyone else from playing. Bots are not company."""
        view = self.view
        person = ""
        for seat in view.seats.values():
            if not seat.bot:
                if person:
                    return True
                person = seat.name
        if self.closing or self.format.deals_everyone_in or (view.waiting and view.is_full):
            return True
        return len(view.seats) > 1 and person not in awaited

    def clock_seconds(self, phase: Phase) -> float:
        return clock_seconds(self.view, phase) + self.still_showing

    @property
    def still_showing(self) -> float:
        """The extra time that a clock started now should allow, for what clients have yet to show."""
        now, cards = self.clocks.now(), self.cards_just_dealt
        dealing = min(cards, MOST_CARDS_TIMED) * CARD_SECONDS if cards else max(0.0, self._shown_at - now)
        return dealing + self._lingers_until - now if self._lingers_until > now else dealing
