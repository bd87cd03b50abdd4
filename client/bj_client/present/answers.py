"""The answers that a question offers, and which of them a typed line means."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bj_client.present.keys import KEYS
from bj_protocol.errors import Refusal
from bj_protocol.text import name_key

#: The same answer again within this long is a bounce of the finger.
DOUBLED_SECONDS = 0.4

YES_OR_NO = "Please answer yes or no."
YES_WORDS, NO_WORDS = ("yes", "y"), ("no", "n")


class Choice(NamedTuple):
    #: A move, a count such as `+2`, or one of the things that `Answers.choose` does.
    id: str
    label: str
    #: What else may be typed for it.
    words: tuple[str, ...] = ()
    #: What it comes to; or, for a move that is barred, why.
    note: str = ""
    #: What to ask before it is done, if it may well be a slip.
    confirm: str = ""
    #: For one of a list: the number that is typed for it.
    number: int = 0

    @property
    def key(self) -> str:
        return str(self.number) if self.number else KEYS.get(self.id, self.id.removeprefix("+"))

    def is_meant_by(self, line: str) -> bool:
        return tidy(line) in (self.id, self.label, self.key, *self.words)


YES, NO = Choice("yes", "yes"), Choice("no", "no")


def tidy(line: str) -> str:
    """A typed line without its case, its stray spaces or a full stop."""
    return " ".join(unicodedata.normalize("NFKC", line).casefold().split()).rstrip(".!")


def read_yes_no(line: str) -> bool:
    if tidy(line) not in YES_WORDS + NO_WORDS:
        raise wrong(YES_OR_NO)
    return tidy(line) in YES_WORDS


def name_meant(typed: str, names: Iterable[str]) -> str | None:
    """A name may be typed with an `@`, in quotes or without its accents, where that leaves no doubt."""
    names, unquoted, bare = list(dict.fromkeys(names)), typed.strip('@"“” ,:'), typed.strip('@"“” ,.:!')
    keys: list[tuple[str, Callable[[str], str]]] = [(typed, str), (unquoted, str), (typed, name_key)]
    for text, key in [*keys, (unquoted, name_key), (bare, name_key), (bare, _without_accents)]:
        if found := [name for name in names if key(name) == key(text)]:
            return None if found[1:] else found[0]
    return None


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFD", name_key(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def wrong(reason: str) -> Refusal:
    return Refusal("bad_answer", reason)
