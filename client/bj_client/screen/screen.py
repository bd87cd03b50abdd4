"""One run of the full screen, from the login to the last line."""

import asyncio
import time
from collections.abc import Callable

from bj_client.saved.home import Home
from bj_client.screen.application import ScreenApp
from bj_client.screen.draw.canvas import Canvas
from bj_client.screen.front import ScreenFront
from bj_client.screen.key_guard import KeyGuard
from bj_client.screen.scenes.login import LoginScene
from bj_client.session.entry.login import log_in
from bj_client.session.front import THEMES
from bj_client.session.launch import Launch


class Screen:
    def __init__(self, launch: Launch, home: Home, now: Callable[[], float] = time.monotonic) -> None:
        self.app = ScreenApp(self, ascii_only=launch.ascii)
        self.front: ScreenFront | None = None
        self._launch, self._home = launch, home
        self._guard = KeyGuard(now)
        self._login = LoginScene(self.app)
        self._playing: asyncio.Task[None] | None = None

    async def run(self) -> str | None:
        """Play in prompt_toolkit's current session, and return the line to print afterwards.

        Raises `ClientError` or `Refusal`. If it is cancelled or its input ends, the player's seat is held.
        """
        leave, farewell = False, None
        try:
            await self.app.run(self._start)
            leave = True
        except EOFError:
            pass
        finally:
            if self._playing:
                self._playing.cancel()
            if self.front:
                farewell = await self.front.end(leave=leave)
        return farewell

    def _start(self) -> None:
        self._playing = asyncio.create_task(self._play())
        self._playing.add_done_callback(
            lambda task: self.app.stop(None if task.cancelled() else task.exception())
        )

    async def _play(self) -> None:
        client = await log_in(self._launch, self._home, self._login)
        self.front = ScreenFront(self.app, self._guard, client, self._launch, self._home)
        await self.front.play()

    # What the application asks

    @property
    def theme(self) -> str:
        chosen = self.front.theme if self.front else self._home.recall("theme")
        return chosen if chosen in THEMES else THEMES[0]

    def draw(self, canvas: Canvas) -> None:
        try:
            (self.front if self.front and self.front.scene else self._login).draw(canvas)
        except Exception as error:
            self.app.stop(error)

    def press(self, key: str) -> None:
        self._guard.note(key)
        if key == "c-c":
            self.app.stop()
        else:
            (self.front if self.front and self.front.scene else self._login).press(key)

    def paste(self, text: str) -> None:
        if self.front:
            self.front.paste(text)
