"""What every group of commands works with, and running a command that only a host may."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bj_protocol.commands import Command
from bj_protocol.events import Event, Notice
from bj_server.accounts.bank import Bank
from bj_server.accounts.hosts import Hosts
from bj_server.accounts.standings import Standings
from bj_server.commands.host_rights import check_host
from bj_server.config.settings import Config
from bj_server.live.calls import Calls
from bj_server.live.last_hands import LastHands
from bj_server.live.lobby import Lobby
from bj_server.live.players import Login, Players
from bj_server.live.runner import Runner
from bj_server.live.seats import Seats
from bj_server.live.tables import Tables
from bj_server.live.televisions import Televisions
from bj_server.net.link import Link

log = logging.getLogger(__name__)

#: An action never waits, and may have an answer.
Action = Callable[[Login, Any], Event | None]
#: It does the host's bidding, and says in a sentence what it did.
HostAction = Callable[[Login, Any], str]


@dataclass
class Group:
    config: Config
    bank: Bank
    standings: Standings
    hosts: Hosts
    players: Players
    tables: Tables
    lobby: Lobby
    calls: Calls
    runner: Runner
    seats: Seats
    last_hands: LastHands
    televisions: Televisions
    link: Link

    def for_hosts(self, commands: dict[type, HostAction]) -> dict[type, Action]:
        return {kind: partial(self.as_host, run) for kind, run in commands.items()}

    def as_host(self, run: HostAction, login: Login, command: Command) -> Notice:
        """What was done goes in the log and to the other hosts, under this one's name."""
        check_host(login)
        name, done = login.player.name, run(login, command)
        log.info("Host %s: %s", name, done)
        self.players.tell_other_hosts(login, Notice("host", done, by=name))
        return Notice("host", done)
