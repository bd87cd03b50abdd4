"""The lines under the felt: chat and news, while they are true. Scrolling back shows them all."""

import math
from collections import deque
from collections.abc import Callable

from bj_client.happenings import Happening
from bj_client.present.news import TURNING_POINTS, Lasts, News, Told, Tone
from bj_client.terminal.lines import SAID, Line, fitted, joined, wrap

_KEPT = 500
_STYLES = {
    **{Tone.PASSING: "dim", Tone.NOTICE: "accent"},
    **{Tone.HOST: "title", Tone.MOMENT: "title", Tone.REMARK: "dim", Tone.HIT: "win"},
}


def line_of(news: News, me: str = "") -> Line:
    if news.tone == Tone.CHAT:
        return [("me" if news.speaker == me else "name", f"{news.speaker}: "), (SAID, news.text)]
    return [(_STYLES.get(news.tone, "lose"), news.typed)]


class Log:
    def __init__(self, me: str, now: Callable[[], float]) -> None:
        self._me, self._now = me, now
        self._entries: deque[Told] = deque(maxlen=_KEPT)
        #: The reader has scrolled back, and so sees old news too.
        self._shows_all = False
        #: How many screen lines back from the newest the reader is.
        self._back = 0
        self._width = 80
        self._rows = 1

    @property
    def is_shown(self) -> bool:
        """Whether the terminal had room for it when it was last drawn."""
        return self._rows > 0

    @property
    def seconds_left(self) -> float | None:
        """The time until a line goes."""
        now = self._now()
        return min((told.until - now for told in self._entries if now < told.until < math.inf), default=None)

    def add(self, news: News) -> None:
        self._entries.append(Told(news, self._now()))
        if self._back:
            self._back += len(self._wrapped(news))
        else:
            self._shows_all = False

    def follow(self, event: Happening) -> None:
        for told in self._entries if isinstance(event, TURNING_POINTS) else ():
            told.follow(event, moves_on=False)

    def divide(self, table: str) -> None:
        """Set what was said elsewhere apart from what follows at `table`."""
        if self._entries:
            self.add(News(f"── {table} ──", Tone.PASSING, lasts=Lasts.KEPT))

    def scroll(self, lines: int) -> None:
        """Scroll by no more than is shown, so that no line is passed over."""
        step, shown = max(1, self._rows), self.lines(self._width, self._rows)
        was_live, self._shows_all = not self._shows_all, True
        # The first step back may only bring the old news into the same rows.
        if not was_live or self.lines(self._width, self._rows) == shown:
            self._back = max(0, self._back + max(-step, min(step, lines)))
        self._shows_all = lines > 0 or self._back > 0

    def lines_with(self, reactions: Line, width: int, rows: int) -> list[Line]:
        """However many reactions there are, they take one row, and never the only one."""
        if not reactions or rows < 1:
            return self.lines(width, rows)
        lines = self.lines(width, max(1, rows - 1))
        if len(lines) == rows:
            reactions = joined(lines.pop(), reactions, by="  ")
        return [*lines, fitted(reactions, width)]

    def lines(self, width: int, rows: int) -> list[Line]:
        self._width, self._rows = max(8, width), rows
        lines: list[Line] = []
        now = self._now()
        for told in reversed(self._entries):
            if len(lines) >= rows + self._back:
                break
            if self._shows_all or now < told.until:
                lines[:0] = self._wrapped(told.news)
        self._back = max(0, min(self._back, len(lines) - rows))
        end = len(lines) - self._back
        shown = lines[max(0, end - rows) : end]
        if self._back and shown:
            shown[-1] = [*shown[-1], ("accent", " ↓")]
        return shown

    def _wrapped(self, news: News) -> list[Line]:
        return wrap(line_of(news, self._me), self._width - 2, indent=2)
