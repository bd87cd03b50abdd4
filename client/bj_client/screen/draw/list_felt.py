"""The felt for ordinary and small terminals: the dealer, a row for each seat, and the player's own cards."""

from bj_client.present.labels import stake_text
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.felt_parts import draw_dealer, draw_hands, notice_lines
from bj_client.screen.draw.labels import Felt, inline_hands, name_line, seat_news
from bj_client.terminal.lines import fitted, line_width, width_of
from bj_protocol.chips import format_chips
from bj_protocol.view import Seat

_WIDEST = 100
_NEWS_WIDTH = 16

# The rows for the dealer and for the player's own cards, best first.
_SHARES = ((7, 8), (5, 8), (5, 6), (4, 6), (4, 5), (1, 5), (4, 0), (1, 0))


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
    # The larger cards are worth having only with a row to set them apart.
    fitting = (share for share in _SHARES if sum(share) + (share[1] > 5) <= spare)
    dealer_rows, own_rows = next(fitting, (spare, 0))
    free = spare - dealer_rows - own_rows
    gap = min(2, (free + 2) // 4) if free > 1 else 0
    top = (free - 2 * gap) // 2
    if dealer_rows:
        draw_dealer(canvas, box.rows(top, dealer_rows), felt)
    rows = box.rows(top + dealer_rows + gap, len(seats))
    _draw_rows(canvas, rows, felt, seats)
    below = Box(box.x + 1, rows.bottom + (gap or free % 2), box.width - 2, own_rows)
    if not (featured and featured.hands) and (notice := notice_lines(felt, text_width, own_rows)):
        canvas.centre(below.rows((own_rows - len(notice)) // 2, len(notice)), *notice)
    elif featured and featured.hands and own_rows:
        draw_hands(canvas, below, felt, featured)


def _seats_that_fit(felt: Felt, rows: int) -> list[Seat]:
    """Where not all do: the player's own first, then whoever is to play."""
    seats = list(felt.view.seats.values())
    keep = sorted(seats, key=lambda seat: (seat.name != felt.me, seat.name not in felt.view.turns))[:rows]
    return [seat for seat in seats if any(seat is kept for kept in keep)]


def _draw_rows(canvas: Canvas, box: Box, felt: Felt, seats: list[Seat]) -> None:
    if not seats:
        return
    roomy = box.width >= 72
    longest = max(width_of(seat.name) + 6 * (seat.bot or seat.name == felt.me) for seat in seats)
    name_width = min(longest, 22 if box.width >= 90 else 16 if roomy else 12 if box.width >= 50 else 5)
    chips_width = max(5, *(len(format_chips(seat.balance)) for seat in seats))
    stake_width = max(4, *(len(stake_text(seat)) for seat in seats))
    for y, seat in enumerate(seats, box.y):
        playing = seat.name in felt.view.turns
        canvas.fill(Box(box.x, y, box.width), "plate" if playing else "felt")
        x = canvas.write(
            box.x, y, [("title", " ▶" if playing else "  "), ("dim", f" {seat.number} " * roomy or " ")]
        )
        canvas.write(x, y, name_line(felt, seat, name_width))
        x += name_width + 1
        if box.width >= 50:
            stake = stake_text(seat)
            x = canvas.put(x, y, format_chips(seat.balance).rjust(chips_width), "chips")
            x = canvas.put(x, y, "  bet " if stake and roomy else " " * (6 if roomy else 1), "dim")
            x = canvas.put(
                x, y, (stake if roomy or not stake else f"●{stake}").ljust(stake_width + 2 - roomy)
            )
        right = box.x + box.width - 1
        short = box.width < 56 or len(seat.hands) > 1
        news = fitted(seat_news(felt, seat, short=short), _NEWS_WIDTH)
        canvas.write(x, y, inline_hands(felt, seat, right - x - line_width(news) - bool(news)))
        canvas.write(right - line_width(news), y, news)
    canvas.ground = "felt"
