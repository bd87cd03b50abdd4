"""What the host has chosen, in a config and on the command line, with the defaults."""

import ipaddress
import ssl
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from bj_protocol.cards import Card
from bj_protocol.chips import CHIP
from bj_protocol.options import build_settings
from bj_protocol.rules import CARD_SECONDS, MOST_SEATS, PRESETS, House, TableSettings
from bj_protocol.shuffle import Shuffle
from bj_server.clock import Clock

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class Limits(Struct, frozen=True):
    """0 turns a limit off."""

    connections: int = 12_000
    connections_per_address: int = 32
    commands_per_second: int = 50
    tables: int = 2500
    new_accounts_per_address: int = 30


class TableConfig(NamedTuple):
    settings: TableSettings
    stack: tuple[Card, ...] = ()


def preset_tables(*presets: str) -> dict[str, TableConfig]:
    return {preset: TableConfig(build_settings({"rules": preset})) for preset in presets}


def default_tables(most: int | None = None) -> dict[str, TableConfig]:
    """One for each preset. The party table suits a room of guests, whom insurance would hold up."""
    tables = preset_tables(*PRESETS)
    party = {
        "rules": "party",
        "turns": "together",
        "seats": MOST_SEATS,
        "insurance": False,
        "surrender": False,
    }
    tables["party"] = TableConfig(build_settings(party))
    return dict(list(tables.items())[:most])


class Config(Struct, frozen=True, dict=True):
    starting_chips: int = 100 * CHIP
    tables: dict[str, TableConfig] = field(default_factory=default_tables)
    limits: Limits = Limits()
    trusted_proxies: tuple[Network, ...] = ()
    max_bet: int | None = None
    player_tables: bool = True
    #: The `main_table` that the host has named in place of the usual one.
    other_main_table: str = ""

    @property
    def main_table(self) -> str:
        return self.other_main_table or ("party" if "party" in self.tables else next(iter(self.tables)))

    @cached_property
    def house(self) -> House:
        """A tournament's bets are of its own stacks, so they set the mark only where nothing else does."""
        tables = [table.settings for table in self.tables.values()]
        limits = [t.max_bet or 0 for t in [t for t in tables if not t.has_stacks] or tables]
        return House(self.player_tables, self.max_bet, max(limits) if all(limits) else None, self.main_table)

    @cached_property
    def lowest_bet(self) -> int:
        """A player who cannot cover this is out of the game."""
        tables = [table.settings for table in self.tables.values()]
        return min((table.min_bet for table in tables if not table.has_stacks), default=CHIP)


class Via(NamedTuple):
    """A machine on the internet that takes friends' connections for us."""

    #: As `ssh` takes it: USER@HOST.
    login: str
    #: The port that it listens on for them.
    port: int


class Share(NamedTuple):
    """A tunnel: through `via`, or else through Cloudflare. The rest is its patience, in seconds."""

    via: Via | None = None
    #: The time between two looks at it.
    look: float = 1.0
    #: A name that is looked up too early can stay unknown to a friend's network for half an hour.
    settle: float = 15.0
    #: How long it may be down before it is started afresh.
    down: float = 180.0
    #: How long all its visitors may leave a ping unanswered before it counts as down.
    silent: float = 5.0
    first_pause: float = 2.0
    longest_pause: float = 120.0


class Setup(NamedTuple):
    """All that a server is started with."""

    data: Path
    config: Config
    host: str | None
    port: int
    password: str | None = None
    tls: ssl.SSLContext | None = None
    ssh_port: int | None = None
    web: bool = True
    #: The address that friends use, where that is not this machine's own.
    public_url: str | None = None
    share: Share | None = None
    #: Whether the machine is kept from sleeping while people are connected.
    keeps_awake: bool = False
    clock: Clock = Clock()
    shuffle: type[Shuffle] = Shuffle
    #: The pace at which the gateways show cards.
    card_seconds: float = CARD_SECONDS
