"""A tournament: equal stacks and a set number of rounds. Whoever runs out of chips is out."""

from collections.abc import Callable, Sequence

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.view import Place, Seat, View
from bj_server.game.formats.open_play import Format
from bj_server.game.purse import Bank, Stacks


class Tournament(Format):
    purse_kind = Stacks
    noun = "tournament"

    def __init__(self, view: View, bank: Bank, emit: Callable[[ev.TableEvent], None]) -> None:
        super().__init__(view, bank, emit)
        running = view.tournament
        #: Those who ran out of chips in the latest one, and have had no seat since.
        self._knocked_out = [name for name, *_ in running.out if name not in running.gone] if running else []

    @property
    def invitation(self) -> str:
        rounds = self._view.settings.tournament_rounds
        return f"a tournament of {rounds} round{'s' * (rounds > 1)}"

    def start(self, number: int) -> None:
        view = self._view
        if view.tournament:
            raise Refusal("tournament_running", f"The {self.noun} has already started.")
        if len(view.seats) < 2:
            raise Refusal("too_few_players", f"A {self.noun} needs at least two players.")
        self._knocked_out.clear()
        self._emit(
            ev.TournamentStarted(number, view.settings.tournament_rounds, view.settings.tournament_chips)
        )
        self._bank.post_start()

    @property
    def why_no_bets(self) -> str | None:
        return None if self._view.tournament else f"The {self.noun} has not started."

    def is_over(self, *, closing: bool) -> bool:
        """It is over when at most one player remains, or the rounds are played and one who stayed leads."""
        seats, running = self._view.seats.values(), self._view.tournament
        if running is None:
            return False
        if closing or len(seats) < 2 or all(seat.left for seat in seats):
            return True
        stacks = sorted((seat.balance for seat in seats if self._stayed(seat)), reverse=True)
        return running.played >= running.rounds and (len(stacks) < 2 or stacks[0] > stacks[1])

    def end(self) -> None:
        running = self._view.tournament
        assert running is not None
        uncontested = running.bettors is not None and len(running.bettors) < 2
        self._emit(ended := self._ended(ev.TournamentEnded(running.number, self._places(), uncontested)))
        self._bank.post_podium(ended, self._winners(ended), [] if running.friendly else running.bettors or [])

    def _winners(self, ended: ev.TournamentEnded) -> list[str]:
        """A tie for first plays on, so one that stands means that it was abandoned or all went out."""
        first = [place.name for place in ended.podium if place.place == 1]
        return first if len(first) == 1 else []

    def _ended(self, ended: ev.TournamentEnded) -> ev.TournamentEnded:
        return ended

    def _places(self) -> list[Place]:
        """Those still in by their chips, those who are out by how long they lasted, then those who left."""
        running = self._view.tournament
        assert running is not None
        scores = {name: (name not in running.gone, lasted, chips) for name, lasted, chips in running.out}
        for seat in self._view.seats.values():
            scores[seat.name] = self._stayed(seat), running.played + 1, seat.balance
        places = [
            Place(1 + sum(other > score for other in scores.values()), name, score[-1])
            for name, score in scores.items()
        ]
        return sorted(places, key=lambda place: place.place)

    def _stayed(self, seat: Seat) -> bool:
        """A dropped connection costs nobody their place, unless they never placed a bet."""
        bettors = self._view.tournament.bettors if self._view.tournament else None
        return not (seat.left or (seat.away and bettors is not None and seat.name not in bettors))

    @property
    def keeps_seats(self) -> bool:
        return self._view.tournament is not None

    @property
    def takes_latecomers(self) -> bool:
        return not self._view.tournament

    def check_newcomer(self, name: str) -> None:
        if not self.takes_latecomers:
            raise Refusal("tournament_running", "A tournament is under way there. You can watch it.")

    def check_backer(self, name: str) -> None:
        if name in self._view.seats:
            raise Refusal("bad_bet", "You are still in this tournament, so you cannot bet behind in it.")

    def knock_out(self) -> list[Seat]:
        view = self._view
        out = [
            seat for seat in view.seats.values() if view.tournament and seat.balance < view.settings.min_bet
        ]
        self._knocked_out += [seat.name for seat in out if not seat.left]
        return out

    @property
    def owed_a_seat(self) -> Sequence[str]:
        """At the podium, those who were knocked out can play again."""
        return tuple(self._knocked_out)

    def note_seated(self, name: str) -> None:
        if name in self._knocked_out:
            self._knocked_out.remove(name)

    @property
    def deals_everyone_in(self) -> bool:
        return self._view.tournament is not None

    def order(self) -> list[str]:
        """Last round's order, with its first player now last."""
        last, seats = self._view.deal.order, self._view.seats
        return [name for name in last[1:] + last[:1] if name in seats] or list(seats)
