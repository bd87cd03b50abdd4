"""A visitor's terminal as prompt_toolkit's output: its size, its colours, and the way to it."""

from collections.abc import Callable, Mapping
from typing import TextIO, cast

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

#: Every cell costs the one process that draws for all visitors.
LARGEST = Size(rows=100, columns=300)
USUAL = Size(rows=24, columns=80)

_RICH_TERMINALS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")


def size_of(columns: int, rows: int) -> Size:
    """A client that does not know its size says 0."""
    return Size(min(rows or USUAL.rows, LARGEST.rows), min(columns or USUAL.columns, LARGEST.columns))


def colours_of(term: str, environment: Mapping[bytes, bytes]) -> ColorDepth:
    """`environment` is what the visitor's ssh chose to send."""
    if environment.get(b"NO_COLOR") or (term.startswith("vt") and term[2:3].isdigit()) or "mono" in term:
        return ColorDepth.DEPTH_1_BIT
    if environment.get(b"COLORTERM") in (b"truecolor", b"24bit") or any(t in term for t in _RICH_TERMINALS):
        return ColorDepth.DEPTH_24_BIT
    return ColorDepth.DEPTH_8_BIT if "256" in term else ColorDepth.DEPTH_4_BIT


def output_to(
    send: Callable[[str], None], size: Callable[[], Size], term: str, environment: Mapping[bytes, bytes]
) -> Vt100_Output:
    stream = cast(TextIO, _Stream(send))
    return Vt100_Output(stream, size, term, colours_of(term, environment), enable_cpr=False)


class _Stream:
    encoding = "utf-8"

    def __init__(self, send: Callable[[str], None]) -> None:
        self.write = send

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True
