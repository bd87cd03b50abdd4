"""The pages about company: who is here, and the invitation for more."""

from collections import defaultdict
from collections.abc import Container

from bj_client.present.answers import name_meant
from bj_client.present.pages.blocks import Block, Button, Code, Copyable, Hands, Page, Prose, Terms
from bj_client.present.words.commentary import seat_in_words
from bj_protocol import events as ev
from bj_protocol import qr
from bj_protocol.errors import Refusal
from bj_protocol.text import name_key
from bj_protocol.view import View

_LOBBY, _PRIVATE = "In the lobby", "Private tables"


def who(page: ev.Who, me: str) -> Page:
    places: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for person in page.people:
        marks = {
            "you": person.name == me,
            "host": person.host,
            "bot": person.bot,
            "watching": person.watching,
            "away": person.away,
        }
        notes = ", ".join(mark for mark, applies in marks.items() if applies)
        place = person.table or (_PRIVATE if person.private else _LOBBY), person.table is None
        places[place].append(f"{person.name} ({notes})" if notes else person.name)
    entries = [
        (place, ", ".join(places[place, is_other])) for place, is_other in sorted(places, key=lambda p: p[1])
    ]
    blocks: list[Block] = [Terms("", entries)] if entries else []
    return Page("Who is here", [*blocks, Prose("", [f"And {page.more} more."])] if page.more else blocks)


def find_person(who: ev.Who, typed: str) -> ev.Person:
    people = {person.name: person for person in who.people}
    if (name := name_meant(typed, people)) is None:
        raise Refusal("no_such_player", f"Nobody called {typed[:20]} is here now.")
    return people[name]


def hands_of(view: View | None, name: str) -> list[Block]:
    return [Hands(name, seat_in_words(view, view.seats[name]))] if view and name in view.seats else []


def mute_button(name: str, muted: Container[str]) -> Button:
    if name_key(name) in muted:
        return Button("Unmute", f"/unmute {name}", closes=True)
    return Button("Mute", f"/mute {name}", closes=True)


def invitation(invite: ev.Invite, *, only_here: bool) -> Page:
    """`only_here` is whether its link is one that no other machine can reach."""
    notes = []
    if invite.pending:
        notes.append("The link for friends anywhere is not ready yet. Ask again in a moment.")
    elif only_here:
        notes.append("The server listens on its own machine only, so friends cannot reach it.")
    elif not invite.public:
        notes.append("It works on the host's network. For friends elsewhere, the host can use --share.")
    if invite.needs_password:
        notes.append("They will be asked for the server's password.")
    blocks: list[Block] = [Copyable("For a terminal", f"bj-client {invite.link}")]
    blocks += [Prose("", notes)] if notes else []
    if not invite.no_web:
        blocks = [Copyable("", invite.link), Code(qr.modules(invite.link)), *blocks]
    return Page("Invite friends", blocks)
