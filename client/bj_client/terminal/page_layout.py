"""Laying a page out as lines of a given width."""

from bj_client.present.labels import tone_of
from bj_client.present.pages import Block, Code, Grid, Link, Page, Prose, Series, Terms
from bj_client.terminal.lines import CODE, SAID, WHOLE, Line, pad, wrap
from bj_protocol import qr

_CHART_ROWS = 7
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def lay_out(page: Page, width: int, *, charts: bool = True, codes: bool = True) -> list[Line]:
    """A QR code that would be cut, or cannot be drawn, is left out."""
    blocks = [b for b in page.blocks if not isinstance(b, Code) or (codes and len(b.modules) <= width)]
    return [line for block in blocks for line in [[], *_block(block, width, charts)]][1:]


def _block(block: Block, width: int, charts: bool) -> list[Line]:
    match block:
        case Code():
            return [[(CODE, line)] for line in qr.half_blocks(block.modules)]
        case Link():
            return [[("title", block.title)]] * bool(block.title) + [[(WHOLE, block.text)]]
        case Grid():
            return _grid(block, width)
        case Series():
            return _chart(block, width) if charts else wrap([("", block.summary)], width)
        case Terms():
            indent = 2 + max(len(term) for term, _ in block.entries)
            entries = [[("accent", term.ljust(indent)), (SAID, text)] for term, text in block.entries]
        case Prose():
            indent = 2 if block.bulleted else 0
            entries = [[("dim", "• "[:indent]), (SAID, text)] for text in block.paragraphs]
    lines = [line for entry in entries for line in wrap(entry, width, indent)]
    return [[("title", block.title)], *lines] if block.title else lines


def _grid(grid: Grid, width: int) -> list[Line]:
    """As many of the columns as fit."""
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


def _chart(series: Series, width: int) -> list[Line]:
    balances = series.amounts
    low, high = min(balances), max(balances)
    labels = {0: series.low, _CHART_ROWS - 1: series.high}
    margin = max(map(len, labels.values()))
    columns = max(2, min(width - margin - 2, 6 * len(balances)))
    if columns >= len(balances):
        samples = [balances[column * len(balances) // columns] for column in range(columns)]
    else:
        samples = [balances[column * (len(balances) - 1) // (columns - 1)] for column in range(columns)]
    heights = [1 + (sample - low) * (_CHART_ROWS * 8 - 1) // max(1, high - low) for sample in samples]
    lines: list[Line] = []
    for row in reversed(range(_CHART_ROWS)):
        line = [("dim", f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}")]
        for sample, height in zip(samples, heights, strict=True):
            line.append(
                ("win" if sample >= balances[0] else "lose", _EIGHTHS[max(0, min(8, height - row * 8))])
            )
        lines.append(line)
    return [*lines, [("dim", f"{'':>{margin}}  {series.span}")]]
