"""The lines under the felt: chat and news, with scroll-back."""

from collections import deque

from bj_client.present.words.news import News, Tone
from bj_client.terminal.lines import SAID, Line, fitted, joined, wrap

_KEPT = 500
_STYLES = {
    **{Tone.PASSING: "dim", Tone.NOTICE: "accent"},
    **{Tone.HOST: "title", Tone.MOMENT: "title", Tone.HIT: "win"},
}


def line_of(news: News, me: str = "") -> Line:
    if news.tone == Tone.CHAT:
        return [("me" if news.speaker == me else "name", f"{news.speaker}: "), (SAID, news.text)]
    return [(_STYLES.get(news.tone, "lose"), news.text)]


class Log:
    def __init__(self, me: str) -> None:
        self._me = me
        self._entries: deque[Line] = deque(maxlen=_KEPT)
        #: How many screen lines back from the newest the reader is.
        self._back = 0
        self._width = 80
        self._rows = 1

    @property
    def is_shown(self) -> bool:
        """Whether the terminal had room for it when it was last drawn."""
        return self._rows > 0

    def add(self, news: News) -> None:
        self._add(line_of(news, self._me))

    def divide(self, table: str) -> None:
        """Set what was said elsewhere apart from what follows at `table`."""
        if self._entries:
            self._add([("dim", f"── {table} ──")])

    def scroll(self, lines: int) -> None:
        """Scroll by no more than is shown, so that no line is passed over."""
        step = max(1, self._rows)
        self._back = max(0, self._back + max(-step, min(step, lines)))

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
        for entry in reversed(self._entries):
            if len(lines) >= rows + self._back:
                break
            lines[:0] = wrap(entry, self._width - 2, indent=2)
        self._back = max(0, min(self._back, len(lines) - rows))
        end = len(lines) - self._back
        shown = lines[max(0, end - rows) : end]
        if self._back and shown:
            shown[-1] = [*shown[-1], ("accent", " ↓")]
        return shown

    def _add(self, entry: Line) -> None:
        self._entries.append(entry)
        if self._back:
            self._back += len(wrap(entry, self._width - 2, indent=2))
