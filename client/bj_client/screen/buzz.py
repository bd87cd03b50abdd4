"""What shows for a few seconds and then goes: reactions, and the moments that the table calls out."""

from collections import deque
from collections.abc import Callable

from bj_client.present.news import Moment, News
from bj_client.present.words.results import banner
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.labels import Felt
from bj_client.terminal.lines import SAID, Line, clip, joined, player_style, width_of
from bj_protocol.reactions import REACTIONS

REACTION_SECONDS, MOMENT_SECONDS = 4.0, 3.0
#: Any more would be called out long after they happened.
_MOST_MOMENTS = 4
_STARS = len(" ★  ★ ")


def face_of(emoji: str, canvas: Canvas) -> str:
    return emoji if canvas.emoji else REACTIONS[emoji]


class Buzz:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        #: Each sender's last reaction and when it goes, the newest last.
        self._reactions: dict[str, tuple[News, float]] = {}
        self._waiting: deque[Moment] = deque(maxlen=_MOST_MOMENTS)
        self._called: dict[Moment, float] = {}

    def add(self, news: News) -> None:
        if news.moment:
            self._waiting.append(news.moment)
        else:
            self._reactions.pop(news.speaker, None)
            self._reactions[news.speaker] = news, self._now() + REACTION_SECONDS

    @property
    def seconds_left(self) -> float | None:
        """Until the next of those that are on show goes."""
        now, ends = self._now(), [*self._called.values(), *(end for _, end in self._reactions.values())]
        return min((end - now for end in ends if end > now), default=None)

    def faces(self, canvas: Canvas) -> dict[str, str]:
        """What stands by each name."""
        now = self._now()
        self._reactions = {name: kept for name, kept in self._reactions.items() if kept[1] > now}
        reactions = ((name, news.reaction) for name, (news, _) in self._reactions.items())
        return {name: face_of(reaction.emoji, canvas) for name, reaction in reactions if reaction}

    def from_watchers(self, felt: Felt) -> Line:
        """The reactions that have no seat to stand by, the newest first."""
        parts: list[Line] = [
            [(player_style(news.reaction.colour), name), ("", f" {felt.faces[name]}")]
            for name, (news, _) in reversed(self._reactions.items())
            if news.reaction and name in felt.faces and name not in felt.view.seats
        ]
        return joined(*parts, by="  ")

    def call_out(self, canvas: Canvas, felt: Felt) -> None:
        """Moments go over the top bar, where they hide no card and no question, as many at once as fit."""
        now = self._now()
        self._called = {moment: end for moment, end in self._called.items() if end > now}
        while self._waiting and (not self._called or _width(*self._called, self._waiting[0]) <= canvas.width):
            self._called[self._waiting.popleft()] = now + MOMENT_SECONDS
        if canvas.has_banner:
            self._called = {m: end for m, end in self._called.items() if not _is_on_banner(m, felt)}
        if not self._called:
            return
        x, spare = 0, max(0, canvas.width - _width(*self._called)) // len(self._called)
        for moment in self._called:
            style, is_last = f"call-{moment.colour}", moment is next(reversed(self._called))
            box = Box(x, 0, canvas.width - x if is_last else _width(moment) + spare)
            star = "★" if _width(moment) <= box.width else ""
            canvas.put(box.x, 0, " " * box.width, style)
            words: Line = [(f"{SAID},{style}", clip(moment.words, box.width))]
            canvas.centre(box, [(style, f"{star} "), *words, (style, f" {star}")] if star else words)
            x = box.right


def _width(*moments: Moment) -> int:
    return sum(width_of(moment.words) + _STARS for moment in moments)


def _is_on_banner(moment: Moment, felt: Felt) -> bool:
    """Whether the banner that is up tells the same: a seat's side bets, or how the player's hand ended."""
    view, name = felt.view, moment.names[0]
    shown, theirs = banner(view, felt.me), banner(view, name)
    if not (shown and theirs and theirs.is_mine and (shown.net, shown.text) == (theirs.net, theirs.text)):
        return False
    if view.cards_are_out:
        return moment.kind == "side_bet"
    return name == felt.me and moment.kind in ("side_bet", "blackjack", "bust")
