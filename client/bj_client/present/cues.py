"""The moments that are held for effect. Every front end holds the same ones, so that none runs ahead."""

from msgspec.structs import replace

from bj_client.happenings import Cue, Happening
from bj_protocol import events as ev
from bj_protocol.cards import RANKS
from bj_protocol.hand import STOOD, Hand
from bj_protocol.pace import HOLD_CARDS, is_shared
from bj_protocol.view import Place, Trick, View

_ALONE_CARDS = 1.5


class Cliffhanger(Cue, frozen=True):
    """The dealer's next card could bust her."""

    #: How many cards she has before it.
    drawn: int
    busting: list[str]
    #: Who could lose to her if it does not.
    saved: list[str]


class Aim(Cue, frozen=True):
    """A trick is about to land."""

    trick: Trick
    #: By name, the hands that it touches, as they are before it.
    hands: dict[str, Hand]
    #: How many tricks the show has had before it.
    number: int

    def has_landed(self, view: View) -> bool:
        return bool(view.tournament and view.tournament.tricks[self.number :])


class Scoreboard(Cue, frozen=True):
    """A level has ended."""

    places: list[Place]
    nets: dict[str, int]
    #: The names, in the order in which they began it.
    earlier: list[str]


class Countdown(Cue, frozen=True):
    """The final's places are told from the last up. The first `hidden` of them are still to come."""

    places: list[Place]
    nets: dict[str, int]
    hidden: int


def cliffhanger(view: View) -> Cliffhanger | None:
    """For when the dealer is about to draw."""
    dealer = view.deal.dealer
    if dealer.total < 11 or len(dealer.cards) < 2:
        return None
    busting = [rank for rank in RANKS if _total_with(rank, view) > 21]
    saved = [
        seat.name
        for seat in view.seats.values()
        if any(hand.state == STOOD and hand.total < 21 for hand in seat.hands)
    ]
    cards = HOLD_CARDS if is_shared(view) else _ALONE_CARDS
    return Cliffhanger(cards, len(dealer.cards), busting, saved) if busting and saved else None


def _total_with(rank: str, view: View) -> int:
    """Where aces are chosen, one that she draws counts 11."""
    dealer = view.deal.dealer
    drawn = replace(dealer, cards=[*dealer.cards, f"{rank}S"], aces=dealer.aces + [11] * (rank == "A"))
    drawn.count(view.rules)
    return drawn.total


def ends(cue: Cue, event: Happening) -> bool:
    """Whether, with this event, play has moved on from what the cue is about."""
    match event:
        case ev.CardDealt(name=None):
            return not isinstance(cue, Cliffhanger)
        case ev.Settled():
            return not isinstance(cue, Countdown)
    return isinstance(
        event, ev.Turn | ev.LevelBegan | ev.TournamentEnded | ev.RoundVoided | ev.Snapshot | ev.Left
    )
