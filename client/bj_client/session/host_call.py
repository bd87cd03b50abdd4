"""The host's call to a table: one key accepts it, and the move waits until the player's hand is over."""

import asyncio
from collections.abc import Callable

from bj_client.happenings import Happening
from bj_client.present.prompts.side_questions import Call, call_to
from bj_protocol import events as ev
from bj_protocol.rules import GATHERING_SECONDS
from bj_protocol.view import Seat


class Gathering:
    def __init__(
        self, go: Callable[[str], None], on_lapse: Callable[[], None], result_seconds: float
    ) -> None:
        """`result_seconds` is the time to see how the hand came out, before the table goes."""
        self.call: Call | None = None
        self._go, self._on_lapse, self._result_seconds = go, on_lapse, result_seconds
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_leaving(self) -> bool:
        return bool(self.call and self.call.accepted and self._timer)

    def accept(self, *, in_a_hand: bool) -> None:
        if self.call and in_a_hand:
            self._set(call_to(self.call.table, accepted=True))
        else:
            self._leave()

    def follow(self, event: Happening, seat: Seat | None) -> None:
        """`seat` is the player's, as shown after the event."""
        match event:
            case ev.Notice(kind="gather", table=str(table)) if self.call != call_to(table, accepted=True):
                self._set(call_to(table), GATHERING_SECONDS, self._lapse)
            case ev.Notice(kind="gather", table=None):
                self.forget()
            case ev.Snapshot() if seat and self.call and event.table == self.call.table:
                self.forget()
            case _ if self.call and self.call.accepted and not (self._timer or (seat and seat.staked)):
                self._set(self.call, self._result_seconds, self._leave)

    def forget(self) -> None:
        self._set(None)

    def _leave(self) -> None:
        if call := self.call:
            self._go(call.table)
            self._lapse()

    def _lapse(self) -> None:
        self.forget()
        self._on_lapse()

    def _set(self, call: Call | None, seconds: float = 0, then: Callable[[], None] | None = None) -> None:
        if self._timer:
            self._timer.cancel()
        self.call, self._timer = call, then and asyncio.get_running_loop().call_later(seconds, then)
