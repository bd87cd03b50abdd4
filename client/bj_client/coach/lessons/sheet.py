"""A worked-out chart arranged for drawing: blocks of lines, a legend, and footnotes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from bj_client.coach.lessons.footnotes import Departure, departures, footnote
from bj_client.coach.solver.chart import Chart, Plan, by_row, column_of, holdings_against, joined
from bj_client.coach.solver.openings import OnProgress, quietly, up_cards
from bj_client.coach.solver.situations import Situation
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
    Spot,
    code,
    value_name,
)
from bj_client.present.words.cards import move_name
from bj_protocol.rules import Rules

_TITLES = {"hard": "Hard total", "soft": "Soft total", "pair": "Pair", "ace": "Ace plus this total"}

# One for each cause that there can be, and all in ASCII, which every console has.
_MARKS = "*+^~#%&@!=?"

_Cells = dict[Row, list[Cell]]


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
