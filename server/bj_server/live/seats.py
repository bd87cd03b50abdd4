"""All the tables and all the players, and how players come to tables and go from them."""

import asyncio
import logging
from collections.abc import Sequence

from websockets.asyncio.server import broadcast

from bj_protocol import events as ev
from bj_protocol.cards import Card
from bj_protocol.chips import count_chips
from bj_protocol.codec import CLOSE_FOR_GOOD, encode_events
from bj_protocol.errors import Refusal
from bj_protocol.rules import TableSettings
from bj_protocol.text import clean, name_key
from bj_protocol.view import View
from bj_server.accounts.bank import Bank
from bj_server.accounts.standings import Standings
from bj_server.config.reading import Config
from bj_server.game.table import RETURN_SECONDS
from bj_server.live.lobby import Lobby
from bj_server.live.outbox import Outbox
from bj_server.live.players import Player, Visit
from bj_server.live.table import Room
from bj_server.net.limits import Gate
from bj_server.store import writer
from bj_server.store.reader import Reader
from bj_server.store.state import Account, State, StoredTable

log = logging.getLogger(__name__)

#: A player-made table goes once it has been found empty twice in a row, this far apart.
SWEEP_SECONDS = 30.0


class Hall:
    def __init__(self, config: Config, state: State, outbox: Outbox, reader: Reader) -> None:
        self.config = config
        self.lowest_bet = config.lowest_bet
        self.server_id: str = state.meta["server_id"]
        self.host_key: str = state.meta["host_key"]
        self.outbox = outbox
        self.reader = reader
        self.gate = Gate(config.limits)
        self.bank = Bank(state, outbox)
        self.standings = Standings(state, self.bank, outbox)
        #: By the key of their name.
        self.rooms: dict[str, Room] = {}
        self.lobby = Lobby(self.rooms, outbox)
        self.players: dict[Account, Player] = {}
        #: Until when a name whose login was reset can be claimed.
        self.resets: dict[Account, float] = {}
        self.paused = any(table.view.paused and not table.closed for table in state.tables)
        self.stopping = False
        self._loop = asyncio.get_running_loop()
        self._goodbyes: set[asyncio.Task[None]] = set()
        self._sweeper = self._loop.call_later(SWEEP_SECONDS, self._sweep, [])
        outbox.on_failure_change = self._mind_storage

    @property
    def frozen(self) -> bool:
        """No clock runs out while nothing can be stored."""
        return self.stopping or self.outbox.failure is not None

    @property
    def visits(self) -> list[Visit]:
        return [player.visit for player in self.players.values() if player.visit]

    def stop(self) -> None:
        """Leave every table just as it is, to go on at the next start."""
        self.stopping = True
        self._sweeper.cancel()
        for room in self.rooms.values():
            room.stop_timer()
        self.outbox.checkpoint()

    # Tables

    def room(self, name: str) -> Room:
        if room := self.rooms.get(name_key(name)):
            return room
        listed = [room.view.table for room in self.rooms.values() if not room.view.settings.private]
        hint = f" The tables are: {', '.join(listed[:8])}{', ...' if listed[8:] else '.'}" if listed else ""
        raise Refusal("no_such_table", f"There is no table {clean(name)[:32]!r}.{hint}")

    def open(self, name: str, settings: TableSettings, stack: Sequence[Card] = (), *, by_host: bool) -> Room:
        view = View(name, settings, self.bank.next_id("tables"), paused=self.paused)
        room = self.add(StoredTable(view.id, by_host, False, view, list(stack), b""))
        room.save()
        room.play(room.table.start)
        self.lobby.note(room)
        return room

    def remove(self, room: Room) -> None:
        """Take a table that has closed out of the hall."""
        if self.rooms.get(key := name_key(room.view.table)) is not room:
            return
        del self.rooms[key]
        room.stop_timer()
        room.say(ev.Left(room.view.table, "closed"))
        for visit in room.visits:
            visit.room = None
        room.visits, room.audience = [], ()
        if room.by_host and not room.view.seats:
            # Kept, so that its turn and round numbers go on if the host opens it again.
            room.save()
        else:
            self.outbox.write(writer.DROP_TABLE, room.id)
        for player in room.release_players():
            self.mind_chips(player)
        self.lobby.note(room)
        log.info("Table %s closed.", room.view.table)

    def add(self, stored: StoredTable) -> Room:
        room = self.rooms[name_key(stored.view.table)] = Room(self, stored)
        return room

    def _sweep(self, empty_before: list[Room]) -> None:
        empty = [r for r in self.rooms.values() if not (r.by_host or r.visits or r.view.seats or self.frozen)]
        for room in set(empty).intersection(empty_before):
            room.play(room.table.close)
        self._sweeper = self._loop.call_later(SWEEP_SECONDS, self._sweep, empty)

    # Players

    def player(self, account: Account) -> Player:
        if account not in self.players:
            self.players[account] = Player(account)
        return self.players[account]

    def tell(self, visit: Visit, *events: ev.Event) -> None:
        self.outbox.send((visit.link,), events, visit.room.id if visit.room else None)

    def join(self, visit: Visit, room: Room, *, watch: bool) -> None:
        player = visit.player
        if not watch:
            room.table.check_room_for(player.name)
        self.lobby.visits.discard(visit)
        if (held := player.held_room) and (watch or held is not room):
            held.play(held.table.leave, player.name)
        if visit.room:
            visit.room.dismiss(visit)
        if room.table.closed:
            raise Refusal("table_closing", "That table has just closed. Pick another.")
        if not watch:
            room.play(room.table.sit, player.name, player.chips, player.account.bot)
        room.admit(visit)
        log.info("%s %s %s.", player.name, "watches" if watch else "sits at", room.view.table)
        self.mind_chips(player)

    def leave(self, player: Player) -> None:
        """Give up the seat, watching the round end if that ends it, and then the table."""
        if held := player.held_room:
            held.play(held.table.leave, player.name)
        if (visit := player.visit) and (room := visit.room):
            self.tell(visit, ev.Left(room.view.table, "left"))
            room.dismiss(visit)
            log.info("%s left %s.", player.name, room.view.table)
        self.mind_chips(player)

    def end_visit(self, visit: Visit, *, expected_back: bool = False) -> None:
        """The connection has gone, or is about to. Its seat is held."""
        if visit.over:
            return
        visit.over = True
        player = visit.player
        player.visit = None
        self.lobby.visits.discard(visit)
        if self.stopping:
            return
        if visit.room:
            visit.room.dismiss(visit)
        if expected_back:
            self.expect(player)
        else:
            self._drop(player)
            self.mind_chips(player)

    def show_out(self, visit: Visit, code: str, message: str, *, expected_back: bool = False) -> None:
        """End a visit with a reason, and a close code that tells its client not to come back by itself."""
        self.tell(visit, ev.Error(code, message))
        self.end_visit(visit, expected_back=expected_back)

        def close() -> None:
            goodbye = self._loop.create_task(visit.link.close(CLOSE_FOR_GOOD, code))
            self._goodbyes.add(goodbye)
            goodbye.add_done_callback(self._goodbyes.discard)

        self.outbox.then(close)

    def expect(self, player: Player) -> None:
        """Give a player a moment to get back to their seat before the table stops waiting for their bet."""
        if player.expected:
            player.expected.cancel()
        player.expected = self._loop.call_later(RETURN_SECONDS, self._drop, player)

    def _drop(self, player: Player) -> None:
        if player.expected:
            player.expected.cancel()
        player.expected = None
        room = player.held_room
        if room and not self.stopping and not (player.visit and player.visit.room is room):
            room.play(room.table.drop, player.name)

    def is_broke(self, player: Player) -> bool:
        return player.account.balance < self.lowest_bet and not player.staked

    def mind_chips(self, player: Player, reason: str = "other_table") -> None:
        """After a change to a player's chips or seats: tell their table and them, or forget them if gone."""
        if room := player.held_room:
            room.play(room.table.set_balance, player.name, player.chips, reason)
        visit = player.visit
        if visit is None:
            if not player.rooms and self.players.get(player.account) is player:
                del self.players[player.account]
                self.forget(player.account)
            return
        if room is None or room.view.settings.tournament_rounds:
            self.tell(visit, ev.Balance(player.chips, player.staked))
        if room and room.view.settings.tournament_rounds:
            return
        if self.is_broke(player):
            self.tell(visit, ev.GameOver(self.config.starting_chips))
        elif room and player.account.balance < (smallest := room.view.settings.min_bet):
            text = f"The smallest bet here is {count_chips(smallest)}, more than you have. Try another table."
            self.tell(visit, ev.Notice("below_minimum", text))

    def forget(self, account: Account) -> None:
        """They have gone, and hold no seat: a guest's name is free again."""
        if account.guest and not account.banned:
            self.bank.release(account)

    def _mind_storage(self) -> None:
        if failure := self.outbox.failure:
            log.error("Cannot write the database: %s. Play is paused, and goes on once writes work.", failure)
            notice = ev.Notice("storage_failed", storage_failed(failure).message)
            broadcast([visit.link for visit in self.visits], encode_events([notice]))
        elif not self.stopping:
            log.info("The database can be written again. Play goes on.")
            notice = ev.Notice("storage_restored", "The server can save again. Play goes on.")
            self.outbox.send(tuple(visit.link for visit in self.visits), [notice])
            for room in list(self.rooms.values()):
                room.play(room.table.start)
                room.say(*room.table.open_events())


def storage_failed(cause: str) -> Refusal:
    return Refusal("storage_failed", f"The server cannot save ({cause}). Play is paused until it can.")
