"""The felt at any size: a tournament's stacks, over the curved table, a crowd's grid, or else a list."""

from bj_client.present.felt import featured, is_crowded, is_thinking, swept
from bj_client.present.formats import format_of
from bj_client.present.words.labels import rounds_left
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.chip_art import stake_line
from bj_client.screen.felt.behind import behind_lines
from bj_client.screen.felt.board import draw_board
from bj_client.screen.felt.crowded_felt import draw_crowded_felt
from bj_client.screen.felt.labels import Felt, inline_hands, name_line, place_line, seat_news
from bj_client.screen.felt.notices import draw_banner, notice_lines
from bj_client.screen.felt.round_felt import draw_round_felt
from bj_client.screen.felt.seats import draw_dealer, draw_hands, draw_tag
from bj_client.terminal.lines import Line, fitted, line_width, packed, width_of
from bj_protocol.chips import format_chips
from bj_protocol.view import Seat

_WIDEST = 100
_NEWS_WIDTH = 16
_SHORT_NAME = 8
_FACE_WIDTH = 3

# The rows for the dealer and for the player's own cards, best first.
_SHARES = ((7, 8), (5, 8), (5, 6), (4, 6), (4, 5), (4, 4), (1, 5), (1, 4), (4, 0), (1, 0))


def draw_felt(canvas: Canvas, box: Box, felt: Felt) -> None:
    board = format_of(felt.view).board(felt.view, felt.me)
    felt = felt._replace(view=swept(felt.view, felt.me), emoji=canvas.emoji)
    if board:
        canvas.fill(box, "felt")
        draw_board(canvas, box, felt, board)
        canvas.ground = "room"
        return
    crowded = is_crowded(felt.view)
    strip = ranking_lines(felt, box.width - 2, min(4, max(1, box.height // 5)) if box.height > 2 else 0)
    canvas.fill(box.rows(0, len(strip)), "plate")
    canvas.centre(box, *strip)
    box = box.rows(len(strip), box.height - len(strip))
    behind = behind_lines(
        felt, box.width - 2, min(4, max(1, box.height // (12 if crowded else 7))) if box.height > 2 else 0
    )
    above = box.rows(0, box.height - len(behind))
    # The first row of bets behind lies on the rail, so that the usual few move nothing.
    is_round = not crowded and draw_round_felt(canvas, box.rows(0, above.height + bool(behind)), felt)
    if not is_round and box.height > 0:
        canvas.fill(box, "felt")
        if not (crowded and draw_crowded_felt(canvas, above, felt)):
            draw_list_felt(canvas, above, felt)
    for y, line in enumerate(behind, above.bottom):
        draw_tag(canvas, Box(box.x, y, box.width), line)
    canvas.ground = "room"


def ranking_lines(felt: Felt, width: int, rows: int) -> list[Line]:
    """A tournament's stacks. Short of room, names are cut and then the last go; the player stays longest."""
    places = format_of(felt.view).ranking(felt.view)
    if not places:
        return []
    needed = sorted(places, key=lambda place: place.name != felt.me)
    brief = 0 if is_crowded(felt.view) else _SHORT_NAME
    tries = [(len(places), 16), (len(places), _SHORT_NAME), *((n, brief) for n in range(len(places), 0, -1))]
    for count, name_width in tries:
        entries = (place_line(felt, place, name_width) for place in places if place in needed[:count])
        lines = packed([[("title", rounds_left(felt.view))], *entries], width)
        if len(lines) <= rows:
            break
    return lines[:rows]


def draw_list_felt(canvas: Canvas, area: Box, felt: Felt) -> None:
    box = area.narrowed(_WIDEST)
    view = felt.view
    seats = _seats_that_fit(felt, max(1, box.height - 1))
    spare = box.height - len(seats)
    mine = view.seats.get(featured(view, felt.me))
    # A watcher gets the cards of whoever is playing.
    dealt_in = (view.seats[name] for name in (*view.turns, *view.deal.order[::-1]) if name in view.seats)
    large = mine or next(dealt_in, None)
    text_width = min(box.width - 2, 78)

    if (format_of(view).podium(view) or not view.deal.order) and (
        notice := notice_lines(felt, text_width, spare)
    ):
        gap = min(2, (spare - len(notice)) // 2)
        top = (spare - len(notice) - gap) // 2
        canvas.centre(box.rows(top, len(notice)), *notice)
        _draw_rows(canvas, box.rows(top + len(notice) + gap, len(seats)), felt, seats)
        return
    # A row is kept for the banner, and the larger cards are worth having only with more to set them apart.
    fitting = (share for share in _SHARES if sum(share) + (3 if share[1] > 5 else 1) <= spare)
    dealer_rows, own_rows = next(fitting, (spare, 0))
    free = spare - dealer_rows - own_rows
    gap = min(2, free // 3)
    if dealer_rows:
        draw_dealer(canvas, box.rows(0, dealer_rows), felt)
    rows = box.rows(dealer_rows + gap, len(seats))
    _draw_rows(canvas, rows, felt, seats)
    below = Box(box.x + 1, rows.bottom, box.width - 2, box.bottom - rows.bottom)
    if notice := notice_lines(felt, text_width, below.height) if not (large and large.hands) else []:
        canvas.centre(below.middle_rows(len(notice)), *notice)
    elif large:
        draw_banner(canvas, below.rows(0, below.height - own_rows), felt)
        if own_rows:
            draw_hands(canvas, below.rows(below.height - own_rows, own_rows), felt, large)


def _seats_that_fit(felt: Felt, rows: int) -> list[Seat]:
    """The seats to list. Where not all fit, the player's own is kept first, then whoever is to play."""
    seats = list(felt.view.seats.values())
    keep = sorted(seats, key=lambda seat: (seat.name != felt.me, seat.name not in felt.view.turns))[:rows]
    return [seat for seat in seats if any(seat is kept for kept in keep)]


def _draw_rows(canvas: Canvas, box: Box, felt: Felt, seats: list[Seat]) -> None:
    if not seats:
        return
    chips_width = max(len(format_chips(seat.balance)) for seat in seats)
    stakes = [stake_line(seat, 3 if box.width >= 72 else 1) for seat in seats]
    stake_width = max(3, *map(line_width, stakes))
    newses = [
        fitted(seat_news(felt, seat, short=box.width < 56 or len(seat.hands) > 1), _NEWS_WIDTH)
        for seat in seats
    ]
    # Names and hands share what the figures leave, and names get whatever the hands can do without.
    shared = box.width - chips_width - stake_width - 6
    hands_width = max(
        line_width(inline_hands(felt, seat, shared - _SHORT_NAME)) + line_width(news) + 1
        for seat, news in zip(seats, newses, strict=True)
    )
    # Room is kept for an emoji, so that one which comes and goes moves no column.
    lines = (name_line(each, seat, _WIDEST) for seat in seats for each in (felt, felt._replace(faces={})))
    longest = max(*map(line_width, lines), *(width_of(seat.name) + _FACE_WIDTH for seat in seats))
    name_width = max(3, min(longest, max(min(_SHORT_NAME, shared // 3), shared - hands_width)))
    for y, (seat, stake, news) in enumerate(zip(seats, stakes, newses, strict=True), box.y):
        playing = is_thinking(felt.view, seat)
        canvas.fill(Box(box.x, y, box.width), "plate" if playing else "felt")
        x = canvas.put(box.x, y, "▶ " if playing else "  ", "title")
        canvas.write(x, y, name_line(felt, seat, name_width))
        x = canvas.put(x + name_width + 1, y, format_chips(seat.balance).rjust(chips_width), "chips") + 1
        canvas.write(x, y, stake)
        x += stake_width + 1
        right = box.right - 1 - line_width(news)
        canvas.write(x, y, inline_hands(felt, seat, right - x - bool(line_width(news))))
        canvas.write(max(x, right), y, news)
    canvas.ground = "felt"
