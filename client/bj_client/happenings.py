"""What a `Client` and its front ends add of their own to the server's events."""

from enum import StrEnum

from msgspec import Struct

from bj_protocol import events as ev


class LinkLost(Struct, frozen=True):
    """The connection is down, and the client is trying to get it back."""


class LinkRestored(Struct, frozen=True):
    """The connection is back. If the client was at a table, a `Snapshot` follows."""


class Verdict(StrEnum):
    #: Everything holds, and this client's own cut went into the shuffle.
    FAIR = "fair"
    #: Everything holds, but the shuffle had no cut from this client.
    CONSISTENT = "consistent"
    #: This client pledged a cut, and the shuffle went on without it.
    CUT_LEFT_OUT = "cut_left_out"
    #: The server broke the method.
    FAILED = "failed"


class ShoeChecked(Struct, frozen=True):
    shoe: int
    verdict: Verdict
    #: One sentence for the player.
    text: str


class Called(Struct, frozen=True):
    """The call to a table, as a session reads it from a `gather` notice."""

    #: Empty when the call is over, and `text` then says why.
    table: str
    #: The length of the night's tournament, if the call is to that.
    rounds: int = 0
    by: str = ""
    #: The player has said yes already, and the server remembers it.
    accepted: bool = False
    text: str = ""
    show: bool = False


class Cue(Struct, frozen=True):
    """A moment that a front end puts between two events, and holds for as long as so many cards take."""

    cards: float


Happening = ev.Event | LinkLost | LinkRestored | ShoeChecked | Called | Cue


def with_calls(event: Happening) -> Happening:
    if isinstance(event, ev.Notice) and event.kind == "gather":
        return Called(event.table or "", event.rounds, event.by, event.accepted, event.text, event.show)
    return event


_OF_ONE_PLAYER = (
    ev.BetSealed | ev.BetPlaced | ev.Turn | ev.Acted | ev.CardDealt | ev.Reaction | ev.ChipsChanged
)


def is_anothers(event: Happening, me: str) -> bool:
    """Whether it is one of the many things that other players do, which may be shown several at a time."""
    if isinstance(event, _OF_ONE_PLAYER):
        return event.name not in (me, None)
    return event.bet.backer != me if isinstance(event, ev.BehindPlaced) else isinstance(event, ev.Watchers)
