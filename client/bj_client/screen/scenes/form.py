"""The form for opening a table."""

from collections.abc import Callable
from contextlib import suppress

from bj_client.present.prompts.table_form import FIELDS, NAME, PRIVATE, TableForm, label_of
from bj_client.screen.draw.bars import Key, draw_keys, draw_top
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.key_guard import is_text
from bj_client.screen.scenes.scene import BACK, STEPS, window_start
from bj_client.session.session import Session
from bj_client.terminal.lines import SAID, fitted, pad, paragraph
from bj_protocol.options import Option, Value, show_value
from bj_protocol.text import TABLE_NAME_LENGTH, clean

_NUDGES = {
    "penetration": 0.05,
    "bet_seconds": 5,
    "turn_seconds": 5,
    "tournament_chips": 50,
    "max_bet": 5,
    "idle_seconds": 60,
}
_LABEL_WIDTH, _VALUE_WIDTH = 21, 15


class FormScene:
    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self._session, self._redraw = session, redraw
        self._cursor = 0
        self._form = TableForm.new(session.client.house)
        #: The digits typed since the cursor came to this row.
        self._digits = ""

    @property
    def takes_text(self) -> bool:
        return FIELDS[self._cursor] is NAME

    def press(self, key: str) -> bool:
        option, form = FIELDS[self._cursor], self._form
        key = {"tab": "down", "s-tab": "up"}.get(key, key)
        if key == "enter":
            self._session.moving.submit_form(form)
        elif key in STEPS or key.startswith("row-"):
            row = self._cursor + STEPS[key] if key in STEPS else int(key[4:])
            if row == self._cursor:
                self._nudge(option, 1)
            self._cursor, self._digits = max(0, min(len(FIELDS) - 1, row)), ""
        elif option is NAME and (key == "backspace" or is_text(key)):
            form.name = form.name[:-1] if key == "backspace" else (form.name + key)[:TABLE_NAME_LENGTH]
        elif key in ("left", "right", " "):
            self._nudge(option, -1 if key == "left" else 1)
        elif option.span and (key == "backspace" or is_text(key)):
            self._digits = self._digits[:-1] if key == "backspace" else (self._digits + key)[:15]
            form.set(option.key, self._digits)
        return key != "escape"

    def paste(self, text: str) -> None:
        for char in clean(text).strip():
            if char != " " or FIELDS[self._cursor] is NAME:
                self.press(char)

    def _nudge(self, option: Option, way: int) -> None:
        value, self._digits = self._form.values[option.key], ""
        if option.span:
            number = 0.0
            with suppress(ValueError):
                number = float(value)
            number = min(option.span[1], round(number + way * _NUDGES.get(option.key, 1), 2))
            if number >= option.span[0]:
                self._form.set(option.key, number)
            elif option.choices:
                self._form.set(option.key, option.choices[0])
        elif option.choices:
            self._form.set(
                option.key, option.choices[(option.choices.index(value) + way) % len(option.choices)]
            )

    def draw(self, canvas: Canvas) -> None:
        draw_top(canvas, [("title", "Open a table")])
        canvas.ground = "room"
        box = Box(0, 1, canvas.width, canvas.height - 2).narrowed(110)
        problem = self._form.problem(self._session.client.tables)
        remark = problem.text if problem else self._form.remark()
        chosen = FIELDS[self._cursor]
        foot = paragraph([remark], box.width - 2, "lose" if problem else "dim") if remark else []
        foot = [*paragraph([f"{chosen.help}."], box.width - 2, "accent"), *foot]
        if edge := self._session.coach.edge_so_far(self._form.rules(), self._redraw):
            foot[:0] = paragraph([edge], box.width - 2, "strong")
        rows = max(1, min(len(FIELDS), box.height - max(4, len(foot) + 1)))
        start = window_start(self._cursor, len(FIELDS), rows)
        values = self._form.values
        for index, option in list(enumerate(FIELDS))[start : start + rows]:
            row = box.rows(index - start + (box.height > 8), 1)
            self._draw_row(canvas, row, option, values[option.key], chosen=option is chosen)
            if problem and problem.key == option.key:
                canvas.put(row.x, row.y, "!", "lose")
            canvas.buttons.append((row, f"row-{index}"))
        canvas.ground = "room"
        for y, line in enumerate(foot, min(box.bottom - len(foot), box.y + rows + 2)):
            canvas.write(box.x + 1, y, line)
        more = [Key("pagedown", "more", "↓")] if start + rows < len(FIELDS) else []
        draw_keys(canvas, [Key("enter", "open it"), Key("right", "change", "←→"), *more], [BACK])

    def _draw_row(self, canvas: Canvas, row: Box, option: Option, value: Value, *, chosen: bool) -> None:
        canvas.fill(row, "bar" if chosen else "room")
        text = {"true": "yes", "false": "no"}.get(show_value(value), show_value(value))
        if option is NAME:
            text = f"{self._form.name}_" if chosen else self._form.name
        elif chosen:
            text = f"‹ {text} ›"
        changed = option.key in self._form.given or (option is PRIVATE and self._form.private)
        line = [
            ("title", " ▶ " if chosen else "   "),
            ("", pad(label_of(option.key), min(_LABEL_WIDTH, row.width // 2))),
            (SAID if option is NAME else "title" if changed else "strong", text.ljust(_VALUE_WIDTH) + " "),
            ("dim", option.help if row.width >= 76 else ""),
        ]
        canvas.write(row.x, row.y, fitted(line, row.width))
