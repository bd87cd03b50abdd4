"""Counts, lists, places and times as English has them."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from datetime import UTC, datetime, tzinfo

#: The player's time zone, where it is known to differ from this machine's.
ZONE: ContextVar[tzinfo | None] = ContextVar("zone", default=None)


def counted(count: int, noun: str) -> str:
    """`1 deck`, `6 decks`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def introduced(name: str, is_bot: bool) -> str:
    return f"{name} (a bot)" if is_bot else name


def listed(things: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def waiting_on(names: Sequence[str], what: str = "", join: Callable[[Sequence[str]], str] = ", ".join) -> str:
    who = join(names) if len(names) <= 3 else f"{len(names)} players"
    return f"Waiting for {who}{what}" if names else ""


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def when(moment: int) -> str:
    """A date and time with its zone, which over SSH is the host's and need not be the player's."""
    local = datetime.fromtimestamp(moment, UTC).astimezone(ZONE.get())
    name = local.tzname() or ""
    # Windows spells a zone out, and some zones have no name but their offset.
    return local.strftime(f"%d %b %H:%M {name if name.isalpha() and len(name) <= 5 else 'UTC%z'}")


def who_wins(names: Sequence[str]) -> str:
    return f"{listed(names)} {'share the win' if names[1:] else 'wins'}!"
