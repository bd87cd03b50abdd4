"""Cards as pictures, in several sizes, fanned to fit."""

from collections.abc import Sequence
from typing import NamedTuple

from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.lettering import large_letters
from bj_protocol.cards import SUIT_SYMBOLS, VALUE, Card, rank_name


class CardSize(NamedTuple):
    width: int
    height: int
    #: The least of a covered card that still shows its rank and suit.
    sliver: int


HUGE, BIG, LARGE = CardSize(19, 13, 5), CardSize(13, 9, 4), CardSize(11, 7, 4)
MEDIUM, SMALL, TINY = CardSize(7, 5, 4), CardSize(5, 4, 3), CardSize(5, 3, 4)
SIZES = (HUGE, BIG, LARGE, MEDIUM, SMALL, TINY)

# How many pips go in each of a large card's three middle rows.
_PIP_ROWS = ("010", "101", "111", "202", "212", "222", "232", "323", "333", "343")
_PIPS = ("", "*", "*   *", "* * *", "* * * *")
# The same for five rows, where there is room to lay them out as on a real card.
_TALL_PIP_ROWS = ("00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222")


def colour_of(card: Card) -> str:
    return "red" if card[1] in "DH" else "black"


def fan_width(count: int, size: CardSize, room: int) -> int | None:
    """How wide `count` cards lie within `room`, or None if they cannot."""
    stride = _stride(count, size, room)
    return size.width + stride * max(0, count - 1) if stride >= size.sliver and size.width <= room else None


def draw_fan(canvas: Canvas, box: Box, cards: Sequence[Card | None], size: CardSize) -> Box:
    """Draw the cards in the middle of `box`, and return where they lie. None is face down."""
    place = box.narrowed(fan_width(len(cards), size, box.width) or box.width)
    stride = max(size.sliver, _stride(len(cards), size, box.width))
    for index, card in enumerate(cards):
        draw_card(canvas, place.x + index * stride, place.y, card, size)
    return place


def draw_outline(canvas: Canvas, box: Box, size: CardSize) -> None:
    """The mark on the felt where cards will land."""
    inner = size.width - 2
    rows = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (size.height - 2), f"╰{'─' * inner}╯"]
    canvas.centre(box, *([("print", row)] for row in rows))


def _stride(count: int, size: CardSize, room: int) -> int:
    return size.width + 1 if count < 2 else min(size.width + 1, (room - size.width) // (count - 1))


def draw_card(canvas: Canvas, x: int, y: int, card: Card | None, size: CardSize) -> None:
    inner = size.width - 2
    style = colour_of(card) if card else "back"
    rows = _face(card, size) if card else ["▒" * inner] * (size.height - 2)
    canvas.put(x, y, f"╭{'─' * inner}╮", "edge")
    for offset, row in enumerate(rows, 1):
        canvas.write(x, y + offset, [("edge", "│"), (style, row), ("edge", "│")])
    canvas.put(x, y + size.height - 1, f"╰{'─' * inner}╯", "edge")


def _face(card: Card, size: CardSize) -> list[str]:
    rank, suit, inner = rank_name(card), SUIT_SYMBOLS[card[1]], size.width - 2
    if size is TINY:
        return [(rank + suit).ljust(inner)]
    if size is SMALL:
        return [f" {rank}"[-2:].ljust(inner), suit.center(inner)]
    if size is MEDIUM:
        middle = [suit]
    elif size is not LARGE:
        middle = _tall_middle(card, size)
    elif card[0] in "JQK":
        middle = ["┌───┐", f"│ {rank} │", "└───┘"]
    else:
        middle = [_PIPS[int(count)].replace("*", suit) for count in _PIP_ROWS[VALUE[card] - 1]]
    corner = rank + suit
    return [corner.ljust(inner), *(row.center(inner) for row in middle), corner.rjust(inner)]


def _tall_middle(card: Card, size: CardSize) -> list[str]:
    suit, huge = SUIT_SYMBOLS[card[1]], size is HUGE
    if card[0] in "AJQK":
        letter = large_letters(card[0], 1 + huge)
        if not huge:
            return ["", *letter, ""]
        rows = [f"{suit:<9}", *letter, f"{suit:>9}"]
        return [f"┌{'─' * 11}┐", *(f"│{row:^11}│" for row in rows), f"└{'─' * 11}┘"]
    gap = " " * (5 if huge else 3)
    rows = [gap.join(suit * int(count)) for count in _TALL_PIP_ROWS[VALUE[card] - 1]]
    return [part for row in rows for part in ("", row)][1:] if huge else rows
