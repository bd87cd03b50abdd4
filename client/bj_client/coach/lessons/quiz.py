"""The drill of moves, apart from its sums: when a missed hand comes back, and what has been mastered."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from bj_protocol.cards import Card
from bj_protocol.codec import COMMAND_BYTES
from bj_protocol.hand import Hand

#: A missed hand comes back after this many others, and once more after it has been got right.
GAPS = (2, 6)
_MOST_BYTES, _MOST_PACKED, _MOST_OWED = 100_000, COMMAND_BYTES - 100, 300


class Verdict(NamedTuple):
    is_right: bool
    headline: str
    why: list[str]


@dataclass
class Question:
    hand: Hand
    up: Card
    #: That of its situation.
    token: str
    best: str
    #: The chart's move, which these very cards may depart from.
    usual: str
    #: For each legal move.
    verdicts: dict[str, Verdict]
    misses: int = 0
    #: How many right answers it still needs before it is let go.
    owed: int = 0
    due: int = 0


class Progress(Struct):
    """What outlasts a visit. It goes by situations' tokens."""

    #: The move that was learnt, which counts under any rules that call for the same.
    mastered: dict[str, str] = {}
    #: How many right answers each still needs, in the order in which they are to be asked.
    owed: dict[str, int] = {}
    #: The time of the latest round that has been searched for mistakes.
    searched_until: int = 0
    #: The counting drill's seconds for a card.
    pace: float = 1.0

    @classmethod
    def unpacked(cls, packed: bytes) -> "Progress":
        with suppress(ValueError, zlib.error):
            data = zlib.decompressobj().decompress(packed, _MOST_BYTES)
            progress, by_move = msgpack.decode(data, type=tuple[Progress, dict[str, str]])
            progress.mastered = {token: move for move, tokens in by_move.items() for token in tokens.split()}
            return progress
        return cls()

    def packed(self) -> bytes:
        """Several games' worth fit in one command. Past that, the rarest hands are left out."""
        tokens, owed = sorted(self.mastered, key=len), dict(islice(self.owed.items(), _MOST_OWED))
        while True:
            moves = {self.mastered[token] for token in tokens}
            by_move = {m: " ".join(sorted(t for t in tokens if self.mastered[t] == m)) for m in moves}
            packed = zlib.compress(msgpack.encode((replace(self, mastered={}, owed=owed), by_move)))
            if len(packed) <= _MOST_PACKED:
                return packed
            del tokens[-100:]

    def note_mistakes(self, tokens: list[str]) -> None:
        self.owed = dict.fromkeys([*tokens, *self.owed], 0) | self.owed | dict.fromkeys(tokens, len(GAPS))
        for token in tokens:
            self.mastered.pop(token, None)

    def note(self, question: Question, *, is_right: bool) -> None:
        if not is_right:
            self.note_mistakes([question.token])
        elif (owed := self.owed.pop(question.token, 1)) > 1:
            self.owed[question.token] = owed - 1
        else:
            self.mastered[question.token] = question.usual


class Quiz:
    """One sitting."""

    def __init__(self) -> None:
        self.asked = self.right = self.streak = self.best_streak = 0
        self.missed: list[Question] = []

    @property
    def to_revisit(self) -> list[Question]:
        return [question for question in self.missed if question.owed]

    @property
    def due(self) -> Question | None:
        due = [question for question in self.to_revisit if question.due <= self.asked]
        return min(due, key=lambda question: question.due, default=None)

    def answer(self, question: Question, move: str) -> Verdict:
        verdict = question.verdicts[move]
        self.asked += 1
        self.right += verdict.is_right
        self.streak = self.streak + 1 if verdict.is_right else 0
        self.best_streak = max(self.best_streak, self.streak)
        question.misses += not verdict.is_right
        question.owed = max(question.owed - 1, 0) if verdict.is_right else len(GAPS)
        question.due = self.asked + GAPS[-question.owed]
        if question.owed and all(other is not question for other in self.missed):
            self.missed.append(question)
        is_learnt = question.misses > 0 and not question.owed
        return verdict._replace(headline=verdict.headline + " You know that one now." * is_learnt)
