"""The curved table, with the player at its foot and the others around it."""

from bj_client.present.felt import round_the_felt
from bj_client.present.words import rule_words
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.banner import draw_banner
from bj_client.screen.felt.cloth import draw_cloth, draw_rack_and_shoe
from bj_client.screen.felt.hands import draw_dealer
from bj_client.screen.felt.labels import Felt
from bj_client.screen.felt.notices import MORE_RULES, is_cut_short, notice_lines
from bj_client.screen.felt.places import Places, places_in
from bj_client.screen.felt.seat import draw_seat
from bj_client.terminal.lines import Line
from bj_protocol.view import Seat

#: What a seat with no cards keeps when the rules need its room.
_BETTING_ROWS = 4
#: A middle narrower than this makes the rules a column of scraps.
_NARROW = 40


def draw_round_felt(canvas: Canvas, area: Box, felt: Felt) -> bool:
    """Returns whether there was room for this layout."""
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
        canvas.centre(
            room.rows(0, min(room.height, foot.y + taken - room.y)).middle_rows(len(notice)), *notice
        )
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
    texts = [spaced if len(spaced) + 4 <= box.width else first.upper(), *[""] * (box.height > 6), *rest]
    return [[("print", text)] for text in texts if len(text) <= box.width][: max(0, box.height - 2)]
