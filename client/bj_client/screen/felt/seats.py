"""The dealer's cards, and each seat: its hands, as large as fit, beside its circle and over its name."""

import math
from typing import NamedTuple

from bj_client.present.felt import is_thinking
from bj_client.present.words.labels import dealer_cards, dealer_label, hand_label
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import MEDIUM, SIZES, SMALL, CardSize, draw_fan, draw_outline, fan_width
from bj_client.screen.draw.chip_art import circle_of, draw_circle, stake_line
from bj_client.screen.felt.labels import (
    Felt,
    first_that_fits,
    hand_total,
    inline_cards,
    inline_hands,
    name_line,
    seat_news,
)
from bj_client.terminal.lines import Line, joined, line_width, width_of
from bj_protocol.chips import format_chips
from bj_protocol.view import Seat

_LEAST_PLATE, _WIDEST_PLATE = 20, 44
#: A plate this wide says all on one row.
_ROOMY = 28
_LARGE_CIRCLE_FROM = 38
_SHORT_NAME = 6
_CAPTION_WIDTH = 16


def draw_seat(canvas: Canvas, box: Box, felt: Felt, seat: Seat) -> None:
    canvas.ground = "felt"
    plate_rows = _plate_rows(box, seat)
    above = box.rows(0, box.height - plate_rows)
    has_circle = draw_hands(canvas, above, felt, seat)
    plate = box.narrowed(_WIDEST_PLATE).rows(above.height, plate_rows)
    _draw_plate(canvas, plate, felt, seat, has_circle=has_circle)
    canvas.ground = "felt"


def _plate_rows(box: Box, seat: Seat) -> int:
    """A plate has a second row where the cards can spare it, or where long figures crowd the name out."""
    figures = len(format_chips(seat.balance)) + line_width(stake_line(seat, 1))
    is_crowded = len("▶   ") + _SHORT_NAME + figures > box.width
    has_spare = box.width < _ROOMY and box.height >= (8 if seat.hands else 6)
    return 2 if has_spare or (is_crowded and box.height > 2) else 1


def _draw_bet(canvas: Canvas, box: Box, seat: Seat) -> bool:
    if circle := circle_of(seat, box.height):
        rows = min(box.height, circle.height + 2)
        draw_circle(canvas, box.rows(box.height - rows, rows), circle)
    return circle is not None


def draw_hands(canvas: Canvas, box: Box, felt: Felt, seat: Seat) -> bool:
    """Draw a seat's hands, and return whether its circle had room. Cards shrink a little to make some."""
    if not seat.hands:
        return _draw_bet(canvas, box, seat)
    alone = spread_of(seat, box.width, box.height)
    if alone is None:
        draw_hands_in_words(canvas, box, felt, seat)
        return False
    # Beside cards, a low seat is too crowded for any circle, and a narrow one for the large one.
    heights = [box.height, MEDIUM.height] if box.width >= _LARGE_CIRCLE_FROM else [MEDIUM.height]
    circles = (circle_of(seat, rows) for rows in heights if box.height >= MEDIUM.height)
    beside = [(c, s) for c in circles if c and (s := spread_of(seat, box.width - c.width - 1, box.height))]
    best = max(beside, key=lambda pair: pair[1].size.height, default=None)
    if best is None or best[1].size.height < min(alone.size.height, MEDIUM.height):
        draw_spread(canvas, box, felt, seat, alone)
        return False
    circle, spread = best
    taken = circle.width + 1
    # The cards stay in the middle for as long as the circle leaves them that.
    shift = max(0, 2 * taken + spread.width - box.width)
    shift = min(shift + shift % 2, taken)
    cards = draw_spread(canvas, box._replace(x=box.x + shift, width=box.width - shift), felt, seat, spread)
    rows = max(cards.height, circle.height)
    draw_circle(canvas, Box(cards.x - taken, min(cards.y, box.bottom - rows), circle.width, rows), circle)
    return True


def _draw_plate(canvas: Canvas, plate: Box, felt: Felt, seat: Seat, *, has_circle: bool) -> None:
    playing, face = is_thinking(felt.view, seat), width_of(felt.face_by(seat))
    # The cards' caption and the circle say the rest.
    needs_total = seat.result and not has_circle and len(seat.hands) > 1
    has_news = seat.name in felt.view.turns or seat.away or seat.left or not seat.hands or needs_total
    news, brief = (seat_news(felt, seat, short=short) if has_news else [] for short in (False, True))
    stake, small_stake = ([] if has_circle else stake_line(seat, most) for most in (3, 1))
    marker: Line = [("title", "▶")] if playing else []
    tail: Line = [("chips", format_chips(seat.balance))]
    room = plate.width - (3 if playing else 1)
    below: Line = []
    if plate.height > 1:
        below = first_that_fits(plate.width, joined(stake, news, by="  "), joined(small_stake, brief))
    else:
        # The news goes before the name gets short, but the chips and the stake always stay.
        full, least = joined(tail, stake, news, by="  "), joined(tail, small_stake)
        tail = joined(least, brief)
        if line_width(full) + width_of(seat.name) + face + 1 <= room:
            tail = full
        elif line_width(tail) + min(_SHORT_NAME, width_of(seat.name)) + face > room:
            tail = least
    name = joined(marker, name_line(felt, seat, max(1, room - line_width(tail))))
    first = first_that_fits(plate.width, joined(name, tail, by="  "), joined(name, tail))
    width = max(_LEAST_PLATE, line_width(first) + 4, line_width(below) + 4)
    canvas.fill(plate.narrowed(width).rows(0, 1 + bool(below)), "plate")
    canvas.centre(plate, first, below)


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
    cards, name = dealer_cards(felt.view), [("title", "DEALER")]
    points, coin = dealer_label(felt.view)
    total = joined([("strong", points)], [("dim", f"({coin})" if coin else "")])
    sizes = [size for size in SIZES if SMALL.height <= size.height <= box.height]
    # Smaller cards that lie apart are better than larger ones that overlap, down to a point.
    count = max(3, len(cards))
    apart = (s for s in sizes if s.height >= MEDIUM.height and count * (s.width + 1) <= box.width + 1)
    overlapping = (s for s in sizes if s.height <= MEDIUM.height and fan_width(count, s, box.width))
    size = next(apart, None) or next(overlapping, None)
    if size is None:
        canvas.centre(box.middle_rows(1), joined(name, inline_cards(cards), total, by="  "))
        return
    if cards:
        draw_fan(canvas, box, cards, size)
    else:
        draw_outline(canvas, box, size)
    draw_tag(canvas, box.rows(min(size.height, box.height - 1), 1), joined(name, total, by="  "))


def spread_of(seat: Seat, width: int, height: int) -> Spread | None:
    """The spread with the largest cards that fit, if any do."""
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
    """Draw hands at the foot of `box`, and return where. A total with no row lies on its cards' edge."""
    size, rows = spread.size, math.ceil(len(seat.hands) / spread.across)
    stride = min(size.height + 1, box.height // rows)
    whole = box.narrowed(spread.width).rows(box.height - rows * stride, rows * stride)
    for index, hand in enumerate(seat.hands):
        row, column = divmod(index, spread.across)
        place = Box(whole.x + column * (spread.column + spread.gap), whole.y + row * stride, spread.column)
        draw_fan(canvas, place, hand.cards, size)
        line = (box if len(seat.hands) == 1 else place)._replace(y=place.y + stride - 1, height=1)
        total = hand_total(felt, hand, short=line.width < 11)
        if total and felt.is_live(seat, index):
            badge: Line = [("badge", f" ▶ {total[0][1]} ")]
            staked = joined(badge, _own_stake(seat, index))
            canvas.centre(line, staked if line_width(staked) <= line.width else badge)
            continue
        if hand.doubled and len(seat.hands) > 1:
            total = [*total, ("dim", "×2")]
        draw_tag(canvas, line, _caption(total, felt, seat, index, line.width))
    return whole.rows(0, whole.height - (stride > size.height))


def draw_hands_in_words(canvas: Canvas, box: Box, felt: Felt, seat: Seat) -> None:
    """Write hands where no cards fit: a line to each, or as few to a line as the rows allow."""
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
    news, staked = [hand_label(felt.view, seat, index)], joined(total, _own_stake(seat, index))
    ((tone, text),) = news
    brief = [(tone, text.rpartition(" ")[2])]
    lines = [joined(staked, news), joined(staked, brief)]
    if tone == "dim":
        lines.append(staked)
    return first_that_fits(width, *lines, joined(total, news), joined(total, brief), total)


def draw_tag(canvas: Canvas, row: Box, line: Line) -> None:
    if line_width(line):
        canvas.fill(row.narrowed(line_width(line) + 2), "plate")
        canvas.centre(row, line)
        canvas.ground = "felt"
