"""Chips over time, drawn in cells: one player's as a filled chart, several as numbered lines."""

from itertools import pairwise

from bj_client.present.pages.blocks import Graph, Series
from bj_client.terminal.lines import SAID, Line, joined, wrap

_CHART_ROWS, _GRAPH_ROWS = 7, 11
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_STYLES = ("title", "name", "win", "lose", "strong", "dim")
# Each line carries its mark this often, so that none needs its colour.
_MARKS, _MARK_EVERY = "123456789abcdefghijklmnopqrstuvwxyz", 16


def chart(series: Series, width: int) -> list[Line]:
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


def graph(block: Graph, width: int) -> list[Line]:
    amounts = [chips for _, chips in block.lines]
    low, high = min(map(min, amounts)), max(map(max, amounts))
    axis = _axis(block, _GRAPH_ROWS)
    columns = max(2, min(width - len(axis[0]), 10 * len(amounts[0])))
    cells = [[("", " ")] * columns for _ in range(_GRAPH_ROWS)]
    legend: list[Line] = []
    # The leader is drawn last, and so on top.
    for index, (mark, (name, chips)) in reversed(list(enumerate(zip(_MARKS, block.lines, strict=False)))):
        style = _STYLES[index % len(_STYLES)]
        rows = [
            round((sample - low) * (_GRAPH_ROWS - 1) / max(1, high - low))
            for sample in _sampled(chips, columns)
        ]
        for x, (before, row) in enumerate(pairwise([rows[0], *rows])):
            for y in range(min(before, row), max(before, row)):
                cells[y][x] = style, "│"
            if before != row:
                cells[before][x], cells[row][x] = (style, "╯╮"[row < before]), (style, "╭╰"[row < before])
            else:
                cells[row][x] = (
                    style,
                    mark if (columns - 1 - x) % _MARK_EVERY in (0, 2 * index % _MARK_EVERY) else "─",
                )
        legend.insert(0, [(style, f"{mark}─"), (SAID, name)])
    lines = [[("dim", axis[row]), *cells[row]] for row in reversed(range(_GRAPH_ROWS))]
    return [*lines, *wrap(joined(*legend, by="  "), width), *wrap([("dim", block.span)], width)]


def _axis(block: Series | Graph, rows: int) -> list[str]:
    """From the bottom up."""
    labels = {0: block.low, rows - 1: block.high}
    margin = max(map(len, labels.values()))
    return [f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}" for row in range(rows)]


def _sampled(amounts: list[int], columns: int) -> list[int]:
    """The first and the last are always among them."""
    if (columns := max(2, columns)) >= len(amounts):
        return [amounts[column * len(amounts) // columns] for column in range(columns)]
    return [amounts[column * (len(amounts) - 1) // (columns - 1)] for column in range(columns)]
