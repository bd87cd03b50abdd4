"""More seats than go round a table: the friends in a grid, over the dealer's cards and the player's own."""

import math

from bj_client.present.felt import featured, is_thinking
from bj_client.present.formats import format_of
from bj_client.present.formats.tricks import SIGNS
from bj_client.present.words.labels import absence, result_label
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import BIG, LARGE, MEDIUM, SMALL
from bj_client.screen.draw.chip_art import stake_line
from bj_client.screen.felt.labels import Felt, first_that_fits, inline_hands
from bj_client.screen.felt.notices import draw_banner, notice_lines
from bj_client.screen.felt.seats import draw_dealer, draw_seat
from bj_client.terminal.lines import Line, clip, joined, line_width, width_of
from bj_protocol.chips import format_chips
from bj_protocol.view import Seat

#: A cell this wide holds the longest name and its animal; and one this wide, cards too.
_CELL, _CELL_FOR_CARDS = 20, 24
_WIDEST = 170
_LEAST_BAND = 4


def draw_crowded_felt(canvas: Canvas, area: Box, felt: Felt) -> bool:
    """Returns whether there was room for everyone."""
    view, box = felt.view, area.narrowed(_WIDEST)
    if format_of(view).podium(view):
        lines = notice_lines(felt, min(box.width - 2, 100), box.height)
        canvas.centre(box.middle_rows(len(lines)), *lines)
        return True
    own = view.seats.get(featured(view, felt.me))
    friends = [seat for seat in view.seats.values() if seat is not own]
    if not (grid := _grid_for(box, len(friends))):
        return False
    across, cell_rows = grid
    rows, width = math.ceil(len(friends) / across), box.width // across
    band_rows = min(box.height - rows * cell_rows, BIG.height + 3)
    box = box.middle_rows(rows * cell_rows + band_rows)
    for index, seat in enumerate(friends):
        row, column = divmod(index, across)
        indent = (box.width - width * min(across, len(friends) - row * across)) // 2
        cell = Box(box.x + indent + column * width, box.y + row * cell_rows, width - 1, cell_rows)
        if cell_rows > SMALL.height:
            draw_seat(canvas, cell.rows(0, cell_rows - (cell_rows > MEDIUM.height + 1)), felt, seat)
        else:
            _draw_in_words(canvas, cell, felt, seat)
    canvas.ground = "felt"
    _draw_band(canvas, box.rows(rows * cell_rows, band_rows), felt, own)
    return True


def _grid_for(box: Box, count: int) -> tuple[int, int] | None:
    """How many cells go across, and the rows of each: with cards where those leave the band large ones."""
    sizes = [(_CELL_FOR_CARDS, rows, LARGE.height + 2) for rows in (8, 7, 6, 5)]
    for width, rows, band in (*sizes, (_CELL, 3, LARGE.height + 1), (_CELL, 2, _LEAST_BAND)):
        lines = math.ceil(count / max(1, box.width // width))
        if box.width >= 2 * width and lines * rows + band <= box.height:
            return math.ceil(count / lines), rows
    return None


def _draw_in_words(canvas: Canvas, cell: Box, felt: Felt, seat: Seat) -> None:
    """The name over the hands. The chips go wherever there is room for them."""
    playing, view = is_thinking(felt.view, seat), felt.view
    face = felt.faces.get(seat.name) or felt.animal_of(seat.name)
    name = [(felt.style_of(seat.name), clip(seat.name, cell.width - 1 - width_of(face)))]
    top: Line = [("title", "▶" if playing else " "), ("", face), *name]
    chips: Line = [("chips", format_chips(seat.balance))]
    away: Line = [("accent", "has bet") if seat.sealed else ("dim", absence(view, seat))]
    news = [result_label(view, seat)] if seat.result and seat.hands else stake_line(seat, 1)
    has_chips_on_top = line_width(top) + line_width(chips) < cell.width
    spare = [] if has_chips_on_top else chips
    if seat.hands:
        # A total matters more than a stake, and a stake more than the suits.
        news = news if line_width(news) + max(8, 3 * len(seat.hands) + 1) < cell.width else []
        left = inline_hands(felt, seat, cell.width - line_width(news) - 2)
        right = first_that_fits(cell.width - line_width(left) - 2, joined(news, spare), news)
    else:
        left, right = joined(news, away), spare
    canvas.fill(cell.rows(0, 1), "plate")
    _spread(canvas, cell, top, chips if has_chips_on_top else [])
    canvas.fill(cell.rows(1, 1), "plate" if playing else "felt")
    _spread(canvas, cell.rows(1, 1), [("accent", SIGNS.get(seat.trick, " ")), *left], right)


def _spread(canvas: Canvas, row: Box, left: Line, right: Line) -> None:
    canvas.write(row.x, row.y, left)
    canvas.write(row.right - line_width(right), row.y, right)


def _draw_band(canvas: Canvas, band: Box, felt: Felt, own: Seat | None) -> None:
    """The dealer, the result and the player, side by side. Split hands take the result's place."""
    if band.height > LARGE.height + 1:
        band = band.rows(1, band.height - 1)
    if not felt.view.deal.order and (notice := notice_lines(felt, min(band.width - 2, 78), band.height - 1)):
        canvas.centre(band.rows(0, band.height - 1).middle_rows(len(notice)), *notice)
        if own:
            draw_seat(canvas, band.rows(band.height - 1, 1), felt, own)
        return
    third = band.width // 3
    is_split = own and len(own.hands) > 1
    dealer = Box(band.x + 1, band.y, third - 2, band.height)
    middle = Box(band.x + third, band.y, 0 if is_split else band.width - 2 * third - 3, band.height)
    draw_dealer(canvas, dealer if own else dealer._replace(x=middle.x), felt)
    if own:
        draw_seat(canvas, Box(middle.right, band.y, band.right - middle.right - 1, band.height), felt, own)
    if own and not is_split:
        draw_banner(canvas, middle, felt)
