"""Playing the server's events out at a human pace, on a view that lags behind the client's own."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from msgspec import msgpack

from bj_client.connection.state import deadline_after
from bj_client.happenings import Cue, Happening
from bj_client.present.cues import Cliffhanger, ends
from bj_client.present.felt import opening_cards
from bj_client.present.formats import format_of
from bj_protocol import events as ev
from bj_protocol.fold import fold
from bj_protocol.pace import DRAW_CARDS, PAYOFF_CARDS, is_shared
from bj_protocol.view import View

_BEATS = (ev.CardDealt, ev.HoleRevealed, ev.CoinTossed, ev.Acted, ev.Settled)
_OUTCOMES = (ev.RoundStarted, ev.Settled, ev.LevelBegan, ev.TournamentEnded, ev.NightEnded)
#: However many are dealt in, the opening deal takes no longer than this many single cards.
_LONGEST_DEAL = 3.2
#: However soon everyone bets again, a result stands for this long.
_LEAST_PAYOFF_CARDS = 6


class Opening(NamedTuple):
    """An opening deal that is being shown: the view once it is over, and the seconds from card to card."""

    view: View
    seconds: float


class PacedView:
    """`before` sees each event with the view as it was, and `after` with the view as it has become."""

    def __init__(
        self, before: Callable[[Happening], None], after: Callable[[Happening], None], card_seconds: float
    ) -> None:
        #: About how long a card takes; with 0, every event is shown as it comes.
        self.card_seconds = card_seconds
        self.view: View | None = None
        #: When the clock on show runs out, by `time.monotonic`. The server's own would tell what is coming.
        self.deadline: float | None = None
        #: The latest cue, until play has moved on from it.
        self.cue: Cue | None = None
        self._before, self._after = before, after
        #: Each event with the time at which it came.
        self._waiting: deque[tuple[Happening, float]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._last_beat = self._held_until = -math.inf
        #: The waiting event whose cues have been put before it.
        self._cued: Happening | None = None
        self._loop = asyncio.get_running_loop()

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def is_in_suspense(self) -> bool:
        """Whether a moment is being held, or a deal, a trick or a result is still to be shown."""
        return self._loop.time() < self._held_until or any(
            isinstance(event, _OUTCOMES) or (isinstance(event, ev.Acted) and event.target)
            for event, _ in self._waiting
        )

    @property
    def opening(self) -> Opening | None:
        """A page takes all of its cards at once and times them itself, so that it is laid out only once."""
        view = self.view
        if not (view and self._waiting and view.cards_are_out) or view.turns:
            return None
        if (to_come := opening_cards(view) - len(view.deal.steps)) < 0:
            return None
        dealt = msgpack.decode(msgpack.encode(view), type=View)
        for card in [event for event, _ in self._waiting if isinstance(event, ev.CardDealt)][:to_come]:
            fold(dealt, card)
        return Opening(dealt, _opening_pause(view, self.card_seconds))

    def is_outrun_by(self, event: Happening) -> bool:
        """Whether to catch up at once: the view never lags a round, or stays at a table that was left."""
        if isinstance(event, ev.Settled):
            return any(isinstance(old, ev.Settled) for old, _ in self._waiting)
        return isinstance(event, ev.Snapshot | ev.Left)

    def add(self, event: Happening) -> None:
        self._waiting.append((event, time.monotonic()))
        if self._timer is None:
            self._play()

    def skip(self) -> None:
        self.stop()
        while self._waiting:
            if not isinstance((entry := self._waiting.popleft())[0], Cue):
                self._show(*entry)
        self._held_until = -math.inf

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _play(self) -> None:
        self._timer = None
        while self._waiting:
            self._put_cues_first()
            pause = pause_before(self._waiting[0][0], self.view, self.card_seconds)
            wait = max(self._last_beat + pause, self._held_until) - self._loop.time()
            if wait > 0.005:
                self._timer = self._loop.call_later(wait, self._play)
                return
            self._show(*self._waiting.popleft())

    def _put_cues_first(self) -> None:
        event, heard_at = self._waiting[0]
        if self.view and self.card_seconds and event is not self._cued and not isinstance(event, Cue):
            self._cued, cues = event, format_of(self.view).cues_before(event, self.view)
            self._waiting.extendleft((cue, heard_at) for cue in reversed(cues))

    def _show(self, event: Happening, heard_at: float) -> None:
        self._before(event)
        if isinstance(event, Cue) or (self.cue and ends(self.cue, event)):
            self.cue = event if isinstance(event, Cue) else None
        if isinstance(event, ev.Snapshot):
            self.view, self.deadline = event.view, None
        elif isinstance(event, ev.Left):
            self.view = self.deadline = None
        elif self.view and isinstance(event, ev.TableEvent):
            fold(self.view, event)
            nobody_to_move = self.view.cards_are_out and not self.view.turns
            self.deadline = None if nobody_to_move else deadline_after(event, self.deadline, heard_at)
        if is_beat(event, self.view):
            self._last_beat = self._loop.time()
        if cards := held_after(event, self.view):
            self._held_until = self._loop.time() + cards * self.card_seconds
        self._after(event)


def is_beat(event: Happening, view: View | None) -> bool:
    """Whether the next pause is counted from it."""
    return isinstance(event, _BEATS) or bool(view and isinstance(event, format_of(view).beats))


def held_after(event: Happening, view: View | None) -> float:
    """In cards' time. `view` is from after the event."""
    return event.cards if isinstance(event, Cue) else format_of(view).lingers_on(event, view) if view else 0


def _opening_pause(view: View, card_seconds: float) -> float:
    return min(0.6, _LONGEST_DEAL / opening_cards(view)) * card_seconds


def pause_before(event: Happening, view: View | None, card_seconds: float) -> float:
    """The seconds to wait before an event. For cards, on the whole no longer than the clocks allow."""
    if view is None:
        return 0
    if (cards := format_of(view).pause_before(event, view)) is not None:
        return cards * card_seconds
    is_together = view.settings.turns == "together"
    match event:
        case ev.CardDealt(name=None, card=str()) | Cliffhanger() if view.deal.dealer.cards:
            return (DRAW_CARDS if is_shared(view) else 1.3) * card_seconds
        case ev.Settled() if is_shared(view):
            return DRAW_CARDS * card_seconds
        case ev.HoleRevealed() | ev.CoinTossed() | ev.Settled():
            return card_seconds
        case ev.CardDealt() if len(view.deal.steps) < opening_cards(view):
            return _opening_pause(view, card_seconds)
        case ev.CardDealt() | ev.Turn() if is_together and len(view.deal.steps) > opening_cards(view):
            # Each answers somebody's move, so they come at a human pace, and none may hold up another.
            return 0
        case ev.CardDealt():
            return 0.6 * card_seconds
        case ev.Turn() if event.name not in view.turns:
            return 0.3 * card_seconds
        case ev.TournamentEnded() | ev.Unseated(reason="out") | ev.NightEnded() if view.deal.order:
            # The last cards deserve a look before the podium takes their place.
            return PAYOFF_CARDS * card_seconds
        case ev.RoundStarted() if view.deal.order:
            return (_LEAST_PAYOFF_CARDS if is_shared(view) else 2) * card_seconds
    return 0
