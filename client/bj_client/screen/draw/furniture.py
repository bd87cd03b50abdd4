"""What stands by the dealer on a table with room for it: her rack of chips, and the shoe."""

import math

from bj_client.present.bets.chips import CHIP_VALUES
from bj_client.present.words.labels import dealer_cards
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import LARGE, MEDIUM, SIZES, draw_card
from bj_client.terminal.lines import joined
from bj_protocol.cards import DECK
from bj_protocol.view import View

_RACK = CHIP_VALUES[:5]
_THICKEST = 6


def draw_furniture(canvas: Canvas, box: Box, view: View) -> None:
    """At the ends of the dealer's `box`. It gives way to her cards."""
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
