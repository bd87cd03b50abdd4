"""The host's pages: the evening's controls above a list of people, and what can be done for one of them."""

from collections.abc import Container

from bj_client.present.formats import format_of
from bj_client.present.formats.open_play import Format
from bj_client.present.grammar import counted
from bj_client.present.pages.blocks import Block, Button, Code, Commands, Copyable, Page, Prose
from bj_client.present.pages.people import find_person, hands_of, mute_button
from bj_protocol import events as ev
from bj_protocol import links, qr
from bj_protocol.chips import count_chips
from bj_protocol.text import name_key
from bj_protocol.view import View

_TITLE, _AGAIN = "Host", "/host"
_UNDER_WAY = "A show or a tournament is still under way."
_TOO_LATE = f"{_UNDER_WAY} It will not count for this night."
_LINK_TELEVISIONS = Button(
    "Show the new link on the televisions",
    "/televisions link",
    asks="Show the new link on every television that is connected? One of them may be a stranger's.",
    then=_AGAIN,
)
_BACK = Button("Everyone", _AGAIN)


def locked() -> Page:
    how = "Open the host's link, which the server prints, or give the key in it. Each works for one device."
    unlock = Button("Give the key", "/host ", asks="The host key", field="KEY", then=_AGAIN)
    return Page(_TITLE, [Prose("", [how]), Commands([unlock])])


def controls(who: ev.Who, view: View | None, main_table: str, link: str) -> Page:
    """`link` is the friends', or empty where no browser can join."""
    people = [Button(person.name, f"/who {person.name}", _whereabouts(person)) for person in who.people]
    people += [Button(name, f"/who {name}", "banned") for name in who.banned]
    # From the lobby or a tournament, the evening goes on at the main table.
    elsewhere = main_table if view is None or view.settings.has_stacks else ""
    blocks: list[Block] = [Commands(_first(who, view, elsewhere))]
    blocks += [Commands([_LINK_TELEVISIONS])] if who.unlinked else []
    more = Commands([*_for_the_evening(who, elsewhere), *_seldom_needed(who, view)], "More", folded=True)
    television = [Copyable("For the television", links.for_television(link))] if link else []
    return Page(_TITLE, [*blocks, Commands(people, "People"), more, *television])


def _first(who: ev.Who, view: View | None, elsewhere: str) -> list[Button]:
    """The one thing that moves the evening on, and its end."""
    asks = f"{_TOO_LATE} End it?" if who.competing else "End the night after any hand in play?"
    start = Button("Start the show", "/show")
    if who.paused or who.competing:
        start = _pause(who)
    elif who.calling:
        start = Button((format_of(view) if view else Format).start_label, "/start")
    return _closing([start, Button("End the night", _last_hands(0, elsewhere), asks=asks)])


def _pause(who: ev.Who) -> Button:
    return Button("Resume", "/resume") if who.paused else Button("Pause", "/pause")


def _closing(buttons: list[Button]) -> list[Button]:
    for button in buttons:
        button.closes = True
    return buttons


def _for_the_evening(who: ev.Who, elsewhere: str) -> list[Button]:
    pause = [] if who.paused or who.competing else [_pause(who)]
    gather = Button("Call everyone here", "/gather")
    if elsewhere:
        gather = Button("Call everyone to the table", f"/gather {elsewhere}", then=f"/join {elsewhere}")
    tournament = Button("Start a tournament", "/tournament")
    ending = Button("Last three hands", _last_hands(3, elsewhere))
    if who.competing:
        gather.asks, ending.asks = f"{_UNDER_WAY} Call everyone away from it?", f"{_TOO_LATE} Go on?"
    if who.ending:
        ending = Button("Call off the last hands", "/last-hands off")
    announce = Button("Announce", "/announce ", asks="What should everyone be told?", field="TEXT")
    return _closing([*pause, gather, tournament, ending, announce])


def _last_hands(rounds: int, elsewhere: str) -> str:
    return f"/last-hands {rounds}{f' at {elsewhere}' if elsewhere else ''}"


def _seldom_needed(who: ev.Who, view: View | None) -> list[Button]:
    afresh = "Start a new night? Tonight's standings end here"
    ends = [
        Button("New night", "/new-night", asks=f"{afresh}, and everyone keeps their chips."),
        Button("New night, equal chips", "/new-night equal", asks=f"{afresh}, and all chips start afresh."),
        *([Button("Close this table", "/close", asks="Close this table after its round?")] if view else []),
        Button("Close a table", "/close ", asks="Which table closes after its round?", field="TABLE"),
        Button("Let someone in", "/admit ", asks="Whose name is being asked for?", field="NAME"),
        Button("Reset a login", "/reset-login ", asks=_resets("someone"), field="NAME"),
        Button("Change the shared link", "/new-link", asks="Change the link? The old one lets nobody in."),
    ]
    televisions = Button("Televisions", "/televisions", f"{who.televisions} connected")
    return [Button("Host's link", "/host-link", "for one more device"), televisions, *_closing(ends)]


def person(
    who: ev.Who, name: str, me: str, muted: Container[str], view: View | None, *, is_host: bool
) -> Page:
    """Where someone is, and for a host, what can be done for them."""
    if banned := next((each for each in who.banned if name_key(each) == name_key(name)), None):
        unban = Button("Unban", f"/unban {banned}", then=_AGAIN)
        return Page(banned, [Prose("", ["Banned."]), Commands([unban, _BACK])])
    found = find_person(who, name)
    name = found.name
    blocks = [Prose("", [f"{name}: {_whereabouts(found)}."]), *hands_of(view, name)]
    own = [] if name == me or found.bot else [mute_button(name, muted)]
    if not is_host:
        return Page(name, [*blocks, Commands(own)] if own else blocks)
    again = f"/who {name}"
    buttons = [
        Button("Give 50", f"/grant {name} 50", then=again),
        Button("Take 50", f"/grant {name} -50", then=again),
        Button("Give chips", f"/grant {name} ", asks=f"How many for {name}?", field="CHIPS", then=again),
        Button("Take chips", f"/grant {name} -", asks=f"How many from {name}?", field="CHIPS", then=again),
        Button("Skip", f"/skip {name}", asks=f"End {name}'s time now? A hand in play stands.", closes=True),
    ]
    if name != me and not found.owner:
        if found.host:
            buttons.insert(
                0, Button("Remove as host", f"/unhost {name}", asks=f"Remove {name} as a host?", then=_AGAIN)
            )
        silence = "unsilence" if found.silenced else "silence"
        buttons += [
            Button(silence.capitalize(), f"/{silence} {name}", then=again),
            Button("Kick", f"/kick {name}", asks=f"Kick {name} out? They may come back.", then=_AGAIN),
            Button("Ban", f"/ban {name}", asks=f"Ban {name}, and their address?", then=_AGAIN),
            Button("Reset login", f"/reset-login {name}", asks=_resets(name), then=_AGAIN),
        ]
    return Page(name, [*blocks, Commands([*buttons, *own]), Commands([_BACK])])


def televisions(who: ev.Who) -> Page:
    text = f"{counted(who.televisions, 'television')} {'is' if who.televisions == 1 else 'are'} connected."
    off = Button("Turn them off", "/televisions off", asks="Turn every television off?", then="/televisions")
    buttons = [_LINK_TELEVISIONS] if who.unlinked else []
    return Page(
        "Televisions", [Prose("", [text]), Commands([*buttons, *([off] if who.televisions else []), _BACK])]
    )


def hosts_link(link: str, key: str, *, no_web: bool) -> Page:
    warning = "This is private. It makes one more device a host, and replaces any unused link of yours."
    private = links.for_host(link, key)
    ways: list[Block] = (
        [Copyable("", f"bj-client {private}")]
        if no_web
        else [Copyable("", private), Code(qr.modules(private))]
    )
    return Page("Host's link", [Prose("", [warning]), *ways])


def _resets(name: str) -> str:
    return f"Sign {name} out everywhere, and drop their PIN? They must then ask you to let them in."


def _whereabouts(person: ev.Person) -> str:
    place = person.table or ("a private table" if person.private else "")
    notes = [
        ("host and owner" if person.owner else "host") if person.host else "",
        "" if person.chips is None else count_chips(person.chips),
        f"{'watching' if person.watching else 'at'} {place}"
        if place
        else ""
        if person.away
        else "in the lobby",
        "silenced" if person.silenced else "",
        "away" if person.away else "",
        "a bot" if person.bot else "",
    ]
    return ", ".join(filter(None, notes))
