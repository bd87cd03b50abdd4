"""Names and chat lines: what they may hold, and when two names are the same."""

import re
import unicodedata
from collections.abc import Callable

from bj_protocol.errors import Refusal

NAME_LENGTH = 16
TABLE_NAME_LENGTH = 24
CHAT_LENGTH = 200

#: What the sentence around a link may leave on its end.
PUNCTUATION = ".,;:!?)]}>*'\"’”»…。、，！？）」"

# Phone keyboards put these in place of the plain marks.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′‹›", "'") | dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‐‒–—―−", "-")
)

# Controls, format characters (bidirectional and zero-width ones), surrogates and line breaks.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# These draw nothing either, though Unicode files them as letters or marks.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e0fff]"
)

_SELECTORS = "\ufe00-\ufe0f\u180b-\u180d\u180f\U000e0100-\U000e01ef"
_JOINERS = "\u200c\u200d"
_TAGS = "\U000e0020-\U000e007f"
_SILENT = re.compile(f"[{_SELECTORS}{_JOINERS}{_TAGS}]")
# The flags of England, Scotland and Wales are a black flag and a few tags.
_FLAGS = [
    "🏴" + "".join(chr(0xE0000 + ord(char)) for char in f"gb{land}\x7f") for land in ("eng", "sct", "wls")
]
# A flag, a keycap, or a character beyond ASCII with a selector, a joiner or one of each.
_SPELT = re.compile(
    "|".join([*_FLAGS, "[0-9#*]\ufe0f\u20e3", f"[^\0-\x7f](?:[{_SELECTORS}][{_JOINERS}]?|[{_JOINERS}])"])
)


def clean(text: str) -> str:
    """Drop whatever could move a terminal's cursor, reorder its text or hide in it.

    A joiner or a selector stays where it is part of the spelling: behind a letter, a mark or an emoji.
    """
    if text.isascii() and text.isprintable():
        return text
    return _apart_from_spelling(text, _visible)


def _apart_from_spelling(text: str, change: Callable[[str], str]) -> str:
    parts, done = [], 0
    for found in _SPELT.finditer(text):
        if _visible(found[0][0]).strip():
            parts += [change(text[done : found.start()]), found[0]]
            done = found.end()
    return "".join([*parts, change(text[done:])])


def _visible(text: str) -> str:
    spaced = re.sub(r"[\t\n\r]+", " ", _INVISIBLE.sub("", text))
    return "".join(char for char in spaced if unicodedata.category(char) not in _UNSAFE_CATEGORIES)


def _without_silent(text: str) -> str:
    return _SILENT.sub("", text)


def clean_so_far(text: str) -> str:
    """Clean text that is still being typed, where what a joiner or a selector spells may be yet to come."""
    return "".join(char if _SILENT.match(char) else clean(char) for char in text)


def name_key(name: str) -> str:
    """Two names, of players or of tables, are the same when their keys are."""
    return _with_plain_marks(spelling_key(name))


def table_key(name: str) -> str:
    """The key of the table that a link most likely means, without its sentence's punctuation."""
    return name_key(name.rstrip(f"{PUNCTUATION}/ "))


def _with_plain_marks(text: str) -> str:
    """A run of hyphens counts as one, since a phone turns two into a dash."""
    return re.sub("--+", "-", text.translate(_PLAIN_MARKS))


def spelling_key(name: str) -> str:
    """A key that tells `O’Neil` from `O'Neil`, since stored accounts, tables and logins may hold both."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", _without_silent(name)).casefold())
        return " ".join(name.split())
    return " ".join(name.lower().split())


def check_name(name: str) -> str:
    """Return a player's name without stray spaces, or refuse it."""
    name = _printable(name, "A name", NAME_LENGTH)
    if name_key(name) == "dealer":
        raise Refusal("bad_name", "That name is the dealer's. Pick another.")
    return name


def check_table_name(name: str) -> str:
    """Return a table's name without stray spaces, or refuse it."""
    name = _printable(name, "A table's name", TABLE_NAME_LENGTH)
    if "/" in name or "#" in name:
        raise Refusal("bad_name", "A table's name goes into addresses, so it cannot hold / or #.")
    return name


def check_line(text: str) -> str:
    """Return a chat line or an announcement as others will see it, or refuse it."""
    line = clean(text).strip()
    if not 1 <= len(line) <= CHAT_LENGTH:
        raise Refusal("bad_text", f"A line is 1 to {CHAT_LENGTH} characters; that one has {len(line)}.")
    return line


def _printable(name: str, what: str, longest: int) -> str:
    name = _apart_from_spelling(name, _without_silent).strip(" \u00a0\u3000")
    if not 1 <= len(_without_silent(name)) <= longest:
        raise Refusal("bad_name", f"{what} is 1 to {longest} characters long.")
    blank = not name_key(name).strip(" \N{BRAILLE PATTERN BLANK}")
    if blank or clean(name) != name or unicodedata.category(name[0]).startswith("M"):
        raise Refusal("bad_name", f"{what} can hold only visible characters.")
    return name


def even_pin(text: str) -> str:
    """A PIN as any keyboard would type it."""
    return unicodedata.normalize("NFKC", text).strip()


def pin_key(text: str) -> str:
    """What counts of a PIN: it is the same whether or not a front end has cleaned the typed line."""
    visible = even_pin(_visible(even_pin(text)))
    return " ".join(_with_plain_marks(visible).split())


def check_pin(text: str) -> str:
    """Return a PIN's key, or refuse it."""
    if not 4 <= len(pin := pin_key(text)) <= 64:
        raise Refusal("bad_pin", "A PIN is 4 to 64 characters.")
    return pin
