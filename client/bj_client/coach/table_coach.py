"""The coach for one player. It is imported and run on a thread, so it never delays the start or a key."""

import asyncio
import copy
from collections.abc import Callable
from dataclasses import dataclass

from bj_client.client import Client
from bj_client.coach.lessons import phrases
from bj_client.coach.worker import Worker
from bj_client.present.pages.blocks import Block, Hint
from bj_client.present.pages.chart import Sheet
from bj_client.saved.home import Home
from bj_protocol.errors import Refusal
from bj_protocol.events import Record
from bj_protocol.rules import Rules
from bj_protocol.view import View

LUCK_ROUNDS = 100
#: A form's rules must stand this long before their edge is worth working out.
SETTLE_SECONDS = 0.4


@dataclass
class TableCoach:
    client: Client
    home: Home
    worker: Worker
    _edge: tuple[Rules, asyncio.Task[str]] | None = None

    @property
    def allowed(self) -> bool:
        return self.client.view is None or self.client.view.settings.coach

    async def chart(self, rules: Rules) -> Sheet:
        return await self.worker.chart(rules)

    def check_allowed(self) -> None:
        if not self.allowed:
            raise Refusal("no_coach", "This table plays without the coach.")

    @property
    def reviews(self) -> bool:
        return self.home.recall("review") == "on"

    def set_reviews(self, on_or_off: str) -> None:
        self.home.remember("review", on_or_off)

    def tips(self, shown: View) -> Hint | None:
        """For the player's open decision. Each is given once."""
        me, taught = self.client.name, (self.home.recall("taught") or "").split()
        if not (shown.settings.coach and (new := phrases.tips(shown, me, taught))):
            return None
        self.home.remember("taught", " ".join([*taught, *new]))
        return Hint(shown.turns[me].turn, list(new.values()))

    async def hint(self, shown: View | None, *, gives_count: bool) -> Hint:
        self.check_allowed()
        if shown is None or self.client.name not in shown.turns:
            raise Refusal("no_turn", "The odds are for your own turn.")
        return await asyncio.to_thread(_hint, copy.deepcopy(shown), self.client.name, gives_count)

    async def review(self, record: Record) -> list[str]:
        """What the player's mistakes in a round cost."""
        return await asyncio.to_thread(_review, record, self.client.name)

    async def assessment(self) -> list[Block]:
        """Luck, skill and habits over the player's latest rounds."""
        records = [past.record for past in (await self.client.history(limit=LUCK_ROUNDS)).rounds]
        records = [record for record in records if record.coach and record.tournament is None]
        return await asyncio.to_thread(_assessment, records, self.client.name) if records else []

    async def edge(self, rules: Rules, after: float = 0) -> str:
        """A sentence on it, or on why there is none."""
        await asyncio.sleep(after)
        try:
            return phrases.edge(await self.worker.best_return(rules))
        except Refusal as refusal:
            return refusal.message

    def edge_so_far(self, rules: Rules | None, on_ready: Callable[[], None]) -> str:
        """For a form, which cannot wait. It gives up on the rules that it was last asked about."""
        if rules is None or not self.allowed:
            return ""
        if self._edge is None or self._edge[0] != rules:
            self.stop()
            self._edge = rules, asyncio.create_task(self.edge(rules, SETTLE_SECONDS))
            self._edge[1].add_done_callback(lambda task: None if task.cancelled() else on_ready())
        return self._edge[1].result() if self._edge[1].done() else phrases.WORKING

    def stop(self) -> None:
        if self._edge:
            self._edge[1].cancel()
        self._edge = None


# The solver is slow to import, so each of these does that on the thread.


def _hint(view: View, name: str, gives_count: bool) -> Hint:
    from bj_client.coach.lessons.hints import hint

    return hint(view, name, gives_count)


def _review(record: Record, name: str) -> list[str]:
    from bj_client.coach.lessons.hints import review

    return review(record, name)


def _assessment(records: list[Record], name: str) -> list[Block]:
    from bj_client.coach.lessons.hints import assessment

    return assessment(records, name)
