"""The coach's long sums, each worked out once by a child process, one at a time, and remembered."""

import asyncio
import hashlib
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

import msgspec
from msgspec.structs import replace

from bj_client.present.pages.chart import Sheet
from bj_client.saved.private_file import write_private
from bj_protocol import VERSION
from bj_protocol.errors import Refusal
from bj_protocol.options import rule_options, show_value
from bj_protocol.rules import Rules

MOST_WAITING, MOST_KEPT = 8, 256
_LONGEST_SECONDS = 120


class _Edge(msgspec.Struct):
    worth: float = msgspec.field(name="return")


class Worker:
    """A gateway has one for all its visitors. With a folder, the answers outlast the run."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._known: dict[tuple[str, ...], bytes] = {}
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def best_return(self, rules: Rules) -> float:
        return msgspec.json.decode(await self._answer("edge", rules), type=_Edge).worth

    async def chart(self, rules: Rules) -> Sheet:
        return msgspec.json.decode(await self._answer("chart", rules), type=Sheet)

    async def _answer(self, command: str, rules: Rules) -> bytes:
        """Raises `Refusal`. Cancelling it ends the child."""
        # Both are for a fresh shoe, so tables that differ only in dealing or side bets share an answer.
        options = rule_options(replace(rules, penetration=0.0, deal="pairs", side_bets=()))
        question = (
            command,
            "--json",
            *(f"--set={key}={show_value(value)}" for key, value in options.items()),
        )
        if not (answer := self._recall(question)):
            if self._waiting >= MOST_WAITING:
                raise Refusal("busy", "The coach is busy for others. Ask again in a minute.")
            self._waiting += 1
            try:
                async with self._turn:
                    answer = self._recall(question) or self._remember(question, await _ask_coach(question))
            finally:
                self._waiting -= 1
        return answer

    def _recall(self, question: tuple[str, ...]) -> bytes | None:
        if question not in self._known and (path := self._path(question)):
            with suppress(OSError, ValueError):
                msgspec.json.decode(
                    saved := path.read_bytes(), type=_Edge if question[0] == "edge" else Sheet
                )
                return saved
        return self._known.get(question)

    def _remember(self, question: tuple[str, ...], answer: bytes) -> bytes:
        if len(self._known) >= MOST_KEPT:
            del self._known[next(iter(self._known))]
        self._known[question] = answer
        if path := self._path(question):
            with suppress(OSError):
                write_private(path, answer)
        return answer

    def _path(self, question: tuple[str, ...]) -> Path | None:
        name = hashlib.sha256(" ".join([VERSION, *question]).encode()).hexdigest()[:32]
        return self._folder and self._folder / "studies" / f"{name}.json"


async def _ask_coach(arguments: tuple[str, ...]) -> bytes:
    with suppress(OSError):
        child = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",
            "-m",
            "bj_client.coach",
            *arguments,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=DEVNULL,
        )
        try:
            async with asyncio.timeout(_LONGEST_SECONDS):
                answer, _ = await child.communicate()
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
        if child.returncode == 0:
            return answer
    raise Refusal("no_study", "The coach could not work that out for these rules.")
