"""A page of text that scrolls: help, the standings, or the player's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bj_client.screen.draw.bars import Key, draw_keys, draw_top
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.scenes.scene import BACK, STEPS, Scene
from bj_client.terminal.page_layout import Page

if TYPE_CHECKING:
    from bj_client.screen.screen import Screen

_WIDEST = 100


class PageScene(Scene):
    def __init__(self, screen: Screen, title: str, page: Page) -> None:
        super().__init__(screen)
        self.title, self.page = title, page
        self._top = 0

    def press(self, key: str) -> None:
        if step := STEPS.get("pagedown" if key == " " else key):
            self._top += step
        elif key.lower() in ("escape", "enter", "q", "?"):
            self.screen.close_page()
        elif key == "/":
            self.screen.press_anywhere(key)

    def draw(self, canvas: Canvas) -> None:
        draw_top(canvas, [("title", self.title)])
        canvas.ground = "room"
        margin = int(canvas.height > 12)
        box = Box(1, 1 + margin, canvas.width - 2, canvas.height - 3 - margin).narrowed(_WIDEST)
        lines = self.page(max(8, box.width))
        self._top = max(0, min(self._top, len(lines) - box.height))
        for y, line in zip(range(box.y, box.bottom), lines[self._top :], strict=False):
            canvas.write(box.x, y, line)
        keys = [Key("pagedown", "more", "↓")] * (self._top + box.height < len(lines))
        draw_keys(canvas, keys + [Key("pageup", "above", "↑")] * (self._top > 0), [BACK])
