"""The coach's studies: the sums that are too slow to share a process with hints, shared out fairly."""

import asyncio
import hashlib
import pickle
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from bj_client.coach.lessons.quiz import Question
from bj_client.present.pages.blocks import Block
from bj_client.present.pages.chart import Sheet
from bj_client.saved.private_file import write_private
from bj_process.child import Child
from bj_protocol import VERSION
from bj_protocol.errors import Refusal
from bj_protocol.events import Record, Tally
from bj_protocol.options import rule_options, show_value
from bj_protocol.rules import Rules

MOST_WAITING, MOST_KEPT = 8, 256
#: A child outlasts the gap between two rounds' reviews, and then gives its memory back.
IDLE_SECONDS = 120
_LONGEST_SECONDS = 120

#: A study's name in `worker_process.py`, and its arguments.
Study = tuple[Any, ...]
_ANSWER_TYPES: dict[str, type] = {"edge": float, "chart": Sheet}


class Worker:
    """A gateway has one for all its visitors. With a folder, charts and edges outlast the run.

    Each study raises `Refusal` if it fails, and is dropped once nobody awaits it.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        # There are two, so that a round's review never waits for a chart.
        self._for_rules, self._for_rounds = Student(), Student()
        self._known: dict[str, object] = {}
        self._pending: dict[str, asyncio.Task[object]] = {}
        self._awaiting: Counter[str] = Counter()

    async def best_return(self, rules: Rules, asker: str) -> float:
        return cast(float, await self._study_rules("edge", rules, asker))

    async def chart(self, rules: Rules, asker: str) -> Sheet:
        return cast(Sheet, await self._study_rules("chart", rules, asker))

    async def review(self, record: Record, asker: str) -> list[str]:
        return cast(list[str], await self._for_rounds.ask(("review", record, asker), asker))

    async def assessment(
        self, records: list[Record], asker: str, all_time: Tally | None = None
    ) -> list[Block]:
        return cast(list[Block], await self._for_rounds.ask(("assessment", records, asker, all_time), asker))

    async def question(self, rules: Rules, token: str, mastered: set[str], asker: str) -> Question | None:
        return cast(Question | None, await self._finish(("question", rules, token, mastered), asker))

    async def slips(self, records: list[Record], asker: str) -> list[str]:
        return cast(list[str], await self._finish(("slips", records, asker), asker))

    async def _finish(self, study: Study, asker: str) -> object:
        """A short study goes on if nobody awaits it, since dropping it ends the child that all share."""
        return await asyncio.shield(self._for_rounds.ask(study, asker))

    async def _study_rules(self, kind: str, rules: Rules, asker: str) -> object:
        """The answer is the same for everyone, so all who ask share one study, and it is kept."""
        # Both are for a fresh shoe, so tables that differ only in dealing or side bets share an answer.
        values = rule_options(replace(rules, penetration=0.0, deal="pairs", side_bets=()))
        options = {name: show_value(value) for name, value in values.items()}
        key = hashlib.sha256(msgspec.json.encode([VERSION, kind, options])).hexdigest()[:32]
        if (answer := self._recall(key, kind)) is not None:
            return answer
        if key not in self._pending:
            if len(self._pending) >= MOST_WAITING:
                raise Refusal("busy", "The coach is busy for others. Ask again in a minute.")
            self._pending[key] = asyncio.create_task(self._work_out(key, (kind, options), asker))
        self._awaiting[key] += 1
        try:
            return await asyncio.shield(self._pending[key])
        finally:
            self._awaiting -= Counter([key])
            if key not in self._awaiting:
                self._pending.pop(key).cancel()

    async def _work_out(self, key: str, study: Study, asker: str) -> object:
        answer = self._known[key] = await self._for_rules.ask(study, asker)
        if len(self._known) > MOST_KEPT:
            del self._known[next(iter(self._known))]
        if path := self._path(key):
            with suppress(OSError):
                write_private(path, msgspec.json.encode(answer))
        return answer

    def _recall(self, key: str, kind: str) -> object:
        if key not in self._known and (path := self._path(key)):
            with suppress(OSError, ValueError):
                return msgspec.json.decode(path.read_bytes(), type=_ANSWER_TYPES[kind])
        return self._known.get(key)

    def _path(self, key: str) -> Path | None:
        return self._folder and self._folder / "studies" / f"{key}.json"


class Student:
    """A child process of low priority that does one study at a time. It is started when it is needed."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._askers = WeakValueDictionary[str, asyncio.Lock]()
        self._child: Child | None = None
        self._idle: asyncio.Task[None] | None = None

    async def ask(self, study: Study, asker: str) -> object:
        """Each asker has one place in the queue, so their second study goes behind everyone else's first."""
        async with self._askers.setdefault(asker, asyncio.Lock()), self._turn:
            if self._idle:
                self._idle.cancel()
            try:
                async with asyncio.timeout(_LONGEST_SECONDS):
                    answer = await self._exchange(study)
            except (OSError, EOFError, ValueError):
                self._end()
                raise Refusal("no_study", "The coach could not work that out for these rules.") from None
            except asyncio.CancelledError:
                self._end()
                raise
            self._idle = asyncio.create_task(self._end_when_idle())
            return answer

    async def _exchange(self, study: Study) -> object:
        if self._child is None or self._child.status is not None:
            self._child = Child("bj_client.coach.worker_process")
            self._lines = aiter(self._child)
        await asyncio.to_thread(self._child.tell, pickle.dumps(study).hex())
        async for line in self._lines:
            if line.startswith("answer "):
                return pickle.loads(bytes.fromhex(line.split()[1]))
        raise EOFError

    async def _end_when_idle(self) -> None:
        """An event loop cancels its tasks as it ends, and so takes the child along."""
        try:
            await asyncio.sleep(IDLE_SECONDS)
        finally:
            if not self._turn.locked():
                self._end()

    def _end(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None
