"""The coach in a session: when it speaks unasked, and its slash commands."""

import asyncio
import copy
from dataclasses import dataclass

from bj_client.coach.counter import MODES, Counter
from bj_client.coach.lessons import phrases
from bj_client.coach.table_coach import TableCoach
from bj_client.happenings import Happening
from bj_client.present.answers import tidy
from bj_client.present.bets.side_words import worth_now
from bj_client.present.news import News
from bj_client.present.pages import rule_pages, scores
from bj_client.present.pages.blocks import Page, Prose
from bj_client.session.commands import misuse, slash
from bj_client.session.going.tables import table_of
from bj_client.session.part import Part
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.numbers import read_number
from bj_protocol.record import record_of
from bj_protocol.rules import Rules
from bj_protocol.text import name_key
from bj_protocol.view import View


class _Latest:
    """Of the tasks that would fill one place on the screen, only the newest goes on."""

    _task: asyncio.Task[object] | None = None

    def take_over(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = asyncio.current_task()


@dataclass
class Coaching(Part):
    coach: TableCoach

    def __post_init__(self) -> None:
        self._counter = Counter(self.home)
        self._cautioned_at, self._taught_at = "", (0, 0)
        self._pages, self._hints = _Latest(), _Latest()

    @property
    def count_mode(self) -> str:
        return self._counter.mode

    @property
    def count_on_show(self) -> str:
        return self._counter.on_show(self.presenter.view)

    def follow(self, event: Happening) -> None:
        view, seat = self.presenter.view, self.presenter.seat
        match event:
            case ev.Snapshot() if event.table != self._cautioned_at:
                self._cautioned_at = event.table
                if caution := self._counter.caution(event.view):
                    self.front.tell(News(caution))
            case ev.Turn(name=self.client.name) if view and (view.id, event.turn) != self._taught_at:
                self._taught_at = view.id, event.turn
                if self.coach.has_a_word(view):
                    self.tasks.do(self._teach(view))
            case ev.LevelBegan(level=2) if seat:
                self.coach.note_taught("hint")
            case ev.Betting() if view:
                # With no bet to make there is no time for a prompt, and a pipe cannot expect one.
                quiz = self._counter.question(view)
                if seat and not seat.sitting_out and self.launch.interactive:
                    self.presenter.quiz = quiz
                elif quiz:
                    self.front.tell(News(f"{quiz.text} Answer as in /count -2"))
            case ev.Settled() if view and seat and self.coach.reviews and view.settings.coach:
                self.tasks.do(self._tell_review(copy.deepcopy(record_of(view))))

    async def _teach(self, view: View) -> None:
        if self.client.name in view.turns and (hint := await self.coach.unasked(view)):
            self.front.show_hint(hint)

    async def _tell_review(self, record: ev.Record) -> None:
        if sentences := await self.coach.review(record):
            self.front.tell(News(" ".join(sentences)))

    def mark(self, count: int) -> None:
        self.presenter.quiz = None
        self.front.tell(News(self._counter.mark(count, self.presenter.view or table_of(self.client))))

    @slash("rules", "[TABLE]", "A table's rules, and the house's edge there", "coach")
    async def _rules(self, rest: str) -> None:
        listings = await self.client.list_tables() if rest else []
        named = next((listing for listing in listings if name_key(listing.table) == name_key(rest)), None)
        if rest and named is None:
            raise Refusal("no_such_table", f"No table in the lobby is called {rest[:32]}.")
        settings = (named or table_of(self.client)).settings
        self._pages.take_over()
        if settings.coach and self.coach.allowed:
            pending = rule_pages.rules(settings, phrases.WORKING)._replace(pending=phrases.WORKING)
            self.front.show(pending)
            self.front.complete(pending, rule_pages.rules(settings, await self.coach.edge(settings.rules)))
        else:
            self.front.show(rule_pages.rules(settings))

    @slash("me", "", "Your bankroll, your luck, your skill and your mistakes", "coach")
    async def _me(self, rest: str) -> None:
        # In this order, a round that ends in between is never taken for one that the standings leave out.
        history = await self.coach.latest_rounds() if self.coach.allowed else None
        profile = await self.client.profile()
        self._pages.take_over()
        if history:
            self.front.show(pending := scores.profile(profile).awaiting("Weighing luck against skill…"))
            try:
                blocks = await self.coach.assessment(history, profile.all_time)
            except Refusal as refusal:
                blocks = [Prose("", [refusal.message])]
            self.front.complete(pending, scores.profile(profile, blocks))
        else:
            self.front.show(scores.profile(profile))

    @slash("odds", "", "A hint: the best move now, and why", "coach")
    async def show_odds(self, rest: str = "") -> None:
        view = self.presenter.view
        if self.coach.allowed and self.presenter.prompt.sides and view:
            self.front.tell(News(worth_now(view)))
        else:
            self._hints.take_over()
            self.front.show_hint(await self.coach.hint(view, gives_count=self.count_mode == "on"))

    @slash("review", "[on|off]", "After each round, what a mistake cost, and why", "coach")
    def _review(self, rest: str) -> News:
        choice = rest.lower() or ("off" if self.coach.reviews else "on")
        if choice not in ("on", "off"):
            raise misuse("review")
        self.coach.set_reviews(choice)
        but = ", but this table plays without the coach" if choice == "on" and not self.coach.allowed else ""
        return News(f"Reviews are {choice}{but}.")

    @slash("chart", "", "The best move for every hand at this table", "coach")
    async def _chart(self, rest: str) -> None:
        self.coach.check_allowed()
        await self.show_chart(table_of(self.client).rules)

    async def show_chart(self, rules: Rules) -> None:
        waiting = Page(phrases.CHART, [])
        self._pages.take_over()
        pending = waiting.awaiting("Working out the chart, which takes some seconds the first time…")
        self.front.show(pending)
        try:
            sheet, mastered = await self.coach.chart(rules), (await self.coach.progress()).mastered
            page = phrases.chart(sheet, self.presenter.view, self.client.name, mastered)
        except Refusal as refusal:
            page = waiting._replace(blocks=[Prose("", [refusal.message])])
        self.front.complete(pending, page)

    @slash("count", "[on|quiz|off]", "Show the Hi-Lo count; or hide it, and be asked for it", "coach")
    def _count(self, rest: str) -> None:
        view, mode = self.presenter.view or table_of(self.client), tidy(rest) or "on"
        self.coach.check_allowed()
        if mode in MODES:
            self.presenter.quiz = None
            self.front.tell(self._counter.switch(mode, view))
        elif (answer := read_number(rest)) is not None and answer == int(answer):
            self.mark(int(answer))
        else:
            raise misuse("count")
