"""A page as data: the blocks that it is made of, which every front end can draw."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bj_client.present.pages.chart import Sheet, Spot


class Headline(Struct, tag=True):
    """What a page leads with, set large."""

    text: str
    detail: str


class Prose(Struct, tag=True):
    title: str
    paragraphs: list[str]
    bulleted: bool = False
    #: Where there is something to tap, only its title shows until that is tapped.
    folded: bool = False


class Terms(Struct, tag=True):
    title: str
    entries: Sequence[tuple[str, str]]
    folded: bool = False


class Row(Struct):
    name: str
    cells: list[str]
    #: What its first cell shows.
    net: int
    mine: bool
    colour: int = 0


class Grid(Struct, tag=True):
    title: str
    #: The most telling first.
    columns: list[str]
    rows: list[Row]


class Series(Struct, tag=True):
    """Chips over time: the amounts and their bounds, the time that they span, and a sentence for them."""

    amounts: list[int]
    low: str
    high: str
    span: str
    summary: str


class Copyable(Struct, tag=True):
    """A line to be copied, or a few."""

    title: str
    text: str


class Graph(Struct, tag=True):
    """Several players' chips, taken at the same points."""

    #: Each a name and its chips, the leader's first.
    lines: list[tuple[str, list[int]]]
    low: str
    high: str
    span: str
    summary: str
    #: Each line's colour, which is its player's.
    colours: list[int]


class Chart(Struct, tag=True):
    """A strategy chart, and the cell of the player's hand."""

    sheet: Sheet
    spot: Spot | None


class Button(Struct):
    """A slash command, which a page's user taps and a terminal's types."""

    label: str
    line: str
    note: str = ""
    #: What a tap asks first: whether the player is sure, or with a `field`, for the rest of the line.
    asks: str = ""
    #: A word for what is typed: `TEXT`, `NAME`, `CHIPS` or the like.
    field: str = ""
    #: A tap closes the page; or it also runs this line, to show the page afresh.
    closes: bool = False
    then: str = ""


class Commands(Struct, tag=True):
    entries: list[Button]
    title: str = ""
    folded: bool = False


class Hands(Struct, tag=True):
    """A seat's cards. The page draws them, and follows them as they are played."""

    name: str
    said: str


class Code(Struct, tag=True):
    """A QR code. True is dark."""

    modules: list[list[bool]]


Block = Headline | Prose | Terms | Grid | Series | Graph | Chart | Commands | Copyable | Hands | Code


class Page(NamedTuple):
    title: str
    blocks: list[Block]
    #: What is being worked out for the fuller page that follows.
    pending: str = ""

    def awaiting(self, what: str) -> "Page":
        return Page(self.title, [*self.blocks, Prose("", [what])], what)


class Hint(Struct, frozen=True):
    """What the coach says of one turn: its advice, or what a newcomer needs to know."""

    turn: int
    sentences: list[str]
    #: Each legal move, its name, what it wins on average, and whether it is the best.
    values: Sequence[tuple[str, str, str, bool]] = ()
    unit: str = ""
    #: What follows the values.
    aside: str = ""
    #: The move to light up.
    best: str = ""
