"""The host's call to a table, from when it comes until the player has gone there or it has lapsed."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from bj_client.happenings import Called, Happening, LinkLost
from bj_protocol import events as ev
from bj_protocol.rules import GATHERING_SECONDS
from bj_protocol.view import Seat


class HostCall:
    def __init__(
        self, go: Callable[[str], None], on_lapse: Callable[[], None], result_seconds: float
    ) -> None:
        """`result_seconds` is the time to see how the hand came out, before the table goes."""
        self.call: Called | None = None
        self._go, self._on_lapse, self._result_seconds = go, on_lapse, result_seconds
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_accepted(self) -> bool:
        return bool(self.call and self.call.accepted)

    @property
    def is_leaving(self) -> bool:
        return self.is_accepted and self._timer is not None

    def accept(self, *, in_a_hand: bool) -> None:
        if self.call and in_a_hand:
            self._set(replace(self.call, accepted=True))
        else:
            self._leave()

    def hear(self, call: Called) -> None:
        if call.accepted or not call.table:
            self._set(call if call.table else None)
        elif not (self.call and self.call.accepted and self.call.table == call.table):
            self._set(call, GATHERING_SECONDS, None if call.show else self._lapse)

    def follow(self, event: Happening, seat: Seat | None, *, seat_is_due: bool = False) -> None:
        """`seat` is the player's, as shown after the event."""
        if isinstance(event, Called):
            self.hear(event)
        elif isinstance(event, ev.Snapshot) and seat and self.call and event.table == self.call.table:
            self.forget()
        elif isinstance(event, LinkLost) and self.call and self.call.show and not self.is_accepted:
            # It has no time limit, and is repeated at the next login if it still stands.
            self.forget()
        if self.is_accepted and (seat_is_due or (seat and seat.staked)):
            self._set(self.call)
        elif self.is_accepted and not self._timer:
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

    def _set(self, call: Called | None, seconds: float = 0, then: Callable[[], None] | None = None) -> None:
        if self._timer:
            self._timer.cancel()
        self.call, self._timer = call, then and asyncio.get_running_loop().call_later(seconds, then)
