"""The form for opening a table."""

from contextlib import suppress

from bj_client.app.session import Session
from bj_client.screen.draw.bars import Key, draw_keys, draw_top
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.scenes.scene import BACK, STEPS, window_start
from bj_client.terminal.lines import SAID, fitted, pad, paragraph
from bj_protocol.errors import Refusal
from bj_protocol.options import OPTIONS, Option, Value, build_settings, show_value, written_options
from bj_protocol.rules import PRESETS, Rules
from bj_protocol.text import TABLE_NAME_LENGTH

_NAME = Option("name", "Type a name, or leave it to be named after you")
_PRIVATE = Option("private", "Unlisted: friends join with its code", (False, True))
_ROWS = [OPTIONS["rules"], _PRIVATE, _NAME, *(option for key, option in OPTIONS.items() if key != "rules")]

_NUDGES = {"penetration": 0.05, "bet_seconds": 5, "turn_seconds": 5, "tournament_chips": 50, "max_bet": 5}
_LABEL_WIDTH, _VALUE_WIDTH = 21, 15


class FormScene:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._cursor = 0
        self._given: dict[str, Value] = {"rules": "casino"}
        self._name = ""
        self._private = False
        #: The digits typed since the cursor came to this row.
        self._digits = ""
        self._opening = False

    def _values(self) -> dict[str, Value]:
        usual = written_options(build_settings({"rules": self._given["rules"]}))
        usual["coach"] = show_value(self._given.get("tournament_rounds", 0)) == "0"
        return usual | self._given | {"name": self._name, "private": self._private}

    def press(self, key: str) -> bool:
        option = _ROWS[self._cursor]
        key = {"tab": "down", "s-tab": "up"}.get(key, key)
        if key == "enter":
            self._session.do(self._open())
        elif key in STEPS or key.startswith("row-"):
            row = self._cursor + STEPS[key] if key in STEPS else int(key[4:])
            if row == self._cursor:
                self._nudge(option, 1)
            self._cursor, self._digits = max(0, min(len(_ROWS) - 1, row)), ""
        elif option is _NAME and (key == "backspace" or (len(key) == 1 and key.isprintable())):
            self._name = self._name[:-1] if key == "backspace" else (self._name + key)[:TABLE_NAME_LENGTH]
        elif key in ("left", "right", " "):
            self._nudge(option, -1 if key == "left" else 1)
        elif option.span and (key == "backspace" or key in tuple("0123456789.")):
            self._digits = self._digits[:-1] if key == "backspace" else (self._digits + key)[:10]
            self._given.pop(option.key, None)
            self._given |= {option.key: self._digits} if self._digits else {}
        return key != "escape"

    def _nudge(self, option: Option, way: int) -> None:
        value, self._digits = self._values()[option.key], ""
        if option is _PRIVATE:
            self._private = not self._private
        elif option.span:
            number = 0.0
            with suppress(ValueError):
                number = float(value)
            number = min(option.span[1], round(number + way * _NUDGES.get(option.key, 1), 2))
            if number >= option.span[0]:
                self._given[option.key] = number
            elif option.choices:
                self._given[option.key] = option.choices[0]
        elif option.choices:
            self._given[option.key] = option.choices[
                (option.choices.index(value) + way) % len(option.choices)
            ]
            if option.key == "rules":
                self._given = {k: v for k, v in self._given.items() if k not in Rules.__struct_fields__}

    async def _open(self) -> None:
        if self._opening:
            return
        self._opening = True
        try:
            build_settings(self._given)
            client = self._session.client
            self._session.go_to(
                await client.open_table(self._name.strip(), private=self._private, **self._given)
            )
        finally:
            self._opening = False

    def _remark(self) -> tuple[str, str]:
        try:
            settings = build_settings(self._given)
        except Refusal as refusal:
            return "lose", refusal.message
        altered = settings.rules != PRESETS[settings.preset]
        return "dim", "With house rules, this table will not count in the standings." * altered

    def draw(self, canvas: Canvas) -> None:
        draw_top(canvas, [("title", "Open a table")])
        canvas.ground = "room"
        box = Box(0, 1, canvas.width, canvas.height - 2).narrowed(110)
        style, remark = self._remark()
        chosen = _ROWS[self._cursor]
        foot = paragraph([remark], box.width - 2, style) if remark else []
        foot = [*paragraph([f"{chosen.help}."], box.width - 2, "accent"), *foot]
        rows = max(1, min(len(_ROWS), box.height - max(4, len(foot) + 1)))
        start = window_start(self._cursor, len(_ROWS), rows)
        values = self._values()
        for index, option in list(enumerate(_ROWS))[start : start + rows]:
            row = box.rows(index - start + (box.height > 8), 1)
            self._draw_row(canvas, row, option, values[option.key], chosen=option is chosen)
            canvas.buttons.append((row, f"row-{index}"))
        canvas.ground = "room"
        for y, line in enumerate(foot, min(box.bottom - len(foot), box.y + rows + 2)):
            canvas.write(box.x + 1, y, line)
        more = [Key("pagedown", "more", "↓")] * (start + rows < len(_ROWS))
        draw_keys(canvas, [Key("enter", "open it"), Key("right", "change", "←→"), *more], [BACK])

    def _draw_row(self, canvas: Canvas, row: Box, option: Option, value: Value, *, chosen: bool) -> None:
        canvas.fill(row, "bar" if chosen else "room")
        text = {"true": "yes", "false": "no"}.get(show_value(value), show_value(value))
        if option is _NAME:
            text = "its code" if self._private else self._name + "_" * chosen
        elif chosen:
            text = f"‹ {text} ›"
        changed = option.key in self._given or (option is _PRIVATE and self._private)
        line = [
            ("title", " ▶ " if chosen else "   "),
            ("", pad(option.key.replace("_", " "), min(_LABEL_WIDTH, row.width // 2))),
            (SAID if option is _NAME else "title" if changed else "strong", text.ljust(_VALUE_WIDTH) + " "),
            ("dim", option.help * (row.width >= 76)),
        ]
        canvas.write(row.x, row.y, fitted(line, row.width))
