"""`/practice`: hands with no stakes and no clock, and counting. It gives way to whatever needs the player."""

import asyncio
import random
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from bj_client.coach.counter import count_choices
from bj_client.coach.lessons.count_quiz import FIRST_PACE, TRUE_COUNT, Run, next_pace, runs
from bj_client.coach.lessons.counting import TAGS_IN_WORDS, count_text
from bj_client.coach.lessons.play_out import play_out
from bj_client.coach.lessons.quiz import Progress, Question, Quiz, Verdict
from bj_client.coach.table_coach import TableCoach
from bj_client.happenings import Called, Happening
from bj_client.present.answers import Choice, tidy
from bj_client.present.formats import format_of
from bj_client.present.formats.open_play import AIM, THE_GAME
from bj_client.present.prompts.lesson import CHART, COUNTING, DONE, HANDS, NEXT, Lesson, Pile
from bj_client.present.prompts.prompt import Prompt
from bj_client.present.prompts.turn_prompt import move_choice
from bj_client.present.words.cards import total_text
from bj_client.session.commands import misuse, slash
from bj_client.session.part import Part
from bj_client.session.playing.coaching import Coaching
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.hand import Hand
from bj_protocol.rules import PRESETS, Rules

#: How many of the latest rounds are searched for mistakes.
ROUNDS_SEARCHED = 50
#: A plain hand for each move that a beginner has yet to be told of.
_FIRST_HANDS = {"hit": "9v8", "stand": "19v7", "double": "11v6"}
_DEALING = Lesson("", [], "Dealing…")

_Drill = Callable[[], Coroutine[Any, Any, Choice]]


@dataclass
class Practice(Part):
    coach: TableCoach
    coaching: Coaching

    def __post_init__(self) -> None:
        #: What is on show, for as long as the player practises.
        self.lesson: Lesson | None = None
        #: Whether cards can be shown going by, or must be read out.
        self.flashes = True
        self.number, self._table = 0, ""
        self._rules, self._progress = Rules(), Progress()
        self._running: asyncio.Task[None] | None = None
        self._answer: asyncio.Future[Choice] | None = None
        self._has_sat_out = False

    @property
    def prompt(self) -> Prompt | None:
        return self.lesson and self.lesson.prompt(self.number)

    def choose(self, choice: Choice) -> None:
        if choice == DONE:
            self.end()
        elif self.lesson and self._answer and not self._answer.done():
            self.lesson = self.lesson._replace(choices=())
            self._answer.set_result(choice)

    def follow(self, event: Happening) -> None:
        view = self.client.view
        if self.lesson is None:
            return
        is_called = isinstance(event, ev.NightEnded) or (isinstance(event, Called) and event.table)
        if is_called or self._why_not() or (view.table if view else "") != self._table:
            self.end()
        else:
            self._keep_nobody_waiting()

    def _keep_nobody_waiting(self) -> None:
        view = self.client.view
        if view and view.has_bets and self.client.seat in view.awaited and not self._has_sat_out:
            self._has_sat_out = True
            self.tasks.do(self.client.sit_out(True))

    def end(self) -> None:
        self.stop()
        if self._has_sat_out and self.client.seat:
            self.tasks.do(self.client.sit_out(False))
        self._has_sat_out = False
        self.front.refresh()

    async def leave(self) -> None:
        """The session is ending, and the seat may be held for another."""
        if self._has_sat_out and self.client.connected:
            with suppress(Refusal):
                await self.client.sit_out(False)

    def stop(self) -> None:
        if self._running:
            self._running.cancel()
        self.lesson = self._running = None

    @slash("practice", "[count|off]", "Practice hands, with no stakes; or practise counting", "coach")
    def begin(self, rest: str = "") -> None:
        drills = {"": self._drill_hands, "count": self._drill_count, "counting": self._drill_count}
        if tidy(rest) == "off":
            self.end()
        elif tidy(rest) not in drills:
            raise misuse("practice")
        elif why := self._why_not():
            raise Refusal("in_play", why)
        else:
            self.stop()
            self.lesson, self._table = _DEALING, self.client.view.table if self.client.view else ""
            self._running = asyncio.create_task(self._run(drills[tidy(rest)]))
            self._keep_nobody_waiting()

    def _why_not(self) -> str:
        view, seat = self.client.view, self.client.seat
        if view and seat and format_of(view).is_under_way(view):
            return f"You can practise once the {format_of(view).noun} is over."
        return "You can practise once your hand is over." if seat and seat.has_bet else ""

    async def _run(self, drill: _Drill) -> None:
        try:
            self._rules, self._progress = await self._rules_here(), await self.coach.progress()
            while (choice := await drill()) != CHART:
                drill = self._drill_count if choice == COUNTING else self._drill_hands
            self.tasks.do(self.coaching.show_chart(self._rules))
        except Exception as error:
            self.tasks.fail(error)
        self.end()

    async def _rules_here(self) -> Rules:
        """In the lobby, they are the main table's."""
        if view := self.client.view:
            return view.rules
        main = [
            each for each in await self.client.list_tables() if each.table == self.client.house.main_table
        ]
        return main[0].settings.rules if main else PRESETS["party"]

    def _show(self, lesson: Lesson) -> None:
        self.lesson, self.number = lesson, self.number + 1
        self.front.refresh()

    async def _ask(self, lesson: Lesson) -> Choice:
        self._answer = asyncio.Future()
        self._show(lesson)
        return await self._answer

    async def _tell(self, verdict: Verdict, score: str, piles: list[Pile], *choices: Choice) -> Choice:
        self.tasks.do(self._save())
        return await self._ask(
            Lesson(score, piles, verdict.headline, _tone_of(verdict), tuple(verdict.why), choices)
        )

    async def _save(self) -> None:
        # Each save has it all, so the next makes up for one that a lost connection drops.
        with suppress(Refusal):
            await self.client.request(cmd.SavePractice(self._progress.packed()))

    # The drill of moves

    async def _drill_hands(self) -> Choice:
        """Returns what the player asks for instead."""
        quiz, progress, taught = Quiz(), self._progress, self.coach.taught
        await self._find_mistakes()
        first = (
            [] if progress.mastered else [token for move, token in _FIRST_HANDS.items() if move not in taught]
        )
        tokens = deque(dict.fromkeys([*progress.owed, *first]))
        upcoming = asyncio.create_task(self._deal(tokens))
        try:
            while True:
                if (question := quiz.due) is None:
                    question, upcoming = await upcoming, asyncio.create_task(self._deal(tokens))
                if (choice := await self._play(quiz, question)) != NEXT:
                    return choice
        finally:
            upcoming.cancel()

    async def _find_mistakes(self) -> None:
        progress, rounds = self._progress, (await self.client.history(limit=ROUNDS_SEARCHED)).rounds
        if new := list(takewhile(lambda past: past.at > progress.searched_until, rounds)):
            progress.note_mistakes(await self.coach.worker.slips([p.record for p in new], self.client.name))
            progress.searched_until = new[0].at

    async def _deal(self, tokens: deque[str]) -> Question:
        """One of these situations, as long as any is left that these rules lead to."""
        progress, question = self._progress, None
        while question is None:
            token = tokens.popleft() if tokens else ""
            question = await self.coach.worker.question(
                self._rules, token, {*progress.mastered}, self.client.name
            )
        question.misses = question.owed = progress.owed.get(question.token, 0)
        return question

    async def _play(self, quiz: Quiz, question: Question) -> Choice:
        rules, hand = self._rules, question.hand
        hole = [] if rules.hole_card == "none" else [None]
        piles = [Pile("The dealer", [question.up, *hole]), self._own_pile(hand)]
        tips = self.coach.tip(hand, rules, question.best, offers_hint=False)
        tips += [THE_GAME[0].line] * (AIM in tips and rules.aces != "chosen")
        said = (*tips, *["You missed this one before."] * bool(question.misses))
        moves = tuple(move_choice(move, hand, rules) for move in question.verdicts)
        move = await self._ask(Lesson(self._score(quiz), piles, "What do you do?", "", said, moves))
        verdict = quiz.answer(question, move.id)
        # An answer that a tip has given away shows no mastery.
        if not (tips and verdict.is_right):
            self._progress.note(question, is_right=verdict.is_right)
        if tips and (played := play_out(hand, question.up, move.id, rules, random.Random())):
            verdict = verdict._replace(why=[verdict.why[0], played.said])
            piles = [Pile("The dealer", [*played.hers.cards]), self._own_pile(played.own)]
        view = self.client.view
        has_chart = self.coach.allowed or (view and format_of(view).is_waiting(view))
        return await self._tell(verdict, self._score(quiz), piles, NEXT, *[CHART] * bool(has_chart), COUNTING)

    def _own_pile(self, hand: Hand) -> Pile:
        return Pile(f"You have {total_text(hand, self._rules)}", [*hand.cards])

    def _score(self, quiz: Quiz) -> str:
        score = f"{quiz.right} of {quiz.asked} right. " * bool(quiz.asked)
        return (
            f"{score}{len(self._progress.mastered)} mastered." if self._progress.mastered else score.strip()
        )

    # The drill of counting

    async def _drill_count(self) -> Choice:
        choice = await self._ask(
            Lesson("", [], "Keep the count.", "", (TAGS_IN_WORDS, TRUE_COUNT), (NEXT, HANDS))
        )
        for run in runs(self._rules, random.Random()):
            if choice != NEXT:
                break
            choice = await self._count(run)
        return choice

    async def _count(self, run: Run) -> Choice:
        progress = self._progress
        pace = f"{progress.pace:.2f} s a card." * self.flashes
        for shown in range(len(run.cards) + 1) if self.flashes else ():
            # Each card is numbered, so that two alike are seen to be two.
            pile = (
                Pile(f"Card {shown} of {len(run.cards)}", [run.cards[shown - 1]])
                if shown
                else Pile("Ready", [None])
            )
            self._show(Lesson(pace, [pile], "Count them.", "", (run.opening,)))
            await asyncio.sleep(progress.pace if shown else 2 * FIRST_PACE)
        gone_by, counts = tuple(run.cards), count_choices(run.running)
        answer = await self._ask(
            Lesson(pace, [], "What is the running count?", "", (run.opening,), counts, gone_by)
        )
        verdict = run.mark_running(int(answer.id))
        if self.flashes:
            progress.pace = next_pace(progress.pace, was_right=verdict.is_right)
        running = f"The running count is {count_text(run.running)}. {run.decks_left}"
        said = *verdict.why, running, "What is the true count?"
        counts = count_choices(round(run.running / run.decks))
        answer = await self._ask(Lesson(pace, [], verdict.headline, _tone_of(verdict), said, counts))
        return await self._tell(run.mark_true(int(answer.id)), pace, [], NEXT, HANDS)


def _tone_of(verdict: Verdict) -> str:
    return "win" if verdict.is_right else "lose"
