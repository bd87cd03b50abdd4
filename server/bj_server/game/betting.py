"""Taking bets, and knowing when they are closed."""

from collections.abc import Mapping

from bj_protocol import events as ev
from bj_protocol.chips import CHIP, MOST_BALANCE, MOST_CHIPS, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.pace import REVEAL_CARDS
from bj_protocol.rules import CARD_SECONDS, TableSettings
from bj_protocol.text import clean
from bj_protocol.view import Phase, Seat
from bj_server.game.clocks import BET, DEAL
from bj_server.game.seating import Seating
from bj_server.game.table_state import TableState

#: Time to see a result, before a table at which nobody is awaited deals again by itself.
DEAL_SECONDS = 3.0

#: By name: a sealed bet's amount and its pledge. One counts only while its seat is `sealed`.
Sealed = dict[str, tuple[int, bytes | None]]


def check_open(state: TableState, round_number: int) -> None:
    view = state.view
    if why := state.format.why_no_bets:
        raise Refusal("not_betting", why)
    if view.phase != Phase.BETTING or round_number != view.round:
        raise Refusal("not_betting", "Bets are closed for that round.")


def check_amount(settings: TableSettings, amount: int, chips: int) -> None:
    if amount % CHIP:
        raise Refusal("bad_bet", "Bets are whole chips.")
    if amount < settings.min_bet:
        raise Refusal("bad_bet", f"The smallest bet here is {count_chips(settings.min_bet)}.")
    if amount > chips:
        raise Refusal("bad_bet", f"You have only {count_chips(chips)}.")
    if amount > (largest := settings.max_bet or MOST_CHIPS * CHIP):
        raise Refusal("bad_bet", f"The largest bet here is {count_chips(largest)}.")
    if chips > MOST_BALANCE:
        raise Refusal("bad_bet", "You have more chips than can be counted. Ask the host for a new night.")


class Betting:
    def __init__(self, state: TableState, seating: Seating, sealed: Sealed) -> None:
        self.sealed = sealed
        self._state = state
        self._view = state.view
        self._seating = seating

    def place(
        self, seat: Seat, round_number: int, amount: int, pledge: bytes | None, side_bets: Mapping[str, int]
    ) -> None:
        check_open(self._state, round_number)
        check_amount(self._view.settings, amount, seat.balance + seat.staked)
        side_bets = {name: stake for name, stake in side_bets.items() if stake} if side_bets else {}
        if side_bets:
            self._check_side_bets(side_bets, amount, seat.balance + seat.staked)
        self._seating.note_bet(seat.name)
        self._seating.sit_out(seat, False)
        if self._state.format.seals_bets:
            self.sealed[seat.name] = amount, pledge
            self._state.emit(ev.BetSealed(seat.name))
        else:
            self._state.emit(ev.BetPlaced(seat.name, amount, pledge, side_bets=side_bets))

    def take_back(self, seat: Seat, round_number: int) -> None:
        check_open(self._state, round_number)
        if seat.absent and not seat.sealed:
            raise Refusal("not_betting", "The table has bet for you, and that bet stands.")
        if seat.has_bet:
            self._state.emit(ev.BetReturned(seat.name))

    def _check_side_bets(self, stakes: Mapping[str, int], bet: int, chips: int) -> None:
        for name, stake in stakes.items():
            if name not in self._view.rules.side_bets:
                raise Refusal("bad_bet", f"This table takes no side bet {clean(name)[:32]!r}.")
            if stake < 0 or stake % CHIP:
                raise Refusal("bad_bet", "Side bets are whole chips.")
            if stake > bet:
                raise Refusal("bad_bet", f"A side bet is at most your bet, {count_chips(bet)}.")
        if bet + sum(stakes.values()) > chips:
            raise Refusal("bad_bet", f"With the side bets, that is more than your {count_chips(chips)}.")

    def run_clock(self, running: bool) -> None:
        clocks = self._state.clocks
        if running:
            clocks.stop(DEAL)
        if running != clocks.started(BET):
            if running:
                clocks.start(BET, self._state.clock_seconds(Phase.BETTING))
            else:
                clocks.stop(BET)
            self._state.emit(ev.BetClock(clocks.left(BET)))

    def deal_soon(self) -> None:
        self.run_clock(False)
        if not self._state.clocks.started(DEAL):
            pause = min(DEAL_SECONDS, self._view.settings.bet_seconds)
            self._state.clocks.start(DEAL, pause + self._state.still_showing)

    def close(self) -> None:
        self._state.clocks.stop(BET)
        self._state.clocks.stop(DEAL)
        self._state.catch_up()
        for seat in self._view.awaited:
            self._seating.miss_round(seat)
        if self._state.format.seals_bets:
            self._state.linger(REVEAL_CARDS * CARD_SECONDS)
            for seat in self._view.seats.values():
                if seat.sealed:
                    self._state.emit(ev.BetPlaced(seat.name, *self.sealed.pop(seat.name)))
        if self._state.format.deals_everyone_in:
            for seat in self._view.seats.values():
                if not seat.bet:
                    self.bet_for(seat)

    def bet_for(self, seat: Seat) -> None:
        self._state.emit(ev.BetPlaced(seat.name, self._view.settings.min_bet, absent=True))
