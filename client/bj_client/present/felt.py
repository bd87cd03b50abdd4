"""What lies on the felt, and where: which cards still show, the order of the seats, and a tournament's stacks."""

from msgspec.structs import replace

from bj_protocol.view import Deal, Place, Seat, View


def swept(view: View, me: str) -> View:
    """The view to draw. A seat's cards go when it bets again, and all go when the player does.

    They make way for a podium too. A seat keeps its result.
    """
    if view.cards_are_out or not view.deal.order:
        return view
    mine = view.seats.get(me)
    whole = bool((mine and mine.bet) or (view.podium and not view.tournament))

    def cleared(seat: Seat) -> Seat:
        return replace(seat, hands=[], insurance=0) if whole or seat.bet else seat

    seats = {name: cleared(seat) for name, seat in view.seats.items()}
    any_left = any(seat.hands for seat in seats.values())
    return replace(view, seats=seats, deal=view.deal if any_left else Deal())


def ranking(view: View) -> list[Place]:
    """A stake is its owner's until it is settled. As on the podium, those who have left come last."""
    if not view.tournament:
        return []
    scores = {seat.name: (not seat.left, seat.balance + seat.staked) for seat in view.seats.values()}
    places = [
        Place(1 + sum(other > score for other in scores.values()), name, score[1])
        for name, score in scores.items()
    ]
    return sorted(places, key=lambda place: place.place)
