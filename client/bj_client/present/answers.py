"""The answers that a question offers, and which of them a typed line means."""

import unicodedata
from typing import NamedTuple

from bj_client.present.keys import KEYS
from bj_protocol.errors import Refusal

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

    @property
    def key(self) -> str:
        return KEYS.get(self.id, self.id.removeprefix("+"))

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


def wrong(reason: str) -> Refusal:
    return Refusal("bad_answer", reason)
