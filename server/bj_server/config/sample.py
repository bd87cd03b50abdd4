"""What `--print-config` prints: a config with every key explained, which loads as it is."""

import json
import re
from collections.abc import Iterator

from bj_protocol.chips import CHIP
from bj_protocol.options import OPTIONS, Value, build_settings, show_value, written_options
from bj_server.config.reading import LIMITS, MAX_BET, PLAYER_TABLES, STARTING_CHIPS
from bj_server.config.settings import Config


def describe(config: Config) -> str:
    return "\n".join(_lines(config)) + "\n"


def _lines(config: Config) -> Iterator[str]:
    yield "# A config for bj-server. Save it, edit it, and run: bj-server --config FILE"
    yield "\n# The table that the invitation leads to. Left out, it is party, or else the first."
    yield f"main_table = {_toml(config.main_table)}"
    yield f"\n# {STARTING_CHIPS.help}."
    yield f"starting_chips = {config.starting_chips // CHIP}"
    yield f"\n# {MAX_BET.help}."
    yield f"max_bet = {_toml(config.max_bet // CHIP if config.max_bet else 'none')}"
    yield f"\n# {PLAYER_TABLES.help}."
    yield f"player_tables = {_toml(config.player_tables)}"
    yield '\n# Reverse proxies whose X-Forwarded-For is believed, such as ["127.0.0.1"].'
    yield f"trusted_proxies = {json.dumps([str(network) for network in config.trusted_proxies])}"
    yield "\n# One section for each table. The first shows every option; take the # off one to change it."
    for index, (name, table) in enumerate(config.tables.items()):
        yield f"\n[tables.{name if re.fullmatch(r'[a-z0-9_-]+', name) else _toml(name)}]"
        options = written_options(table.settings)
        first = options.keys() & {"show" if table.settings.show else "rules"}
        usual = written_options(build_settings({key: options[key] for key in first}))
        usual["max_bet"] = config.max_bet // CHIP if config.max_bet else "none"
        usual["coach"] = not table.settings.has_stacks
        for key, value in options.items():
            setting = f"{key} = {_toml(value)}"
            is_set = key in first or value != usual[key]
            if index == 0:
                setting = setting if is_set else f"# {setting}"
                yield f"{setting:<32}# {OPTIONS[key].help}: {OPTIONS[key].allowed}"
            elif is_set:
                yield setting
        if table.stack:
            yield f"stack = {_toml(' '.join(table.stack))}"
        elif index == 0:
            yield '# stack = "7C QH 8H 8D KS"      # For lessons: these cards are dealt first'
    yield "\n# 0 turns a limit off. Those by address do not apply to loopback.\n[limits]"
    for key, option in LIMITS.items():
        yield f"{f'{key} = {getattr(config.limits, key)}':<32}# {option.help}"


def _toml(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else show_value(value)
