"""One person's evening, as both front ends share it: their table, whom they mute, and their coach."""

import asyncio
import copy
from contextlib import suppress

from bj_client.app import coaching
from bj_client.app.home import Home
from bj_client.app.login import Launch
from bj_client.client import NO_SEAT, Client
from bj_client.errors import ClientError
from bj_protocol import events as ev
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import name_key

LUCK_ROUNDS = 100


class Session:
    def __init__(self, client: Client, server_id: str, launch: Launch, home: Home) -> None:
        self.client = client
        self.launch = launch
        self.home = home
        self.muted: set[str] = set()
        self._last_table_key = f"table@{server_id}"
        self._bots: asyncio.Task[None] | None = None

    def hears(self, chat: ev.Chat) -> bool:
        return name_key(chat.name) not in self.muted

    # Tables

    @property
    def last_table(self) -> str | None:
        return self.home.recall(self._last_table_key)

    @property
    def listings(self) -> list[ev.Listing]:
        """The lobby, with the tables that have people first."""
        return sorted(self.client.tables.values(), key=lambda table: table.players == table.bots)

    @property
    def likeliest_table(self) -> str | None:
        """Where the player sat last, unless that is empty and people sit elsewhere."""
        listings = self.listings
        lively = [table for table in listings if table.players != table.bots] or listings
        names = [table.table for table in lively]
        return self.last_table if self.last_table in names else next(iter(names), None)

    async def first_table(self) -> str | None:
        """The table to go straight to, or None where the player should pick from the lobby."""
        if table := self.launch.table or self.launch.address.table or self.client.held_table:
            return table
        tables = await self.client.list_tables()
        return tables[0].table if len(tables) == 1 or (tables and not self.launch.interactive) else None

    async def join(self, table: str, *, watch: bool = False) -> str | None:
        """Sit down, or watch where there is no seat; then it returns a sentence that says so."""
        before, note = self.client.view, None
        try:
            await self.client.join(table, watch=watch)
        except Refusal as refusal:
            if refusal.code not in NO_SEAT:
                raise
            await self.client.join(table, watch=True)
            full = refusal.code == "table_full"
            note = f"{'That table is full' if full else 'A tournament is under way'}, so you are watching."
        if view := self.client.view:
            self.home.remember(self._last_table_key, view.table)
            if self.launch.bots and (before is None or before.table != view.table):
                await self._send_bots_home()
                self._bots = asyncio.create_task(self._bring_bots(view.table))
        return note

    def invitation(self) -> str | None:
        """How friends reach the private table that the player is at."""
        view = self.client.view
        if view is None or not view.settings.private:
            return None
        if self.home.folder is None or self.client.address.host in ("127.0.0.1", "localhost", "::1"):
            return f"This table is private. Friends join it with /join {view.table}"
        return (
            f"This table is private. Friends join with: bj-client {self.client.address.pasteable(view.table)}"
        )

    def leaving_question(self) -> str | None:
        """What to ask before the player gives up their seat, if they have something at stake."""
        view, seat = self.client.view, self.client.seat
        if view and seat and view.tournament:
            return "Leave the tournament? You will bet the minimum and stand."
        if view and seat and seat.staked:
            fate = "stands, and is settled as usual" if view.cards_are_out else "comes back to you"
            return f"Leave? Your stake of {format_chips(seat.staked)} {fate}."
        return None

    async def end(self, *, leave: bool = True) -> str:
        """Close the client, and return the last line that the player sees."""
        client = self.client
        await self._send_bots_home()
        await client.close(leave=leave)
        in_play = f"Your stake of {format_chips(client.staked)} plays on. " if client.staked else ""
        return f"{in_play}You leave with {count_chips(client.balance)}."

    async def _bring_bots(self, table: str) -> None:
        from bj_client.bots.crowd import run_bots

        with suppress(ClientError, Refusal):
            await run_bots(self.client.address.url, table, self.launch.bots, password=self.launch.password)

    async def _send_bots_home(self) -> None:
        if bots := self._bots:
            self._bots = None
            bots.cancel()
            await asyncio.wait([bots])

    # The coach. It is imported and run on a thread, so it never delays the start, a key or a redraw.

    @property
    def has_coach(self) -> bool:
        return self.client.view is None or self.client.view.settings.coach

    @property
    def reviews(self) -> bool:
        return self.home.recall("review") == "on"

    async def odds(self) -> coaching.Hint:
        view, name = self.client.view, self.client.name
        if not self.has_coach:
            raise Refusal("no_coach", "This table plays without the coach.")
        if view is None or name not in view.turns:
            raise Refusal("no_turn", "The odds are for your own turn.")
        return await asyncio.to_thread(coaching.hint, copy.deepcopy(view), name)

    async def review(self, record: ev.Record) -> list[str]:
        """What the player's mistakes in a round cost, if they have asked to be told."""
        name = self.client.name
        if not (self.reviews and record.coach and any(bettor.name == name for bettor in record.bettors)):
            return []
        return await asyncio.to_thread(coaching.review, copy.deepcopy(record), name)

    async def luck(self) -> list[str]:
        """Luck and skill over the player's latest rounds."""
        if not self.has_coach:
            return []
        records = [past.record for past in (await self.client.history(limit=LUCK_ROUNDS)).rounds]
        records = [record for record in records if record.coach and record.tournament is None]
        return await asyncio.to_thread(coaching.luck, records, self.client.name)
