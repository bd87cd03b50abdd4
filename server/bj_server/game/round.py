"""A round from the deal to the settlement: whose turn it is, and what their moves do."""

from collections.abc import Iterable

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.hand import INSURANCE_MOVES, MOVES, PLAYING, Hand, legal_moves, obstacles
from bj_protocol.pace import AIM_CARDS, TRICK_CARDS
from bj_protocol.rules import CARD_SECONDS
from bj_protocol.show import EXTRA, TRICKS, why_not_on
from bj_protocol.view import Phase, Seat
from bj_server.game.behind import BetsBehind
from bj_server.game.clocks import TURN
from bj_server.game.dealer import peek_finds_21, play_dealer
from bj_server.game.settlement import settle_seat
from bj_server.game.shoe import Shoe
from bj_server.game.table_state import TableState

#: Where all play on one clock, each move leaves this long on it, so that four split hands can be played.
MOVE_SECONDS = 10.0


def default_move(hand: Hand, options: list[str]) -> str:
    """What the table plays for someone who does not."""
    if "ace_11" in options:
        return "ace_11" if hand.total + 10 <= 21 else "ace_1"
    return "decline" if "decline" in options else "stand"


class Round:
    """Between commands a round keeps nothing outside the view, so a restored table just goes on."""

    def __init__(self, state: TableState, shoe: Shoe, behind: BetsBehind) -> None:
        self._state, self._view, self._shoe, self._behind = state, state.view, shoe, behind

    def start(self, order: list[str]) -> None:
        view, deal, rules = self._view, self._shoe.deal, self._view.rules
        if view.behind:
            self._behind.keep_only_on(order)
        self._state.emit(ev.RoundStarted(view.round, order))
        if rules.deal == "pairs":
            for name in order:
                deal(name)
                deal(name)
            deal(None)
        else:
            for receiver in (*order, None, *order):
                deal(receiver)
        if rules.hole_card != "none":
            deal(None, face_down=True)
        if rules.insurance and view.deal.dealer.cards[0][0] == "A":
            for name in order:
                seat = view.seats[name]
                if seat.balance >= seat.bet // 2:
                    self._ask(seat, 0, list(INSURANCE_MOVES))
        if not view.turns:
            self._begin_play()

    def act(self, name: str, turn: int, action: str, target: str | None) -> None:
        view = self._view
        decision = view.turns.get(name)
        if decision is None or decision.turn != turn:
            if decision is None and any(other.turn == turn for other in view.turns.values()):
                raise Refusal("not_your_turn", "It is not your turn.")
            raise Refusal("stale_turn", "That turn is not open.")
        if action not in decision.options:
            raise Refusal("illegal_move", self._why_not(view.seats[name], decision.hand, action))
        if action in TRICKS:
            self._play_trick(view.seats[name], action, target)
            return
        self._state.emit(ev.Acted(name, decision.hand, action))
        if action in ("hit", "double"):
            self._shoe.deal(name, decision.hand)
        is_shared = view.settings.turns == "together" and view.phase != Phase.TRICKS
        if is_shared and self._state.clocks.put_back(TURN, min(MOVE_SECONDS, view.settings.turn_seconds)):
            self.announce_turns()
        self._go_on()

    def _play_trick(self, holder: Seat, trick: str, name: str | None) -> None:
        if not (target := self._state.seat_named(name or "")):
            raise Refusal("illegal_move", "A trick needs the name of someone at this table as its target.")
        if why := why_not_on(trick, holder, target):
            raise Refusal("illegal_move", why)
        self._state.emit(ev.Acted(holder.name, 0, trick, target=target.name))
        if trick == EXTRA:
            self._shoe.deal(target.name)
        self._state.linger((AIM_CARDS + TRICK_CARDS) * CARD_SECONDS)
        self._offer_tricks()

    def _offer_tricks(self) -> None:
        """Ask everyone who can play one, on a fresh clock. With nobody to ask, the dealer goes on."""
        state, view = self._state, self._view
        if not (offers := state.format.tricks_to_offer()):
            self._finish()
            return
        state.clocks.start(TURN, state.clock_seconds(Phase.TRICKS))
        for name, targets in offers.items():
            options = [view.seats[name].trick, "decline"]
            state.emit(ev.Turn(view.last_turn + 1, name, 0, options, state.clocks.left(TURN), targets))

    def play_for(self, name: str) -> None:
        """Take the open decision, if any, of a player who has gone."""
        if name in self._view.turns:
            self._default(name)
            self._go_on()

    def withdraw_unaffordable(self, name: str) -> None:
        """Ask an open turn afresh if it offers a move that its player can no longer pay for."""
        if (decision := self._view.turns.get(name)) is None:
            return
        seat = self._view.seats[name]
        stake = seat.hands[decision.hand].stake
        costs = {"double": stake, "split": stake, "insure": seat.bet // 2}
        options = [move for move in decision.options if costs.get(move, 0) <= seat.balance]
        if options != decision.options and not self._ask(seat, decision.hand, options):
            self._go_on()

    def time_out(self) -> None:
        for name in list(self._view.turns):
            self._default(name)
        self._go_on(out_of_time=self._view.settings.turns == "together")

    def skip(self, name: str) -> None:
        """Refuse their insurance, or stand all of their hands."""
        whole = self._view.phase == Phase.PLAYING
        self.play_for(name)
        while whole and name in self._view.turns:
            self.play_for(name)

    def open_turns(self) -> list[ev.Turn]:
        seconds = self._state.clocks.left(TURN)
        turns = self._view.turns.items()
        return [ev.Turn(d.turn, name, d.hand, d.options, seconds, d.targets) for name, d in turns]

    def announce_turns(self) -> None:
        for turn in self.open_turns():
            self._state.emit(turn)

    def mind_clock(self) -> None:
        """Start or stop the clock on the open turns, if who is there to be kept waiting has changed."""
        state, turns = self._state, self._view.turns
        if state.clocks.started(TURN) != state.needs_clock(turns):
            state.clocks.stop(TURN)
            self._start_clock(turns)
            self.announce_turns()

    def _why_not(self, seat: Seat, hand: int, action: str) -> str:
        if action not in MOVES + TRICKS:
            return f"There is no move {action[:20]!r}."
        reasons = {}
        if self._view.phase == Phase.PLAYING:
            reasons = obstacles(seat.hands[hand], self._view.rules, len(seat.hands), seat.balance)
        return reasons.get(action) or f"Now you can {' or '.join(self._view.turns[seat.name].options)}."

    def _default(self, name: str) -> None:
        decision = self._view.turns[name]
        move = default_move(self._view.seats[name].hands[decision.hand], decision.options)
        self._state.emit(ev.Acted(name, decision.hand, move, auto=True))

    def _go_on(self, *, out_of_time: bool = False) -> None:
        if self._view.phase == Phase.PLAYING:
            self._play(out_of_time)
        elif not self._view.turns:
            (self._finish if self._view.phase == Phase.TRICKS else self._begin_play)()

    def _begin_play(self) -> None:
        self._state.clocks.stop(TURN)
        if peek_finds_21(self._state, self._shoe):
            self._finish()
        else:
            self._play(out_of_time=False)

    def _play(self, out_of_time: bool) -> None:
        view = self._view
        in_order = view.settings.turns != "together"
        if in_order:
            self._state.clocks.stop(TURN)
        for name in view.deal.order:
            seat = view.seats[name]
            if seat.hands[-1].state == PLAYING and name not in view.turns:
                self._find_decision(seat, out_of_time)
            if in_order and view.turns:
                return
        if not view.turns:
            self._offer_tricks()

    def _find_decision(self, seat: Seat, out_of_time: bool) -> None:
        for index, hand in enumerate(seat.hands):
            if len(hand.cards) == 1:
                self._shoe.deal(seat.name, index)
            while hand.state == PLAYING:
                options = legal_moves(hand, self._view.settings.rules, len(seat.hands), seat.balance)
                if self._ask(seat, index, options, out_of_time):
                    return

    def _ask(self, seat: Seat, hand: int, options: list[str], out_of_time: bool = False) -> bool:
        """Open a turn and return True, or make the move at once where there is nobody or nothing to ask."""
        if out_of_time or seat.absent or seat.left or len(options) == 1:
            self._state.emit(ev.Acted(seat.name, hand, default_move(seat.hands[hand], options), auto=True))
            return False
        if not self._state.clocks.started(TURN):
            self._start_clock([seat.name, *self._view.turns])
        seconds = self._state.clocks.left(TURN)
        self._state.emit(ev.Turn(self._view.last_turn + 1, seat.name, hand, options, seconds))
        return True

    def _start_clock(self, awaited: Iterable[str]) -> None:
        if self._state.needs_clock(awaited):
            self._state.clocks.start(TURN, self._state.clock_seconds(self._view.phase))

    def _finish(self) -> None:
        state, view, purse = self._state, self._view, self._state.format.purse
        state.clocks.stop(TURN)
        play_dealer(state, self._shoe)
        results = [settle_seat(view, view.seats[name], purse.balance_of(name)) for name in view.deal.order]
        behind = self._behind.results(results) if view.behind else []
        state.emit(ev.Settled(view.round, results))
        if behind:
            state.emit(ev.BehindSettled(behind))
        state.bank.post_round()
        for bet in behind:
            state.show_balance(bet.backer, "behind")
