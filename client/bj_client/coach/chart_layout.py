"""A strategy chart laid out as lines of text, in blocks that sit side by side where there is room."""

from itertools import groupby

import click

from bj_client.coach.chart import UP_CARDS, Chart, Row
from bj_client.coach.printing import COLOURS, bold, side_by_side
from bj_client.coach.unseen import CARD_OF
from bj_client.present.words import move_name
from bj_protocol.cards import rank_name

_LETTERS = {
    "hit": "H",
    "stand": "S",
    "double": "D",
    "split": "P",
    "surrender": "R",
    "ace_1": "1",
    "ace_11": "11",
}
_TITLES = {"hard": "Hard total", "soft": "Soft total", "pair": "Pair", "ace": "Ace plus this total"}
_LABEL = 7
_BLOCK = _LABEL + 3 * len(UP_CARDS)
_GAP = 3

_Cells = tuple[tuple[str, ...], ...]


def lay_out_chart(chart: Chart, width: int) -> list[str]:
    if Row("pair", 1) in chart:
        # A soft 12 is a pair of aces, which has its own line.
        chart = {row: cells for row, cells in chart.items() if row[:2] != ("soft", 12)}
    kinds = [kind for kind in _TITLES if any(row.kind == kind for row in chart)]
    columns = [_blocks(chart, kind, has_soft="soft" in kinds) for kind in kinds]
    if len(columns) == 3:
        columns = [columns[0] + columns[1], columns[2]]
    left, right = columns
    (left if len(left) < len(right) else right).extend(_legend(chart))
    return side_by_side(left, right, _BLOCK + _GAP) if width >= 2 * _BLOCK + _GAP else left + right


def code(moves: tuple[str, ...]) -> str:
    """`H` for hit, and `Dh` for double, else hit."""
    return "".join(_LETTERS[move] for move in moves).capitalize()


def _blocks(chart: Chart, kind: str, *, has_soft: bool) -> list[str]:
    lines = []
    for cards in sorted({row.cards for row in chart if row.kind == kind}):
        title = "Total" if kind == "hard" and not has_soft else _TITLES[kind]
        lines.append(bold(title + (f", {cards} cards" if cards else "")))
        lines.append(" " * _LABEL + "".join(rank_name(CARD_OF[up]).rjust(2) + " " for up in UP_CARDS))
        rows = [row for row in chart if (row.kind, row.cards) == (kind, cards)]
        lines += [
            f"{label:>{_LABEL - 1}} {''.join(map(_cell, cells))}" for label, cells in _runs(chart, rows)
        ]
        lines.append("")
    return lines


def _runs(chart: Chart, rows: list[Row]) -> list[tuple[str, _Cells]]:
    """Each row with its label. Totals that are played alike share a line, which is less to learn."""

    def cells(row: Row) -> _Cells:
        # One deck cannot deal four aces against a fifth. Such a cell follows the row below it.
        return tuple(next(chart[r][up] for r in rows if r >= row and up in chart[r]) for up in UP_CARDS)

    if rows[0].kind == "pair":
        aces_last = sorted(rows, key=lambda row: UP_CARDS.index(row.number))
        return [("{0},{0}".format(rank_name(CARD_OF[row.number])), cells(row)) for row in aces_last]
    runs = []
    for alike, run in groupby(rows, key=cells):
        first, *others = (row.number for row in run)
        runs.append((f"{first}–{others[-1]}" if others else str(first), alike))
    return runs


def _cell(moves: tuple[str, ...]) -> str:
    letters = code(moves)
    text = f"{letters:>2} " if letters.isdigit() else f" {letters:<2}"
    return click.style(text, fg="bright_white" if moves[0] == "stand" else "black", bg=COLOURS[moves[0]])


def _legend(chart: Chart) -> list[str]:
    used = {moves for cells in chart.values() for moves in cells.values()}
    in_order = sorted(used, key=lambda moves: [list(_LETTERS).index(move) for move in moves])
    lines = [f"{'':>{_LABEL}}{_cell(moves)} {', else '.join(map(move_name, moves))}" for moves in in_order]
    return [*lines, ""]
