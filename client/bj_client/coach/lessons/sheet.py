"""A worked-out chart arranged for drawing, with a footnote wherever it departs from the printed ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from bj_client.coach.solver.chart import (
    Chart,
    Holding,
    Plan,
    by_row,
    choose,
    column_of,
    holdings_against,
    joined,
    lead,
)
from bj_client.coach.solver.odds import ranking_values
from bj_client.coach.solver.openings import OnProgress, first_hands, quietly, up_cards
from bj_client.coach.solver.tree import Tree
from bj_client.coach.solver.unseen import CARD_OF, off_the_top
from bj_client.present.grammar import counted, listed
from bj_client.present.pages.chart import (
    LETTERS,
    UP_CARDS,
    Cell,
    Footnote,
    Line,
    Meaning,
    Row,
    Section,
    Sheet,
    Situation,
    Spot,
    code,
    row_of,
    value_name,
)
from bj_client.present.words.cards import move_name
from bj_protocol.hand import PLAYING, Hand, legal_moves
from bj_protocol.rules import PRESETS, Rules

_LONGER_HANDS = "It goes by the first two cards; with three or more,"
_SPLIT_HANDS = "It goes by the first two cards; on hands made by a split,"
_SEVERAL_RULES = "Several rules differ here, so"

# A footnote names this many cells, and only counts more.
_MOST_NAMED = 3
_TITLES = {"hard": "Hard total", "soft": "Soft total", "pair": "Pair", "ace": "Ace plus this total"}

# One for each cause that there can be, and all in ASCII, which every console has.
_MARKS = "*+^~#%&@!=?"

_Cells = dict[Row, list[Cell]]


class Departure(NamedTuple):
    situation: Situation
    familiar: Plan
    #: The start of a sentence that ends with the gain.
    cause: str
    #: What the chart's play gains over the familiar one, as a fraction of the bet.
    gain: float


def departures(rules: Rules, up: int, rows: dict[Row, list[Holding]]) -> Iterator[Departure]:
    """The cells of one column that a printed chart would fill differently."""
    differences = _differences(rules)
    usual = replace(rules, **{key: value for back in differences.values() for key, value in back.items()})
    tree_for = cache(lambda rules: Tree(rules, up))

    def replayed(other: Rules, holdings: list[Holding]) -> list[Holding]:
        """The same hands under other rules, less those that would count differently there."""
        if other == rules:
            return holdings
        return [
            _holding(tree_for(other), hand, held.chance)
            for held in holdings
            if row_of(hand := _recounted(held.hand, other), other)[:2] == row_of(held.hand, rules)[:2]
        ]

    def plays(other: Rules, row: Row, holdings: list[Holding]) -> Plan | None:
        return choose(row, held) if (held := replayed(other, holdings)) else None

    if usual == rules:
        firsts = {row: _first_two(held) for row, held in rows.items()}
    else:
        dealt = ((hand, chance) for hand, chance in first_hands(usual, up) if hand.state == PLAYING)
        firsts = by_row(usual, (_holding(tree_for(usual), hand, chance) for hand, chance in dealt))
    for row, holdings in rows.items():
        if not (first := firsts.get(row._replace(cards=0))):
            continue
        plan, familiar = choose(row, holdings), choose(row, first)
        if row.cards > 2:
            # Such a hand can neither double nor surrender.
            familiar = familiar[-1:]
        if plan == familiar:
            continue
        sample = _first_two(holdings) or holdings
        if row.cards > 2 and plays(usual, row, sample) == plan:
            cause = _LONGER_HANDS
        elif not row.cards and choose(row, sample) == familiar:
            cause, holdings = _LONGER_HANDS, [held for held in holdings if len(held.hand.cards) > 2]
            if lead(row, holdings, plan, familiar) <= 0:
                cause, holdings = _SPLIT_HANDS, [held for held in rows[row] if held.hand.split]
        else:
            undone = ((cause, replace(rules, **back)) for cause, back in differences.items())
            causes = (cause for cause, other in undone if plays(other, row, sample) == familiar)
            cause = next(causes, _SEVERAL_RULES)
        yield Departure(Situation(row, up), familiar, cause, lead(row, holdings, plan, familiar))


def footnote(alike: list[Departure]) -> str:
    """The footnote for the cells that have one cause."""
    named = listed([f"{code(each.familiar)} for {each.situation.name}" for each in alike])
    said = f"says {named}" if len(alike) <= _MOST_NAMED else f"differs in these {len(alike)} cells"
    most = 100 * max(each.gain for each in alike)
    gain = f"{'up to ' if alike[1:] else ''}{most:.1f}" if most >= 0.05 else "under 0.1"
    return f"The usual chart {said}. {alike[0].cause} the play shown gains {gain} chips in 100 bet."


def _differences(rules: Rules) -> dict[str, dict[str, Any]]:
    """Each way in which these rules differ from those of printed charts, and the change that undoes it."""
    usual = PRESETS["casino"]
    ways = {
        f"the dealer wins with {rules.charlie} cards too": ["dealer_charlie"],
        f"{rules.charlie} cards win": ["charlie", "dealer_charlie"],
        "an ace keeps one value, in her hand as in yours": ["aces"],
        "21 wins at once": ["twenty_one_wins"],
        "the dealer does not check for 21 before you play": ["hole_card"],
        "the dealer hits a soft 17": ["dealer_hits_soft_17"],
        f"the shoe has {counted(rules.decks, 'deck')}, not {usual.decks}": ["decks"],
    }
    if rules.split_hands > 1 and rules.double != "none":
        ways["you may not double after a split"] = ["double_after_split"]
    return {
        f"Here {way}, so": {key: getattr(usual, key) for key in keys}
        for way, keys in ways.items()
        if getattr(rules, keys[0]) != getattr(usual, keys[0])
    }


def _first_two(holdings: list[Holding]) -> list[Holding]:
    return [held for held in holdings if len(held.hand.cards) == 2 and not held.hand.split]


def _recounted(hand: Hand, rules: Rules) -> Hand:
    again = Hand(hand.stake, hand.cards, hand.aces if rules.aces == "chosen" else [], split=hand.split)
    again.judge(rules)
    return again


def _holding(tree: Tree, hand: Hand, chance: float) -> Holding:
    unseen = off_the_top(tree.rules, hand.cards, CARD_OF[tree.up])
    moves = legal_moves(hand, tree.rules, 1, hand.stake)
    return Holding(hand, chance, ranking_values(tree, hand, unseen, moves))


def work_out_sheet(rules: Rules, on_progress: OnProgress = quietly) -> Sheet:
    columns = {}
    departed: list[Departure] = []
    for up in up_cards(on_progress):
        rows = by_row(rules, holdings_against(rules, up))
        if Row("pair", 1) in rows:
            # A soft 12 is a pair of aces, which has its own line.
            rows = {row: held for row, held in rows.items() if row[:2] != ("soft", 12)}
        columns[up] = column_of(rows)
        departed += departures(rules, up, rows)
    return arrange(rules, joined(columns), departed)


def arrange(rules: Rules, chart: Chart, departed: Sequence[Departure] = ()) -> Sheet:
    by_cause: dict[str, list[Departure]] = defaultdict(list)
    for departure in sorted(departed):
        by_cause[departure.cause].append(departure)
    notes = dict(zip(_MARKS[: len(by_cause)], by_cause.values(), strict=True))
    marks = {departure.situation: mark for mark, alike in notes.items() for departure in alike}
    blocks = _blocks({row: _cells(chart, row, marks) for row in chart})
    footnotes = [Footnote(mark, footnote(alike), _marked(blocks, mark)) for mark, alike in notes.items()]
    return Sheet(rules, [value_name(up) for up in UP_CARDS], blocks, _legend(chart), footnotes)


def _cells(chart: Chart, row: Row, marks: dict[Situation, str]) -> list[Cell]:
    # One deck cannot deal four aces against a fifth. Such a cell follows the row below it.
    below = [chart[other] for other in chart if other >= row and other[::2] == row[::2]]
    plans = {up: next(plans[up] for plans in below if up in plans) for up in UP_CARDS}
    return [_cell(plan, marks.get(Situation(row, up), "")) for up, plan in plans.items()]


def _cell(plan: Plan, mark: str = "") -> Cell:
    return Cell(code(plan), plan[0], mark)


def _blocks(cells: _Cells) -> list[Section]:
    has_soft = any(row.kind == "soft" for row in cells)
    blocks = []
    for kind, title in (_TITLES if has_soft else _TITLES | {"hard": "Total"}).items():
        for cards in sorted({row.cards for row in cells if row.kind == kind}):
            rows = [row for row in cells if (row.kind, row.cards) == (kind, cards)]
            blocks.append(Section(title + (f", {cards} cards" if cards else ""), kind, _lines(cells, rows)))
    return blocks


def _lines(cells: _Cells, rows: list[Row]) -> list[Line]:
    """Totals that are played alike share a line, which is less to learn."""
    if rows[0].kind == "pair":
        aces_last = sorted(rows, key=lambda row: UP_CARDS.index(row.number))
        return [Line("{0},{0}".format(value_name(row.number)), [row], cells[row]) for row in aces_last]
    lines = []
    for alike, run in groupby(rows, key=cells.__getitem__):
        first, *others = covered = list(run)
        lines.append(Line(f"{first.number}{f'–{others[-1].number}' if others else ''}", covered, alike))
    return lines


def _marked(blocks: list[Section], mark: str) -> list[Spot]:
    return [
        Spot(block_at, line_at, column)
        for block_at, block in enumerate(blocks)
        for line_at, line in enumerate(block.lines)
        for column, cell in enumerate(line.cells)
        if cell.mark == mark
    ]


def _legend(chart: Chart) -> list[Meaning]:
    used = {plan for plans in chart.values() for plan in plans.values()}
    in_order = sorted(used, key=lambda plan: [list(LETTERS).index(move) for move in plan])
    return [Meaning(_cell(plan), ", else ".join(map(move_name, plan))) for plan in in_order]
