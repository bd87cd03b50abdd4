"""The questions that a format answers, with the answers of open play, where people come and go at will."""

from collections.abc import Sequence
from typing import NamedTuple

from bj_client.happenings import Cue, Happening
from bj_client.present.answers import Choice
from bj_client.present.cues import cliffhanger
from bj_client.present.news import News
from bj_protocol import events as ev
from bj_protocol.chips import format_chips
from bj_protocol.rules import TableSettings
from bj_protocol.view import Place, Seat, View

AIM = "Get closer to 21 than the dealer without going over."
GO_BACK = Choice("go_back", "back to the table", ("back",))


class Start(NamedTuple):
    """What a seated player is asked while no round can open."""

    text: str
    choices: tuple[Choice, ...]
    #: The same for someone who types, and sees no choices.
    how: str


class Offer(NamedTuple):
    """A bet that one tap places, and what it would do."""

    amount: int
    words: str = ""


class Row(NamedTuple):
    """One player on a board. In a waiting room they have no `place` yet."""

    name: str
    place: int = 0
    chips: int = 0
    note: str = ""


class Example(NamedTuple):
    """A rule in a line and a picture: some cards, a sign, and more cards."""

    title: str
    line: str
    left: str
    sign: str = ""
    right: str = ""


THE_GAME = (
    Example("Get near 21", "Pictures count 10, and an ace 1 or 11.", "KH 9S", "= 19"),
    Example("Do not go over", "More than 21 is bust, and loses.", "QS 6D 9C", "= 25"),
    Example("Beat the dealer", "Then you win as much as you bet.", "KH 9S", ">", "TD 7C"),
)


class Board(NamedTuple):
    """What takes the whole felt while no cards are on it."""

    title: str
    sentences: list[str]
    rows: list[Row]
    #: For a screen with room for pictures: each rule, and whom it is for. With none, it shows the ranking.
    examples: Sequence[tuple[Example, list[str]]] = ()


class Format:
    #: What it is called in a sentence, and over its ranking.
    noun = ""
    #: Whether its players are told of each new shoe.
    tells_of_shoes = True
    #: Its rules cannot be chosen, so a listing does not go through them.
    has_own_game = False
    #: It plays on to its end, so nobody is asked whether they want another round.
    has_an_end = False
    #: Nobody gets a seat once it has started.
    shuts_doors = False
    #: A beginner is told the moves even where no hint can be had, and is given the hint unasked.
    teaches = False
    #: Bets are secret, and their clock runs from the moment that they open.
    seals_bets = False
    #: A choice that came too late is sent again, or asked for again.
    asks_again = False
    #: The host's button, for while people are called to it.
    start_label = "Start it now"
    #: Further events from which a pause is counted.
    beats: tuple[type[ev.TableEvent], ...] = ()

    # What kind of table it is

    def headline(self, settings: TableSettings) -> str:
        return ""

    def in_plain_words(self, settings: TableSettings) -> str:
        return ""

    def terms(self, settings: TableSettings) -> str:
        """What a newcomer must know, beyond the rules of a hand."""
        return ""

    # How far it has got

    def is_waiting(self, view: View) -> bool:
        """No round can open until somebody starts it."""
        return False

    def is_under_way(self, view: View) -> bool:
        """It has started, and goes on to its end whoever bets."""
        return False

    def is_played_out(self, view: View) -> bool:
        return False

    def round_name(self, view: View) -> str:
        return f"Round {view.round}"

    def rounds_left(self, view: View) -> str:
        return ""

    def ranking(self, view: View) -> list[Place]:
        return []

    def podium(self, view: View) -> list[Place]:
        """The podium, while it is to be shown."""
        return []

    def is_won(self, view: View) -> bool:
        """Whether its podium has a winner to cheer."""
        return bool(self.podium(view) and view.podium[0].chips)

    def board(self, view: View, me: str) -> Board | None:
        return None

    def cues_before(self, event: Happening, view: View) -> list[Cue]:
        is_draw = isinstance(event, ev.CardDealt) and event.name is None and event.card
        return [cue] if is_draw and (cue := cliffhanger(view)) else []

    def lingers_on(self, event: Happening, view: View) -> float:
        """In cards' time, how long nothing else is shown. `view` is from after the event."""
        return 0

    def pause_before(self, event: Happening, view: View) -> float | None:
        """In cards' time, where it is not the usual."""
        return None

    # What a player is asked

    def offers(self, view: View, seat: Seat) -> list[Offer]:
        return []

    def gives_hints(self, view: View) -> bool:
        return view.settings.coach

    def start(self, view: View, me: str, *, is_host: bool) -> Start | None:
        return None

    def takes_newcomers(self, view: View) -> bool:
        return True

    def before_leaving(self, view: View, seat: Seat) -> str:
        """What to ask before a player gives up their seat, if they have something at stake."""
        fate = "stands, and is settled as usual" if view.cards_are_out else "comes back to you"
        return f"Leave? Your stake of {format_chips(seat.staked)} {fate}." if seat.staked else ""

    def why_no_bet_behind(self, view: View, me: str) -> str:
        return ""

    # What a player is told

    def news(self, event: ev.TableEvent, view: View, me: str) -> str:
        """`view` is from before the event."""
        return ""

    def moments(self, event: Happening, view: View, me: str) -> list[News]:
        """`view` is from after the event."""
        return []

    def new_leader(self, view: View, settled: ev.Settled) -> Seat | None:
        """Whoever has just gone ahead, if that is to be called out."""
        return None
