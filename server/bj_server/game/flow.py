"""Playing on from phase to phase, until the table must wait for someone."""

from collections.abc import Mapping
from operator import attrgetter

from bj_protocol import events as ev
from bj_protocol.cards import Card
from bj_protocol.rules import CARD_SECONDS, TableSettings
from bj_protocol.view import Phase
from bj_server.game.behind import BetsBehind
from bj_server.game.betting import Betting
from bj_server.game.clocks import BET, DEAL
from bj_server.game.formats import format_of
from bj_server.game.round import Round
from bj_server.game.seating import Seating
from bj_server.game.shoe import Shoe
from bj_server.game.table_state import TableState
from bj_server.game.waiting import Waiting

_BET_OF, _IS_SEALED = attrgetter("bet"), attrgetter("sealed")
# Every command asks for these, and an enum is slow to find its members.
_BETTING, _CUTTING, _IDLE = Phase.BETTING, Phase.CUTTING, Phase.IDLE


class Flow:
    def __init__(
        self,
        state: TableState,
        shoe: Shoe,
        seating: Seating,
        betting: Betting,
        behind: BetsBehind,
        waiting: Waiting,
        round_: Round,
        present: Mapping[str, bool],
    ) -> None:
        self._present, self._is_held = present, False
        self.closed = False
        #: Settings and a stack, to be taken once nothing is at stake.
        self.change: tuple[TableSettings, tuple[Card, ...]] | None = None
        self._state, self._view, self._shoe, self._round = state, state.view, shoe, round_
        self._seating, self._betting, self._behind, self._waiting = seating, betting, behind, waiting

    @property
    def has_bets(self) -> bool:
        seats = self._view.seats.values()
        return any(map(_BET_OF, seats)) or (self._state.format.seals_bets and any(map(_IS_SEALED, seats)))

    def set_clocks(self) -> None:
        """They stand in a pause, and while the format waits for people."""
        clocks = self._state.clocks
        clocks.pause(self._view.paused or self._is_held)
        self._round.announce_turns()
        if clocks.started(BET):
            self._state.emit(ev.BetClock(clocks.left(BET)))

    def advance(self) -> None:
        """Play on, after any change."""
        view, state = self._view, self._state
        if self._is_held != (state.format.waits_for_people(self._present) and not state.closing):
            self._is_held = not self._is_held
            self.set_clocks()
        if view.waiting and view.phase != _IDLE:
            self._waiting.serve()
        if view.behind:
            self._behind.keep_only_on(view.seats)
        if view.phase == _BETTING:
            if not self.has_bets:
                self._wait_for_first_bet()
            elif awaited := view.awaited:
                self._betting.run_clock(self._state.needs_clock(seat.name for seat in awaited))
            elif not self._is_held:
                self.close_bets()
        if view.phase == _CUTTING and not self._shoe.awaits_cuts:
            self._shoe.shuffle()
            self._deal()
        if view.phase == _IDLE and not self.closed:
            self._between_rounds()
        if view.turns:
            self._round.mind_clock()

    def _wait_for_first_bet(self) -> None:
        view = self._view
        self._end_if_over()
        if self._state.format.deals_everyone_in:
            self._run_clock_to_deal()
            return
        self._betting.run_clock(False)
        if view.phase == _IDLE:
            self._state.clocks.stop(DEAL)
        elif self._state.closing:
            self._close_now()
        elif self.change:
            self._apply_change()
        elif not view.seats:
            self._shoe.retire()
            self._shoe.commit()

    def close_bets(self) -> None:
        self._betting.close()
        if not self._shoe.shuffled:
            self._shoe.request_cut()
            if self._view.phase == _CUTTING:
                return
            self._shoe.shuffle()
        self._deal()

    def _deal(self) -> None:
        if order := self._state.format.order():
            self._round.start(order)
        else:
            # Every bettor left during the cut.
            self._state.emit(ev.RoundVoided(self._view.round))

    def _between_rounds(self) -> None:
        state, view = self._state, self._view
        if view.behind:
            self._behind.keep_only_on([], "called_off")
        for seat in state.format.knock_out():
            self._seating.unseat(seat, "out")
        self._end_if_over()
        if not state.format.keeps_seats:
            for seat in [seat for seat in view.seats.values() if seat.left]:
                self._seating.unseat(seat, "left")
            if self._state.closing:
                self._close_now()
                return
            self._apply_change()
            self._waiting.bring_back()
            self._waiting.serve()
        if self._shoe.due_to_retire or not view.seats:
            self._shoe.retire()
        if state.format.why_no_bets is None:
            self._shoe.commit()
            if cards := state.format.before_bets():
                state.linger(cards * CARD_SECONDS)
            state.emit(ev.Betting(view.round + 1))
        if state.format.deals_everyone_in:
            self._run_clock_to_deal()

    def _run_clock_to_deal(self) -> None:
        if self._view.awaited:
            self._betting.run_clock(True)
        else:
            self._betting.deal_soon()

    def _end_if_over(self) -> None:
        if self._state.format.is_over(closing=self._state.closing):
            self._shoe.retire()
            self._state.format.end()

    def _apply_change(self) -> None:
        if self.change is None:
            return
        view, (settings, stack), self.change = self._view, self.change, None
        if settings == view.settings and stack == self._shoe.stack:
            return
        self._shoe.retire()
        state, kind = self._state, format_of(settings)
        for seat in list(view.seats.values()):
            if kind is not type(state.format) or seat.number > settings.seats:
                self._seating.unseat(seat, "changed")
        state.emit(ev.TableChanged(settings, view.stack_dealt if stack == self._shoe.stack else 0))
        self._shoe.stack = stack
        if kind is not type(state.format):
            state.format = kind(view, state.bank, state.emit)

    def _close_now(self) -> None:
        self._behind.keep_only_on([], "called_off")
        self._shoe.retire()
        for name in list(self._view.waiting):
            self._waiting.leave(name)
        for seat in list(self._view.seats.values()):
            self._seating.unseat(seat, "left")
        self.closed = True
