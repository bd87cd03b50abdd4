"""The screen as a whole: which scene is up, the messages laid over it, and the start and end of a visit."""

import asyncio
import signal
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

from bj_client.app.home import Home
from bj_client.app.login import Launch, log_in
from bj_client.app.session import Session
from bj_client.app.slash import THEMES, completions, help_page, run_slash
from bj_client.errors import ClientError
from bj_client.present.pacing import Stage
from bj_client.present.presenter import Narrator
from bj_client.screen.application import Field, Terminal
from bj_client.screen.draw.bars import Key
from bj_client.screen.draw.canvas import Canvas
from bj_client.screen.draw.overlays import draw_alarm, draw_field, draw_message, draw_question, turn_reminder
from bj_client.screen.key_guard import KeyGuard
from bj_client.screen.log import Log
from bj_client.screen.scenes.form import FormScene
from bj_client.screen.scenes.history import HistoryScene
from bj_client.screen.scenes.lobby import LobbyScene
from bj_client.screen.scenes.login import LoginScene
from bj_client.screen.scenes.page import PageScene
from bj_client.screen.scenes.scene import Scene
from bj_client.screen.scenes.table import KEY_HELP, TableScene
from bj_client.terminal import page_layout as pages
from bj_client.terminal.lines import Line
from bj_protocol import events as ev
from bj_protocol.errors import ProtocolError, Refusal
from bj_protocol.text import clean, name_key

_SHORTCUTS = {"l": "/standings", "m": "/me"}


async def play_on_screen(launch: Launch, home: Home) -> str | None:
    """Play in prompt_toolkit's current session, and return the line to print afterwards.

    Raises `ClientError` or `Refusal`. If it is cancelled or its input ends, the player's seat is held.
    """
    return await Screen(launch, home).run()


class _Question(NamedTuple):
    text: str
    on_yes: Callable[[], None]
    still_stands: Callable[[], bool]


class Screen:
    session: Session
    stage: Stage

    def __init__(self, launch: Launch, home: Home) -> None:
        self.launch = launch
        self.log = Log()
        self.slips = KeyGuard()
        self.terminal = Terminal(self, ascii_only=launch.ascii)
        self._door = LoginScene(self)
        self.base: Scene = self._door
        #: A failed shoe check, which stays up for the rest of the session, and the server's own trouble.
        self.alarm = self.trouble = ""
        self._home = home
        self._page: Scene | None = None
        #: Shown until the next key.
        self._message: Line = []
        self._question: _Question | None = None
        self._draft = ""
        self._tasks: set[asyncio.Task[None]] = set()
        self._tick: asyncio.TimerHandle | None = None

    # The session

    async def run(self) -> str | None:
        if self._home.folder:
            with suppress(NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.stop)
        leave, farewell = False, None
        try:
            await self.terminal.app.run_async(
                lambda: self.do(self._visit()), set_exception_handler=False, handle_sigint=False
            )
            leave = True
        except EOFError:
            pass
        finally:
            for task in self._tasks:
                task.cancel()
            if self._tick:
                self._tick.cancel()
            if hasattr(self, "session"):
                self.stage.stop()
                # A guest has no login to come back with, so their seat is not held.
                is_guest = not (self._home.folder or self.launch.token)
                farewell = await self.session.end(leave=leave or is_guest)
        return farewell

    def stop(self, error: BaseException | None = None) -> None:
        app = self.terminal.app
        if app.future and not app.future.done():
            app.exit(exception=error) if error else app.exit()

    async def _visit(self) -> None:
        client, server_id = await log_in(self.launch, self._home, self._door)
        session = self.session = Session(client, server_id, self.launch, self._home)
        narrator = Narrator(self)
        self.stage = Stage(narrator.before, narrator.after)
        self.do(self._take_first_table(session))
        async for event in client:
            narrator.hear(event)

    async def _take_first_table(self, session: Session) -> None:
        try:
            if table := await session.first_table():
                await self._join(table, self.launch.watch)
            else:
                self.base = LobbyScene(self)
        except Refusal as refusal:
            self.enter_lobby()
            self.complain(refusal.message)

    def do(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something that may wait. A refusal becomes a message; anything worse ends the session."""

        def ended(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            if isinstance(error, Refusal | ProtocolError):
                self.complain(str(error))
            elif error:
                self.stop(error)
            self.redraw()

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(ended)

    # Drawing

    @property
    def table(self) -> TableScene | None:
        return self.base if isinstance(self.base, TableScene) else None

    @property
    def theme(self) -> str:
        if (chosen := self._home.recall("theme")) in THEMES:
            return str(chosen)
        return "paper" if self.table and self.table.view.rules.aces == "chosen" else "felt"

    @property
    def seconds_left(self) -> float | None:
        deadline = self.session.client.deadline if self.table else None
        return None if deadline is None else max(0.0, deadline - time.monotonic())

    def redraw(self) -> None:
        self.terminal.app.invalidate()

    def draw(self, canvas: Canvas) -> None:
        if self._question and not self._question.still_stands():
            self._question = None
        try:
            (self._page or self.base).draw(canvas)
            if self.base is not self._door:
                self._draw_overlays(canvas)
        except Exception as error:
            # A wrong server can describe a table that no game could reach.
            self.stop(
                ClientError("bad_server", clean(f"This table cannot be drawn ({error!r}). Tell the host."))
            )
        if self._tick:
            self._tick.cancel()
        if seconds := self.seconds_left:
            self._tick = asyncio.get_running_loop().call_later(seconds % 1 + 0.01, self.redraw)

    def _draw_overlays(self, canvas: Canvas) -> None:
        field = self.terminal.field
        message = self._message
        if not self.session.client.connected:
            message = [("alarm", " CONNECTION LOST "), ("", " Reconnecting… Your seat is held.")]
        elif self.trouble:
            message = [("lose", self.trouble)]
        elif self.table and (self._page or field) and not message:
            message = turn_reminder(self.table.felt(), self.session.client.can_bet)
        # At the table the row above the keys says what to do, so a message goes over the one above that.
        spare_a_row = self.table and not self._page and message is self._message and canvas.height >= 9
        draw_message(canvas, message, canvas.height - 2 - bool(spare_a_row))
        if self._question:
            draw_question(canvas, self._question.text, [Key("y", "yes"), Key("n", "no")])
        elif field:
            draw_field(canvas, "Command" if self.terminal.typed.startswith("/") else field.label)
        if self.alarm:
            draw_alarm(canvas, self.alarm)

    # Keys

    def press(self, key: str) -> None:
        self._message = []
        self.slips.note(key)
        if key == "c-c":
            self.stop()
        elif question := self._question:
            self._question = None
            if key.lower() == "y":
                question.on_yes()
        else:
            (self._page or self.base).press(key)

    def press_anywhere(self, key: str) -> None:
        """The keys that mean the same in the lobby and at a table.

        What needs no server happens at once, so that a key typed right behind it finds the new scene.
        """
        if key == "/":
            self.type_line("/")
        elif key == "?":
            self.show("Help", lambda width: help_page(self, width))
        elif key == "c":
            self.set_theme(None)
        elif key == "q":
            self._before_leaving(self.stop)
        elif key in _SHORTCUTS:
            self.do(run_slash(self, _SHORTCUTS[key]))

    def type_line(self, text: str = "") -> None:
        """Open the field for chat and commands. A chat line that was put aside or refused comes back."""
        field = Field("Say", self._line_typed, complete=lambda typed: completions(self.session, typed))
        self.terminal.open_field(field, text or self._draft)

    def _line_typed(self, text: str | None) -> None:
        self.slips.note("escape" if text is None else "enter")
        typed = self.terminal.typed
        if not typed.startswith("/"):
            self._draft = typed
        if text and text.strip("/ "):
            self._message = []
            self.do(run_slash(self, text) if text.startswith("/") else self._say(text))

    async def _say(self, text: str) -> None:
        self._draft = ""
        try:
            await self.session.client.say(text)
        except Refusal:
            self._draft = text
            raise

    def confirm(
        self, text: str, on_yes: Callable[[], None], still_stands: Callable[[], bool] = lambda: True
    ) -> None:
        """Any key but Y is a no."""
        self._question = _Question(text, on_yes, still_stands)

    # What commands and scenes ask for

    def tell(self, text: str, style: str = "accent") -> None:
        self.log.note(text, style)
        if self._page or not self.table or not self.log.is_shown:
            self._message = [(style, text)]

    def complain(self, text: str) -> None:
        self._message = [("lose", text)]

    def show(self, title: str, page: pages.Page) -> None:
        self._page = PageScene(self, title, page)

    def close_page(self) -> None:
        self._page = None

    def key_help(self) -> list[tuple[str, str]]:
        return KEY_HELP

    def set_theme(self, theme: str | None) -> None:
        self._home.remember("theme", theme or THEMES[THEMES.index(self.theme) - 1])

    def enter_lobby(self) -> None:
        async def list_tables() -> None:
            await self.session.client.list_tables()

        self.base = LobbyScene(self)
        self.do(list_tables())

    async def go_to(self, table: str, *, watch: bool = False) -> None:
        if self.table and name_key(table) == name_key(self.table.view.table) and not watch:
            await self._join(table, watch)
        else:
            self._before_leaving(lambda: self.do(self._join(table, watch)))

    async def _join(self, table: str, watch: bool) -> None:
        for text in (await self.session.join(table, watch=watch), self.session.invitation()):
            if text:
                self.log.note(text, "accent")

    def leave_table(self) -> None:
        self.close_page()
        if self.table:
            self._before_leaving(lambda: self.do(self.session.client.leave()))

    async def go_to_lobby(self) -> None:
        self.leave_table()

    async def quit(self) -> None:
        self._before_leaving(self.stop)

    def _before_leaving(self, leave: Callable[[], None]) -> None:
        if question := self.session.leaving_question():
            self.confirm(question, leave, lambda: self.session.leaving_question() == question)
        else:
            leave()

    def open_form(self) -> None:
        self._page = FormScene(self)

    async def ask_for_table(self) -> None:
        self.open_form()

    async def show_odds(self) -> None:
        if not self.table:
            raise Refusal("no_turn", "The odds are for your own turn.")
        await self.table.fetch_hint()

    async def show_profile(self, profile: ev.Profile) -> None:
        luck = ["Weighing luck against skill…"] * self.session.has_coach
        self.show("Your page", lambda width: pages.profile(profile, luck, width))
        self.redraw()
        luck[:] = await self.session.luck()

    async def show_history(self, back: int) -> None:
        scene = HistoryScene(self)
        await scene.go_back(back - 1)
        self._page = scene
