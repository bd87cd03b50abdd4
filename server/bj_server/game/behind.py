"""Bets behind: taking them, giving them back, and settling them."""

from collections.abc import Container

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.rules import HOLD_SECONDS
from bj_protocol.text import clean
from bj_protocol.view import Behind, BehindResult, Result
from bj_server.game.betting import check_amount, check_open
from bj_server.game.clocks import BACKER_AWAY
from bj_server.game.settlement import settle_behind
from bj_server.game.table_state import TableState


class BetsBehind:
    def __init__(self, state: TableState) -> None:
        self._state, self._view = state, state.view

    def place(self, backer: str, round_number: int, name: str, amount: int) -> None:
        view = self._view
        if not view.settings.bet_behind:
            raise Refusal("no_bets_behind", "This table takes no bets behind.")
        check_open(self._state, round_number)
        if amount == 0:
            self.give_back(backer, "taken_back")
            return
        self._state.format.check_backer(backer)
        if not (seat := self._state.seat_named(name)):
            raise Refusal("bad_bet", f"Nobody called {clean(name)[:20]} has a seat here.")
        if seat.name == backer:
            raise Refusal("bad_bet", "That seat is your own. Bet behind someone else.")
        chips = view.staked_behind(backer) + self._state.format.purse.own_chips(backer)
        check_amount(view.settings, amount, chips)
        self._state.emit(ev.BehindPlaced(Behind(backer, seat.name, amount, self._state.colour_of(backer))))
        self._state.show_balance(backer, "behind")

    def give_back(self, backer: str, reason: str) -> None:
        """Once the cards are out, a bet rides."""
        if self._view.behind_of(backer) and not self._view.cards_are_out:
            self._state.clocks.stop((BACKER_AWAY, backer))
            self._state.emit(ev.BehindReturned(backer, reason))
            self._state.show_balance(backer, "behind")

    def hold(self, backer: str) -> None:
        """A bet waits for a backer who is cut off as long as a seat would."""
        if self._view.behind_of(backer):
            self._state.clocks.start((BACKER_AWAY, backer), HOLD_SECONDS)

    def keep_only_on(self, names: Container[str], reason: str = "not_dealt") -> None:
        for bet in self._view.behind:
            if bet.name not in names:
                self.give_back(bet.backer, reason)

    def results(self, seats: list[Result]) -> list[BehindResult]:
        """How they come out, after these results of the seats."""
        view, results, left_with = self._view, [], {seat.name: seat.balance for seat in seats}
        for bet in view.behind:
            self._state.clocks.stop((BACKER_AWAY, bet.backer))
            won = settle_behind(view, bet)
            chips = left_with.get(bet.backer, self._state.format.purse.own_chips(bet.backer))
            balance = chips + bet.amount + won.net
            results.append(
                BehindResult(bet.backer, bet.name, bet.amount, won.outcome, won.net, balance, bet.colour)
            )
        return results
