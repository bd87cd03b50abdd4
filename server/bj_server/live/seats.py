"""How players come to tables and go from them, by choice or not."""

import logging
import math
from dataclasses import dataclass

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.clock import Clock
from bj_server.game.seating import BOT_HOLD_SECONDS
from bj_server.game.table import RETURN_SECONDS
from bj_server.live.calls import Calls
from bj_server.live.lobby import Lobby
from bj_server.live.outbox import Outbox
from bj_server.live.players import Login, Player, Players
from bj_server.live.runner import Runner
from bj_server.live.table import LiveTable

log = logging.getLogger(__name__)


@dataclass
class Seats:
    runner: Runner
    players: Players
    lobby: Lobby
    calls: Calls
    outbox: Outbox
    clock: Clock
    #: When the server last woke from standing still.
    woke_at: float = -math.inf

    def join(self, login: Login, table: LiveTable, *, watch: bool) -> None:
        player, bot = login.player, login.player.account.bot
        if not watch:
            self._ask_for_seat(login, table)
        self._stop_waiting(player, but_at=table)
        self.lobby.readers.discard(login)
        self._stop_backing(player, but_at=table)
        if (held := player.held_table) and (watch or held is not table):
            self.runner.run(held, held.game.leave, player.name)
        login.leave_audience()
        if table.game.closed:
            raise Refusal("table_closing", "That table has just closed. Pick another.")
        if not watch:
            self.runner.run(table, table.game.sit, player.name, bot)
        # They are counted first, so that they hear nothing of the table before its snapshot.
        table.count_watchers(arriving=not bot and player.name not in table.view.seats)
        table.audience.add(player.name, login.connection, bot=bot)
        login.table = table
        self.players.tell(login, *table.as_it_stands)
        if sealed := table.game.sealed.get(player.name):
            self.players.tell(login, ev.OwnBet(table.view.round, sealed[0]))
        log.info("%s %s %s.", player.name, "watches" if watch else "sits at", table.view.table)
        if not watch and held is not table and sum(not seat.bot for seat in table.view.seats.values()) == 1:
            self.calls.to_tournament(table, player)
        if player.waits_at is table:
            self.runner.run(table, table.game.wait_for_seat, player.name, True)
        else:
            self.runner.run(table, table.game.note_arrival)
        self.runner.report_chips(player)

    def leave(self, player: Player) -> None:
        """Give up the seat, watching the round end if that ends it, and then the table."""
        self._stop_waiting(player)
        self._stop_backing(player)
        if held := player.held_table:
            self.runner.run(held, held.game.leave, player.name)
        if (login := player.login) and (table := login.table):
            self.players.tell(login, ev.Left(table.view.table, "left"))
            login.leave_audience()
            log.info("%s left %s.", player.name, table.view.table)
        self.runner.report_chips(player)

    def end_login(self, login: Login, *, expected_back: bool = False) -> None:
        """End a login whose connection has gone, or is about to. Its seat, or its place in line, is held."""
        if login.over:
            return
        player = login.player
        login.over, player.login = True, None
        self.lobby.readers.discard(login)
        if self.runner.stopped:
            return
        login.leave_audience()
        for table in player.backs_at:
            self.runner.run(table, table.game.drop_backer, player.name)
        # Clients give up on a server that stands still, and are on their way back.
        self.runner.check_for_stall()
        just_woke = self.clock.now() < self.woke_at + RETURN_SECONDS
        # A tunnel's players go a moment before it is known to be down.
        if expected_back or ((just_woke or player.account.by_tunnel) and player.held_table):
            self.expect(player)
        else:
            self._drop(player)
            self.runner.report_chips(player)

    def show_out(self, login: Login, code: str, message: str, *, expected_back: bool = False) -> None:
        self.players.tell(login, ev.Error(code, message))
        self.end_login(login, expected_back=expected_back)
        self.outbox.then(lambda: login.connection.close_for_good(code))

    def expect(self, player: Player) -> None:
        """Give a player a moment to get back to their seat before the table stops waiting for their bet."""
        if player.expected:
            player.expected.cancel()
        seconds = BOT_HOLD_SECONDS if player.account.bot else RETURN_SECONDS
        player.expected = self.clock.call_later(seconds, self._drop, player, seconds)

    def expect_after_restart(self, player: Player) -> None:
        if (table := player.held_table) and table.game.format.waits_after_restart and not player.account.bot:
            self.runner.run(table, table.game.sit, player.name)
        self.expect(player)

    def _drop(self, player: Player, waited: float = 0) -> None:
        if player.expected:
            player.expected.cancel()
        player.expected = None
        for table in filter(None, (player.waits_at, player.held_table)):
            if self.runner.stopped or (player.login and player.login.table is table):
                continue
            if table.waits_for_tunnel and player.account.by_tunnel:
                self.expect(player)
            else:
                self.runner.run(table, table.game.drop, player.name, 0 if player.login else waited)

    def _ask_for_seat(self, login: Login, table: LiveTable) -> None:
        """A person who is refused one at a full table waits for it, until they go elsewhere."""
        name, bot = login.player.name, login.player.account.bot
        try:
            table.game.check_room_for(name, bot)
        except Refusal as refusal:
            if refusal.code == "table_full" and not bot:
                self._stop_waiting(login.player, but_at=table)
                login.player.waits_at = table
                self.runner.run(table, table.game.wait_for_seat, name, login.table is table)
            raise

    def _stop_backing(self, player: Player, but_at: LiveTable | None = None) -> None:
        for table in player.backs_at:
            if table is not but_at:
                self.runner.run(table, table.game.stop_backing, player.name)

    def _stop_waiting(self, player: Player, but_at: LiveTable | None = None) -> None:
        if (table := player.waits_at) and table is not but_at:
            self.runner.run(table, table.game.stop_waiting, player.name)
