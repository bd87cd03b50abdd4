"""A sentence that tells a terminal's user what to type becomes a button on a page."""

import re

from bj_client.present.keys import KEYS

JOIN_BY_KEY = f"Join ({KEYS['join'].upper()})"

#: The label of the button for each command, or nothing where the page has one in sight already.
_LABELS = {
    **{"/pin": "Set a PIN", "/invite": "Invite friends", "/tables": "Lobby", "/side": "Side bets"},
    **{"/help": "Help", "/host": "Host"},
    **dict.fromkeys(("/sit", "/admit", "/close", "/join", "/watch", "/count quiz", JOIN_BY_KEY), ""),
}
_COMMAND = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, _LABELS))})(?![\w-])")


def without_commands(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text without its last sentence, if that names such a command; and each button's label and line."""
    head, stop, last = text.rpartition(". ")
    if not (head and (found := _COMMAND.search(last))):
        return text, []
    return head + stop.strip(), [(_LABELS[found[1]], found[1])] if _LABELS[found[1]] else []
