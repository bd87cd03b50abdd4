"""What lies where on the felt: which cards still show, and the order of the seats."""

from msgspec.structs import replace

from bj_protocol.hand import PLAYING
from bj_protocol.rules import COLOURS, USUAL_SEATS
from bj_protocol.view import Behind, BehindResult, Deal, Phase, Seat, View


def swept(view: View, me: str) -> View:
    """The view to draw. A seat's cards go when it bets again, and all go when the player does.

    They make way for a podium too. A seat keeps its result, of which a bet behind is part.
    """
    if view.cards_are_out or not view.deal.order:
        return view
    mine = view.seats.get(me)
    whole = bool(mine and mine.has_bet) or bool(view.podium)

    def cleared(seat: Seat) -> Seat:
        return replace(seat, hands=[], insurance=0) if whole or seat.has_bet else seat

    seats = {name: cleared(seat) for name, seat in view.seats.items()}
    any_left = any(seat.hands for seat in seats.values())
    return replace(
        view, seats=seats, deal=view.deal if any_left else Deal(behind_results=view.deal.behind_results)
    )


def opening_cards(view: View) -> int:
    """How many cards the round begins with."""
    return 2 * len(view.deal.order) + (1 if view.rules.hole_card == "none" else 2)


def colour_of(seat: Seat) -> int:
    """A round that was stored before players had colours has none, and then the seat's number serves."""
    return shown_colour(seat.colour or seat.number)


def shown_colour(colour: int) -> int:
    """A later server may have more. 0 stays none."""
    return colour and 1 + (colour - 1) % COLOURS


def is_thinking(view: View, seat: Seat) -> bool:
    """Whether the table waits for this seat's move, or for its bet once others have bet."""
    if view.phase == Phase.BETTING:
        return seat in view.awaited and view.has_bets
    return seat.name in view.turns


def are_bets_shown(view: View) -> bool:
    """Every seat's bet lies open, as sealed ones do once they are turned over."""
    return all(seat.bet for seat in view.seats.values())


def is_about_to_move(view: View, me: str) -> bool:
    """Whether the player's turn is open, or may come with no other player's before it."""
    if not view.cards_are_out:
        bets_are_in = view.phase == Phase.CUTTING or not view.awaited
        return me in view.seats and bool(view.seats[me].bet) and bets_are_in
    if not view.turns and len(view.deal.steps) <= opening_cards(view):
        return me in view.deal.order
    playing = [name for name in view.deal.order if view.seats[name].hands[-1].state == PLAYING]
    return me in view.turns or me in (playing if view.settings.turns == "together" else playing[:1])


def is_crowded(view: View) -> bool:
    """Whether there are too many seats to show or tell every card of each."""
    return len(view.seats) > USUAL_SEATS


def featured(view: View, me: str) -> str:
    """Whose hand is the large one: the player's own, or else the one that they have bet behind."""
    bets: list[Behind | BehindResult] = [*view.deal.behind_results, *view.behind]
    backed = [bet.name for bet in bets if bet.backer == me]
    return next((name for name in (me, *reversed(backed)) if name in view.seats), "")


def round_the_felt(view: View, me: str) -> tuple[Seat | None, list[Seat], list[Seat]]:
    """The seat at the foot, and those to its left and to its right, the nearest first.

    Play goes from left to right, wrapping round so that the player is always in the middle.
    """
    seats, name = list(view.seats.values()), featured(view, me)
    at = list(view.seats).index(name) if name else (len(seats) - 1) // 2
    others = seats[at + 1 :] + seats[:at]
    right = (len(others) + (at < len(seats) / 2)) // 2
    return seats[at] if seats else None, others[right:][::-1], others[:right]
