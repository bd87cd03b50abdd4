"""The player's past rounds, fetched a page at a time as they are wanted."""

import asyncio

from bj_client.client import Client
from bj_client.present.pages.replay import Replay
from bj_client.present.words.grammar import counted
from bj_protocol.errors import ProtocolError, Refusal
from bj_protocol.events import PastRound

# A page is empty only when a hundred ledger entries in a row are grants or new games.
_MOST_EMPTY_PAGES = 100


class History:
    def __init__(self, client: Client) -> None:
        self.has_more = True
        self._client = client
        self._start: int | None = None
        self._empty_pages = 0
        self._rounds: list[PastRound] = []
        self._fetching = asyncio.Lock()

    async def next_page(self) -> list[PastRound]:
        """Newest first."""
        start, page = self._start, await self._client.history(self._start, 100)
        self._empty_pages = 0 if page.rounds else self._empty_pages + 1
        self._start, self.has_more = page.more, page.more is not None
        goes_nowhere = page.more is not None and (page.more < 1 or (start and page.more >= start))
        if goes_nowhere or self._empty_pages > _MOST_EMPTY_PAGES:
            raise ProtocolError("The server's history never ends.")
        return page.rounds

    async def replay(self, back: int) -> Replay:
        """The round `back` rounds ago; 1 is the latest."""
        rounds = self._rounds
        async with self._fetching:
            while back > len(rounds) and self.has_more:
                rounds += await self.next_page()
        if back > len(rounds):
            played = f"only {counted(len(rounds), 'round')}" if rounds else "no rounds yet"
            raise Refusal("no_such_round", f"You have played {played}.")
        known = f"{len(rounds)}{'+' if self.has_more else ''}"
        return Replay(rounds[back - 1], back, known, back < len(rounds) or self.has_more)
