"""The felt for small or crowded terminals: the dealer, a row for each seat, and the player's own cards."""

from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.chip_art import stake_line
from bj_client.screen.felt.banner import draw_banner
from bj_client.screen.felt.hands import draw_dealer
from bj_client.screen.felt.labels import Felt, inline_hands, name_line, seat_news
from bj_client.screen.felt.notices import notice_lines
from bj_client.screen.felt.seat import draw_hands
from bj_client.terminal.lines import fitted, line_width, width_of
from bj_protocol.chips import format_chips
from bj_protocol.view import Seat

_WIDEST = 100
_NEWS_WIDTH = 16
_SHORT_NAME = 8

# The rows for the dealer and for the player's own cards, best first.
_SHARES = ((7, 8), (5, 8), (5, 6), (4, 6), (4, 5), (4, 4), (1, 5), (1, 4), (4, 0), (1, 0))


def draw_list_felt(canvas: Canvas, area: Box, felt: Felt) -> None:
    canvas.fill(area, "felt")
    box = area.narrowed(_WIDEST)
    view = felt.view
    seats = _seats_that_fit(felt, max(1, box.height - 1))
    spare = box.height - len(seats)
    mine = view.seats.get(felt.me)
    # A watcher gets the cards of whoever is playing.
    dealt_in = (view.seats[name] for name in (*view.turns, *view.deal.order[::-1]) if name in view.seats)
    featured = mine or next(dealt_in, None)
    text_width = min(box.width - 2, 78)
    podium = bool(view.podium and not view.tournament)

    if (podium or not view.deal.order) and (notice := notice_lines(felt, text_width, spare)):
        gap = min(2, (spare - len(notice)) // 2)
        top = (spare - len(notice) - gap) // 2
        canvas.centre(box.rows(top, len(notice)), *notice)
        _draw_rows(canvas, box.rows(top + len(notice) + gap, len(seats)), felt, seats)
        return
    # A row is kept for the banner, and the larger cards are worth having only with more to set them apart.
    fitting = (share for share in _SHARES if sum(share) + 1 + 2 * (share[1] > 5) <= spare)
    dealer_rows, own_rows = next(fitting, (spare, 0))
    free = spare - dealer_rows - own_rows
    gap = min(2, free // 3)
    if dealer_rows:
        draw_dealer(canvas, box.rows(0, dealer_rows), felt)
    rows = box.rows(dealer_rows + gap, len(seats))
    _draw_rows(canvas, rows, felt, seats)
    below = Box(box.x + 1, rows.bottom, box.width - 2, box.bottom - rows.bottom)
    if notice := notice_lines(felt, text_width, below.height) if not (featured and featured.hands) else []:
        canvas.centre(below.middle_rows(len(notice)), *notice)
    elif featured:
        draw_banner(canvas, below.rows(0, below.height - own_rows), felt)
        if own_rows:
            draw_hands(canvas, below.rows(below.height - own_rows, own_rows), felt, featured)


def _seats_that_fit(felt: Felt, rows: int) -> list[Seat]:
    """Where not all do: the player's own first, then whoever is to play."""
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
    longest = max(width_of(seat.name) + 6 * (seat.bot or seat.name == felt.me) for seat in seats)
    name_width = max(3, min(longest, max(min(_SHORT_NAME, shared // 3), shared - hands_width)))
    for y, (seat, stake, news) in enumerate(zip(seats, stakes, newses, strict=True), box.y):
        playing = seat.name in felt.view.turns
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
