"""A television's visit: `spectate`, and the few things that it may then ask for."""

from dataclasses import dataclass

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.rules import House
from bj_server.commands.login import Logins
from bj_server.commands.queries import Queries
from bj_server.live.last_hands import LastHands
from bj_server.live.players import Players, Spectator
from bj_server.live.tables import Tables
from bj_server.live.televisions import Televisions
from bj_server.net.connection import Connection


@dataclass
class Spectating:
    house: House
    logins: Logins
    queries: Queries
    tables: Tables
    players: Players
    televisions: Televisions
    last_hands: LastHands

    async def begin(self, connection: Connection, command: cmd.Spectate) -> Spectator:
        spectator = await self.logins.let_look(connection, command)
        if command.table and not self.tables.find(command.table):
            # What was asked for may be a secret, and the answer goes on a big screen.
            raise Refusal("no_such_table", "There is no such table. Check the end of the television's link.")
        self.players.tell(spectator, ev.Spectating(self.house))
        self.televisions.add(spectator)
        self.last_hands.greet(spectator)
        return spectator

    async def answer(self, spectator: Spectator, command: cmd.Command) -> ev.Event:
        return await self.queries.for_television(spectator, command)

    def end(self, spectator: Spectator) -> None:
        self.televisions.remove(spectator)
