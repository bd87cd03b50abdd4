"""A tournament, as its players are told of it."""

from bj_client.present.answers import Choice
from bj_client.present.formats.open_play import GO_BACK, Format, Start
from bj_client.present.grammar import counted, waiting_on
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.rules import TableSettings
from bj_protocol.view import Phase, Place, Seat, View

_START = Choice("start", "start the tournament")


class Tournament(Format):
    noun = "tournament"
    has_an_end = shuts_doors = True

    def headline(self, settings: TableSettings) -> str:
        return f"{settings.tournament_rounds}-round tournament"

    def in_plain_words(self, settings: TableSettings) -> str:
        return f"A tournament of {counted(settings.tournament_rounds, 'round')}."

    def terms(self, settings: TableSettings) -> str:
        return (
            f"This is a tournament: everyone gets {count_chips(settings.tournament_chips)} apart from "
            f"their own, and the most after {counted(settings.tournament_rounds, 'round')} wins."
        )

    def is_waiting(self, view: View) -> bool:
        return view.tournament is None

    def is_under_way(self, view: View) -> bool:
        return view.tournament is not None

    def is_played_out(self, view: View) -> bool:
        return bool(view.tournament and view.tournament.played >= view.tournament.rounds)

    def round_name(self, view: View) -> str:
        if not (running := view.tournament):
            return super().round_name(view)
        if running.played >= running.rounds + (view.phase == Phase.IDLE):
            return "Tie-break round"
        return f"Round {min(running.played + 1, running.rounds)} of {running.rounds}"

    def rounds_left(self, view: View) -> str:
        if not view.tournament:
            return ""
        if (left := view.tournament.rounds - view.tournament.played) > 0:
            return f"{counted(left, 'round')} left"
        return "No rounds left" if view.phase == Phase.IDLE else "Tie-break"

    def ranking(self, view: View) -> list[Place]:
        """A stake counts until it is settled, and those who have left come last."""
        seats = view.seats.values() if view.tournament else ()
        scores = {seat.name: (not seat.left, seat.balance + seat.staked) for seat in seats}
        places = [
            Place(1 + sum(other > score for other in scores.values()), name, score[1])
            for name, score in scores.items()
        ]
        return sorted(places, key=lambda place: place.place)

    def podium(self, view: View) -> list[Place]:
        return [] if view.tournament or view.call else view.podium

    def start(self, view: View, me: str, *, is_host: bool) -> Start | None:
        if view.tournament:
            return None
        if view.call:
            now = (_START._replace(label="start now"),) if is_host and len(view.seats) > 1 else ()
            how = "The tournament begins when everyone has answered, or when the host types /start."
            return Start(
                waiting_on(view.call.awaited or ["a second player"], " to join"), (*now, GO_BACK), how
            )
        how = "Once everyone is seated, any player begins the tournament with /start."
        if view.settings.called:
            again = _START._replace(label="play again") if view.podium else _START
            may_call = is_host or any(place.name == me for place in view.podium)
            return Start("", (again, GO_BACK) if may_call else (GO_BACK,), how)
        if len(view.seats) < 2:
            return Start("The tournament needs a second player.", (), how)
        return Start(f"{'Play again' if view.podium else 'Start'} when everyone is seated.", (_START,), how)

    def takes_newcomers(self, view: View) -> bool:
        return not view.tournament

    def before_leaving(self, view: View, seat: Seat) -> str:
        return f"Leave the {self.noun}? You will bet the minimum and stand." if view.tournament else ""

    def why_no_bet_behind(self, view: View, me: str) -> str:
        if not view.tournament:
            return "The tournament has not started."
        return "You are still in this tournament, so you cannot bet behind in it." if me in view.seats else ""

    def news(self, event: ev.TableEvent, view: View, me: str) -> str:
        match event:
            case ev.Unseated(reason="out") if event.name == me:
                return "You cannot cover the smallest bet, so you are out of the tournament, and now watch."
            case ev.Unseated(reason="out"):
                return f"{event.name} is out of the tournament."
            case ev.TournamentStarted():
                return f"The {self.noun} begins, with {count_chips(event.chips)} each."
            case ev.TournamentEnded():
                winners = [place.name for place in event.podium if place.place == 1]
                text = f"The {self.noun} is over{f', and {winners[0]} wins' if len(winners) == 1 else ''}."
                return f"{text} It does not count: fewer than two people bet." if event.uncontested else text
        return ""

    def new_leader(self, view: View, settled: ev.Settled) -> Seat | None:
        """After the last round, the podium says who is first."""
        nets = {result.name: result.net for result in settled.results}
        now = {seat.name: seat.balance for seat in view.seats.values() if not seat.left}
        leader = _alone_at_top(now)
        is_new = leader != _alone_at_top({name: chips - nets.get(name, 0) for name, chips in now.items()})
        return view.seats[leader] if leader and is_new and not self.is_played_out(view) else None


def _alone_at_top(stacks: dict[str, int]) -> str | None:
    top = [name for name, chips in stacks.items() if chips == max(stacks.values())]
    return top[0] if len(top) == 1 else None
