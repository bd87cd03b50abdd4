"""Lines of styled text, measured in terminal cells."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wcwidth import iter_graphemes, wcswidth

#: A style's name, and text that is only ever shown as it is.
Span = tuple[str, str]
Line = list[Span]

#: The style of what a player typed, which `--ascii` leaves alone.
SAID = "said"
#: The style of a line of a QR code.
CODE = "code"
#: The style of a line to be copied. It is not wrapped, since a terminal that folds it keeps it whole.
WHOLE = "whole"

_ASCII = str.maketrans(
    "♠♥♦♣╭╮╰╯┌┐└┘├┤┬┴─━│┃░▒▓█▁▂▃▄▅▆▇▀·•●○▶◀▲▼‹›✓✗★…↑↓←→×–⇄’",
    "SHDC++++++++++++-=||:###___####\"-*ox><^v<>+X*~^v<>x-='",
)


def player_style(colour: int, *, mine: bool = False) -> str:
    """The style of a player's name, in their colour. A style may be several, with commas between."""
    return f"{SAID},player-{colour}{',mine' if mine else ''}"


def is_said(style: str) -> bool:
    return style.startswith(SAID)


def to_ascii(text: str) -> str:
    """Replace symbols cell for cell, so that no layout moves."""
    return text.translate(_ASCII)


@lru_cache(maxsize=4096)
def glyphs(text: str) -> tuple[tuple[str, int], ...]:
    """What a terminal draws as one thing, such as a letter with its marks or a whole emoji, and its cells."""
    return tuple((glyph, max(0, wcswidth(glyph))) for glyph in iter_graphemes(text))


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(cells for _, cells in glyphs(text))


def line_width(line: Line) -> int:
    return sum(width_of(text) for _, text in line)


def clip(text: str, width: int) -> str:
    """Cut text to at most `width` cells, ending in an ellipsis where something was cut."""
    if width_of(text) <= width:
        return text
    return _head(text, width - 1) + "…" if width > 0 else ""


def pad(text: str, width: int) -> str:
    """Cut or pad text to exactly `width` cells."""
    text = clip(text, width)
    return text + " " * (width - width_of(text))


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Break between words where that is possible. Lines after the first are indented."""
    if line_width(line) <= width:
        return [line]
    indent = min(indent, width // 2)
    lines: list[Line] = [[]]
    used = 0
    for style, text in line:
        for word in re.findall(r" +|[^ ]+", text):
            while word and used + width_of(word) > width:
                if word[0] == " ":
                    word = ""
                elif width_of(word) > width - indent:
                    head = _head(word, width - used) or (glyphs(word)[0][0] if used <= indent else "")
                    lines[-1].append((style, head))
                    word = word[len(head) :]
                lines.append([("", " " * indent)])
                used = indent
            lines[-1].append((style, word))
            used += width_of(word)
    return [line for line in lines if any(text.strip() for _, text in line)]


def paragraph(sentences: Iterable[str], width: int, style: str = "") -> list[Line]:
    return wrap([(style, " ".join(sentences))], width)


def _head(text: str, width: int) -> str:
    head = ""
    for glyph, cells in glyphs(text):
        if (width := width - cells) < 0:
            break
        head += glyph
    return head


def fitted(line: Line, width: int) -> Line:
    """The line, cut to `width` cells."""
    kept: Line = []
    for index, (style, text) in enumerate(line):
        cells = width_of(text)
        # A cut that falls just behind a span needs its mark too.
        behind = "".join(rest for _, rest in line[index + 1 :]).rstrip() if cells == width else ""
        kept.append((style, clip(text + behind, width)))
        width -= cells
        if width <= 0:
            break
    return kept


def packed(entries: Iterable[Line], width: int) -> list[Line]:
    """Entries side by side, on as many lines as they need. None is broken."""
    lines: list[Line] = []
    for entry in entries:
        if lines and line_width(longer := joined(lines[-1], entry, by="  ")) <= width:
            lines[-1] = longer
        elif entry:
            lines.append(entry)
    return lines


def joined(*parts: Line, by: str = " ") -> Line:
    """Those of the parts that say something, one after another."""
    return [span for part in parts if line_width(part) for span in [("dim", by), *part]][1:]
