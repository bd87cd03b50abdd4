"""A strategy chart as data to draw, and where on it a hand belongs. `bj-coach chart --json` prints one."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bj_protocol.cards import RANKS, VALUE, Card
from bj_protocol.hand import INSURANCE_MOVES, Hand
from bj_protocol.rules import Rules

#: The dealer's up cards, in the order that charts give them.
UP_CARDS = (*range(2, 11), 1)

LETTERS = {
    "hit": "H",
    "stand": "S",
    "double": "D",
    "split": "P",
    "surrender": "R",
    "ace_1": "1",
    "ace_11": "11",
}


class Row(NamedTuple):
    #: `hard`, `soft`, `pair`, or `ace` for one whose value is to be chosen.
    kind: str
    #: The total, the value of the paired cards, or the total of the cards beside the ace.
    number: int
    #: How many cards the hand has, where a charlie makes that matter; otherwise 0.
    cards: int = 0


class Situation(NamedTuple):
    """A kind of decision, which is one cell of a chart."""

    row: Row
    up: int

    @property
    def name(self) -> str:
        """`hard 16 against 10`, or `a pair of 8s against A`."""
        kind, number, cards = self.row
        if self == INSURANCE:
            return kind
        pair = "a pair of aces" if number == 1 else f"a pair of {number}s"
        hand = {"pair": pair, "ace": f"an ace with {'another' if number == 1 else number}"}
        length = f" in {cards} cards" if cards else ""
        return f"{hand.get(kind, f'{kind} {number}')}{length} against {value_name(self.up)}"

    @property
    def token(self) -> str:
        """`16vT`, `s18v9`, `8-8vA`, `A-7v9` or `ins`, and `13v3x4` for four cards. No shell changes one."""
        kind, number, cards = self.row
        if self == INSURANCE:
            return "ins"
        rank = RANKS[number - 1] if number <= 10 else number
        hand = {"pair": f"{rank}-{rank}", "ace": f"A-{rank}", "soft": f"s{number}"}.get(kind, number)
        return f"{hand}v{RANKS[self.up - 1]}{f'x{cards}' if cards else ''}"


INSURANCE = Situation(Row("insurance", 0), 1)


class Spot(NamedTuple):
    """A cell's place, as indices into `Sheet.blocks`, that block's `lines` and that line's `cells`."""

    block: int
    line: int
    column: int


class Cell(Struct, frozen=True):
    #: One or two characters, such as `H` or `Dh`.
    code: str
    #: The move to make where it is allowed, which gives the cell its colour.
    move: str
    #: One character that leads to a footnote, or nothing.
    mark: str = ""


class Line(Struct, frozen=True):
    label: str
    rows: list[Row]
    cells: list[Cell]


class Section(Struct, frozen=True):
    title: str
    #: The kind that all its rows have.
    kind: str
    lines: list[Line]


class Meaning(Struct, frozen=True):
    cell: Cell
    text: str


class Footnote(Struct, frozen=True):
    mark: str
    text: str
    spots: list[Spot]


class Sheet(Struct, frozen=True):
    rules: Rules
    #: The heading of each column.
    up_cards: list[str]
    blocks: list[Section]
    legend: list[Meaning]
    footnotes: list[Footnote]

    def meaning_of(self, cell: Cell) -> str:
        return next(meaning.text for meaning in self.legend if meaning.cell.code == cell.code)

    def spot_of(self, hand: Hand, up: Card, options: Sequence[str]) -> Spot | None:
        """A hand's cell. None for insurance, and for a hand with no line, such as two unsplittable aces."""
        if any(move in options for move in INSURANCE_MOVES):
            return None
        row = row_of(hand, self.rules, options)
        for block_at, block in enumerate(self.blocks):
            for line_at, line in enumerate(block.lines):
                if row in line.rows:
                    return Spot(block_at, line_at, UP_CARDS.index(VALUE[up]))
        return None


def row_of(hand: Hand, rules: Rules, options: Sequence[str] = ()) -> Row:
    """A pair has a row of its own only where a split is among the options."""
    if "split" in options:
        return Row("pair", VALUE[hand.cards[0]])
    cards = len(hand.cards) if rules.charlie else 0
    if rules.aces == "chosen" and hand.aces_to_choose:
        return Row("ace", hand.total - 1, cards)
    return Row("soft" if hand.soft else "hard", hand.total, cards)


def code(moves: Sequence[str]) -> str:
    """`H` for hit, and `Dh` for double, else hit."""
    return "".join(LETTERS[move] for move in moves).capitalize()


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)
