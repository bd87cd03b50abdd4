"""One seat on the felt: its betting circle beside its hands, over its name plate."""

from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import MEDIUM
from bj_client.screen.draw.chip_art import circle_of, draw_circle, stake_line
from bj_client.screen.felt.hands import draw_hands_in_words, draw_spread, spread_of
from bj_client.screen.felt.labels import Felt, first_that_fits, name_line, seat_news
from bj_client.terminal.lines import Line, joined, line_width, width_of
from bj_protocol.chips import format_chips
from bj_protocol.view import Seat

_LEAST_PLATE, _WIDEST_PLATE = 20, 44
#: A plate this wide says all on one row.
_ROOMY = 28
_LARGE_CIRCLE_FROM = 38
_SHORT_NAME = 6


def draw_seat(canvas: Canvas, box: Box, felt: Felt, seat: Seat) -> None:
    canvas.ground = "felt"
    plate_rows = _plate_rows(box, seat)
    above = box.rows(0, box.height - plate_rows)
    has_circle = draw_hands(canvas, above, felt, seat)
    plate = box.narrowed(_WIDEST_PLATE).rows(above.height, plate_rows)
    _draw_plate(canvas, plate, felt, seat, has_circle=has_circle)
    canvas.ground = "felt"


def _plate_rows(box: Box, seat: Seat) -> int:
    """A second where the cards can spare it, or where long figures would leave no room for the name."""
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
    """Whether the circle had room. The cards get smaller to make it some, but not small."""
    if not seat.hands:
        return _draw_bet(canvas, box, seat)
    alone = spread_of(seat, box.width, box.height)
    if alone is None:
        draw_hands_in_words(canvas, box, felt, seat)
        return False
    # Beside cards, a low seat is too crowded for any circle, and a narrow one for the large one.
    heights = [box.height] * (box.width >= _LARGE_CIRCLE_FROM) + [MEDIUM.height]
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
    playing = seat.name in felt.view.turns
    # The cards' caption and the circle say the rest.
    has_news = (
        playing
        or seat.away
        or seat.left
        or not seat.hands
        or (seat.result and not has_circle and len(seat.hands) > 1)
    )
    news, brief = (seat_news(felt, seat, short=short) if has_news else [] for short in (False, True))
    stake, small_stake = ([] if has_circle else stake_line(seat, most) for most in (3, 1))
    marker: Line = [("title", "▶")] if playing else []
    tail: Line = [("chips", format_chips(seat.balance))]
    room = plate.width - 1 - 2 * playing
    below: Line = []
    if plate.height > 1:
        below = first_that_fits(plate.width, joined(stake, news, by="  "), joined(small_stake, brief))
    else:
        # The news goes before the name gets short, but the chips and the stake always stay.
        full, least = joined(tail, stake, news, by="  "), joined(tail, small_stake)
        tail = joined(least, brief)
        if line_width(full) + width_of(seat.name) + 1 <= room:
            tail = full
        elif line_width(tail) + min(_SHORT_NAME, width_of(seat.name)) > room:
            tail = least
    name = joined(marker, name_line(felt, seat, max(1, room - line_width(tail))))
    first = first_that_fits(plate.width, joined(name, tail, by="  "), joined(name, tail))
    width = max(_LEAST_PLATE, line_width(first) + 4, line_width(below) + 4)
    canvas.fill(plate.narrowed(width).rows(0, 1 + bool(below)), "plate")
    canvas.centre(plate, first, below)
