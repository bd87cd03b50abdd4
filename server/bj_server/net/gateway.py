"""Running a gateway: a child process that plays for SSH or browser visitors, as just another client."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from socket import socket

from websockets.asyncio.server import Server

from bj_process.child import Child
from bj_server.errors import CannotRun
from bj_server.net import machine

log = logging.getLogger(__name__)

_STOP_SECONDS = 3
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.2, 30


class Gateway:
    """A gateway is started again if it dies.

    Its first line of output is `listening PORT`, or a sentence on why it cannot. It reaches the server
    through a loopback listener of its own, where the addresses that it passes on are believed.
    """

    def __init__(
        self,
        name: str,
        arguments: Callable[[int | None], Sequence[str]],
        open_listener: Callable[[socket], Awaitable[Server]],
    ) -> None:
        """`arguments` gives its module and flags, from the port that it had before, if any."""
        self.child: Child | None = None
        self._name, self._arguments, self._open_listener = name, arguments, open_listener
        self._answer: asyncio.Future[int | str] = asyncio.Future()
        self._task: asyncio.Task[None] | None = None

    async def port(self) -> int:
        """Start it unless it runs, and wait until it listens. Raises `CannotRun`."""
        if not (self._task or self._answer.done()):
            self._task = asyncio.create_task(self._keep_running())
        answer = await asyncio.shield(self._answer)
        if isinstance(answer, str):
            raise CannotRun(answer)
        return answer

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._set_answer("The server is stopping.")

    def _set_answer(self, answer: int | str) -> None:
        if self._answer.done():
            self._answer = asyncio.Future()
        self._answer.set_result(answer)

    async def _keep_running(self) -> None:
        loop, pause, port = asyncio.get_running_loop(), _FIRST_PAUSE_SECONDS, None
        sock = machine.listen("127.0.0.1", 0)
        server = f"127.0.0.1:{sock.getsockname()[1]}"
        async with await self._open_listener(sock):
            while True:
                began = loop.time()
                port = await self._run([*self._arguments(port), "--server", server]) or port
                if loop.time() - began > _LONGEST_PAUSE_SECONDS:
                    pause = _FIRST_PAUSE_SECONDS
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def _run(self, arguments: list[str]) -> int | None:
        """Run the child until it ends, and return the port that it listened on."""
        port, last = None, ""
        try:
            child = self.child = Child(*arguments)
        except OSError as error:
            self._set_answer(f"The {self._name} did not start: {error.strerror}.")
            return None
        try:
            async for last in child:
                if port:
                    log.warning("%s: %s", self._name, last)
                elif last.startswith("listening "):
                    self._set_answer(port := int(last.split()[1]))
            if port:
                self._answer = asyncio.Future()
                log.error("The %s stopped (status %d), and is started again.", self._name, child.status)
            else:
                self._set_answer(last or f"The {self._name} did not start.")
        finally:
            await asyncio.to_thread(child.stop, _STOP_SECONDS)
        return port
