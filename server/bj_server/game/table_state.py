"""What the parts of a table share: the public view, the clocks, and the events of the command in hand."""

import math
from collections.abc import Callable, Iterable

from bj_protocol.events import BehindSettled, TableEvent
from bj_protocol.fold import fold
from bj_protocol.rules import CARD_SECONDS
from bj_protocol.view import View
from bj_server.game.clocks import Clocks


class TableState:
    __slots__ = (
        "_events",
        "_shown_at",
        "cards_just_dealt",
        "clocks",
        "closing",
        "colour_of",
        "knocked_out",
        "view",
    )

    def __init__(self, view: View, now: Callable[[], float], colour_of: Callable[[str], int]) -> None:
        self.view, self.colour_of = view, colour_of
        self.clocks = Clocks(now, paused=view.paused)
        #: The table is to close.
        self.closing = False
        #: Those who ran out of chips in the latest tournament, and have had no seat since.
        self.knocked_out: list[str] = []
        if tournament := view.tournament:
            self.knocked_out = [name for name, _, _ in tournament.out if name not in tournament.gone]
        self.cards_just_dealt = 0
        self._events: list[TableEvent] = []
        self._shown_at = -math.inf

    def emit(self, event: TableEvent) -> None:
        """The only way a table changes, so the events always tell the whole story."""
        fold(self.view, event)
        self._events.append(event)

    def take_events(self) -> list[TableEvent]:
        if self.cards_just_dealt:
            self._shown_at = self.clocks.now() + self.cards_just_dealt * CARD_SECONDS
            self.cards_just_dealt = 0
        events, self._events = self._events, []
        return events

    def just_won_behind(self, backer: str) -> int:
        """The net of a bet behind that this command has settled, which the bank has yet to hear of."""
        settled = (event for event in self._events if isinstance(event, BehindSettled))
        return sum(result.net for event in settled for result in event.results if result.backer == backer)

    def needs_clock(self, awaited: Iterable[str]) -> bool:
        """Whether waiting for these players could keep anyone else from playing. Bots are not company."""
        view = self.view
        if self.closing or view.tournament or (view.waiting and view.is_full):
            return True
        person = ""
        for seat in view.seats.values():
            if not seat.bot:
                if person:
                    return True
                person = seat.name
        return len(view.seats) > 1 and person not in awaited

    @property
    def still_showing(self) -> float:
        """The extra time that a clock started now should allow, for cards that clients have yet to show."""
        return self.cards_just_dealt * CARD_SECONDS or max(0.0, self._shown_at - self.clocks.now())
