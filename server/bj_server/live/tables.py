"""The open tables: finding one, opening one, and putting a closed one away."""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from bj_protocol.cards import Card
from bj_protocol.errors import Refusal
from bj_protocol.rules import TableSettings
from bj_protocol.shuffle import Shuffle
from bj_protocol.text import PUNCTUATION, clean
from bj_protocol.view import View
from bj_server.accounts.bank import Bank
from bj_server.accounts.names import ByName
from bj_server.accounts.posting import Posting
from bj_server.accounts.standings import Standings
from bj_server.clock import Clock
from bj_server.game.table import Table
from bj_server.live.outbox import Outbox
from bj_server.live.players import Players
from bj_server.live.table import Audience, LiveTable
from bj_server.store import writer
from bj_server.store.state import Account, StoredTable

log = logging.getLogger(__name__)

#: How many marks are taken off the end of a name, in looking for its table.
_MOST_MARKS = 8


@dataclass
class Tables:
    players: Players
    bank: Bank
    standings: Standings
    outbox: Outbox
    clock: Clock
    shuffle: type[Shuffle]
    #: The host has stopped every table's clocks.
    paused: bool
    by_key: ByName[LiveTable] = field(default_factory=ByName)

    @property
    def all(self) -> list[LiveTable]:
        return list(self.by_key.values())

    def find(self, name: str) -> LiveTable | None:
        """A name from a link may end in its sentence's punctuation. The longest name that fits wins."""
        marks = min(len(name) - len(name.rstrip(f"{PUNCTUATION}/ ")), _MOST_MARKS)
        found = (self.by_key.find(name[: len(name) - cut]) for cut in range(marks + 1))
        return next(filter(None, found), None)

    def named(self, name: str) -> LiveTable:
        if table := self.find(name):
            return table
        listed = [table.view.table for table in self.all if not table.view.settings.private]
        hint = f" The tables are: {', '.join(listed[:8])}{', ...' if listed[8:] else '.'}" if listed else ""
        raise Refusal("no_such_table", f"There is no table {clean(name)[:32]!r}.{hint}")

    def create(
        self,
        name: str,
        settings: TableSettings,
        stack: Sequence[Card] = (),
        opener: Account | None = None,
        night: int | None = None,
    ) -> LiveTable:
        view = View(name, settings, self.bank.next_id("tables"), paused=self.paused)
        stored = StoredTable(
            view.id, not (opener or settings.called), False, view, list(stack), b"", night=night
        )
        table = self.add(stored._replace(opened_by=opener.id, opener=opener.name) if opener else stored)
        table.save()
        self.outbox.write(writer.SET_META, "last_table", view.id)
        return table

    def add(self, stored: StoredTable) -> LiveTable:
        view, audience = stored.view, Audience()
        game: Table = Table(
            view,
            Posting(view, self.bank, self.standings, lambda name: self.players[name].chips_for(game)),
            now=self.clock.now,
            randomness=secrets.token_bytes,
            shuffle=self.shuffle,
            seed=stored.seed,
            stack=stored.stack,
            sealed=stored.sealed,
            present=audience.is_bot,
            colour_of=lambda name: self.bank.named(name).colour,
        )
        table = LiveTable(stored.id, stored.by_host, view, game, self.outbox, self.clock, audience)
        table.opened_by, table.opener = stored.opened_by, stored.opener
        table.shut, table.night = stored.shut, stored.night
        self.by_key.add(view.table, table)
        for name in view.seats:
            self.players.enter(name).tables.append(table)
        for name in view.waiting:
            self.players.enter(name).waits_at = table
        for bet in view.behind:
            self.players.enter(bet.backer).backs_at += (table,)
        return table

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.outbox.write(writer.SET_META, "paused", paused)

    def shut(self, table: LiveTable) -> None:
        """Store the host's word that a table is to close, in case the server stops first."""
        table.shut = True
        table.save()
        self.outbox.checkpoint()

    def is_open(self, table: LiveTable) -> bool:
        return self.by_key.find(table.view.table) is table

    def remove(self, table: LiveTable) -> None:
        self.by_key.remove(table.view.table)
        table.stop_timers()
        if table.by_host and not (table.view.seats or table.view.waiting or table.view.behind):
            # It is kept, so that its turn and round numbers go on if the host opens it again.
            table.save()
        else:
            self.outbox.write(writer.DROP_TABLE, table.id)
            self.outbox.write(writer.DROP_SHOES, table.id)
            self.outbox.write(writer.DROP_SEALED, table.id)
        log.info("Table %s closed.", table.view.table)
