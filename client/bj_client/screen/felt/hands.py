"""The dealer's cards and a seat's hands, as large as their box allows, each with its total."""

import math
from typing import NamedTuple

from bj_client.present.words.labels import dealer_cards
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import MEDIUM, SIZES, SMALL, CardSize, draw_fan, draw_outline, fan_width
from bj_client.screen.felt.labels import (
    Felt,
    dealer_line,
    first_that_fits,
    hand_news,
    hand_total,
    inline_cards,
    inline_hands,
)
from bj_client.terminal.lines import Line, joined, line_width
from bj_protocol.chips import format_chips
from bj_protocol.view import Seat

_CAPTION_WIDTH = 16


class Spread(NamedTuple):
    """How a seat's hands lie: `across` of them to a row, each in a column of its own."""

    size: CardSize
    across: int
    column: int
    gap: int

    @property
    def width(self) -> int:
        return self.across * (self.column + self.gap) - self.gap


def draw_dealer(canvas: Canvas, box: Box, felt: Felt) -> None:
    cards, name, total = dealer_cards(felt.view), [("title", "DEALER")], dealer_line(felt)
    sizes = [size for size in SIZES if SMALL.height <= size.height <= box.height]
    # Smaller cards that lie apart are better than larger ones that overlap, down to a point.
    count = max(3, len(cards))
    apart = (
        size for size in sizes if size.height >= MEDIUM.height and count * (size.width + 1) <= box.width + 1
    )
    overlapping = (
        size for size in sizes if size.height <= MEDIUM.height and fan_width(count, size, box.width)
    )
    size = next(apart, None) or next(overlapping, None)
    if size is None:
        canvas.centre(box.middle_rows(1), joined(name, inline_cards(cards), total, by="  "))
        return
    if cards:
        draw_fan(canvas, box, cards, size)
    else:
        draw_outline(canvas, box, size)
    _draw_tag(canvas, box.rows(min(size.height, box.height - 1), 1), joined(name, total, by="  "))


def spread_of(seat: Seat, width: int, height: int) -> Spread | None:
    """With the largest cards that fit, if any do."""
    count, most = len(seat.hands), max(len(hand.cards) for hand in seat.hands)
    gap = 3 if width >= 28 * count else 1 if width < 14 * count else 2
    for size in SIZES:
        for across in (count, 2) if count > 2 else (count,):
            room = (width + gap) // across - gap
            # Room for a third card is kept from the start, so that the usual hit changes no size.
            fits = fan_width(max(most, 3 if size.height > SMALL.height else 2), size, room)
            too_large = count == 1 and size.height > MEDIUM.height and room <= 2 * size.width
            if fits and not too_large and size.height * math.ceil(count / across) <= height:
                column = max(fan_width(max(2, most), size, room) or 0, _CAPTION_WIDTH if count > 1 else 0)
                return Spread(size, across, min(room, column), gap)
    return None


def draw_spread(canvas: Canvas, box: Box, felt: Felt, seat: Seat, spread: Spread) -> Box:
    """At the foot of `box`; returns where. A total with no row of its own lies on its cards' lower edge."""
    size, rows = spread.size, math.ceil(len(seat.hands) / spread.across)
    step = min(size.height + 1, box.height // rows)
    whole = box.narrowed(spread.width).rows(box.height - rows * step, rows * step)
    for index, hand in enumerate(seat.hands):
        row, column = divmod(index, spread.across)
        place = Box(whole.x + column * (spread.column + spread.gap), whole.y + row * step, spread.column)
        draw_fan(canvas, place, hand.cards, size)
        line = (box if len(seat.hands) == 1 else place)._replace(y=place.y + step - 1, height=1)
        total = hand_total(felt, hand, short=line.width < 11)
        if total and felt.is_live(seat, index):
            badge: Line = [("badge", f" ▶ {total[0][1]} ")]
            staked = joined(badge, _own_stake(seat, index))
            canvas.centre(line, staked if line_width(staked) <= line.width else badge)
            continue
        if hand.doubled and len(seat.hands) > 1:
            total = [*total, ("dim", "×2")]
        _draw_tag(canvas, line, _caption(total, felt, seat, index, line.width))
    return whole.rows(0, whole.height - (step > size.height))


def draw_hands_in_words(canvas: Canvas, box: Box, felt: Felt, seat: Seat) -> None:
    """For where no cards fit: a line to each hand, or as few to a line as the rows allow."""
    each = math.ceil(len(seat.hands) / max(1, box.height))
    lines = []
    for index in range(0, len(seat.hands), each):
        line = inline_hands(felt, seat, box.width, slice(index, index + each))
        lines.append(_caption(line, felt, seat, index, box.width) if each == 1 else line)
    left = box.narrowed(max(map(line_width, lines))).x
    for y, line in enumerate(lines, box.bottom - len(lines)):
        canvas.write(left, y, line)


def _own_stake(seat: Seat, index: int) -> Line:
    """A split hand has its own stake by it. A lone hand's is in the betting circle."""
    return [("chips", f"●{format_chips(seat.hands[index].stake)}")] if len(seat.hands) > 1 else []


def _caption(total: Line, felt: Felt, seat: Seat, index: int, width: int) -> Line:
    """Short of room, a result keeps its last word, which is the amount. Other news gives way to the stake."""
    news, staked = hand_news(felt, seat, index), joined(total, _own_stake(seat, index))
    ((tone, text),) = news
    brief = [(tone, text.rpartition(" ")[2])]
    lines = [joined(staked, news), joined(staked, brief)]
    if tone == "dim":
        lines.append(staked)
    return first_that_fits(width, *lines, joined(total, news), joined(total, brief), total)


def _draw_tag(canvas: Canvas, row: Box, line: Line) -> None:
    if line_width(line):
        canvas.fill(row.narrowed(line_width(line) + 2), "plate")
        canvas.centre(row, line)
        canvas.ground = "felt"
