"""What a `Client` reports of its own, among the server's events."""

from enum import StrEnum

from msgspec import Struct

from bj_protocol.events import Event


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


Happening = Event | LinkLost | LinkRestored | ShoeChecked
