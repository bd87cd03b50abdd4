"""Who gets a seat at a full table, and at whose cost."""

from collections.abc import Mapping

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.rules import HOLD_SECONDS
from bj_protocol.view import Seat, Waiter
from bj_server.game.clocks import IDLE, SEAT_HELD
from bj_server.game.seating import Seating
from bj_server.game.table_state import TableState


class Waiting:
    """A bot gives its seat up to a person. With no bot there, so does whoever has been idle longest."""

    def __init__(self, state: TableState, seating: Seating, present: Mapping[str, bool]) -> None:
        self._state, self._view, self._seating, self._present = state, state.view, seating, present

    def check_room_for(self, name: str, bot: bool) -> None:
        view = self._view
        if name not in view.seats:
            self._state.format.check_newcomer(name)
            if view.is_full and (bot or self._spare_seat() is None):
                raise Refusal(
                    "table_full", "That table is full. Watch until a seat is free, or pick another."
                )

    def join(self, name: str, watching: bool) -> None:
        """Whoever is in line already keeps their place, and goes on counting as a watcher."""
        before = self._view.waiting.get(name)
        self._state.clocks.stop((SEAT_HELD, name))
        if before is None or before.away or watching > before.watching:
            self._state.emit(ev.Waiting(name, watching or bool(before and before.watching)))

    def drop(self, waiter: Waiter) -> None:
        """A watcher's place is held as a seat is."""
        if not waiter.watching:
            self.leave(waiter.name)
        elif not waiter.away:
            self._state.emit(ev.Waiting(waiter.name, watching=True, away=True))
            self._state.clocks.start((SEAT_HELD, waiter.name), HOLD_SECONDS)

    def leave(self, name: str) -> None:
        if name in self._view.waiting:
            self._state.clocks.stop((SEAT_HELD, name))
            self._state.emit(ev.StoppedWaiting(name))

    def make_room_for(self, name: str) -> None:
        if name not in self._view.seats and self._view.is_full and (seat := self._spare_seat()):
            self._seating.unseat(seat, "gave_way" if seat.bot else "idle")

    def bring_back(self) -> None:
        for name in self._state.format.owed_a_seat:
            if name in self._present and not self._view.is_full:
                self._seating.sit(name, self._present[name])

    def serve(self) -> None:
        """Seat the watchers who wait, in turn. For one who waits elsewhere, a seat is only freed."""
        state, view = self._state, self._view
        state.clocks.stop(IDLE)
        while view.waiting and not (state.format.keeps_seats or state.closing):
            if view.is_full and self._spare_seat() is None:
                if coming := [left for seat in view.seats.values() if (left := self._until_idle(seat)) > 0]:
                    state.clocks.start(IDLE, min(coming) + 0.001)
                return
            if waiter := next((waiter for waiter in view.waiting.values() if waiter.watching), None):
                name = waiter.name
                self.make_room_for(name)
                self._seating.sit(name, bot=False)
                if waiter.away:
                    self._seating.drop(view.seats[name], 0)
            elif view.is_full:
                self.make_room_for(next(iter(view.waiting)))
            else:
                return

    def _spare_seat(self) -> Seat | None:
        """Only a seat with no stake changes hands."""
        seats = self._view.seats.values()
        idle = sorted((seat for seat in seats if self._until_idle(seat) <= 0), key=self._until_idle)
        bots = [seat for seat in reversed(seats) if seat.bot]
        return next((seat for seat in bots or idle if not seat.bet), None)

    def _until_idle(self, seat: Seat) -> float:
        since = self._state.clocks.running_time - self._seating.last_bet[seat.name]
        return self._view.settings.idle_seconds - since
