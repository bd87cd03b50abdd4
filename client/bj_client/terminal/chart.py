"""A strategy chart as lines: in blocks that sit side by side where there is room, or in sentences."""

from itertools import groupby, zip_longest

from bj_client.present.pages.chart import UP_CARDS, Cell, Sheet, Spot
from bj_client.terminal.lines import Line, line_width

_LABEL = 7
_BLOCK = _LABEL + 3 * len(UP_CARDS)
_GAP = 3
WIDEST = 2 * _BLOCK + _GAP


def lay_out_chart(sheet: Sheet, width: int, spot: Spot | None = None) -> list[Line]:
    """The chart as lines. A cell's style is `move-` and its move; the marked block leads its column."""
    left: list[Line] = []
    right: list[Line] = []
    for index in sorted(range(len(sheet.blocks)), key=lambda index: not (spot and spot.block == index)):
        is_right = width >= WIDEST and sheet.blocks[index].kind == sheet.blocks[-1].kind
        (right if is_right else left).extend(_block(sheet, index, spot))
    legend = [[("", " " * _LABEL), _cell(each.cell), ("", f" {each.text}")] for each in sheet.legend]
    (right if right and len(right) <= len(left) else left).extend([*legend, []])
    pairs = zip_longest(left, right, fillvalue=Line())
    return [
        [*one, ("", " " * (_BLOCK + _GAP - line_width(one))), *other] if other else one
        for one, other in pairs
    ][:-1]


def chart_in_words(sheet: Sheet) -> list[str]:
    sentences = []
    for block in sheet.blocks:
        for line in block.lines:
            plays = []
            for cell, run in groupby(zip(line.cells, sheet.up_cards, strict=True), key=lambda pair: pair[0]):
                first, *others = (up for _, up in run)
                ups = f"{first} to {others[-1]}" if others else first
                plays.append(f"against {ups}, {sheet.meaning_of(cell)}{cell.mark}")
            sentences.append(f"{block.title} {line.label.replace('–', ' to ')}: {'; '.join(plays)}.")
    return sentences


def _block(sheet: Sheet, index: int, spot: Spot | None) -> list[Line]:
    block, at = sheet.blocks[index], spot if spot and spot.block == index else Spot(index, -1, -1)
    heads = enumerate(sheet.up_cards)
    ups = [("title", f"{up:>2}▼") if x == at.column else ("", f"{up:>2} ") for x, up in heads]
    lines: list[Line] = [[("title", block.title)], [("", " " * _LABEL), *ups]]
    for y, line in enumerate(block.lines):
        label = f"{line.label:>{_LABEL - 1}}"
        lines.append([("title", f"{label}▶") if y == at.line else ("", f"{label} ")])
        lines[-1] += [_cell(cell, marked=(y, x) == at[1:]) for x, cell in enumerate(line.cells)]
    return [*lines, []]


def _cell(cell: Cell, *, marked: bool = False) -> tuple[str, str]:
    return "marked" if marked else f"move-{cell.move}", f"{cell.code:>2}{cell.mark:1}"
