"""Who has which seat: sitting down, sitting out, dropping and leaving."""

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.rules import HOLD_SECONDS
from bj_protocol.view import Phase, Seat
from bj_server.game.clocks import SEAT_HELD
from bj_server.game.table_state import TableState

MISSES_TO_SIT_OUT = 2

#: A bot that is still running tries to get back every two seconds. One that does not has ended.
BOT_HOLD_SECONDS = 5.0


class Seating:
    def __init__(self, state: TableState) -> None:
        self._state = state
        self._view = state.view
        self._misses: dict[str, int] = {}
        #: When each player last bet, or else sat down, by the clocks' running time.
        self.last_bet: dict[str, float] = {}

    def seat_of(self, name: str) -> Seat:
        seat = self._view.held_seat(name)
        if seat is None:
            raise Refusal("not_seated", "You are watching. Take a seat first.")
        return seat

    def sit(self, name: str, bot: bool) -> None:
        """The caller has made sure that there is room."""
        view = self._view
        self._state.clocks.stop((SEAT_HELD, name))
        if seat := view.seats.get(name):
            self._status(seat, away=False, left=False, sitting_out=seat.sitting_out)
            return
        taken = {seat.number for seat in view.seats.values()}
        number = min(set(range(1, view.settings.seats + 1)) - taken)
        balance = self._state.format.purse.balance_of(name)
        self._state.emit(ev.Seated(name, number, balance, bot, self._state.colour_of(name)))
        self.note_bet(name)
        self._state.format.note_seated(name)

    def note_bet(self, name: str) -> None:
        self.last_bet[name] = self._state.clocks.running_time

    def drop(self, seat: Seat, waited: float) -> None:
        if not seat.away:
            self._status(seat, away=True, left=False, sitting_out=seat.sitting_out)
            self.hold(seat, waited)

    def hold(self, seat: Seat, waited: float = 0) -> None:
        seconds = BOT_HOLD_SECONDS - waited if seat.bot else HOLD_SECONDS
        self._state.clocks.start((SEAT_HELD, seat.name), seconds)

    def leave(self, seat: Seat) -> None:
        """Give the seat up; if it still has a part to play, once that is over."""
        if self._state.format.keeps_seats or (seat.bet and self._view.cards_are_out):
            if seat.has_bet and self._view.phase == Phase.BETTING:
                self._state.emit(ev.BetReturned(seat.name))
            self._state.clocks.stop((SEAT_HELD, seat.name))
            self._status(seat, away=False, left=True, sitting_out=False)
        else:
            self.unseat(seat, "left")

    def unseat(self, seat: Seat, reason: str) -> None:
        if seat.has_bet:
            self._state.emit(ev.BetReturned(seat.name))
        self._state.emit(ev.Unseated(seat.name, reason))
        self._state.clocks.stop((SEAT_HELD, seat.name))
        self.last_bet.pop(seat.name, None)
        self._misses.pop(seat.name, None)

    def sit_out(self, seat: Seat, out: bool) -> None:
        self._misses.pop(seat.name, None)
        if out != seat.sitting_out:
            self._status(seat, away=seat.away, left=False, sitting_out=out)

    def miss_round(self, seat: Seat) -> None:
        self._misses[seat.name] = self._misses.get(seat.name, 0) + 1
        if self._misses[seat.name] >= MISSES_TO_SIT_OUT:
            self.sit_out(seat, True)

    def restart_clocks(self) -> None:
        for seat in self._view.seats.values():
            if seat.away:
                self.hold(seat)
            self.note_bet(seat.name)
        for waiter in self._view.waiting.values():
            if waiter.away:
                self._state.clocks.start((SEAT_HELD, waiter.name), HOLD_SECONDS)

    def _status(self, seat: Seat, *, away: bool, left: bool, sitting_out: bool) -> None:
        if (away, left, sitting_out) != (seat.away, seat.left, seat.sitting_out):
            self._state.emit(ev.Status(seat.name, away, left, sitting_out))
