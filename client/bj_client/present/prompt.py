"""What a player is asked now. Every front end shows this, and none decides it."""

from enum import StrEnum, auto
from typing import NamedTuple

from bj_client.present.amounts import Stakes
from bj_client.present.answers import NO, YES, YES_OR_NO, Choice, wrong
from bj_client.present.words import listed
from bj_protocol.chips import format_chips
from bj_protocol.events import Who
from bj_protocol.view import Seat, View

BETS_CLOSED = "Bets are closed just now, so that was not placed."


class Topic(StrEnum):
    LOBBY = auto()
    BET = auto()
    SITTING_OUT = auto()
    MOVE = auto()
    NEW_GAME = auto()
    SURE = auto()
    COUNT = auto()
    WATCHING = auto()
    TOO_FEW_CHIPS = auto()
    BEFORE_TOURNAMENT = auto()
    WAITING = auto()
    #: Cards are being shown, or the server is about to answer.
    PENDING = auto()
    OFFLINE = auto()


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

    def is_same(self, other: "Prompt | None") -> bool:
        """Its wording may change, as the time left does."""
        return other is not None and (self.topic, self.number) == (other.topic, other.number)

    def read(self, line: str) -> Choice:
        """The choice that a typed line means. Raises `Refusal`."""
        for choice in self.choices:
            if choice.is_meant_by(line):
                return choice
        raise wrong(next((move.note for move in self.barred if move.is_meant_by(line)), self.nudge))


class Call(NamedTuple):
    """The host's call to a table. It stands beside the prompt, and so takes no answer meant for that."""

    table: str
    text: str
    #: The same, for little room.
    brief: str
    choices: tuple[Choice, ...]
    accepted: bool


JOIN, STAY, IGNORE = (
    Choice("join", "join", "j", ("gather",)),
    Choice("stay", "stay", "j", ("gather",)),
    Choice("ignore", "ignore", "i"),
)


def call_to(table: str, *, accepted: bool = False) -> Call:
    if accepted:
        return Call(table, f"You go to {table} after this hand.", f"Next: {table}", (STAY,), True)
    return Call(table, f"The host calls you to {table}.", f"Come to {table}!", (JOIN, IGNORE), False)


def sure(doubt: str) -> Prompt:
    return Prompt(Topic.SURE, 0, "SURE?", doubt, f"{doubt} (yes/no)", (YES, NO))


def leaving_doubt(view: View | None, seat: Seat | None) -> str:
    """What to ask before a player gives up their seat, if they have something at stake."""
    if view and seat and view.tournament:
        return "Leave the tournament? You will bet the minimum and stand."
    if view and seat and seat.staked:
        fate = "stands, and is settled as usual" if view.cards_are_out else "comes back to you"
        return f"Leave? Your stake of {format_chips(seat.staked)} {fate}."
    return ""


def starting_doubt(who: Who, view: View) -> str:
    """What to ask before a tournament shuts its doors, if people are at other tables or in the lobby."""
    players = [p.name for p in who.people if not (p.bot or p.watching or p.away)]
    if not (names := [name for name in players if name not in view.seats]):
        return ""
    people = listed(names) if len(names) <= 3 else f"{len(names)} people"
    return f"{people} {'are' if names[1:] else 'is'} elsewhere, and cannot join later. Start anyway?"
