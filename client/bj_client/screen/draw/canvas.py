"""A grid of styled cells. Whatever falls outside it is clipped, so no size can break a drawing."""

from functools import lru_cache
from typing import NamedTuple

from bj_client.terminal.lines import Line, glyphs, is_said, line_width, to_ascii


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def right(self) -> int:
        return self.x + self.width

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def middle_rows(self, height: int) -> "Box":
        height = min(height, self.height)
        return self.rows((self.height - height) // 2, height)

    def rows(self, skip: int, height: int) -> "Box":
        return Box(self.x, self.y + skip, self.width, height)

    def narrowed(self, width: int) -> "Box":
        """The middle `width` columns."""
        width = max(0, min(width, self.width))
        return Box(self.x + (self.width - width) // 2, self.y, width, self.height)


class Canvas:
    def __init__(self, width: int, height: int, *, ascii_only: bool = False, colour: bool = True) -> None:
        self.width, self.height = width, height
        self.ascii_only = ascii_only
        self.colour = colour
        self.emoji = not ascii_only
        #: The background of whatever is put next.
        self.ground = "room"
        #: What can be clicked, and the key that a click stands for.
        self.buttons: list[tuple[Box, str]] = []
        #: Where the wheel stands for the up and down keys, and does not scroll.
        self.dial: Box | None = None
        #: The first row of the keys at the foot.
        self.keys_top = height - 1
        #: The first row of a table's prompt.
        self.prompt_top = height - 2
        #: Where the text field goes, if one is open.
        self.field: Box | None = None
        self.has_banner = False
        self._cells = [[" "] * width for _ in range(height)]
        self._styles = [["class:room"] * width for _ in range(height)]

    @property
    def shaded(self) -> bool:
        """Whether a shape can be made of coloured half cells."""
        return self.colour and not self.ascii_only

    def fill(self, box: Box, ground: str) -> None:
        self.ground = ground
        for y in range(box.y, box.bottom):
            self.put(box.x, y, " " * box.width)

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Draw text, and return the column after it."""
        if self.ascii_only:
            # A player's words stay as typed, but the ellipsis that clips them is ours.
            text = text.replace("…", to_ascii("…")) if is_said(style) else to_ascii(text)
        cells = _cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            row = self._cells[y]
            # A wide character is a cell and an empty one; neither half may be left by itself.
            if not row[start]:
                row[start - 1] = " "
            if end < self.width and not row[end]:
                row[end] = " "
            row[start:end] = cells[start - x : end - x]
            if not row[start]:
                row[start] = " "
            if end - x < len(cells) and not cells[end - x]:
                row[end - 1] = " "
            self._styles[y][start:end] = [f"class:{self.ground} class:{style or self.ground}"] * (end - start)
        return x + len(cells)

    def write(self, x: int, y: int, line: Line) -> int:
        for style, text in line:
            x = self.put(x, y, text, style)
        return x

    def centre(self, box: Box, *lines: Line) -> None:
        """Draw each line in the middle of its row of `box`, for as many as there are rows."""
        for y, line in zip(range(box.y, box.bottom), lines, strict=False):
            self.write(box.x + max(0, box.width - line_width(line)) // 2, y, line)

    def row(self, y: int) -> tuple[list[str], list[str]]:
        """Each cell's text, and its prompt_toolkit style."""
        return self._cells[y], self._styles[y]

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for box, key in self.buttons if box.holds(x, y)), None)


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[str, ...]:
    cells: list[str] = []
    for glyph, width in glyphs(text):
        if width:
            cells += [glyph, *[""] * (width - 1)]
    return tuple(cells)
