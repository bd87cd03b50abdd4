"""What is asked beside or before the game's own prompt: the host's call, a knock, and "are you sure?"."""

from typing import NamedTuple

from bj_client.happenings import Called
from bj_client.present.answers import NO, YES, Choice
from bj_client.present.grammar import listed
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.words.news import called_to, knocked
from bj_protocol.events import Knock, Who
from bj_protocol.rules import MOST_SEATS
from bj_protocol.view import View

JOIN, STAY = Choice("join", "join", ("gather",)), Choice("stay", "stay", ("gather",))
ADMIT, IGNORE = Choice("admit", "let in"), Choice("ignore", "ignore")


class Aside(NamedTuple):
    """A question that stands beside the prompt, and so takes no answer meant for that."""

    #: The table that the host calls to, or the code of a device that asks the host.
    about: str
    text: str
    #: The same, for little room.
    brief: str
    choices: tuple[Choice, ...]
    #: The player has said yes, and it waits to be carried out.
    accepted: bool = False


def call_to(call: Called) -> Aside:
    place = "the show" if call.show else "the tournament" if call.rounds else call.table
    if call.accepted:
        return Aside(call.table, f"You go to {place} after this hand.", f"Next: {place}", (STAY,), True)
    return Aside(call.table, called_to(call), f"Come to {place}!", (JOIN, IGNORE))


def asks_for_name(knock: Knock, asking: list[Knock]) -> Aside:
    """`asking` are all the requests for that name."""
    warning = ", who is playing now!" if knock.playing else ""
    rivals = "".join(f", not {other.code}" for other in asking if other != knock)
    return Aside(
        knock.code, knocked(knock, asking), f"{knock.code}{rivals} as {knock.name}{warning}", (ADMIT, IGNORE)
    )


def sure(question: str) -> Prompt:
    return Prompt(Topic.SURE, 0, "SURE?", question, f"{question} (yes/no)", (YES, NO))


def before_starting(who: Who, view: View) -> str:
    """What to ask before a tournament shuts its doors, if people are at other tables or in the lobby."""
    players = [p.name for p in who.people if not (p.bot or p.watching or p.away)]
    if not (names := [name for name in players if name not in view.seats]):
        return ""
    people = listed(names) if len(names) <= 3 else f"{len(names)} people"
    return f"{people} {'are' if names[1:] else 'is'} elsewhere, and cannot join later. Start anyway?"


def before_calling(who: Who) -> str:
    """What to ask a host before a call to a table that cannot seat everyone."""
    if (people := sum(not (person.bot or person.away) for person in who.people) + who.more) <= MOST_SEATS:
        return ""
    return f"{people} people are here. The first {MOST_SEATS} to come play, and the rest watch. Go on?"


def before_logging_out(name: str, *, has_pin: bool, has_stake: bool) -> str:
    way_back = "Your PIN lets you" if has_pin else "You have no PIN, so only the host could let you"
    return f"Sign out{', and leave your stake' if has_stake else ''}? {way_back} back in as {name}."
