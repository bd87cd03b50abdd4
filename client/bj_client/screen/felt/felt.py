"""The felt at any size: which layout it gets, under the strip that ranks a tournament's stacks."""

from bj_client.present.felt import ranking, swept
from bj_client.present.words.grammar import ordinal
from bj_client.present.words.labels import rounds_left
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.labels import Felt
from bj_client.screen.felt.list_felt import draw_list_felt
from bj_client.screen.felt.round_felt import draw_round_felt
from bj_client.terminal.lines import SAID, Line, clip, joined, line_width
from bj_protocol.chips import format_chips
from bj_protocol.view import Place


def draw_felt(canvas: Canvas, box: Box, felt: Felt) -> None:
    felt = felt._replace(view=swept(felt.view, felt.me))
    strip = ranking_lines(felt, box.width - 2, min(4, max(1, box.height // 5)) if box.height > 2 else 0)
    canvas.fill(box.rows(0, len(strip)), "plate")
    canvas.centre(box, *strip)
    box = box.rows(len(strip), box.height - len(strip))
    if not draw_round_felt(canvas, box, felt) and box.height > 0:
        draw_list_felt(canvas, box, felt)
    canvas.ground = "room"


def ranking_lines(felt: Felt, width: int, rows: int) -> list[Line]:
    """Where not all fit, names are cut, and then the last go; the player stays longest."""
    places = ranking(felt.view)
    if not places:
        return []
    needed = sorted(places, key=lambda place: place.name != felt.me)
    tries = [(len(places), 16), *((count, 8) for count in range(len(places), 0, -1))]
    for count, name_width in tries:
        lines: list[Line] = [[("title", rounds_left(felt.view))]]
        for place in (place for place in places if place in needed[:count]):
            entry = _entry(place, felt.me, name_width)
            if line_width(longer := joined(lines[-1], entry, by="  ")) <= width:
                lines[-1] = longer
            else:
                lines.append(entry)
        if len(lines) <= rows:
            break
    return lines[:rows]


def _entry(place: Place, me: str, name_width: int) -> Line:
    name = ("me" if place.name == me else SAID, clip(place.name, name_width))
    return joined([("dim", ordinal(place.place))], [name], [("chips", format_chips(place.chips))])
