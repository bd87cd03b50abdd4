"""Where everything goes on a curved table, given its size and who is at it."""

import math
from typing import NamedTuple

from bj_client.screen.draw.canvas import Box
from bj_client.screen.draw.card_art import BIG, HUGE, LARGE, MEDIUM, SMALL
from bj_client.screen.felt.cloth import cloth_of, corner_width
from bj_client.screen.felt.hands import spread_of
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


class Places(NamedTuple):
    table: Box
    dealer: Box
    middle: Box
    own: Box
    #: From the player's left round to their right.
    others: list[Box]


def places_in(area: Box, own: Seat | None, left: int, right: int) -> Places | None:
    """With so many others on each side of the player; None where a curved table has no room for them."""
    if area.width < _LEAST_WIDTH or area.height < _LEAST_HEIGHT or max(left, right) > _MOST_AT_A_SIDE:
        return None
    table = area.middle_rows(_MOST_HEIGHT)
    # A table is no wider than its company needs.
    table = table.narrowed(
        max(
            100 if left + right else 80,
            table.height * (5 if left + right > 2 else 4 if left + right else 3) + 24,
        )
    )
    if table.width >= _WIDE or not left + right:
        return _with_sides(table, own, left, right)
    return _upright(table, left + right)


def _column(table: Box, cloth: Box, between: int = 0) -> tuple[Box, Box, Box]:
    """The dealer, the middle and the player, leaving the middle `between` rows more than it needs."""
    height = cloth.height - between
    # Where there are rows to spare, a total gets its own and the middle a margin.
    captions = int(height >= 16)
    rest = _PLATE_ROWS + 2 * captions + (5 if height >= 24 else 3)
    fitting = (
        p for p in _PAIRS if p[0].height + p[1].height + rest <= height and 4 * p[1].width <= cloth.width + 4
    )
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
    """Spread evenly down the left, each as near the rail as it can be."""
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
