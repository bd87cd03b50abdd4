"""A television's visit: `spectate`, and the few things that it may then ask for."""

from dataclasses import dataclass

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.commands.group import Group
from bj_server.commands.login import Logins
from bj_server.live.players import Spectator
from bj_server.net.connection import Connection


@dataclass
class Spectating(Group):
    logins: Logins

    async def begin(self, connection: Connection, command: cmd.Spectate) -> Spectator:
        spectator = await self.logins.let_look(connection, command)
        if command.table and not self.tables.find(command.table):
            # What was asked for may be a secret, and the answer goes on a big screen.
            raise Refusal("no_such_table", "There is no such table. Check the end of the television's link.")
        self.players.tell(spectator, ev.Spectating(self.config.house))
        self.televisions.add(spectator)
        self.last_hands.greet(spectator)
        return spectator

    async def answer(self, spectator: Spectator, command: cmd.Command) -> ev.Event:
        await spectator.page_pace.sleep()
        match command:
            case cmd.GetStandings():
                return self.standings.page("")
            case cmd.GetInvite():
                return self.link.invite if spectator.link_key == self.link.key else ev.Invite("")
        raise Refusal("only_looking", "A television can only look. Say hello on a new connection to play.")

    def end(self, spectator: Spectator) -> None:
        self.televisions.remove(spectator)
