"""What the parts of a soak share: the server, its changing config, and what has been noted so far."""

import asyncio
import itertools
import random
from collections import Counter

from bj_client import Client, ClientError
from bj_protocol.rules import PRESETS
from bj_server.store.database import FILE_NAME, reading
from bj_server.store.state import load
from tests.servers import ServerProcess

CLOCKS = {"bet_seconds": 1, "turn_seconds": 2, "idle_seconds": 3}
SHOW = {"show": "true", "bet_seconds": 1, "turn_seconds": 1, "trick_seconds": 1}
LAB_TURN_SECONDS = 3


class Night:
    def __init__(self, data, tables, seed):
        self.data, self.rng = data, random.Random(seed)
        self.tables = [f"t{number}" for number in range(tables)]
        self.tally, self.faults = Counter(), []
        #: (table, round, name) to the net that was announced, or to None for a round that was only seen open.
        self.results = {}
        #: The same for bets behind, by their backers' names.
        self.behind = {}
        #: Each name's confirmed grants.
        self.grants = Counter()
        self.numbers = itertools.count(1)
        self.config = self.new_config()
        self.servers = [ServerProcess(data, self.config)]
        self.address, self.port = self.servers[0].address, self.servers[0].port

    @property
    def host_key(self):
        return "".join(self.servers[-1].output).split("/host ")[1].split()[0]

    def new_config(self):
        """Of each four tables one holds tournaments, and one shows. All but the first may change or go."""
        rng = self.rng
        lines = ["starting_chips = 200", f"max_bet = {rng.choice([150, 500])}"]
        for number, name in enumerate(self.tables):
            if number == 0 or rng.random() < 0.9:
                options = CLOCKS | {
                    "rules": rng.choice(list(PRESETS)),
                    "seats": rng.choice([3, 5, 7]),
                    "min_bet": rng.choice([1, 1, 20]),
                    "turns": rng.choice(["in-order", "together"]),
                    "tournament_rounds": 2 if number % 4 == 0 else 0,
                }
                if number % 4 == 1:
                    options = SHOW | {"seats": rng.choice([3, 16])}
                lines += [f"[tables.{name}]", *(f"{key} = {value!r}" for key, value in options.items())]
        return "\n".join(lines)

    async def restart(self, *, kill):
        self.tally["kills" if kill else "clean stops"] += 1
        await asyncio.to_thread(self.servers[-1].stop, kill=kill)
        if not kill or self.rng.random() < 0.1:
            self.config = self.new_config()
            self.tally["config changes"] += 1
        self.servers.append(await asyncio.to_thread(ServerProcess, self.data, self.config, port=self.port))

    async def log_in(self, name, **options):
        """It keeps trying while the server is down."""
        while True:
            client = Client(self.address, name, **{"token": f"token-of-{name}"} | options)
            try:
                await client.connect()
            except ClientError as error:
                if error.code != "cannot_connect":
                    raise
                await asyncio.sleep(0.2)
            else:
                return client

    def open_tables(self):
        with reading(self.data / FILE_NAME) as db:
            return [table.view.table for table in load(db).tables if not table.closed]

    def require(self, holds, otherwise):
        if not holds:
            self.faults.append(otherwise)
