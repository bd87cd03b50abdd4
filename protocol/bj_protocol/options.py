"""Table options as people write them, in a config file, a form or a command: read, checked and shown."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from bj_protocol import show
from bj_protocol.chips import CHIP, MOST_CHIPS, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.numbers import in_plain_digits
from bj_protocol.rules import MOST_SEATS, PRESETS, BadOption, House, Rules, TableSettings, conflict
from bj_protocol.side_bets import SIDE_BETS

#: The show fixes every other option.
SHOW_KEYS = ("show", "seats", "bet_seconds", "turn_seconds", "trick_seconds")

Value = bool | int | float | str

_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
IN_CHIPS = ("min_bet", "max_bet", "tournament_chips")


class Option(NamedTuple):
    """One option. Its value is one of `choices`, or a number in `span`."""

    key: str
    help: str
    choices: tuple[Value, ...] = ()
    span: tuple[float, float] | None = None
    whole: bool = True

    @property
    def allowed(self) -> str:
        """The values it takes, in words."""
        words = [show_value(choice) for choice in self.choices]
        if self.span:
            low, high = map(show_value, self.span)
            words.append(f"a {'whole ' if self.whole else ''}number from {low} to {high}")
        return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))

    def read(self, written: object) -> Value:
        """The value that `written` stands for, or a refusal that says what is allowed."""
        if isinstance(written, Value):
            word = _spelling(written)
            for choice in self.choices:
                if _YES_NO.get(word) is choice or word == _spelling(choice):
                    return choice
            if self.span and re.fullmatch(r"-?[0-9]*\.?[0-9]+", digits := show_value(written).strip()):
                number = float(digits)
                if self.span[0] <= number <= self.span[1] and (number.is_integer() or not self.whole):
                    return int(number) if self.whole else number
        shown = repr(written)[:40] if isinstance(written, Value) else f"a {type(written).__name__}"
        plain = in_plain_digits(written) if self.span and isinstance(written, str) else None
        advice = f" Write {plain}." if plain not in (None, written) else ""
        raise BadOption(f"{self.key} must be {self.allowed}, not {shown}.{advice}", self.key)


_FLAG = (True, False)
_CHIPS = (1, MOST_CHIPS)
_SECONDS = (0.1, 3600)

OPTIONS: dict[str, Option] = {
    option.key: option
    for option in (
        Option("rules", "The preset that the other options start from", tuple(PRESETS)),
        Option("seats", "Seats at the table", span=(1, MOST_SEATS)),
        Option("min_bet", "The smallest bet, in chips", span=_CHIPS),
        Option("max_bet", "The largest bet, in chips", ("none",), _CHIPS),
        Option("bet_seconds", "Time to bet, from the first bet", span=_SECONDS, whole=False),
        Option("turn_seconds", "Time for a move", span=_SECONDS, whole=False),
        Option("turns", "Play seat by seat, or everyone at once", ("in-order", "together")),
        Option("tournament_rounds", "Rounds in a tournament; 0 for an ordinary table", span=(0, 1000)),
        Option("tournament_chips", "Each player's stack in a tournament", span=_CHIPS),
        Option("show", "Play the show, which takes only seats and the clocks besides", _FLAG),
        Option("trick_seconds", "Time to play a trick in the show", span=_SECONDS, whole=False),
        Option("coach", "Hints and reviews; off by default in a tournament", _FLAG),
        Option("bet_behind", "Anyone here may bet on someone else's hand", _FLAG),
        Option("decks", "Decks in the shoe", span=(1, 8)),
        Option("penetration", "Share of the shoe dealt before a shuffle", span=(0, 0.85), whole=False),
        Option("deal", "Two cards at a time, or one each", ("pairs", "round-robin")),
        Option("hole_card", "The dealer's second card", ("hidden", "peek", "none")),
        Option("dealer_hits_soft_17", "The dealer draws to a soft 17", _FLAG),
        Option("blackjack_pays", "What a two-card 21 wins", ("2:1", "3:2", "6:5", "1:1", "none")),
        Option("double", "The hands that may double", ("none", "any", "9-11", "10-11")),
        Option("double_after_split", "A split hand may double", _FLAG),
        Option("split_hands", "The most hands after splitting; 1 for no split", span=(1, 4)),
        Option("resplit_aces", "Split aces may be split again", _FLAG),
        Option("hit_split_aces", "Split aces are played like any other split hand", _FLAG),
        Option("surrender", "Give a hand up for half the bet", _FLAG),
        Option("insurance", "Insure against the dealer's ace", _FLAG),
        *(Option(key, f"Take the {bet.title} side bet", _FLAG) for key, bet in SIDE_BETS.items()),
        Option("aces", "Aces count as suits the hand, or as the player picks", ("flexible", "chosen")),
        Option("twenty_one_wins", "Any 21 wins at once", _FLAG),
        Option("charlie", "This many cards without busting win; 0 for never", (0, 5, 6, 7)),
        Option("dealer_charlie", "The dealer wins with that many cards too", _FLAG),
        Option(
            "idle_seconds", "Time without a bet before a seat can be taken", span=(0.1, 86400), whole=False
        ),
    )
}

#: The options that make up the game. The rest belong to the table.
RULE_KEYS = tuple(key for key in OPTIONS if key in Rules.__struct_fields__ or key in SIDE_BETS)


def rule_options(rules: Rules) -> dict[str, Any]:
    return {key: key in rules.side_bets if key in SIDE_BETS else getattr(rules, key) for key in RULE_KEYS}


def rules_from(options: Mapping[str, Any]) -> Rules:
    """Make rules from a value for each of `RULE_KEYS`."""
    fields = {key: options[key] for key in RULE_KEYS if key not in SIDE_BETS}
    return Rules(**fields, side_bets=tuple(key for key in SIDE_BETS if options[key]))


def show_value(value: Value) -> str:
    """An option's value as a person would write it."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def spell_key(spelt: str) -> str:
    return re.sub(r"[-\s]", "_", spelt.strip().lower())


def read_keys(written: Mapping[str, object], known: Iterable[str]) -> dict[str, object]:
    """Respell keys in any case and with `-` for `_`, refusing an unknown one and one given twice."""
    known = list(known)
    found: dict[str, object] = {}
    for spelt, value in written.items():
        key = spell_key(spelt)
        if key not in known:
            (nearest,) = difflib.get_close_matches(key, known, n=1, cutoff=0)
            raise Refusal("bad_option", f"Unknown key {spelt[:40]!r}. Did you mean {nearest}?")
        if key in found:
            raise Refusal("bad_option", f"{key} is given twice.")
        found[key] = value
    return found


def build_settings(written: Mapping[str, object]) -> TableSettings:
    """A table's settings from its written options, with chips as whole chips. Refuses a wrong one."""
    given: dict[str, Any] = {k: OPTIONS[k].read(v) for k, v in read_keys(written, OPTIONS).items()}
    if given.get("show"):
        return _show_with(given)
    preset = given.pop("rules", "classic")
    rules = rules_from(rule_options(PRESETS[preset]) | {k: given.pop(k) for k in RULE_KEYS if k in given})
    for key in given.keys() & IN_CHIPS:
        given[key] = None if given[key] == "none" else given[key] * CHIP
    given.setdefault("coach", not given.get("tournament_rounds"))
    settings = TableSettings(preset=preset, rules=rules, **given)
    if clash := conflict(rules):
        raise clash
    if settings.max_bet is not None and settings.max_bet < settings.min_bet:
        raise BadOption("max_bet cannot be below min_bet.", "max_bet", "min_bet")
    if settings.tournament_rounds and settings.seats < 2:
        raise BadOption("tournament_rounds needs seats to be 2 or more.", "tournament_rounds", "seats")
    if settings.tournament_rounds and settings.tournament_chips < settings.min_bet:
        raise BadOption("tournament_chips cannot be below min_bet.", "tournament_chips", "min_bet")
    return settings


def _show_with(given: Mapping[str, Any]) -> TableSettings:
    if fixed := [key for key in given if key not in SHOW_KEYS]:
        text = f"{fixed[0]} cannot go with show: the show has a game of its own, and takes only"
        raise BadOption(f"{text} {', '.join(SHOW_KEYS[1:])}.", fixed[0], "show")
    if given.get("seats") == 1:
        raise BadOption("show needs seats to be 2 or more.", "show", "seats")
    return replace(show.SETTINGS, **given)


def capped(settings: TableSettings, max_bet: int | None) -> TableSettings:
    """The settings under a largest bet that binds every table but a show. Refuses those that cannot be."""
    if max_bet is None or settings.show:
        return settings
    if settings.min_bet > max_bet:
        raise BadOption(f"min_bet cannot be above this server's max_bet, {count_chips(max_bet)}.", "min_bet")
    return replace(settings, max_bet=min(settings.max_bet or max_bet, max_bet))


def check_player_tables(house: House) -> None:
    if not house.player_tables:
        raise Refusal("no_player_tables", "This server allows no new tables. Join one that is open.")


def players_table(settings: TableSettings, house: House) -> TableSettings:
    """The settings as a player's own table gets them, or a refusal."""
    check_player_tables(house)
    settings = capped(settings, house.max_bet)
    return replace(settings, ranked=why_unranked(settings, house) is None)


def why_unranked(settings: TableSettings, house: House) -> str | None:
    """What keeps a player's table out of the standings, if anything does."""
    if settings.show:
        return None
    if settings.rules != PRESETS.get(settings.preset):
        return "With house rules"
    if house.ranked_max_bet and not 0 < (settings.max_bet or 0) <= house.ranked_max_bet:
        return f"With bets above {count_chips(house.ranked_max_bet)}"
    return None


def written_options(settings: TableSettings) -> dict[str, Value]:
    """Every option of a table, as `build_settings` would take it."""
    values: dict[str, Any] = asdict(settings) | rule_options(settings.rules) | {"rules": settings.preset}
    for key in IN_CHIPS:
        values[key] = "none" if values[key] is None else values[key] // CHIP
    return {key: values[key] for key in (SHOW_KEYS if settings.show else OPTIONS)}


def _spelling(value: Value) -> str:
    """One spelling for `3:2`, `3/2` and `3 to 2`, and one for `Five_Card` and `five-card`."""
    word = unicodedata.normalize("NFKC", show_value(value)).strip().lower()
    return re.sub(r"(?<=[0-9])\s*to\s*(?=[0-9])|(?<=\w)[-–_:/\s]+(?=\w)", "-", word)
