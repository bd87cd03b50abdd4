"""The options of a table that a player is about to open, from a form or a command."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bj_client.present.bets.amounts import read_chips
from bj_protocol.chips import CHIP, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.numbers import in_plain_digits
from bj_protocol.options import (
    IN_CHIPS,
    OPTIONS,
    RULE_KEYS,
    Option,
    Value,
    build_settings,
    players_table,
    show_value,
    spell_key,
    why_unranked,
    written_options,
)
from bj_protocol.rules import BadOption, House, Rules, TableSettings
from bj_protocol.text import check_table_name, name_key

NAME = Option("name", "Type a name, or leave it to be named after you")
PRIVATE = Option("private", "Unlisted: friends join with its code", (False, True))
_APART = ("rules", "show", "trick_seconds")
FIELDS = [OPTIONS["rules"], PRIVATE, NAME, *(option for key, option in OPTIONS.items() if key not in _APART)]

# A phone's keyboard types these for a straight quotation mark.
_QUOTES = str.maketrans(dict.fromkeys("“”„«»＂", '"'))


def label_of(key: str) -> str:
    return key.replace("_", " ").capitalize()


class Problem(NamedTuple):
    """What keeps a form's table from opening, and the field to change."""

    key: str
    text: str


@dataclass
class TableForm:
    house: House
    #: As they were typed.
    given: dict[str, Value] = field(default_factory=dict)
    name: str = ""
    private: bool = False

    @classmethod
    def new(cls, house: House) -> "TableForm":
        """A new form describes a table that counts in the standings."""
        limit: dict[str, Value] = {"max_bet": house.ranked_max_bet // CHIP} if house.ranked_max_bet else {}
        return cls(house, {"rules": "casino"} | limit)

    @classmethod
    def from_words(cls, house: House, text: str) -> "TableForm":
        """Read the words of a command, such as `casino private name="Bob's game" decks=2`."""
        text = text.translate(_QUOTES)
        if text.count('"') % 2:
            raise Refusal("usage", "A quotation mark is not closed.")
        form = cls(house)
        for quoted in re.findall(r'(?:"[^"]*"|[^\s"])+', re.sub(r"\s*=\s*", "=", text)):
            word = quoted.replace('"', "")
            key, has_value, value = word.partition("=")
            if word.lower() == "private":
                form.private = True
            elif key.lower() == "name":
                form.name = value
            elif word.lower() == "show":
                form.given["show"] = True
            else:
                form.given[key if has_value else "rules"] = value if has_value else word
        return form

    @property
    def values(self) -> dict[str, Value]:
        usual = written_options(build_settings({"rules": self.given.get("rules", "classic")}))
        usual["coach"] = show_value(self.given.get("tournament_rounds", 0)) == "0"
        return usual | self.given | {"name": self.name, "private": self.private}

    def set(self, key: str, value: Value) -> None:
        """An empty value is the preset's own. A new preset brings its own rules."""
        if key == "name":
            self.name = str(value)
        elif key == "private":
            self.private = bool(value)
        elif value == "":
            self.given.pop(key, None)
        elif key == "rules":
            self.given = {k: v for k, v in self.given.items() if k not in RULE_KEYS}
            self.given[key] = OPTIONS[key].read(value)
        else:
            # The last to be changed goes last, since a problem is laid at that field's door.
            self.given.pop(key, None)
            self.given[key] = value

    def options(self) -> dict[str, Value]:
        """The options as the server takes them. Raises `Refusal`."""
        return {key: _read(spell_key(key), value) for key, value in self.given.items()}

    def settings(self) -> TableSettings:
        return players_table(build_settings(self.options()), self.house)

    def rules(self) -> Rules | None:
        """The table's rules, or None while the options do not go together."""
        try:
            return self.settings().rules
        except Refusal:
            return None

    def problem(self, taken: Iterable[str]) -> Problem | None:
        """What is wrong, in the form's own words. `taken` are the names of the tables that are open."""
        try:
            if self.name.strip():
                name = check_table_name(self.name.strip())
                if not self.private and name_key(name) in map(name_key, taken):
                    return Problem("name", f"There is already a table called {name}. Pick another name.")
            self.settings()
        except BadOption as bad:
            changed = [key for key in self.given if key in bad.keys]
            return Problem(changed[-1] if changed else bad.keys[0], _with_labels(bad))
        except Refusal as refusal:
            return Problem("name", refusal.message)
        return Problem("max_bet", self.above_house) if self.above_house else None

    @property
    def above_house(self) -> str:
        """A sentence, if the largest bet that was asked for is more than the host allows."""
        most, asked = self.house.max_bet, build_settings(self.options()).max_bet
        if most and "max_bet" in map(spell_key, self.given) and not 0 < (asked or 0) <= most:
            return f"The host allows bets of at most {count_chips(most)}."
        return ""

    def remark(self) -> str:
        """What the player should know before they open it."""
        try:
            why = why_unranked(self.settings(), self.house)
        except Refusal:
            return ""
        return f"{why}, this table will not count in the standings." if why else ""


def _read(key: str, value: Value) -> Value:
    """Chips are read as a bet is, and any other number in the way that it is written where the player is."""
    if not (isinstance(value, str) and re.search(r"\d", value) and key in OPTIONS and OPTIONS[key].span):
        return value
    try:
        return read_chips(value) // CHIP if key in IN_CHIPS else in_plain_digits(value) or value
    except Refusal as refusal:
        raise BadOption(refusal.message, key) from None


def _with_labels(bad: BadOption) -> str:
    text = bad.message.replace(" = ", " set to ").replace('"', "")
    for key in bad.keys:
        text = re.sub(rf"\b{key}\b", f"“{label_of(key)}”", text, count=1)
    return text.replace("max_bet", "largest bet")
