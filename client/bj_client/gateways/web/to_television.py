"""What the television's page is sent. `page/types.js` is written from these types too."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bj_client.gateways.web.to_page import Clock, Hand, Message
from bj_client.present.pages.blocks import Code, Graph
from bj_client.present.words.dealer_lines import Mood


class Who(Struct):
    name: str
    colour: int


class Panel(Struct):
    """A rule in a line and a picture, and whom it is for."""

    title: str
    line: str
    left: list[str]
    sign: str
    right: list[str]
    people: list[Who]


class Tile(Who):
    """One seat."""

    hands: list[Hand]
    state: Literal["", "thinking", "sealed", "away", "hero", "victim"]
    #: Its bet, or once the round is settled what that came to, and the tone of that.
    figure: str
    tone: str
    chips: str
    #: Why it is not playing, who has bet behind it, or its place.
    note: str
    trick: str


class Party(Who):
    """Someone in a trick, with any hand of theirs that it touches, before it and once it has landed."""

    before: Hand | None
    after: Hand | None


class Hope(Who):
    """Someone who waits for the dealer's card."""

    total: str
    is_saved: bool


class Rung(Who):
    """Someone's place in a ranking, and the row, from 0, that they have come from."""

    place: str
    score: str
    note: str
    tone: str = ""
    was: int | None = None


class Scene(Struct, tag=lambda name: name.lower()):
    pass


class Waiting(Scene):
    people: list[Who]
    panels: list[Panel]
    last_time: str


class Opening(Scene):
    panels: list[Panel]
    rungs: list[Rung]


class Tiles(Scene):
    #: Tells one round's cards from another's. It is empty while the tiles show only bets.
    deal: str
    dealer: Hand
    tiles: list[Tile]
    #: The round's hero and victim, each with a colour and a tone, which stand in for the headline.
    payoff: list[tuple[str, int, str]]


class Trick(Scene):
    #: Tells it from the trick before.
    number: int
    kind: str
    by: Party
    on: Party


class Draw(Scene):
    dealer: Hand
    #: The ranks that would bust her. It is empty once the card is turned.
    busting: list[str]
    hopes: list[Hope]


class Scores(Scene):
    rungs: list[Rung]
    #: This many rows above them are still to be told.
    hidden: int = 0


class Podium(Scene):
    rungs: list[Rung]
    is_won: bool
    #: At a night's end.
    moments: list[tuple[str, str]] = []
    graph: Graph | None = None


AnyScene = Waiting | Opening | Tiles | Trick | Draw | Scores | Podium


class Invitation(Struct):
    link: str
    code: Code


class Picture(Struct):
    scene: AnyScene
    headline: str
    detail: str
    #: The table, or how far it has got.
    corner: str
    clock: Clock | None
    says: str
    mood: Mood | Literal["tense"]
    invitation: Invitation | None
    #: The latest chat or announcement: who spoke, or nobody for an announcement, and the words.
    talk: tuple[str, str] | None


class Broadcast(Message, tag="picture"):
    changes: Annotated[dict[str, object], Meta(title="Partial<Picture>")]
