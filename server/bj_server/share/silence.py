"""Noticing a dead tunnel that still says it is up, by the silence of everyone who came through it."""

import asyncio
from contextlib import suppress

from websockets.asyncio.server import Server, ServerConnection
from websockets.exceptions import ConnectionClosed

from bj_server.config.settings import Share
from bj_server.live.players import Players


class Silence:
    """One phone that sleeps is silent too, so it takes two people who stop answering together.

    Time is counted in looks, so that the host's own sleep is not taken for their silence.
    """

    def __init__(self, server: Server, players: Players, share: Share) -> None:
        self._server, self._players = server, players
        self._patience = share.silent / share.look
        self._pongs: dict[ServerConnection, asyncio.Future[float]] = {}
        #: For each open connection that has ever answered, the looks since it last did.
        self._quiet_for: dict[ServerConnection, int] = {}
        self._has_fallen = False

    def forget(self) -> None:
        """Start afresh, since the tunnel is known to be down and will say when it is back."""
        self._quiet_for, self._has_fallen = {}, False

    async def has_fallen(self) -> bool:
        """Take one look. A silence lasts until someone answers, though their connections time out."""
        connections = self._server.connections
        self._pongs = {each: pong for each, pong in self._pongs.items() if each in connections}
        self._quiet_for = {each: looks + 1 for each, looks in self._quiet_for.items() if each in connections}
        for connection in connections:
            pong = self._pongs.get(connection)
            if pong and not pong.done():
                continue
            if pong:
                self._quiet_for[connection], self._has_fallen = 0, False
            with suppress(ConnectionClosed):
                self._pongs[connection] = asyncio.ensure_future(await connection.ping())
        latest = sorted(self._quiet_for.values())[:2]
        if len(latest) == 2 and latest[0] >= self._patience and latest[1] - latest[0] <= self._patience / 2:
            people = (login for login in self._players.logins if not login.player.account.bot)
            self._has_fallen |= sum(login.connection.by_tunnel for login in people) >= 2
        return self._has_fallen
