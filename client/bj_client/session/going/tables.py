"""Which table the player goes to, and the bots that go with them."""

from contextlib import suppress
from dataclasses import dataclass

from bj_client.bots.own_bots import OwnBots
from bj_client.client import NO_SEAT, Client
from bj_client.present.formats import format_of
from bj_client.session.part import Part
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.text import table_key
from bj_protocol.view import View

NEXT_SEAT = "You get a seat as soon as one is free, after anyone who asked before you."
_OWN_SHOW, _UNHURRIED_SECONDS = "show", 600


def table_of(client: Client) -> View:
    """The table that the player is at. Raises `Refusal` in the lobby."""
    if view := client.view:
        return view
    raise Refusal("not_at_table", "Join a table first.")


@dataclass
class Tables(Part):
    own_bots: OwnBots

    @property
    def _last_table_key(self) -> str:
        return f"table@{self.client.server_id}"

    @property
    def last(self) -> str | None:
        return self.home.recall(self._last_table_key)

    @property
    def listings(self) -> list[ev.Listing]:
        """The lobby, with the tables that have people first."""
        return sorted(self.client.tables.values(), key=lambda table: table.players == table.bots)

    @property
    def likeliest(self) -> str | None:
        """Where the player sat last, or else the main table, unless people sit only elsewhere."""
        listings = self.listings
        lively = [table for table in listings if table.players != table.bots] or listings
        names = [table.table for table in lively]
        usual = (self.last, self.client.house.main_table)
        return next((name for name in (*usual, *names) if name in names), None)

    async def first(self) -> str | None:
        """The table to go straight to, or None where the player should pick from the lobby."""
        client, asked = self.client, self.launch.table or self.launch.address.table
        if self.launch.show:
            return await self._own_show()
        is_usual = table_key(asked or "") in ("", table_key(client.house.main_table))
        if client.show_table and is_usual and client.held_table in (None, client.show_table):
            return client.show_table
        if table := asked or client.held_table or client.back_to:
            return table
        tables = await self.client.list_tables()
        return tables[0].table if len(tables) == 1 or (tables and not self.launch.interactive) else None

    async def _own_show(self) -> str:
        """Nobody else waits, so the clocks hardly run."""
        if _OWN_SHOW not in {listing.table for listing in await self.client.list_tables()}:
            clocks = dict.fromkeys(("bet_seconds", "turn_seconds", "trick_seconds"), _UNHURRIED_SECONDS)
            await self.client.request(cmd.OpenTable(_OWN_SHOW, options={"show": True, **clocks}))
        return _OWN_SHOW

    async def join(self, table: str, *, watch: bool = False) -> str | None:
        """Sit down, or watch where there is no seat; then it returns a sentence that says so."""
        note = None
        try:
            await self.client.join(table, watch=watch)
        except Refusal as refusal:
            if refusal.code not in NO_SEAT:
                raise
            await self.client.join(table, watch=True)
            note = f"A {format_of(table_of(self.client)).noun} is under way, so you are watching."
            if refusal.code == "table_full":
                note = f"That table is full, so you are watching. {NEXT_SEAT}"
        if view := self.client.view:
            self.home.remember(self._last_table_key, view.table)
            if self.own_bots.table != view.table:
                await self.own_bots.send_home()
                with suppress(Refusal):
                    for _ in range(self.launch.bots):
                        await self.own_bots.add(self.client, view.table)
                    if self.launch.show and view.table == _OWN_SHOW:
                        await self.client.start_tournament()
        return note
