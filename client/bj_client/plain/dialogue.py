"""Putting questions, so that a line is only ever taken as the answer to the one it was typed for."""

import asyncio
import math
import time
from collections.abc import Callable

from bj_client.plain.console import Console, Leaving
from bj_client.present.answers import DOUBLED_SECONDS, read_yes_no, tidy
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_protocol.errors import Refusal

_LINES_IN_SIGHT = 15
LAPSED = Prompt(Topic.WAITING, -1, question="Your last question has lapsed. Press Enter to go on:")


class LoginQuestions:
    """The `Asker` of the questions that come before the game."""

    def __init__(self, console: Console) -> None:
        self._console, self._waiting_for = console, ""

    def show_waiting(self, text: str) -> None:
        if text != self._waiting_for:
            self._waiting_for = text
            self._console.say(f"{text} Ctrl-C gives up.")

    async def ask_text(
        self, question: str, *, default: str | None = None, secret: bool = False, problem: str = ""
    ) -> str:
        if problem:
            self._console.say(problem)
        prompt = f"{question} (Enter for {default})" if default else question
        while True:
            line = await self._console.read(prompt, secret=secret)
            if (answer := (line if secret else line.strip()) or default) is not None:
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

    def __init__(self, console: Console, is_busy: Callable[[], bool]) -> None:
        """`is_busy` says whether others' doings often come between a question and its answer."""
        self._console, self._is_busy = console, is_busy
        self._last: tuple[Prompt, str] | None = None
        self._asked_at = -math.inf
        self._lapsed: Prompt | None = None
        self._changed = asyncio.Future[None]()

    def refresh(self) -> None:
        self._changed.set_result(None)
        self._changed = asyncio.Future()

    async def ask(
        self, due: Callable[[], Prompt | None], is_for_later: Callable[[Prompt, str], bool]
    ) -> tuple[Prompt, str]:
        """The next line, and the prompt that it answers. Raises `Leaving` at the end of input.

        `due` gives None while there is more to be told first.
        """
        console = self._console
        asked: Prompt | None = None
        while True:
            if (prompt := due()) is None:
                await asyncio.wait([self._changed])
                continue
            if asked and _is_idle(asked) and console.person and console.has_line:
                return self._answer(asked)
            prompt = self._after(asked, prompt)
            if prompt.question and not (prompt.is_same(asked) and self._question_stands()):
                interrupts = asked and asked.topic != Topic.PENDING and not prompt.is_same(asked)
                if prompt.topic == Topic.MOVE and interrupts:
                    console.ring()
                console.prompt(prompt.question)
                self._asked_at = time.monotonic()
            asked = prompt
            wakers: list[asyncio.Future[None] | asyncio.Future[str | None]] = [self._changed]
            if self._reads(prompt):
                if not (line := console.next_line()).done():
                    wakers.append(line)
                elif (text := line.result()) is None or not is_for_later(prompt, text):
                    return self._answer(prompt)
            await asyncio.wait(wakers, return_when=asyncio.FIRST_COMPLETED)

    def is_doubled(self, prompt: Prompt, line: str) -> bool:
        """Whether a person's line is their last one over again, come too soon to be meant for this stake."""
        last, self._last = self._last, (prompt, tidy(line))
        if not (last and self._console.person) or time.monotonic() - self._asked_at > DOUBLED_SECONDS:
            return False
        repeats_bet = prompt.stakes is not None and prompt.stakes.repeat > 0 and not line.strip()
        next_move = prompt.topic == last[0].topic == Topic.MOVE and not prompt.is_same(last[0])
        return tidy(line) == last[1] and (repeats_bet or next_move)

    def _question_stands(self) -> bool:
        in_sight = self._is_busy() and self._console.lines_since_prompt < _LINES_IN_SIGHT
        return self._console.prompting or in_sight

    def _after(self, asked: Prompt | None, due: Prompt) -> Prompt:
        """What to ask next. A question that comes back, as after a reconnection, has not lapsed."""
        if asked and asked.question and asked is not LAPSED and not asked.is_same(due):
            self._lapsed = asked
        if self._lapsed and self._lapsed.is_same(due):
            self._lapsed = None
        return LAPSED if self._lapsed and due.topic != Topic.OFFLINE else due

    def _reads(self, prompt: Prompt) -> bool:
        """A line typed ahead is for the next question, where one is sure to come."""
        if self._lapsed or prompt.question:
            return True
        passing = prompt.topic in (Topic.WAITING, Topic.OFFLINE)
        return prompt.topic != Topic.PENDING and (self._console.person or not passing)

    def _answer(self, prompt: Prompt) -> tuple[Prompt, str]:
        if self._lapsed:
            self._lapsed = None
            self._console.drop_typed_ahead()
        return prompt, self._console.take_line()


def _is_idle(prompt: Prompt) -> bool:
    return not prompt.question and prompt.topic != Topic.PENDING


def as_command(line: str) -> str | None:
    """The slash command that a line stands for, if it is one."""
    line = line.strip()
    short = {"q": "/quit", "quit": "/quit", "exit": "/quit", "leave": "/quit", "?": "/help", "help": "/help"}
    return line if line.startswith("/") else short.get(line.lower())
