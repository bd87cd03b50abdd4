"""Laying a page out as lines of a given width, with its grids and its graphs of chips over time."""

from itertools import pairwise

from bj_client.present.pages.blocks import (
    Block,
    Chart,
    Code,
    Commands,
    Copyable,
    Graph,
    Grid,
    Hands,
    Headline,
    Page,
    Prose,
    Series,
    Terms,
)
from bj_client.present.words.results import tone_of
from bj_client.terminal.chart import chart_in_words, lay_out_chart
from bj_client.terminal.lines import CODE, SAID, WHOLE, Line, packed, pad, player_style, width_of, wrap
from bj_protocol import qr

_CHART_ROWS, _GRAPH_ROWS = 7, 11
_EIGHTHS = " ▁▂▃▄▅▆▇█"
# Each line carries its mark this often, so that none needs its colour.
_MARKS, _MARK_EVERY = "123456789abcdefghijklmnopqrstuvwxyz", 16


def lay_out(page: Page, width: int, *, charts: bool = True, codes: bool = True) -> list[Line]:
    """A QR code that would be cut, or cannot be drawn, is left out."""
    blocks = [b for b in page.blocks if not isinstance(b, Code) or (codes and len(b.modules) <= width)]
    return [line for block in blocks for line in [[], *_block(block, width, charts)]][1:]


def _block(block: Block, width: int, charts: bool) -> list[Line]:
    match block:
        case Code():
            return [[(CODE, line)] for line in qr.half_blocks(block.modules)]
        case Copyable():
            whole = [[(WHOLE, line)] for line in block.text.split("\n")]
            return [[("title", block.title)], *whole] if block.title else whole
        case Headline():
            return [
                *wrap([("title", block.text)], width),
                *(wrap([(SAID, block.detail)], width) if block.detail else []),
            ]
        case Commands():
            rows = [(b.line + b.field, f"{b.label}: {b.note}" if b.note else b.label) for b in block.entries]
            return _block(Terms(block.title, rows), width, charts)
        case Chart() if charts:
            return lay_out_chart(block.sheet, width, block.spot)
        case Chart():
            return [[("", sentence)] for sentence in chart_in_words(block.sheet)]
        case Grid():
            return _grid(block, width)
        case Series() | Graph() if not charts:
            return wrap([(SAID, block.summary)], width)
        case Series():
            return _series(block, width)
        case Graph():
            return _graph(block, width)
        case Terms():
            indent = 2 + max(width_of(term) for term, _ in block.entries)
            entries = [[("accent", pad(term, indent)), (SAID, text)] for term, text in block.entries]
        case Hands():
            return wrap([("", block.said)], width)
        case Prose():
            indent = 2 if block.bulleted else 0
            entries = [[("dim", "• "[:indent]), (SAID, text)] for text in block.paragraphs]
    lines = [line for entry in entries for line in wrap(entry, width, indent)]
    return [[("title", block.title)], *lines] if block.title else lines


def _grid(grid: Grid, width: int) -> list[Line]:
    """A grid's lines, with as many of its columns as fit."""
    name_width = 20 if width >= 50 else 14
    sizes = [max(8, len(column) + 2) for column in grid.columns]
    while len(sizes) > 1 and name_width + sum(sizes) > width:
        sizes.pop()

    def cells(texts: list[str]) -> list[str]:
        return [f" {text:>{size - 1}}" for text, size in zip(texts, sizes, strict=False)]

    lines: list[Line] = [[("title", pad(grid.title, name_width)), ("dim", "".join(cells(grid.columns)))]]
    for row in grid.rows:
        net, *rest = cells(row.cells)
        name = ("me" if row.mine else SAID, pad(row.name, name_width))
        lines.append([name, (tone_of(row.net), net), ("", "".join(rest))])
    return lines


def _series(series: Series, width: int) -> list[Line]:
    low, high = min(series.amounts), max(series.amounts)
    axis = _axis(series, _CHART_ROWS)
    samples = _sampled(series.amounts, min(width - len(axis[0]), 6 * len(series.amounts)))
    heights = [1 + (sample - low) * (_CHART_ROWS * 8 - 1) // max(1, high - low) for sample in samples]
    lines = [
        [("dim", axis[row])]
        + [
            ("win" if sample >= samples[0] else "lose", _EIGHTHS[max(0, min(8, height - row * 8))])
            for sample, height in zip(samples, heights, strict=True)
        ]
        for row in reversed(range(_CHART_ROWS))
    ]
    return [*lines, [("dim", " " * len(axis[0]) + series.span)]]


def _graph(block: Graph, width: int) -> list[Line]:
    amounts = [chips for _, chips in block.lines]
    low, high = min(map(min, amounts)), max(map(max, amounts))
    axis = _axis(block, _GRAPH_ROWS)
    columns = max(2, min(width - len(axis[0]), 10 * len(amounts[0])))
    cells = [[("", " ")] * columns for _ in range(_GRAPH_ROWS)]
    legend: list[Line] = []
    # The leader is drawn last, and so on top.
    for index, (mark, (name, chips)) in reversed(list(enumerate(zip(_MARKS, block.lines, strict=False)))):
        style = f"player-{block.colours[index]}"
        heights = (sample - low for sample in _sampled(chips, columns))
        rows = [round(height * (_GRAPH_ROWS - 1) / max(1, high - low)) for height in heights]
        for x, (before, row) in enumerate(pairwise([rows[0], *rows])):
            for y in range(min(before, row), max(before, row)):
                cells[y][x] = style, "│"
            if before != row:
                cells[before][x], cells[row][x] = (style, "╯╮"[row < before]), (style, "╭╰"[row < before])
            else:
                is_marked = (columns - 1 - x) % _MARK_EVERY in (0, 2 * index % _MARK_EVERY)
                cells[row][x] = style, mark if is_marked else "─"
        legend.insert(0, [(style, f"{mark}─"), (player_style(block.colours[index]), name)])
    lines = [[("dim", axis[row]), *cells[row]] for row in reversed(range(_GRAPH_ROWS))]
    return [*lines, *packed(legend, width), *wrap([("dim", block.span)], width)]


def _axis(block: Series | Graph, rows: int) -> list[str]:
    """The rows of the vertical axis, from the bottom up."""
    labels = {0: block.low, rows - 1: block.high}
    margin = max(map(len, labels.values()))
    return [f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}" for row in range(rows)]


def _sampled(amounts: list[int], columns: int) -> list[int]:
    """One amount for each column, always including the first and the last."""
    if (columns := max(2, columns)) >= len(amounts):
        return [amounts[column * len(amounts) // columns] for column in range(columns)]
    return [amounts[column * (len(amounts) - 1) // (columns - 1)] for column in range(columns)]
