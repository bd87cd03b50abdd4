"""The host's pages: the evening's controls above a list of people, and what can be done for one of them."""

from bj_client.present.pages.blocks import Block, Button, Code, Commands, Copyable, Page, Prose
from bj_protocol import events as ev
from bj_protocol import links, qr
from bj_protocol.chips import count_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import name_key
from bj_protocol.view import View

_TITLE, _AGAIN = "Host", "/host"
_UNDER_WAY = "The tournament is still under way."
_TOO_LATE = f"{_UNDER_WAY} If the night ends first, it counts for the next."
_BACK = Button("Everyone", _AGAIN)


def locked() -> Page:
    how = "Open the host's link, which the server prints when it starts, or give the key that it prints."
    unlock = Button("Give the key", "/host ", asks="The host key", field="KEY", then=_AGAIN)
    return Page(_TITLE, [Prose("", [how]), Commands([unlock])])


def controls(who: ev.Who, view: View | None, main_table: str, link: str) -> Page:
    """`link` is the friends', or empty where no browser can join."""
    people = [Button(person.name, f"/who {person.name}", _whereabouts(person)) for person in who.people]
    people += [Button(name, f"/who {name}", "banned") for name in who.banned]
    # From the lobby or a tournament, the evening goes on at the main table.
    elsewhere = main_table if view is None or view.settings.tournament_rounds else ""
    blocks: list[Block] = [Commands(_for_the_evening(who, elsewhere))]
    blocks += [Copyable("For the television", links.for_television(link))] if link else []
    more = Commands(_seldom_needed(who, view, elsewhere), "More", folded=True)
    return Page(_TITLE, [*blocks, Commands(people, "People"), more])


def _for_the_evening(who: ev.Who, elsewhere: str) -> list[Button]:
    pause = Button("Resume", "/resume") if who.paused else Button("Pause", "/pause")
    gather = Button("Call everyone here", "/gather")
    if elsewhere:
        gather = Button("Call everyone to the table", f"/gather {elsewhere}", then=f"/join {elsewhere}")
    tournament = (
        Button("Start it now", "/start") if who.calling else Button("Start a tournament", "/tournament")
    )
    ending = Button("Last three hands", _last_hands(3, elsewhere))
    if who.competing:
        gather.asks, ending.asks = f"{_UNDER_WAY} Call everyone away from it?", f"{_TOO_LATE} Go on?"
    if who.ending:
        ending = Button("Call off the last hands", "/last-hands off")
    announce = Button("Announce", "/announce ", asks="What should everyone be told?", field="TEXT")
    buttons = [pause, gather, tournament, ending, announce]
    for button in buttons:
        button.closes = True
    return buttons


def _last_hands(rounds: int, elsewhere: str) -> str:
    return f"/last-hands {rounds}{f' at {elsewhere}' if elsewhere else ''}"


def _seldom_needed(who: ev.Who, view: View | None, elsewhere: str) -> list[Button]:
    at_once = f"{_TOO_LATE} End it?" if who.competing else "End the night after any hand in play?"
    afresh = "Start a new night? Tonight's standings end here"
    ends = [
        Button("End the night now", _last_hands(0, elsewhere), asks=at_once),
        Button("New night", "/new-night", asks=f"{afresh}, and everyone keeps their chips."),
        Button("New night, equal chips", "/new-night equal", asks=f"{afresh}, and all chips start afresh."),
        *([Button("Close this table", "/close", asks="Close this table after its round?")] if view else []),
        Button("Close a table", "/close ", asks="Which table closes after its round?", field="TABLE"),
        Button("Let someone in", "/admit ", asks="Whose name is being asked for?", field="NAME"),
        Button("Reset a login", "/reset-login ", asks=_resets("the name that you give"), field="NAME"),
        Button("Change the shared link", "/new-link", asks="Change the link? The old one lets nobody in."),
    ]
    for button in ends:
        button.closes = True
    return [Button("Host's link", "/host-link"), *ends]


def person(who: ev.Who, name: str, me: str, *, is_host: bool) -> Page:
    """Where someone is, and for a host, what can be done for them."""
    if banned := next((each for each in who.banned if name_key(each) == name_key(name)), None):
        unban = Button("Unban", f"/unban {banned}", then=_AGAIN)
        return Page(banned, [Prose("", ["Banned."]), Commands([unban, _BACK])])
    found = next((each for each in who.people if name_key(each.name) == name_key(name)), None)
    if found is None:
        raise Refusal("no_such_player", f"Nobody called {name[:20]} is here now.")
    name, blocks = found.name, list[Block]([Prose("", [f"{found.name}: {_whereabouts(found)}."])])
    if not is_host:
        return Page(name, blocks)
    again = f"/who {name}"
    buttons = [
        Button("Give 50", f"/grant {name} 50", then=again),
        Button("Take 50", f"/grant {name} -50", then=again),
        Button("Give chips", f"/grant {name} ", asks=f"How many for {name}?", field="CHIPS", then=again),
        Button("Take chips", f"/grant {name} -", asks=f"How many from {name}?", field="CHIPS", then=again),
        Button("Skip", f"/skip {name}", asks=f"End {name}'s time now? A hand in play stands.", closes=True),
    ]
    if name != me:
        buttons += [
            Button("Kick", f"/kick {name}", asks=f"Kick {name} out? They may come back.", then=_AGAIN),
            Button("Ban", f"/ban {name}", asks=f"Ban {name}, and their address?", then=_AGAIN),
            Button("Reset login", f"/reset-login {name}", asks=_resets(name), then=_AGAIN),
        ]
    return Page(name, [*blocks, Commands(buttons), Commands([_BACK])])


def hosts_link(link: str, key: str) -> Page:
    private = links.for_host(link, key)
    warning = Prose("", ["This link is private. Whoever opens it runs the night, so show it to nobody."])
    return Page("Host's link", [warning, Copyable("", private), Code(qr.modules(private))])


def _resets(name: str) -> str:
    return f"Reset the login? The next new device to ask for {name} gets it, with its chips."


def _whereabouts(person: ev.Person) -> str:
    place = person.table or ("a private table" if person.private else "")
    notes = [
        "" if person.chips is None else count_chips(person.chips),
        f"{'watching' if person.watching else 'at'} {place}" if place else "in the lobby",
        "away" if person.away else "",
        "a bot" if person.bot else "",
    ]
    return ", ".join(filter(None, notes))
