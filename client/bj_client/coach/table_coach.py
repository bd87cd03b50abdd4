"""The coach for one player. A hint is worked out on a thread, and anything slower by the worker."""

import asyncio
import copy
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bj_client.client import Client
from bj_client.coach.lessons import phrases
from bj_client.coach.worker import Worker
from bj_client.present.formats import format_of
from bj_client.present.pages.blocks import Block, Hint
from bj_client.present.pages.chart import Sheet
from bj_client.saved.home import Home
from bj_protocol.errors import Refusal
from bj_protocol.events import History, Record, Tally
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
    #: What the latest hint was about, and its sum.
    _advice: tuple[object, asyncio.Task[Callable[[bool], Hint]]] | None = None

    @property
    def allowed(self) -> bool:
        return self.client.view is None or self.client.view.settings.coach

    async def chart(self, rules: Rules) -> Sheet:
        return await self.worker.chart(rules, self.client.name)

    def check_allowed(self) -> None:
        if not self.allowed:
            raise Refusal("no_coach", "This table plays without the coach.")

    @property
    def reviews(self) -> bool:
        return self.home.recall("review") == "on"

    def set_reviews(self, on_or_off: str) -> None:
        self.home.remember("review", on_or_off)

    def tips(self, shown: View) -> Hint | None:
        """The tips for the player's open decision. Each is given once."""
        me, taught = self.client.name, (self.home.recall("taught") or "").split()
        if not (format_of(shown).gives_hints(shown) and (new := phrases.tips(shown, me, taught))):
            return None
        self.home.remember("taught", " ".join([*taught, *new]))
        return Hint(shown.turns[me].turn, list(new.values()))

    async def hint(self, shown: View | None, *, gives_count: bool) -> Hint:
        if not (shown and format_of(shown).gives_hints(shown)):
            self.check_allowed()
        if shown is None or self.client.name not in shown.turns:
            raise Refusal("no_turn", "The odds are for your own turn.")
        # Where all play at once, another player's card changes the odds of a decision that is still open.
        cards = sum(len(hand.cards) for seat in shown.seats.values() for hand in seat.hands)
        about = shown.table, shown.id, shown.round, copy.copy(shown.turns[self.client.name]), cards
        if self._advice is None or self._advice[0] != about:
            work = asyncio.to_thread(_advise, copy.deepcopy(shown), self.client.name)
            self._advice = about, asyncio.create_task(work)
        in_words = await asyncio.shield(self._advice[1])
        hint = in_words(gives_count)
        # A table without the coach may still give a beginner one sentence.
        return hint if shown.settings.coach else Hint(hint.turn, hint.sentences[:1])

    async def review(self, record: Record) -> list[str]:
        """What the player's mistakes in a round cost."""
        return await self.worker.review(record, self.client.name)

    async def latest_rounds(self) -> History:
        return await self.client.history(limit=LUCK_ROUNDS, behind=True)

    async def assessment(self, history: History, all_time: Tally) -> list[Block]:
        """Luck, skill and habits, over those of the rounds in which the player staked their own chips."""
        me = self.client.name
        records = [
            record
            for record in (past.record for past in history.rounds)
            if record.tournament is None or any(bet.backer == me for bet in record.behind)
        ]
        return (
            await self.worker.assessment(records, me, None if history.more else all_time) if records else []
        )

    async def edge(self, rules: Rules) -> str:
        """A sentence on the house's edge, or on why it cannot be given."""
        try:
            return phrases.edge(await self.worker.best_return(rules, self.client.name))
        except Refusal as refusal:
            return refusal.message

    def edge_so_far(self, rules: Rules | None, on_ready: Callable[[], None]) -> str:
        """The edge for a form, which cannot wait. New rules end the study of the last ones."""
        if rules is None or not self.allowed:
            return ""
        if self._edge is None or self._edge[0] != rules:
            self.stop()
            self._edge = rules, asyncio.create_task(self._settled_edge(rules))
            self._edge[1].add_done_callback(lambda task: None if task.cancelled() else on_ready())
        return self._edge[1].result() if self._edge[1].done() else phrases.WORKING

    async def _settled_edge(self, rules: Rules) -> str:
        await asyncio.sleep(SETTLE_SECONDS)
        return await self.edge(rules)

    def stop(self) -> None:
        if self._edge:
            self._edge[1].cancel()
        self._edge = None


def _advise(view: View, name: str) -> Callable[[bool], Hint]:
    """Do a hint's sum, and return what words it. The solver is slow to import, so that is done here too."""
    from bj_client.coach.lessons.advice import explain
    from bj_client.coach.lessons.hints import hint

    return partial(hint, view, name, explain(view, name))
