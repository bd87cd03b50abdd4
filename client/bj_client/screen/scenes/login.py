"""The first scene: the name of the game, and any question on the way in."""

import asyncio

from bj_client.screen.application import Field, ScreenApp
from bj_client.screen.draw.bars import Key, draw_keys
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import LARGE, MEDIUM, SMALL, draw_fan
from bj_client.screen.key_guard import OTHER_LAYOUT, is_foreign
from bj_client.terminal.lines import paragraph


class LoginScene:
    def __init__(self, app: ScreenApp) -> None:
        self._app = app
        self._question = self._problem = ""
        self._yes_or_no: asyncio.Future[bool] | None = None

    async def ask_text(
        self, question: str, *, default: str | None = None, secret: bool = False, problem: str = ""
    ) -> str:
        answer = asyncio.Future[str]()

        def done(text: str | None) -> None:
            if text is None:
                self._app.stop()
            elif not answer.done():
                answer.set_result((text if secret else text.strip()) or default or "")

        self._question, self._problem = question, problem
        self._app.open_field(Field("", done, default or "", secret))
        try:
            return await answer
        finally:
            self._question = self._problem = ""

    async def ask_yes_no(self, question: str) -> bool:
        self._question, self._yes_or_no = question, asyncio.Future()
        self._app.redraw()
        try:
            return await self._yes_or_no
        finally:
            self._question, self._yes_or_no = "", None

    def show_waiting(self, text: str) -> None:
        self._question = text
        self._app.redraw()

    def press(self, key: str) -> None:
        if self._yes_or_no and not self._yes_or_no.done() and key.lower() in ("y", "n"):
            self._yes_or_no.set_result(key.lower() == "y")
        elif key.lower() in ("q", "escape"):
            self._app.stop()
        elif is_foreign(key):
            self._problem = OTHER_LAYOUT

    def draw(self, canvas: Canvas) -> None:
        box = Box(0, 0, canvas.width, canvas.height - 1)
        canvas.fill(box, "felt")
        width = min(64, box.width - 2)
        typing = self._app.field is not None
        text = paragraph([self._problem], width, "lose") if self._problem else []
        text += paragraph([self._question or "Connecting…"], width)
        size = next((s for s in (LARGE, MEDIUM, SMALL) if s.height <= box.height - len(text) - 7), None)
        y = max(0, (box.height - len(text) - 4 - (size.height + 1 if size else 0)) // 2)
        if size:
            draw_fan(canvas, box.rows(y, size.height).narrowed(2 * size.width + 1), ["AS", "JH"], size)
            y += size.height + 1
        if box.height >= len(text) + 4:
            name = "BLACKJACK NIGHT"
            canvas.centre(box.rows(y, 1), [("title", " ".join(name) if box.width > 32 else name)])
            y += 2
        canvas.centre(box.rows(y, len(text)), *text)
        if typing:
            field = box.rows(min(y + len(text) + 1, box.height - 1), 1).narrowed(24)
            canvas.fill(field, "bar")
            canvas.field = field.narrowed(field.width - 2)
        keys = [Key("enter", "go on")] if typing else []
        draw_keys(
            canvas, [Key("y", "yes"), Key("n", "no")] if self._yes_or_no else keys, [Key("escape", "leave")]
        )
