"""A table: it takes each command or refuses it, and then lets play flow on."""

from collections.abc import Callable, Mapping, Sequence

from bj_protocol import events as ev
from bj_protocol.cards import Card
from bj_protocol.errors import Refusal
from bj_protocol.rules import TableSettings
from bj_protocol.shuffle import Shuffle
from bj_protocol.view import Call, Phase, View
from bj_server.game.behind import BetsBehind
from bj_server.game.betting import Betting, Sealed
from bj_server.game.clocks import BACKER_AWAY, BET, CUT, DEAL, SEAT_HELD, TURN
from bj_server.game.flow import Flow
from bj_server.game.formats.open_play import Format
from bj_server.game.purse import Bank
from bj_server.game.round import Round
from bj_server.game.seating import Seating
from bj_server.game.shoe import Shoe
from bj_server.game.table_state import TableState
from bj_server.game.waiting import Waiting

#: After a restart, the time that clients get to come back before they count as away or miss a cut.
RETURN_SECONDS = 10.0


class Table:
    """Call `start` once, then any command; after each, `take_events` and wait for `deadline` to `tick`.

    A command that raises `Refusal` has changed nothing. `view`, `seed`, `sealed` and `stack` are the whole
    state. `present` is kept up to date by the caller, with everyone who is connected to the table and
    whether each is a bot.
    """

    def __init__(
        self,
        view: View,
        bank: Bank,
        *,
        now: Callable[[], float],
        randomness: Callable[[int], bytes],
        shuffle: type[Shuffle] = Shuffle,
        seed: bytes = b"",
        stack: Sequence[Card] = (),
        sealed: Sealed | None = None,
        present: Mapping[str, bool] | None = None,
        colour_of: Callable[[str], int] = lambda name: 0,
    ) -> None:
        self.view = view
        self._present = {} if present is None else present
        self._state = TableState(view, bank, now, colour_of)
        self.take_events = self._state.take_events
        self._shoe = Shoe(self._state, randomness, shuffle, seed, stack)
        self._seating = Seating(self._state)
        self._seating.restart_clocks()
        self._betting = Betting(self._state, self._seating, sealed or {})
        self._behind = BetsBehind(self._state)
        self._waiting = Waiting(self._state, self._seating, self._present)
        self._round = Round(self._state, self._shoe, self._behind)
        parts = self._shoe, self._seating, self._betting, self._behind, self._waiting, self._round
        self._flow = Flow(self._state, *parts, self._present)

    @property
    def closed(self) -> bool:
        return self._flow.closed

    @property
    def format(self) -> Format:
        return self._state.format

    @property
    def seed(self) -> bytes:
        return self._shoe.seed

    @property
    def stack(self) -> Sequence[Card]:
        return self._shoe.stack

    @property
    def sealed(self) -> Sealed:
        return {
            seat.name: self._betting.sealed[seat.name] for seat in self.view.seats.values() if seat.sealed
        }

    @property
    def deadline(self) -> float | None:
        return self._state.clocks.deadline

    def stake_of(self, name: str) -> int:
        """How much of a player's own chips is on this table."""
        return self.format.purse.own_stake(name)

    def open_events(self) -> list[ev.TableEvent]:
        """What the table is waiting on, to follow a snapshot."""
        view, shoe = self.view, self.view.shoe
        events: list[ev.TableEvent] = []
        if shoe and shoe.cuts is None:
            events.append(ev.ShoeCommitted(shoe.number, shoe.commitment))
            if shoe.pledges:
                events.append(ev.CutRequested(shoe.number, shoe.pledges))
        if view.phase == Phase.BETTING:
            events.append(ev.Betting(view.round))
            if (seconds := self._state.clocks.left(BET)) is not None:
                events.append(ev.BetClock(seconds))
        return [*events, *self._round.open_turns()]

    def start(self) -> None:
        """Open a new table, or go on with a restored or stalled one, on fresh clocks."""
        clocks = self._state.clocks
        for clock in (BET, DEAL, TURN):
            clocks.stop(clock)
        if self.view.phase == Phase.CUTTING:
            clocks.start(CUT, RETURN_SECONDS)
        if self.format.waits_after_restart:
            self._state.linger(RETURN_SECONDS)
        self._seating.restart_clocks()
        for bet in self.view.behind:
            self._behind.hold(bet.backer)
        self._flow.advance()

    # A player's commands

    def check_room_for(self, name: str, bot: bool = False) -> None:
        if self._state.closing and name not in self.view.seats:
            raise Refusal("table_closing", "That table is closing. Pick another.")
        self._waiting.check_room_for(name, bot)

    def sit(self, name: str, bot: bool = False) -> None:
        self.check_room_for(name, bot)
        self._waiting.make_room_for(name)
        self._seating.sit(name, bot)
        self.show_balance(name, "other_table")
        self._flow.advance()

    def wait_for_seat(self, name: str, watching: bool) -> None:
        """Queue a person whom `sit` has refused. One who is `watching` is seated when a seat is freed."""
        self._waiting.join(name, watching)
        self._flow.advance()

    def note_arrival(self) -> None:
        """Someone has come, whom a show may be waiting for, or who was knocked out of the last tournament."""
        self._flow.advance()

    def stop_waiting(self, name: str) -> None:
        self._waiting.leave(name)
        self._waiting.serve()
        self._flow.advance()

    def leave(self, name: str) -> None:
        if seat := self.view.held_seat(name):
            self._seating.leave(seat)
            self._round.play_for(name)
            if not self.view.cards_are_out and self.format.is_over(closing=False):
                self.call_off()
            self._flow.advance()

    def drop(self, name: str, waited: float = 0) -> None:
        """Hold a disconnected player's seat or place in line. The seconds `waited` come off a bot's time."""
        if seat := self.view.held_seat(name):
            self._seating.drop(seat, waited)
        elif waiter := self.view.waiting.get(name):
            self._waiting.drop(waiter)
        self._flow.advance()

    def sit_out(self, name: str, out: bool) -> None:
        seat = self._seating.seat_of(name)
        if out and seat.has_bet and self.view.phase == Phase.BETTING:
            self._state.emit(ev.BetReturned(name))
        self._seating.sit_out(seat, out)
        self._flow.advance()

    def bet(
        self,
        name: str,
        round_number: int,
        amount: int,
        pledge: bytes | None = None,
        side_bets: Mapping[str, int] | None = None,
    ) -> None:
        seat = self._seating.seat_of(name)
        self._betting.place(
            seat, round_number, amount, None if self._shoe.shuffled else pledge, side_bets or {}
        )
        self._flow.advance()

    def take_back(self, name: str, round_number: int) -> None:
        self._betting.take_back(self._seating.seat_of(name), round_number)
        self._flow.advance()

    def back(self, backer: str, round_number: int, name: str, amount: int) -> None:
        self._behind.place(backer, round_number, name, amount)
        self._flow.advance()

    def stop_backing(self, backer: str) -> None:
        """A backer has gone from the table, and not only from a seat."""
        self._behind.give_back(backer, "left")
        self._flow.advance()

    def drop_backer(self, backer: str) -> None:
        """A backer's connection has gone. Unless they are `present` again in time, they have left."""
        self._behind.hold(backer)

    def cut(self, name: str, shoe: int, entropy: bytes) -> None:
        self._shoe.take_cut(name, shoe, entropy)
        self._flow.advance()

    def act(self, name: str, turn: int, action: str, target: str | None = None) -> None:
        self._seating.seat_of(name)
        self._round.act(name, turn, action, target)
        self._flow.advance()

    def start_tournament(self, name: str | None, number: int) -> None:
        """With no `name`, the house starts it."""
        if name is not None:
            self._seating.seat_of(name)
        self.format.start(number)
        self._flow.advance()

    # The house's commands

    def tick(self) -> None:
        """Act on every clock that has run out."""
        while clock := self._state.clocks.pop_expired():
            kind, name = clock
            if clock in (BET, DEAL):
                self._flow.close_bets()
            elif clock == TURN:
                self._round.time_out()
            elif (
                kind == SEAT_HELD and (seat := self.view.seats.get(name)) and self.format.holds_for_good(seat)
            ):
                self._seating.hold(seat)
            elif kind == SEAT_HELD:
                self._behind.give_back(name, "left")
                self._waiting.leave(name)
                self.leave(name)
            elif kind == BACKER_AWAY and name not in self._present:
                self._behind.give_back(name, "left")
            self._flow.advance()

    def skip(self, name: str) -> None:
        """End one player's clock now. Where bets must stay open for others, they sit out, or are bet for."""
        view, seat = self.view, self.view.seats[name]
        if name in view.turns:
            self._round.skip(name)
        elif view.phase != Phase.BETTING or seat not in view.awaited:
            raise Refusal("not_awaited", f"The table is not waiting for {name}.")
        elif view.awaited == [seat] and self._flow.has_bets:
            self._flow.close_bets()
        elif self.format.deals_everyone_in:
            self._betting.bet_for(seat)
        else:
            self._seating.sit_out(seat, True)
        self._flow.advance()

    def show_balance(self, name: str, reason: str, by: str = "") -> None:
        """A player's own chips have changed, other than by play here."""
        if self._state.show_balance(name, reason, by):
            self._round.withdraw_unaffordable(name)
            self._flow.advance()

    def clear(self) -> None:
        """After a long stop, nobody is waited for who has nothing at stake."""
        view = self.view
        self.set_call(None)
        self.call_off()
        for name in list(view.waiting):
            self._waiting.leave(name)
        for seat in [] if self.format.keeps_seats else list(view.seats.values()):
            if not seat.staked:
                self._seating.unseat(seat, "left")

    def call_off(self) -> None:
        """End a show now, with no winner."""
        if self.format.call_off():
            self.void_round()

    def set_watchers(self, count: int) -> None:
        if count != self.view.watchers:
            self._state.emit(ev.Watchers(count))

    def set_call(self, call: Call | None) -> None:
        if call != self.view.call:
            self._state.emit(ev.CallChanged(call))

    def set_last_hands(self, rounds: int | None) -> None:
        """A round whose bets have closed is played besides."""
        is_cutting = self.view.phase == Phase.CUTTING
        self._state.emit(ev.LastHandsSet(rounds + 1 if rounds is not None and is_cutting else rounds))

    def pause(self, paused: bool, by: str = "") -> None:
        if paused != self.view.paused:
            self._state.emit(ev.Paused(paused, by))
            self._flow.set_clocks()

    def change(self, settings: TableSettings, stack: Sequence[Card]) -> None:
        """Take new settings, once the round or tournament that began under the old ones is over."""
        if (change := (settings, tuple(stack))) != (self.view.settings, self.stack):
            self._flow.change = change
            self._flow.advance()

    def close(self) -> None:
        """Close as soon as nothing is at stake. A show is called off."""
        self._state.closing = True
        self.call_off()
        self._flow.advance()

    def abandon(self) -> None:
        """Close just as it stands, after a fault that calling the round off did not mend."""
        self._flow.closed = True

    def void_round(self) -> None:
        """Return every stake and start afresh, whatever state a fault left the round in."""
        for clock in (BET, DEAL, TURN):
            self._state.clocks.stop(clock)
        self._shoe.retire()
        self._state.emit(ev.RoundVoided(self.view.round))
        self._flow.advance()
