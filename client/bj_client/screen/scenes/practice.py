"""Practice: the cards of a lesson, what it says, and its keys."""

from bj_client.present.prompts.lesson import DONE
from bj_client.screen.draw.bars import draw_keys, draw_top, keys_of
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.card_art import LARGE, MEDIUM, SMALL, TINY, draw_fan, fan_width
from bj_client.screen.scenes.scene import BACK
from bj_client.session.playing.practice import Practice
from bj_client.terminal.lines import Line, wrap

_WIDEST = 76
_LONGEST_ENTRY, _SIGNS = 4, ("+", "-")


class PracticeScene:
    def __init__(self, practice: Practice) -> None:
        self._practice = practice
        #: What has been typed of an answer that is spelt out.
        self._entry = self._nudge = ""

    def press(self, key: str) -> bool:
        prompt, key = self._practice.prompt, key.lower()
        if prompt is None or key in ("/", "?"):
            return False
        typed = self._entry if key == "enter" and prompt.spelt else key
        is_typing = prompt.spelt and (key.isdecimal() or key in _SIGNS)
        self._entry = (self._entry + key)[:_LONGEST_ENTRY] if is_typing else ""
        self._nudge = ""
        if key in ("escape", "q"):
            self._practice.end()
        elif not is_typing and (choice := next((c for c in prompt.choices if c.is_meant_by(typed)), None)):
            self._practice.choose(choice)
        elif key == "enter" and prompt.choices:
            self._nudge = prompt.nudge
        return True

    def draw(self, canvas: Canvas) -> None:
        lesson, prompt = self._practice.lesson, self._practice.prompt
        if lesson is None or prompt is None:
            return
        canvas.fill(Box(0, 0, canvas.width, canvas.height), "room")
        draw_top(canvas, [("title", "Practice")], ["no stakes, no clock"], [("dim", lesson.score)])
        draw_keys(canvas, [key for key in keys_of(prompt) if key.key != DONE.key], [BACK])
        canvas.ground = "room"
        box = Box(1, 2, canvas.width - 2, canvas.keys_top - 3).narrowed(_WIDEST)
        said: list[Line] = [[(lesson.tone or "title", f"{lesson.headline} {self._entry}".strip())]]
        said += [[("", sentence)] for sentence in lesson.sentences]
        said += [[("lose", self._nudge)]] if self._nudge else []
        lines = [part for line in said for part in wrap(line, max(8, box.width))]
        top = box.y + self._draw_piles(canvas, box._replace(height=box.height - len(lines)))
        for y, line in zip(range(top, box.bottom + 1), lines, strict=False):
            canvas.centre(Box(box.x, y, box.width), line)

    def _draw_piles(self, canvas: Canvas, box: Box) -> int:
        """Side by side. Returns the rows that they take."""
        piles = self._practice.lesson.piles if self._practice.lesson else []
        if not piles:
            return box.height // 3
        width = box.width // len(piles)
        sizes = (size for size in (LARGE, MEDIUM, SMALL) if size.height + 2 <= box.height)
        size = next((s for s in sizes if all(fan_width(len(p.cards), s, width - 2) for p in piles)), TINY)
        for index, (label, cards) in enumerate(piles):
            canvas.centre(Box(box.x + index * width, box.y, width), [("accent", label)])
            draw_fan(canvas, Box(box.x + index * width + 1, box.y + 1, width - 2, size.height), cards, size)
        return size.height + 2
