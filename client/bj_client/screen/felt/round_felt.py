"""The curved table, with the player at its foot and the others around it: where all goes, and its drawing."""

import math
from typing import NamedTuple

from bj_client.present.felt import round_the_felt
from bj_client.present.words import rule_words
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import BIG, HUGE, LARGE, MEDIUM, SMALL
from bj_client.screen.felt.cloth import cloth_of, corner_width, draw_cloth, draw_rack_and_shoe
from bj_client.screen.felt.labels import Felt
from bj_client.screen.felt.notices import MORE_RULES, draw_banner, is_cut_short, notice_lines
from bj_client.screen.felt.seats import draw_dealer, draw_seat, spread_of
from bj_client.terminal.lines import Line
from bj_protocol.view import Seat

_LEAST_WIDTH, _LEAST_HEIGHT, _MOST_HEIGHT = 40, 14, 46
#: From here the others sit at the sides. In less they sit in rows under the dealer.
_WIDE = 72
_MOST_AT_A_SIDE = 3
_LEAST_SEAT_ROWS = 5
_PLATE_ROWS = 1

# The dealer's cards and the player's own, best first.
_PAIRS = (
    *((HUGE, HUGE), (BIG, HUGE), (BIG, BIG), (LARGE, BIG), (LARGE, LARGE)),
    *((MEDIUM, LARGE), (MEDIUM, MEDIUM), (SMALL, MEDIUM), (SMALL, SMALL)),
)
#: What a seat with no cards keeps when the rules need its room.
_BETTING_ROWS = 4
#: A middle narrower than this makes the rules a column of scraps.
_NARROW = 40


class Places(NamedTuple):
    table: Box
    dealer: Box
    middle: Box
    own: Box
    #: From the player's left round to their right.
    others: list[Box]


def places_in(area: Box, own: Seat | None, left: int, right: int) -> Places | None:
    """The places for so many others on each side of the player, or None if a curved table has no room."""
    if area.width < _LEAST_WIDTH or area.height < _LEAST_HEIGHT or max(left, right) > _MOST_AT_A_SIDE:
        return None
    table = area.middle_rows(_MOST_HEIGHT)
    # A table is no wider than its players need.
    least, stretch = (100, 5 if left + right > 2 else 4) if left + right else (80, 3)
    table = table.narrowed(max(least, table.height * stretch + 24))
    if table.width >= _WIDE or not left + right:
        return _with_sides(table, own, left, right)
    return _upright(table, left + right)


def _column(table: Box, cloth: Box, between: int = 0) -> tuple[Box, Box, Box]:
    """The dealer, the middle and the player, leaving the middle `between` rows more than it needs."""
    height = cloth.height - between
    # Where there are rows to spare, a total gets its own and the middle a margin.
    captions = int(height >= 16)
    rest = _PLATE_ROWS + 2 * captions + (5 if height >= 24 else 3)
    low_enough = (pair for pair in _PAIRS if pair[0].height + pair[1].height + rest <= height)
    fitting = (pair for pair in low_enough if 4 * pair[1].width <= cloth.width + 4)
    hers, mine = next(fitting, _PAIRS[-1])
    dealer = cloth.rows(0, hers.height + captions)
    own_rows = mine.height + captions + _PLATE_ROWS
    own = cloth.rows(cloth.height - own_rows, own_rows)
    own = own.narrowed(own.width - 2 * corner_width(table, own.bottom - _PLATE_ROWS))
    return dealer, cloth.rows(dealer.height, own.y - dealer.bottom), own


def _with_sides(table: Box, seat: Seat | None, left: int, right: int) -> Places:
    cloth = cloth_of(table)
    dealer, middle, own = _column(table, cloth)
    if not left + right:
        return Places(table, dealer, middle, own, [])
    side = cloth.width * 2 // 7
    centre = cloth.width - 2 * side - 2
    # Split hands that the centre cannot hold take the whole foot of the table, and the others move up.
    takes_foot = False
    if seat and len(seat.hands) > 1:
        spread = spread_of(seat, centre, own.height - _PLATE_ROWS)
        takes_foot = spread is None or spread.size.height < MEDIUM.height
    zone = cloth.rows(0, own.y - cloth.y if takes_foot else cloth.height - cloth.height // 12)
    rows = min(own.height + 1, zone.height // max(left, right))
    # A seat with rows to spare leaves one clear between itself and the next.
    rows -= rows > MEDIUM.height + 2
    if max(left, right) * rows <= zone.height - dealer.height:
        zone = zone.rows(dealer.height, zone.height - dealer.height)
    else:
        # Cards that lie level with hers are smaller, or they would read as one row.
        dealer, rows = dealer.narrowed(centre), min(rows, max(dealer.height - 1, MEDIUM.height + 1))
    on_left = _down_a_side(table, zone, side, rows, left)[::-1]
    on_right = _down_a_side(table, zone, side, rows, right)
    others = [*on_left, *(box._replace(x=cloth.x + cloth.right - box.right) for box in on_right)]
    return Places(table, dealer, middle.narrowed(centre), own if takes_foot else own.narrowed(centre), others)


def _down_a_side(table: Box, zone: Box, width: int, rows: int, count: int) -> list[Box]:
    """Places spread evenly down the left side, each as near the rail as it can be."""
    places = []
    for index in range(count):
        top = zone.y + (2 * index + 1) * zone.height // (2 * count) - rows // 2
        top = max(zone.y, min(top, zone.bottom - rows))
        inset = corner_width(table, top + rows) + (width > 24)
        places.append(Box(zone.x + inset, top, width - inset, rows))
    return places


def _upright(table: Box, count: int) -> Places | None:
    cloth, rows = cloth_of(table), math.ceil(count / 2)
    between = rows * _LEAST_SEAT_ROWS
    dealer, middle, own = _column(table, cloth, between)
    if middle.height <= between:
        return None
    each = max(_LEAST_SEAT_ROWS, min(8, (middle.height - 3) // rows))
    half = cloth.width // 2
    others = [
        Box(cloth.x + index % 2 * (cloth.width - half + 1), middle.y + index // 2 * each, half - 1, each)
        for index in range(count)
    ]
    if count % 2:
        others[-1] = cloth.narrowed(half + 8)._replace(y=others[-1].y, height=each)
    return Places(table, dealer, middle.rows(rows * each, middle.height - rows * each), own, others)


def draw_round_felt(canvas: Canvas, area: Box, felt: Felt) -> bool:
    """Draw the curved table, and return whether there was room for it."""
    own, left, right = round_the_felt(felt.view, felt.me)
    places = places_in(area, own, len(left), len(right))
    if places is None:
        return False
    room = _notice_room(places, felt, own)
    width = min(room.width - 2, 78)
    notice = notice_lines(felt, width, room.height)
    if is_cut_short(felt, width, room.height):
        # A list has more room for words, but cards on the table matter more than the rules.
        if not felt.view.deal.order:
            return False
        notice = [] if own and own.hands else [MORE_RULES]
    draw_cloth(canvas, places.table)
    foot = places.own
    if not (notice and room.y == places.dealer.y):
        draw_rack_and_shoe(canvas, places.dealer, felt.view)
        draw_dealer(canvas, places.dealer, felt)
    if notice:
        taken = max(0, room.y + len(notice) - foot.y)
        room = room.rows(0, min(room.height, foot.y + taken - room.y))
        canvas.centre(room.middle_rows(len(notice)), *notice)
        foot = foot.rows(taken, foot.height - taken)
    elif not draw_banner(canvas, places.middle, felt):
        lines = _printed(felt, places.middle)
        canvas.centre(places.middle.middle_rows(len(lines)), *lines)
    if own:
        draw_seat(canvas, foot, felt, own)
    for seat, place in zip([*left, *reversed(right)], places.others, strict=True):
        draw_seat(canvas, place, felt, seat)
    return True


def _notice_room(places: Places, felt: Felt, own: Seat | None) -> Box:
    """The middle, with whatever the dealer and the player have no cards on."""
    middle, dealer = places.middle, places.dealer
    is_free = not felt.view.deal.order
    if is_free and middle.width < _NARROW < dealer.width:
        return dealer
    top = dealer.y if is_free and dealer.bottom == middle.y else middle.y
    bottom = middle.bottom if own and own.hands else places.own.bottom - _BETTING_ROWS
    return Box(middle.x, top, middle.width, bottom - top)


def _printed(felt: Felt, box: Box) -> list[Line]:
    """The lettering on the cloth, with a row clear above and below."""
    first, *rest = rule_words.motto(felt.view.rules)
    spaced = " ".join(first.upper())
    gap = [""] if box.height > 6 else []
    texts = [spaced if len(spaced) + 4 <= box.width else first.upper(), *gap, *rest]
    return [[("print", text)] for text in texts if len(text) <= box.width][: max(0, box.height - 2)]
