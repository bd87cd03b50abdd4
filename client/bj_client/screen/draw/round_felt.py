"""The felt for large terminals: a curved table with the player at its foot and the others around it."""

from functools import lru_cache
from itertools import groupby

from bj_client.present import rule_words
from bj_client.present.labels import stake_text
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import LARGE, MEDIUM, SMALL, CardSize, draw_outline
from bj_client.screen.draw.felt_parts import draw_dealer, draw_hands, notice_lines
from bj_client.screen.draw.labels import Felt, name_line, seat_news
from bj_client.terminal.lines import Line, fitted, joined
from bj_protocol.chips import format_chips
from bj_protocol.rules import MOST_SEATS
from bj_protocol.view import Seat

LEAST_WIDTH, LEAST_HEIGHT = 118, 28
_MOST_WIDTH, _MOST_HEIGHT = 176, 44

# 2 would be half an ellipse; more squares the corners off, to leave room for the seats.
_SQUARENESS = 3.6
_RAIL = 2


def fits(box: Box, felt: Felt) -> bool:
    return box.width >= LEAST_WIDTH and box.height >= LEAST_HEIGHT and len(felt.view.seats) <= MOST_SEATS


def draw_round_felt(canvas: Canvas, area: Box, felt: Felt) -> None:
    height = min(area.height, _MOST_HEIGHT)
    table = area.narrowed(min(area.width - 2, _MOST_WIDTH)).rows((area.height - height) // 2, height)
    _draw_table(canvas, table)
    tall = table.height >= 36
    side_size, side_width = (MEDIUM if tall else SMALL), min(28, table.width // 5)
    places = _side_places(table, side_width, side_size.height + 3)
    middle = table.narrowed(table.width - 2 * (places[1].x - table.x + side_width + 1))

    dealer = middle.rows(2, LARGE.height if table.height >= 31 else MEDIUM.height)
    foot = table.narrowed(table.width - 2 * (places[2].x - table.x + side_width + 1))
    foot = foot.rows(table.height - LARGE.height - 5, LARGE.height + 3)
    draw_dealer(canvas, dealer, felt)
    centre = Box(middle.x, dealer.bottom + 1, middle.width, foot.y - dealer.bottom - 2)
    lines = notice_lines(felt, min(centre.width, 78), centre.height) or _printed(felt, centre.width)
    canvas.centre(centre.rows(max(0, centre.height - len(lines)) // 2, centre.height), *lines)

    seats = list(felt.view.seats.values())
    if not seats:
        return
    own = next((index for index, seat in enumerate(seats) if seat.name == felt.me), (len(seats) - 1) // 2)
    _draw_seat(canvas, foot, felt, seats[own], LARGE)
    # Play goes from left to right, wrapping round so that the player is always in the middle.
    others = seats[own + 1 :] + seats[:own]
    on_right = len(others) // 2 + (len(others) % 2 and own < len(seats) / 2)
    for side, mirrored in ((others[:on_right], True), (others[on_right:][::-1], False)):
        for seat, place in zip(side, [places[1]] if len(side) == 1 else places[::-1], strict=False):
            x = 2 * table.x + table.width - place.x - place.width if mirrored else place.x
            _draw_seat(canvas, place._replace(x=x), felt, seat, side_size)


def _side_places(table: Box, width: int, height: int) -> list[Box]:
    """The three places on the left, from the dealer's end down, each as near the rail as it can be."""
    step = min(height + 2, (table.height - 6) // 3)
    places = []
    for index in range(3):
        top = max(2, table.height - 4 - 3 * step) + index * step
        inset = _inset(table.width - 2 * _RAIL, 2 * table.height - _RAIL, 2 * (top + height))
        places.append(Box(table.x + _RAIL + inset + 2, table.y + top, width, height))
    return places


def _draw_seat(canvas: Canvas, box: Box, felt: Felt, seat: Seat, size: CardSize) -> None:
    canvas.ground = "felt"
    cards = box.rows(0, box.height - 2)
    if seat.hands:
        draw_hands(canvas, cards, felt, seat)
    else:
        draw_outline(canvas, cards, size)
    plate = box.narrowed(28).rows(box.height - 2, 2)
    canvas.fill(plate, "plate")
    chips, marker = format_chips(seat.balance), "▶ " * (seat.name in felt.view.turns)
    name = [("title", marker), *name_line(felt, seat, plate.width - len(chips) - len(marker) - 2)]
    canvas.centre(plate, joined(name, [("chips", chips)], by="  "))
    stake = [("dim", "bet "), ("strong", stake_text(seat))] if seat.staked else []
    news = seat_news(felt, seat)
    is_under_cards = len(seat.hands) == 1 and not (seat.name in felt.view.turns or seat.away or seat.left)
    if is_under_cards and not (seat.result and seat.result.insurance):
        news = []
    canvas.centre(plate.rows(1, 1), fitted(joined(stake, news, by="  "), plate.width))


def _printed(felt: Felt, width: int) -> list[Line]:
    """The lettering on the cloth."""
    first, *rest = rule_words.motto(felt.view.rules)
    spaced = " ".join(first.upper())
    return [[("print", text)] for text in (spaced if len(spaced) <= width else first.upper(), "", *rest)]


def _draw_table(canvas: Canvas, table: Box) -> None:
    shaded = canvas.colour and not canvas.ascii_only
    for y, runs in enumerate(_shape(table.width, table.height), table.y):
        x = table.x
        for upper, lower, length in runs:
            canvas.ground = lower if canvas.colour else "felt"
            if not shaded:
                x = canvas.put(x, y, ("░" if "rail" in (upper, lower) else " ") * length)
            else:
                x = canvas.put(x, y, (" " if upper == lower else "▀") * length, f"over-{upper}")
    canvas.ground = "felt"


@lru_cache(maxsize=8)
def _shape(width: int, height: int) -> list[list[tuple[str, str, int]]]:
    """Each row's runs of upper and lower half-cell. Half cells are about square, so the curve is smooth."""

    def half_row(y: int) -> list[str]:
        outer = _inset(width, 2 * height, y)
        inner = _RAIL + _inset(width - 2 * _RAIL, 2 * height - _RAIL, y) if y > _RAIL else width
        if y == 0:
            outer = width
        grounds = ["room" if x < outer else "rail" if x < inner else "felt" for x in range((width + 1) // 2)]
        return grounds + grounds[: width // 2][::-1]

    rows = [zip(half_row(2 * y), half_row(2 * y + 1), strict=True) for y in range(height)]
    return [[(*halves, len(list(run))) for halves, run in groupby(row)] for row in rows]


def _inset(width: int, height: int, y: int) -> int:
    """How far in from its side the curve is, `y` half-cells down."""
    if y >= height:
        return width
    return round(width / 2 * (1 - float((1 - (y / height) ** _SQUARENESS) ** (1 / _SQUARENESS))))
