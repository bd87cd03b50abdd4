"""A tournament's own rules: who plays first, when it is over, and who stands where on the podium."""

from bj_protocol.view import Place, Tournament, View


def rotated_order(view: View) -> list[str]:
    """Last round's order, with its first player now last."""
    last = view.deal.order
    return [name for name in last[1:] + last[:1] if name in view.seats] or list(view.seats)


def is_over(view: View, tournament: Tournament) -> bool:
    """One player remains, or all have gone, or the rounds are played and one leads alone."""
    if len(view.seats) < 2 or all(seat.left for seat in view.seats.values()):
        return True
    first, second, *_ = sorted((seat.balance for seat in view.seats.values()), reverse=True)
    return tournament.played >= tournament.rounds and first > second


def podium(view: View, tournament: Tournament) -> list[Place]:
    """Those still in by their chips, then those who are out, by how long they lasted."""
    scores = {name: (lasted, chips) for name, lasted, chips in tournament.out}
    scores |= {seat.name: (tournament.played + 1, seat.balance) for seat in view.seats.values()}
    places = [
        Place(1 + sum(other > score for other in scores.values()), name, score[1])
        for name, score in scores.items()
    ]
    return sorted(places, key=lambda place: place.place)
