"""Stakes as chips: in a betting circle, or in a row where there is no room for one."""

from typing import NamedTuple

from bj_client.present.bets.amounts import stack_of
from bj_client.present.words.labels import stake_text
from bj_client.present.words.results import net_label
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.terminal.lines import Line, joined
from bj_protocol.side_bets import stakes_of
from bj_protocol.view import Seat

# The left end of each row of a circle, and what fills the row. The right end is its mirror.
_SMALL = ((" ▄", "▀"), ("█", " "), (" ▀", "▄"))
_LARGE = (("  ▄▄", "▀"), ("▄▀", " "), ("█", " "), ("▀▄", " "), ("  ▀▀", "▄"))
# The same in lines, for where blocks of colour cannot be had.
_IN_LINES = {
    _SMALL: ((" .", "-"), ("(", " "), (" '", "-")),
    _LARGE: (("  .", "-"), (" /", " "), ("(", " "), (" \\", " "), ("  '", "-")),
}
_MIRROR = str.maketrans("(/\\", ")\\/")
_PILE_ROWS = 3


class Circle(NamedTuple):
    rows: tuple[tuple[str, str], ...]
    width: int
    amount: int
    label: Line

    @property
    def height(self) -> int:
        """The circle's rows, and one for its label."""
        return len(self.rows) + 1


def chip_row(amount: int, most: int = 6) -> Line:
    return [(f"chip-{value}", "●") for value in stack_of(amount)[:most]]


def stake_line(seat: Seat, most: int = 3) -> Line:
    return joined(chip_row(seat.staked, most), [("strong", stake_text(seat))], by=" " if most > 1 else "")


def circle_of(seat: Seat, rows: int) -> Circle | None:
    """The seat's circle in the size that suits `rows`. Beside a settled hand it holds what came back."""
    amount, tone, text = seat.staked, "strong", stake_text(seat)
    if seat.result and seat.hands:
        amount = sum(hand.stake for hand in seat.hands) + seat.insurance + seat.result.net
        amount += sum(stakes_of(seat.result.side_bets).values())
        tone, text = net_label(seat.result.net)
    label = [(tone, text)] if text else []
    if rows > len(_LARGE):
        return Circle(_LARGE, max(13, len(text)), amount, label)
    return Circle(_SMALL, max(8, len(text)), amount, label) if rows >= len(_SMALL) else None


def draw_circle(canvas: Canvas, area: Box, circle: Circle) -> None:
    """Draw a circle in the middle of `area`, with the amount below it, or else on its rim."""
    box = area.narrowed(circle.width).middle_rows(circle.height)
    for y, (end, fill) in enumerate(circle.rows if canvas.shaded else _IN_LINES[circle.rows], box.y):
        middle = fill * (circle.width - 2 * len(end))
        canvas.put(box.x, y, end + middle + end[::-1].translate(_MIRROR), "ring")
    canvas.centre(box.rows(box.height - 1, 1), circle.label)
    if circle.rows is _SMALL:
        canvas.centre(box.rows(1, 1), chip_row(circle.amount))
        return
    stack = stack_of(circle.amount)
    piles = [stack[start : start + _PILE_ROWS] for start in range(0, len(stack), _PILE_ROWS)]
    face = ("▆" if canvas.shaded else "=") * (5 if len(piles) == 1 else 4)
    left = box.narrowed(len(piles) * (len(face) + 1) - 1).x
    for index, pile in enumerate(piles):
        for level, value in enumerate(pile):
            x, y = left + 5 * index, box.y + 3 - level - (1 if len(stack) == 1 else 0)
            canvas.put(x, y, face, f"chip-{value}")
            # The marks on a chip's edge, which never line up in a pile.
            for mark in range(1 + level % 2, len(face) - 1, 2):
                canvas.put(x + mark, y, face[0], "chip-25" if value == 1 else "chip-1")
