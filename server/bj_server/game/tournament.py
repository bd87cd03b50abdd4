"""A tournament's own rules: who plays first, when it is over, and who stands where on the podium."""

from bj_protocol.events import TournamentEnded
from bj_protocol.view import Place, Seat, Tournament, View


def rotated_order(view: View) -> list[str]:
    """Last round's order, with its first player now last."""
    last = view.deal.order
    return [name for name in last[1:] + last[:1] if name in view.seats] or list(view.seats)


def is_over(view: View, tournament: Tournament) -> bool:
    """It is over when at most one player remains, or the rounds are played and one who stayed leads."""
    stacks = sorted((seat.balance for seat in view.seats.values() if _stayed(seat, tournament)), reverse=True)
    if len(view.seats) < 2 or all(seat.left for seat in view.seats.values()):
        return True
    return tournament.played >= tournament.rounds and (len(stacks) < 2 or stacks[0] > stacks[1])


def ending(view: View, tournament: Tournament) -> TournamentEnded:
    """Those still in by their chips, then those who are out by how long they lasted, then those who left."""
    scores = {name: (name not in tournament.gone, lasted, chips) for name, lasted, chips in tournament.out}
    scores |= {
        seat.name: (_stayed(seat, tournament), tournament.played + 1, seat.balance)
        for seat in view.seats.values()
    }
    places = [
        Place(1 + sum(other > score for other in scores.values()), name, score[-1])
        for name, score in scores.items()
    ]
    uncontested = tournament.bettors is not None and len(tournament.bettors) < 2
    return TournamentEnded(tournament.number, sorted(places, key=lambda place: place.place), uncontested)


def _stayed(seat: Seat, tournament: Tournament) -> bool:
    """A dropped connection costs nobody their place, unless they never placed a bet."""
    never_bet = tournament.bettors is not None and seat.name not in tournament.bettors
    return not (seat.left or (seat.away and never_bet))
