"""A page that scrolls, such as the help, the standings or the recap."""

from bj_client.present.pages.blocks import Code, Page
from bj_client.screen.draw.bars import Key, draw_keys, draw_top
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.scenes.scene import BACK, STEPS
from bj_client.terminal.lines import SAID, WHOLE, Line, wrap
from bj_client.terminal.page_layout import lay_out

_WIDEST = 100


class PageScene:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._top = 0

    def press(self, key: str) -> bool:
        step = STEPS.get("pagedown" if key == " " else key, 0)
        self._top += step
        return bool(step)

    def draw(self, canvas: Canvas) -> None:
        draw_top(canvas, [("title", self.page.title)])
        canvas.ground = "room"
        # A QR code needs every row of a small terminal.
        margin = int(canvas.height > 12 and not any(isinstance(block, Code) for block in self.page.blocks))
        box = Box(1, 1 + margin, canvas.width - 2, canvas.height - 3 - margin).narrowed(_WIDEST)
        lines = lay_out(self.page, max(8, box.width), codes=not canvas.ascii_only)
        lines = [part for line in lines for part in _folded(line, max(8, box.width))]
        self._top = max(0, min(self._top, len(lines) - box.height))
        for y, line in zip(range(box.y, box.bottom), lines[self._top :], strict=False):
            canvas.write(box.x, y, line)
        keys = [Key("pagedown", "more", "↓")] if self._top + box.height < len(lines) else []
        draw_keys(canvas, [*keys, Key("pageup", "above", "↑")] if self._top else keys, [BACK])


def _folded(line: Line, width: int) -> list[Line]:
    return wrap([(SAID, line[0][1])], width) if line and line[0][0] == WHOLE else [line]
