"""A piece of news as data: its words, what to do next, and how long it is true."""

import math
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bj_client.happenings import Happening
from bj_protocol import events as ev

_LETTERS_A_SECOND, _LEAST_SECONDS, _MESSAGE_SECONDS = 10, 5.0, 12.0


class Tone(StrEnum):
    #: It goes by in the log.
    PASSING = auto()
    #: It is for this player, and must be seen.
    NOTICE = auto()
    HOST = auto()
    #: A side bet has won.
    HIT = auto()
    #: The table calls it out, briefly.
    MOMENT = auto()
    #: The felt shows it too, so only the log and those who do not see the felt need the words.
    ON_FELT = auto()
    #: What the dealer says.
    REMARK = auto()
    REACTION = auto()
    CHAT = auto()
    #: Why what the player asked for was not done.
    REFUSAL = auto()
    WARNING = auto()
    ALARM = auto()


class Moment(NamedTuple):
    #: `all_in`, `bust` (of an all-in), `blackjack`, `side_bet`, `leader` or `trick`.
    kind: str
    #: Whose it is, and their colour if they are one.
    names: tuple[str, ...]
    colour: int
    #: The few words to call out.
    words: str


class Reaction(NamedTuple):
    emoji: str
    colour: int


class Lasts(Enum):
    #: For as long as it takes to read.
    MOMENT = auto()
    #: Until the next deal or result, and then until it has been read; never past the one after.
    ROUND = auto()
    #: Until the player does something, or play moves on.
    ANSWERED = auto()
    #: It is never untrue, and gives way only to newer lines.
    KEPT = auto()


_USUALLY_LASTS = {
    **{Tone.PASSING: Lasts.MOMENT, Tone.REMARK: Lasts.MOMENT, Tone.REFUSAL: Lasts.ANSWERED},
    **dict.fromkeys((Tone.CHAT, Tone.HOST, Tone.WARNING, Tone.ALARM), Lasts.KEPT),
}


class Step(NamedTuple):
    """What to do next. A terminal gets a sentence on what to type, and a page a button."""

    typed: str
    #: Both are empty where the page has a button in sight already.
    label: str = ""
    line: str = ""


class News(NamedTuple):
    text: str
    tone: Tone = Tone.NOTICE
    #: Who said it, for chat; who sent it, for a reaction, whose text names them too.
    speaker: str = ""
    step: Step | None = None
    #: Without it, the tone says how long.
    lasts: Lasts | None = None
    #: A bet that was not placed, to go back where it was typed.
    unplaced: int = 0
    moment: Moment | None = None
    reaction: Reaction | None = None

    @property
    def typed(self) -> str:
        """The words for a terminal."""
        return f"{self.text} {self.step.typed}" if self.step else self.text

    @property
    def seconds(self) -> float:
        """The time to read it, and to reach for its button."""
        is_only_read = self.tone == Tone.NOTICE and not (self.step and self.step.label)
        return max(_LEAST_SECONDS if is_only_read else _MESSAGE_SECONDS, len(self.text) / _LETTERS_A_SECOND)


#: News that lasts a round goes at one of these.
TURNING_POINTS = ev.RoundStarted, ev.Settled, ev.RoundVoided, ev.Snapshot, ev.Left


class Told:
    """News that a front end has put up. It takes it down at the time `until`, by its own clock."""

    def __init__(self, news: News, now: float) -> None:
        self.news, self._lasts = news, news.lasts or _USUALLY_LASTS.get(news.tone, Lasts.ROUND)
        self._read_at = now + news.seconds
        self.until = math.inf if self._lasts in (Lasts.ROUND, Lasts.KEPT) else self._read_at
        self._is_past = False

    def follow(self, event: Happening, *, moves_on: bool) -> None:
        """`moves_on` is the presenter's word on this event."""
        if self._lasts == Lasts.ANSWERED and moves_on:
            self.until = -math.inf
        elif self._lasts != Lasts.KEPT and isinstance(event, TURNING_POINTS):
            self.until, self._is_past = -math.inf if self._is_past else min(self.until, self._read_at), True
