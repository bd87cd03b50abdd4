"""Cards as pictures, in three sizes, fanned to fit."""

from collections.abc import Sequence
from typing import NamedTuple

from bj_client.screen.draw.canvas import Box, Canvas
from bj_protocol.cards import SUIT_SYMBOLS, VALUE, Card, rank_name


class CardSize(NamedTuple):
    width: int
    height: int
    #: The least of a covered card that still shows its rank and suit.
    sliver: int


LARGE, MEDIUM, SMALL = CardSize(11, 7, 4), CardSize(7, 5, 4), CardSize(5, 4, 3)

# How many pips go in each of a large card's three middle rows.
_PIP_ROWS = ("010", "101", "111", "202", "212", "222", "232", "323", "333", "343")
_PIPS = ("", "*", "*   *", "* * *", "* * * *")


def colour_of(card: Card) -> str:
    return "red" if card[1] in "DH" else "black"


def fan_width(count: int, size: CardSize, room: int) -> int | None:
    """How wide `count` cards lie within `room`, or None if they cannot."""
    step = _step(count, size, room)
    return size.width + step * max(0, count - 1) if step >= size.sliver and size.width <= room else None


def draw_fan(canvas: Canvas, box: Box, cards: Sequence[Card | None], size: CardSize) -> Box:
    """Draw the cards in the middle of `box`, and return where they lie. None is face down."""
    place = box.narrowed(fan_width(len(cards), size, box.width) or box.width)
    step = max(size.sliver, _step(len(cards), size, box.width))
    for index, card in enumerate(cards):
        _draw_card(canvas, place.x + index * step, place.y, card, size)
    return place


def draw_outline(canvas: Canvas, box: Box, size: CardSize) -> None:
    """The mark on the felt where cards will land."""
    inner = size.width - 2
    rows = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (size.height - 2), f"╰{'─' * inner}╯"]
    canvas.centre(box, *([("print", row)] for row in rows))


def _step(count: int, size: CardSize, room: int) -> int:
    return size.width + 1 if count < 2 else min(size.width + 1, (room - size.width) // (count - 1))


def _draw_card(canvas: Canvas, x: int, y: int, card: Card | None, size: CardSize) -> None:
    inner = size.width - 2
    rows = _face(card, size) if card else ["▒" * inner] * (size.height - 2)
    canvas.put(x, y, f"╭{'─' * inner}╮", "edge")
    for offset, row in enumerate(rows, 1):
        canvas.write(
            x, y + offset, [("edge", "│"), (colour_of(card) if card else "back", row), ("edge", "│")]
        )
    canvas.put(x, y + size.height - 1, f"╰{'─' * inner}╯", "edge")


def _face(card: Card, size: CardSize) -> list[str]:
    rank, suit, inner = rank_name(card), SUIT_SYMBOLS[card[1]], size.width - 2
    if size is SMALL:
        return [f" {rank}"[-2:].ljust(inner), suit.center(inner)]
    if size is MEDIUM:
        middle = [suit]
    elif card[0] in "JQK":
        middle = ["┌───┐", f"│ {rank} │", "└───┘"]
    else:
        middle = [_PIPS[int(count)].replace("*", suit) for count in _PIP_ROWS[VALUE[card] - 1]]
    corner = rank + suit
    return [corner.ljust(inner), *(row.center(inner) for row in middle), corner.rjust(inner)]
