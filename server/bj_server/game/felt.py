"""What the parts of a table share: the public view, the clocks, and the events of the step in hand."""

from collections.abc import Callable

from bj_protocol.events import TableEvent
from bj_protocol.fold import fold
from bj_protocol.view import View
from bj_server.game.clocks import Clocks


class Felt:
    __slots__ = ("_shown_at", "clocks", "events", "view")

    def __init__(self, view: View, now: Callable[[], float]) -> None:
        self.view = view
        self.clocks = Clocks(now, paused=view.paused)
        self.events: list[TableEvent] = []
        self._shown_at = 0.0

    def emit(self, event: TableEvent) -> None:
        """The only way a table changes, so the events always tell the whole story."""
        fold(self.view, event)
        self.events.append(event)

    def allow_for_showing(self, seconds: float) -> None:
        """Note that clients will take this long to show what the step has dealt."""
        self._shown_at = self.clocks.now() + seconds

    @property
    def still_showing(self) -> float:
        """The extra time that a clock started now should allow."""
        return max(0.0, self._shown_at - self.clocks.now())
