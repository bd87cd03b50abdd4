"""Laying a page out as lines of a given width."""

from bj_client.present.pages.blocks import (
    Block,
    Chart,
    Code,
    Commands,
    Copyable,
    Graph,
    Grid,
    Page,
    Prose,
    Series,
    Terms,
)
from bj_client.present.words.results import tone_of
from bj_client.terminal import graphs
from bj_client.terminal.chart import chart_in_words, lay_out_chart
from bj_client.terminal.lines import CODE, SAID, WHOLE, Line, pad, width_of, wrap
from bj_protocol import qr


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
        case Commands():
            return [[("accent", line), ("", f"  {label}")] for label, line in block.entries]
        case Chart() if charts:
            return lay_out_chart(block.sheet, width, block.spot)
        case Chart():
            return [[("", sentence)] for sentence in chart_in_words(block.sheet)]
        case Grid():
            return _grid(block, width)
        case Series() | Graph() if not charts:
            return wrap([(SAID, block.summary)], width)
        case Series():
            return graphs.chart(block, width)
        case Graph():
            return graphs.graph(block, width)
        case Terms():
            indent = 2 + max(width_of(term) for term, _ in block.entries)
            entries = [[("accent", pad(term, indent)), (SAID, text)] for term, text in block.entries]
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
