"""Putting questions, so that a line is only ever taken as the answer to the one it was typed for."""

import asyncio
from collections.abc import Callable

from bj_client.plain.console import Console, Leaving
from bj_client.plain.transcript import Story
from bj_client.present.answers import read_yes_no
from bj_client.present.prompt import Question, Topic
from bj_protocol.errors import Refusal

_LAPSED = Question(Topic.LAPSED, "Your last question has lapsed. Press Enter to go on:")


class LoginQuestions:
    """The `Asker` of the questions that come before the game."""

    def __init__(self, console: Console) -> None:
        self._console = console

    async def ask_text(
        self, question: str, *, default: str = "", secret: bool = False, problem: str = ""
    ) -> str:
        if problem:
            self._console.relay(problem)
        prompt = f"{question} (Enter for {default})" if default else question
        while True:
            line = await self._console.read(prompt, secret=secret)
            if answer := (line if secret else line.strip()) or default:
                return answer

    async def ask_yes_no(self, question: str) -> bool:
        while True:
            try:
                return read_yes_no(await self._console.read(f"{question} (yes/no)"))
            except Refusal as refusal:
                self._console.say(refusal.message)
            except Leaving:
                return False


class Dialogue:
    """Nothing tells a late answer from an early one, so after a lapse the next line is never played."""

    def __init__(self, console: Console, story: Story) -> None:
        self._console = console
        self._story = story
        self._lapsed: Question | None = None

    async def ask(self, due: Callable[[], Question | None]) -> tuple[Question, str]:
        """The next line, and the question that it answers. Raises `Leaving` at the end of input."""
        console, story = self._console, self._story
        asked: Question | None = None
        while True:
            if not story.is_told:
                await asyncio.wait([story.more])
                continue
            if asked and not asked.prompt and console.person and console.has_line:
                return self._answer(asked)
            question = self._after(asked, due())
            if question and question.prompt and not (question.is_same(asked) and console.prompting):
                if question.topic == Topic.MOVE and not question.is_same(asked) and asked:
                    console.ring()
                console.prompt(question.prompt)
            asked = question
            wakers: list[asyncio.Future[None] | asyncio.Future[str | None]] = [story.more]
            if question and self._reads(question):
                if not (line := console.next_line()).done():
                    wakers.append(line)
                elif not self._is_for_later(question, line.result()):
                    return self._answer(question)
            await asyncio.wait(wakers, return_when=asyncio.FIRST_COMPLETED)

    def _after(self, asked: Question | None, due: Question | None) -> Question | None:
        """What to ask next. A question that comes back, as after a lost link, has not lapsed."""
        if asked and asked.prompt and asked is not _LAPSED and not asked.is_same(due):
            self._lapsed = asked
        if self._lapsed and self._lapsed.is_same(due):
            self._lapsed = None
        return _LAPSED if self._lapsed and not self._story.offline else due

    def _reads(self, question: Question) -> bool:
        """A pipe's next line is for the next question, where one is sure to come."""
        passing = question.topic in (Topic.WAITING, Topic.OFFLINE)
        return self._console.person or self._lapsed is not None or not passing

    def _is_for_later(self, question: Question, line: str | None) -> bool:
        """A pipe that waits for someone else's `/start` keeps its first bet until then."""
        waits = question.topic == Topic.BEFORE_TOURNAMENT and not self._console.person
        return waits and line is not None and not as_command(line)

    def _answer(self, question: Question) -> tuple[Question, str]:
        if self._lapsed:
            self._lapsed = None
            self._console.drop_typed_ahead()
        return question, self._console.take_line()


def as_command(line: str) -> str | None:
    """The slash command that a line stands for, if it is one."""
    line = line.strip()
    short = {"q": "/quit", "quit": "/quit", "exit": "/quit", "leave": "/quit", "?": "/help", "help": "/help"}
    return line if line.startswith("/") else short.get(line.lower())
