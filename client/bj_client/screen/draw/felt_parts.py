"""The pieces that both layouts put on the felt: the dealer, a seat's hands, the rules and the podium."""

from bj_client.present import rule_words
from bj_client.present.labels import dealer_cards, explains_rules
from bj_client.present.words import ordinal
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import LARGE, MEDIUM, SMALL, CardSize, draw_fan, draw_outline, fan_width
from bj_client.screen.draw.labels import Felt, dealer_line, hand_news, hand_total, inline_cards, inline_hands
from bj_client.terminal.lines import SAID, Line, clip, fitted, joined, line_width, paragraph
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.rules import TableSettings
from bj_protocol.view import Seat

_LABEL_WIDTH = 18
_STEP_WIDTH = 18


def size_for(rows: int) -> CardSize | None:
    return next((size for size in (LARGE, MEDIUM, SMALL) if size.height <= rows), None)


def draw_dealer(canvas: Canvas, box: Box, felt: Felt) -> None:
    """Her cards as large as `box` allows, between her name and her total."""
    cards, size = dealer_cards(felt.view), size_for(box.height)
    room = box.narrowed(box.width - 2 * _LABEL_WIDTH)
    if size is None or fan_width(len(cards), size, room.width) is None:
        line = joined([("title", "DEALER")], inline_cards(cards), dealer_line(felt), by="  ")
        canvas.centre(box.rows((box.height - 1) // 2, 1), line)
        return
    place = draw_fan(canvas, room, cards, size)
    if not cards:
        draw_outline(canvas, room, size)
    middle = box.y + (size.height - 1) // 2
    canvas.put(place.x - 8, middle, "DEALER", "title")
    canvas.write(place.x + place.width + 2, middle, dealer_line(felt))


def draw_hands(canvas: Canvas, box: Box, felt: Felt, seat: Seat) -> None:
    """A seat's hands side by side, each over its total; or a line each where pictures do not fit."""
    count = len(seat.hands)
    for size in (LARGE, MEDIUM, SMALL):
        room = (box.width + 2) // count - 2
        widths = [fan_width(len(hand.cards), size, room) or 0 for hand in seat.hands]
        if size.height < box.height and all(widths) and (count == 1 or room >= 12):
            column = box.width if count == 1 else min(room, max(*widths, 17))
            left = box.narrowed((column + 2) * count - 2).x
            for index, hand in enumerate(seat.hands):
                place = Box(left + index * (column + 2), box.bottom - size.height - 1, column, size.height)
                draw_fan(canvas, place, hand.cards, size)
                canvas.centre(place.rows(size.height, 1), _caption(felt, seat, index, column))
            return
    if count > box.height:
        lines = [inline_hands(felt, seat, box.width)]
    else:
        lines = [inline_hands(felt, seat, box.width, index) for index in range(count)]
        lines = [_with_news(line, hand_news(felt, seat, i), box.width) for i, line in enumerate(lines)]
    place = box.narrowed(max(map(line_width, lines)))
    for y, line in enumerate(lines, box.bottom - len(lines)):
        canvas.write(place.x, y, line)


def _with_news(line: Line, news: Line, width: int) -> Line:
    both = joined(line, news, by="  ")
    return both if line_width(both) <= width else line


def _caption(felt: Felt, seat: Seat, index: int, width: int) -> Line:
    total = hand_total(felt, seat.hands[index])
    if total and felt.is_live(seat, index):
        return [("badge", f" ▶ {total[0][1]} ")]
    return fitted(joined(total, hand_news(felt, seat, index), by="  "), width)


def notice_lines(felt: Felt, width: int, rows: int) -> list[Line]:
    """What the middle of the felt says, if anything: a podium, or the rules for a newcomer."""
    view = felt.view
    if view.podium and not view.tournament:
        return _podium(felt, width, rows)
    if explains_rules(view, newcomer=felt.newcomer):
        return rules_lines(view.settings, width, rows)
    return []


def rules_lines(settings: TableSettings, width: int, rows: int, style: str = "") -> list[Line]:
    """A sentence to a line where there are rows for that."""
    sentences = rule_words.sentences(settings)
    lines = [line for sentence in sentences for line in paragraph([sentence], width, style)]
    if len(lines) > rows:
        lines = paragraph(sentences, width, style)
    return lines if len(lines) <= rows else [*lines[: rows - 1], [("dim", "? shows all the rules")]][:rows]


def _podium(felt: Felt, width: int, rows: int) -> list[Line]:
    places = felt.view.podium
    if (
        rows < 6
        or width < 3 * _STEP_WIDTH
        or [place.place for place in places[:3]] not in ([1, 2], [1, 2, 3])
    ):
        return [
            [
                ("title", f"{ordinal(place.place)} "),
                (SAID, place.name),
                ("chips", f"  {format_chips(place.chips)}"),
            ]
            for place in places[:rows]
        ]
    lines: list[Line] = [[] for _ in range(6)]
    for rank in (1, 0, 2):
        step: list[Line] = [[]] * 6
        if rank < len(places):
            place, top = places[rank], 1 + rank
            step[0] = [("title", "★")] if rank == 0 else []
            step[top] = [("me" if place.name == felt.me else SAID, clip(place.name, _STEP_WIDTH - 2))]
            block = [ordinal(place.place), count_chips(place.chips), "", ""]
            for row, text in zip(range(top + 1, 6), block, strict=False):
                step[row] = [("key" if rank else "badge", text.center(_STEP_WIDTH - 2))]
        for line, part in zip(lines, step, strict=True):
            spare = _STEP_WIDTH - line_width(part)
            line += [("", " " * (spare // 2)), *part, ("", " " * (spare - spare // 2))]
    return lines
