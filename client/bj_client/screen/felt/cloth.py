"""The table itself: green cloth inside a curved rail, with the dealer's rack of chips and the shoe."""

import math
from functools import lru_cache
from itertools import groupby

from bj_client.present.bets.amounts import CHIP_VALUES
from bj_client.present.words.labels import dealer_cards
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import LARGE, MEDIUM, SIZES, draw_card
from bj_client.terminal.lines import joined
from bj_protocol.cards import DECK
from bj_protocol.view import View

_LARGE_ROWS = 26

_RACK = CHIP_VALUES[:5]
_THICKEST = 6


def cloth_of(table: Box) -> Box:
    """What lies inside the rail, corners and all."""
    rail = _rail(table.height)
    return Box(table.x + rail, table.y + 2 * (rail - 1), table.width - 2 * rail, table.height - 3 * rail + 2)


def corner_width(table: Box, bottom: int) -> int:
    """How many of the cloth's columns the curve takes from each side, in the rows above `bottom`."""
    return _inset(table.width, table.height, _rail(table.height), 2 * (bottom - table.y) - 1)


def draw_cloth(canvas: Canvas, table: Box) -> None:
    for y, runs in enumerate(_shape(table.width, table.height), table.y):
        x = table.x
        for upper, lower, length in runs:
            canvas.ground = lower if canvas.colour else "felt"
            if not canvas.shaded:
                x = canvas.put(x, y, ("░" if "rail" in (upper, lower) else " ") * length)
            else:
                x = canvas.put(x, y, (" " if upper == lower else "▀") * length, f"over-{upper}")
    canvas.ground = "felt"


def _rail(height: int) -> int:
    """The rail's thickness in columns or half-cells. A small table's is thin, and absent at the top."""
    return 2 if height >= _LARGE_ROWS else 1


@lru_cache(maxsize=8)
def _shape(width: int, height: int) -> list[list[tuple[str, str, int]]]:
    """Each row's runs of upper and lower half-cell. Half cells are about square, so the curve is smooth."""
    rail = _rail(height)

    def half_row(y: int) -> list[str]:
        outer, inner = _inset(width, height, 0, y), rail + _inset(width, height, rail, y)
        if rail > 1 and y <= rail:
            outer, inner = (0 if y else width), width
        grounds = ["room" if x < outer else "rail" if x < inner else "felt" for x in range((width + 1) // 2)]
        return grounds + grounds[: width // 2][::-1]

    rows = [zip(half_row(2 * y), half_row(2 * y + 1), strict=True) for y in range(height)]
    return [[(*halves, len(list(run))) for halves, run in groupby(row)] for row in rows]


def _inset(width: int, height: int, rail: int, y: int) -> int:
    """How far in from its side the curve is, `y` half-cells down and `rail` inside the table's edge."""
    radius = min(height * 4 // 5 if height >= _LARGE_ROWS else 10, width // 4)
    below = y + 0.5 - (2 * height - radius)
    radius -= rail
    if below >= radius:
        return width
    return round(radius - float((radius**2 - below**2) ** 0.5)) if below > 0 else 0


def draw_rack_and_shoe(canvas: Canvas, box: Box, view: View) -> None:
    """Draw the rack and the shoe at the ends of the dealer's `box`, unless her cards need the room."""
    hers = next((size for size in SIZES if size.height <= box.height), MEDIUM)
    size = LARGE if hers.height > LARGE.height else MEDIUM
    width = size.width + _THICKEST + 1
    margin = (box.width - max(4, len(dealer_cards(view))) * (hers.width + 1)) // 2 - width
    if margin < 2 or box.height < size.height:
        return
    inset = margin // 3 + 1
    if canvas.shaded:
        _draw_rack(canvas, Box(box.x + inset, box.y, width, size.height - 1), "▆" * (size.width // 5))
    thickness = math.ceil(_THICKEST * view.cards_left / (view.rules.decks * len(DECK)))
    shoe = Box(box.right - inset - width + 2, box.y, size.width + thickness - 1, box.height)
    for behind in reversed(range(thickness)):
        draw_card(canvas, shoe.x + behind, shoe.y, None, size)
    canvas.centre(shoe.rows(size.height, min(1, box.height - size.height)), [("print", "shoe")])


def _draw_rack(canvas: Canvas, box: Box, chip: str) -> None:
    rack = box.narrowed((len(chip) + 1) * len(_RACK) + 3)
    canvas.fill(rack, "rail")
    row = joined(*([(f"chip-{value}", chip)] for value in _RACK))
    canvas.centre(rack, *[row] * (rack.height - 1))
    canvas.ground = "felt"
