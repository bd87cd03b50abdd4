"""A show's board, which takes the whole felt: its waiting room, a level's opening, or its podium."""

import math

from bj_client.present.formats import format_of
from bj_client.present.formats.open_play import Board, Row
from bj_client.present.grammar import ordinal
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.labels import Felt
from bj_client.terminal.lines import SAID, Line, clip, fitted, joined, line_width, pad, paragraph, width_of
from bj_protocol.chips import format_chips

_WIDEST = 78


def draw_board(canvas: Canvas, box: Box, felt: Felt, board: Board) -> None:
    """Short of room the rows go in columns, and the sentences give way before a row's note does."""
    title: list[Line] = [[("title", clip(f"★ {board.title} ★", box.width))]]
    words = paragraph(board.sentences, min(box.width - 2, _WIDEST))
    name_width = max((width_of(row.name) for row in board.rows), default=0)
    rows = [_row(felt, row, name_width) for row in board.rows]
    width = max(map(line_width, rows), default=0)
    across = max(1, min(math.ceil(len(rows) / max(1, box.height - len(words) - 3)), box.width // (width + 2)))
    if math.ceil(len(rows) / across) >= box.height:
        across = math.ceil(len(rows) / max(1, box.height - 1))
    down, width = math.ceil(len(rows) / across), min(width + 2, box.width // across)
    gap: list[Line] = [[]] if len(words) + down + 3 <= box.height else []
    head = [*title, *gap, *words, *gap][: max(1, box.height - down)]
    box = box.middle_rows(len(head) + down)
    canvas.centre(box, *head)
    left = box.narrowed(width * across).x + 1
    for index, row in enumerate(rows):
        canvas.write(left + index // down * width, box.y + len(head) + index % down, fitted(row, width - 1))


def _row(felt: Felt, row: Row, name_width: int) -> Line:
    seat = felt.view.seats.get(row.name)
    name = joined([("", felt.animal_of(row.name))], [(felt.style_of(row.name), pad(row.name, name_width))])
    mark: Line = [("accent", "✓" if seat and seat.has_bet else " ")]
    if not row.place:
        return joined(name, mark)
    place: Line = [("title" if row.place == 1 else "dim", ordinal(row.place).rjust(4))]
    note: Line = [(SAID, row.note)]
    mark = mark if format_of(felt.view).is_under_way(felt.view) else []
    return joined(place, name, [("chips", format_chips(row.chips).rjust(4))], note, mark)
