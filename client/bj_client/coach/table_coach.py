"""The coach for one player. A hint is worked out on a thread, and anything slower by the worker."""

import asyncio
import copy
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bj_client.client import Client
from bj_client.coach.lessons import phrases
from bj_client.coach.lessons.quiz import Progress
from bj_client.coach.worker import Worker
from bj_client.present.formats import format_of
from bj_client.present.pages.blocks import Block, Hint
from bj_client.present.pages.chart import Sheet
from bj_client.saved.home import Home
from bj_protocol.commands import GetPractice
from bj_protocol.errors import Refusal
from bj_protocol.events import History, Practice, Record, Tally
from bj_protocol.hand import Hand
from bj_protocol.rules import Rules
from bj_protocol.view import Deal, View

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

    @property
    def taught(self) -> list[str]:
        return (self.home.recall("taught") or "").split()

    def note_taught(self, *topics: str) -> None:
        self.home.remember("taught", " ".join(dict.fromkeys([*self.taught, *topics])))

    def tip(self, hand: Hand, rules: Rules, best: str, *, offers_hint: bool) -> list[str]:
        """Each is given once."""
        tips = phrases.tip(hand, rules, best, self.taught)
        tips = {topic: text for topic, text in tips.items() if offers_hint or topic != "hint"}
        self.note_taught(*tips)
        return list(tips.values())

    def has_a_word(self, shown: View) -> bool:
        """Whether it may have something to say, unasked, of the player's open decision."""
        me, decision = self.client.name, shown.turns[self.client.name]
        hand = shown.seats[me].hands[decision.hand]
        if not format_of(shown).gives_hints(shown):
            is_new = not {"hit", "stand"} & {*self.taught}
            return is_new and "hit" in decision.options and format_of(shown).teaches
        return not decision.targets and phrases.has_tips_for(hand, decision.options, self.taught)

    async def unasked(self, shown: View) -> Hint | None:
        """A tip. Where the format teaches, one who has yet to hear of hints is given one too."""
        me, decision = self.client.name, shown.turns[self.client.name]
        seat, hint = copy.deepcopy(shown.seats[me]), Hint(decision.turn, [])
        if not format_of(shown).gives_hints(shown):
            self.note_taught("goal", "hit", "stand")
            return Hint(decision.turn, phrases.WITHOUT_ADVICE)
        if format_of(shown).teaches and "hint" not in self.taught:
            # The level's opening has given the goal.
            self.note_taught("goal")
            hint = await self.hint(shown, gives_count=False)
        deal = Deal(dealer=copy.deepcopy(shown.deal.dealer))
        own = View("", shown.settings, seats={me: seat}, turns={me: decision}, deal=deal)
        best = hint.best or await asyncio.to_thread(_quick_move, own, me)
        if shown.turns.get(me) != decision:
            return None
        tips = self.tip(seat.hands[decision.hand], shown.rules, best, offers_hint=not hint.best)
        return replace(hint, sentences=[*tips, *hint.sentences]) if tips or hint.best else None

    async def progress(self) -> Progress:
        saved = await self.client.request(GetPractice())
        return Progress.unpacked(saved.progress if isinstance(saved, Practice) else b"")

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
        return hint if shown.settings.coach else Hint(hint.turn, hint.sentences[:1], best=hint.best)

    async def review(self, record: Record) -> list[str]:
        """The player's mistakes in a round: what each cost, and why."""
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


def _quick_move(view: View, name: str) -> str:
    from bj_client.coach.solver.odds import quick_move

    return quick_move(view, name)


def _advise(view: View, name: str) -> Callable[[bool], Hint]:
    """Do a hint's sum, and return what words it. The solver is slow to import, so that is done here too."""
    from bj_client.coach.lessons.advice import explain
    from bj_client.coach.lessons.hints import hint

    return partial(hint, view, name, explain(view, name))
