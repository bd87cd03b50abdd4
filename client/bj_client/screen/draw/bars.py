"""The bars at the top and the foot of a scene."""

from collections.abc import Sequence
from typing import NamedTuple

from bj_client.present.prompts.prompt import Prompt
from bj_client.present.words.rule_words import STACKED
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.terminal.lines import Line, fitted, line_width


class Key(NamedTuple):
    """Something to press or click. `key` is what a click stands for; `cap` is what is shown."""

    key: str
    label: str
    cap: str = ""

    def line(self, tight: bool) -> Line:
        cap = self.cap or {"enter": "Enter", "escape": "Esc"}.get(self.key, self.key.upper())
        return [("key", cap if tight else f" {cap} "), ("", f" {self.label}")]


def keys_of(prompt: Prompt) -> list[Key]:
    return [
        Key(c.id, c.note, f"{c.key} Enter") if prompt.spelt and not c.key.isalpha() else Key(c.key, c.label)
        for c in prompt.choices
        if c.key and not c.number
    ] + [Key("down", "pick a hand", "↑ ↓ 1-9"), Key("enter", "play it")] * bool(prompt.targets)


def draw_top(canvas: Canvas, title: Line, facts: Sequence[str] = (), right: Line | None = None) -> None:
    """The title, as many facts as fit, and `right` against the right edge."""
    canvas.fill(Box(0, 0, canvas.width), "bar")
    right = right if right and line_width(right) + 14 <= canvas.width else []
    end = canvas.width - 1 - line_width(right)
    x = canvas.write(1, 0, fitted(title, end - 2))
    for fact in facts:
        if x + len(fact) + 4 < end:
            x = canvas.write(x, 0, [("dim", " · "), ("lose" if fact == STACKED else "", fact)])
    canvas.write(end, 0, right)


def key_rows(canvas: Canvas, main: Sequence[Key]) -> list[list[Key]]:
    """The keys in as many rows as whole labels need, and as a low terminal can spare."""
    rows: list[list[Key]] = [[]]
    for key in main:
        if rows[-1] and _width([*rows[-1], key], True) > canvas.width:
            rows.append([])
        rows[-1].append(key)
    if len(rows) <= max(1, canvas.height // 4):
        return rows
    return [[key._replace(label=key.label[: max(0, canvas.width // len(main) - 4)]) for key in main]]


def draw_keys(canvas: Canvas, main: Sequence[Key], others: Sequence[Key] = ()) -> None:
    """The foot: `main` on the left, and on the right as many of `others`, from the last, as fit."""
    rows, others = key_rows(canvas, main), list(others)
    canvas.keys_top = canvas.height - len(rows)
    canvas.fill(Box(0, canvas.keys_top, canvas.width, len(rows)), "bar")
    tight = _width(main, False) + _width(others[-2:], False) > canvas.width
    while others and _width(rows[-1], tight) + _width(others, tight) > canvas.width:
        del others[0]
    runs = [(1, y, keys) for y, keys in enumerate(rows, canvas.keys_top)]
    for x, y, keys in (*runs, (canvas.width + 1 - _width(others, tight), canvas.height - 1, others)):
        for key in keys:
            end = canvas.write(x, y, key.line(tight))
            canvas.buttons.append((Box(x, y, end - x), key.key))
            x = end + 2


def _width(keys: Sequence[Key], tight: bool) -> int:
    return sum(line_width(key.line(tight)) + 2 for key in keys)
