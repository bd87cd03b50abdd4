"""What each key of a config file means, and what is wrong with one that means nothing."""

import ipaddress
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from bj_protocol.cards import parse_cards
from bj_protocol.chips import CHIP, MOST_CHIPS
from bj_protocol.errors import Refusal
from bj_protocol.options import OPTIONS, Option, build_settings, capped, read_keys, show_value, spell_key
from bj_protocol.text import check_table_name, clean, spelling_key
from bj_server.config.settings import Config, Limits, Network, TableConfig, default_tables
from bj_server.config.toml import decode, read_toml, two_readings
from bj_server.errors import CannotRun

LONGEST_STACK = 100_000

STARTING_CHIPS = Option("starting_chips", "A new player's chips, and a new game's", span=(1, MOST_CHIPS))
MAX_BET = OPTIONS["max_bet"]._replace(help="The largest bet at any table, players' own too")
PLAYER_TABLES = Option("player_tables", "Whether players may open tables of their own", (True, False))

LIMITS = {
    key: Option(key, text, span=(0, 10_000_000))
    for key, text in {
        "connections": "Connections at one time",
        "connections_per_address": "Connections at one time from one address",
        "commands_per_second": "A faster connection is slowed, not dropped",
        "tables": "Tables at one time; past it, players can open no more",
        "new_accounts_per_address": "New names from one address in an hour",
    }.items()
}

_SPANS = {each.key: each.span for each in (STARTING_CHIPS, *OPTIONS.values(), *LIMITS.values()) if each.span}
_TOP_KEYS = ("starting_chips", "trusted_proxies", "max_bet", "player_tables", "main_table")
_TABLE_KEYS = (*OPTIONS, "stack")
_HOMES = (
    dict.fromkeys(LIMITS, "under [limits]")
    | dict.fromkeys(_TOP_KEYS, "at the top of the file, before any [section]")
    | dict.fromkeys(_TABLE_KEYS, "under a [tables.NAME] line")
)


def load_config(path: Path) -> Config:
    try:
        return parse_config(path.read_bytes())
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}.") from error
    except Refusal as refusal:
        raise CannotRun(f"{path}: {clean(refusal.message)}") from None


def parse_config(data: bytes) -> Config:
    top = _keys(_merged(read_toml(decode(data))), (*_TOP_KEYS, "tables", "limits"))
    chips = MAX_BET.read(top.get("max_bet", "none"))
    max_bet = chips * CHIP if isinstance(chips, int) else None
    with _within("[limits]"):
        limits = _keys(_section(top.get("limits", {})), (*LIMITS, "trusted_proxies"))
        # The key is at home in either place.
        proxies = [limits.pop("trusted_proxies", []), top.get("trusted_proxies", [])]
        numbers = Limits(**{key: int(LIMITS[key].read(value)) for key, value in limits.items()})
    # Release 1.0.0 had five presets, so a limit of five tables must still load.
    defaults = default_tables(max(5, numbers.tables) if numbers.tables else None)
    config = Config(
        int(STARTING_CHIPS.read(top.get("starting_chips", 100))) * CHIP,
        _capped(_tables(top.get("tables", {})) or defaults, max_bet),
        numbers,
        tuple(_network(word) for written in proxies for word in _words(written, "trusted_proxies")),
        max_bet,
        bool(PLAYER_TABLES.read(top.get("player_tables", True))),
    )
    if (main := _main_table(top.get("main_table", config.main_table), config.tables)) != config.main_table:
        config = replace(config, other_main_table=main)
    if config.starting_chips < config.lowest_bet:
        raise _wrong("starting_chips is below every table's min_bet, so nobody could play.")
    if 0 < numbers.tables < len(config.tables):
        raise _wrong(f"[limits] tables is {numbers.tables}, but the config opens {len(config.tables)}.")
    return config


def _wrong(message: str) -> Refusal:
    return Refusal("bad_config", message)


@contextmanager
def _within(section: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _wrong(f"{section} {refusal.message}") from None


def _merged(top: dict[str, object]) -> dict[str, object]:
    """To TOML, `[tables.a]` and `[Tables.b]` are in different sections."""
    merged: dict[str, object] = {}
    for spelt, value in top.items():
        key = spell_key(spelt) if isinstance(value, dict) else spelt
        earlier = merged.get(key)
        if isinstance(earlier, dict) and isinstance(value, dict):
            if twice := earlier.keys() & value.keys():
                raise _wrong(f"{key}.{min(twice)} is given twice.")
            value = earlier | value
        elif earlier is not None:
            raise _wrong(f"{key} is given twice.")
        merged[key] = value
    return merged


def _keys(written: dict[str, object], known: tuple[str, ...]) -> dict[str, object]:
    """A right key in the wrong section is told its place, since the nearest key there would mislead."""
    for key in map(spell_key, written):
        if key in _HOMES and key not in known:
            raise _wrong(f"{key} belongs {_HOMES[key]}.")
    values = read_keys(written, known)
    for key, value in values.items():
        _refuse_if_doubtful(key, value)
    return values


def _refuse_if_doubtful(key: str, value: object) -> None:
    """There is no doubt where the key takes no number as large, as in `decks = 6.000`."""
    if key in _SPANS and (readings := two_readings(value)):
        written, small, large = readings
        if large <= _SPANS[key][1]:
            raise _wrong(
                f"{key} = {written} could be {show_value(small)} or {large}. Write the one that you mean."
            )


def _section(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _wrong("must be a section, with its keys on the lines below.")
    return value


def _words(written: object, key: str) -> list[str]:
    items = written if isinstance(written, list) else [written]
    if not all(isinstance(item, str) for item in items):
        raise _wrong(f"{key} must be text in quotes, or a list of such.")
    return [word for item in items for word in re.findall(r"[^\s,]+", str(item))]


def _network(word: str) -> Network:
    try:
        return ipaddress.ip_network(word, strict=False)
    except ValueError:
        raise _wrong(
            f"trusted_proxies: {word!r} is not an IP address or a range such as 10.0.0.0/8."
        ) from None


def _tables(written: object) -> dict[str, TableConfig]:
    with _within("[tables]"):
        sections = _section(written)
    tables: dict[str, TableConfig] = {}
    for spelt, section in sections.items():
        with _within(f"[tables.{spelt}]"):
            name = spelling_key(check_table_name(spelt))
            if name in tables:
                raise _wrong("is given twice.")
            tables[name] = _table(_keys(_section(section), _TABLE_KEYS))
    return tables


def _main_table(written: object, tables: dict[str, TableConfig]) -> str:
    if (name := spelling_key(str(written).strip())) not in tables:
        raise _wrong(
            f"main_table must be one of the tables ({', '.join(list(tables)[:8])}), not {name[:40]!r}."
        )
    return name


def _capped(tables: dict[str, TableConfig], max_bet: int | None) -> dict[str, TableConfig]:
    for name, table in tables.items():
        with _within(f"[tables.{name}]"):
            tables[name] = table._replace(settings=capped(table.settings, max_bet))
    return tables


def _table(options: dict[str, object]) -> TableConfig:
    try:
        stack = parse_cards(" ".join(_words(options.pop("stack", []), "stack")))
    except ValueError as error:
        raise _wrong(f"stack: {error}") from None
    if len(stack) > LONGEST_STACK:
        raise _wrong(f"stack holds {len(stack)} cards; the most is {LONGEST_STACK}.")
    return TableConfig(replace(build_settings(options), stacked=bool(stack), ranked=not stack), tuple(stack))
