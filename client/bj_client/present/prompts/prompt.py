"""What a player is asked now. Every front end shows this, and none decides it."""

from enum import StrEnum, auto
from typing import NamedTuple

from bj_client.present.answers import YES_OR_NO, Choice, wrong
from bj_client.present.bets.amounts import Stakes
from bj_client.present.formats.open_play import Offer

BETS_CLOSED = "Bets are closed just now, so that was not placed."


class Topic(StrEnum):
    LOBBY = auto()
    BET = auto()
    SITTING_OUT = auto()
    MOVE = auto()
    TRICK = auto()
    NEW_GAME = auto()
    SURE = auto()
    COUNT = auto()
    PRACTICE = auto()
    WATCHING = auto()
    TOO_FEW_CHIPS = auto()
    BEFORE_START = auto()
    WAITING = auto()
    #: Cards are being shown, or the server is about to answer.
    PENDING = auto()
    OFFLINE = auto()


class Target(NamedTuple):
    """A hand in the list that a trick is picked from. One that it cannot be played on keeps its place."""

    choice: Choice
    colour: int
    total: str
    stake: str
    is_barred: bool
    #: It was chosen, and has changed since.
    is_marked: bool
    #: Its player alone has the most chips.
    leads: bool


class Prompt(NamedTuple):
    topic: Topic
    #: The round of a bet, or the turn of a move.
    number: int = 0
    #: A word or two that catch the eye, and a short line, for someone who sees the table.
    title: str = ""
    text: str = ""
    #: The same in whole sentences, for someone who does not. It is empty where no answer is awaited.
    question: str = ""
    choices: tuple[Choice, ...] = ()
    barred: tuple[Choice, ...] = ()
    #: Those of the barred moves that lack only the chips. They stay in sight.
    unaffordable: tuple[Choice, ...] = ()
    #: The choices' keys are typed out and end with Enter, since one is the start of another.
    spelt: bool = False
    #: What to say to an answer that is none of the choices.
    nudge: str = YES_OR_NO
    stakes: Stakes | None = None
    #: Beside a bet: each side bet, with its stake as the note. Choosing one steps that stake.
    sides: tuple[Choice, ...] = ()
    offers: tuple[Offer, ...] = ()
    targets: tuple[Target, ...] = ()

    def is_same(self, other: "Prompt | None") -> bool:
        """Whether this is the same question, though its wording may have changed with the time left."""
        return other is not None and (self.topic, self.number) == (other.topic, other.number)

    def read(self, line: str) -> Choice:
        """The choice that a typed line means. Raises `Refusal`."""
        for choice in self.choices:
            if choice.is_meant_by(line):
                return choice
        raise wrong(next((move.note for move in self.barred if move.is_meant_by(line)), self.nudge))
