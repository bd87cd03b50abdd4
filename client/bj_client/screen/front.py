"""The screen's `Front`: which scene is up, what is laid over it, and the keys that work in any of them."""

import asyncio
import unicodedata
from collections.abc import Sequence

from bj_client.client import Client
from bj_client.happenings import Happening
from bj_client.present.answers import NO, YES, Choice
from bj_client.present.keys import OPEN_FIELD, shortcuts
from bj_client.present.news import Lasts, News, Told, Tone
from bj_client.present.pages.blocks import Hint, Page
from bj_client.present.pages.replay import Replay
from bj_client.present.prompts.prompt import Topic
from bj_client.present.prompts.side_questions import JOIN
from bj_client.present.words.labels import table_title
from bj_client.present.words.news import is_a_summons
from bj_client.saved.home import Home
from bj_client.screen import overlays
from bj_client.screen.application import Field, ScreenApp
from bj_client.screen.buzz import Buzz
from bj_client.screen.chat_field import ChatField
from bj_client.screen.draw.canvas import Canvas
from bj_client.screen.key_guard import OTHER_LAYOUT, KeyGuard, is_foreign
from bj_client.screen.log import Log, line_of
from bj_client.screen.scenes.form import FormScene
from bj_client.screen.scenes.history import HistoryScene
from bj_client.screen.scenes.lobby import LobbyScene
from bj_client.screen.scenes.page import PageScene
from bj_client.screen.scenes.practice import PracticeScene
from bj_client.screen.scenes.scene import Scene
from bj_client.screen.scenes.table import TOP_BAR_FROM, TableScene
from bj_client.screen.scenes.table_keys import KEY_HELP, TableKeys
from bj_client.session.front import THEMES
from bj_client.session.history import History, save
from bj_client.session.launch import Launch
from bj_client.session.session import Session
from bj_protocol import events as ev
from bj_protocol.errors import Refusal


class ScreenFront:
    key_help: Sequence[tuple[str, str]] = KEY_HELP

    def __init__(self, app: ScreenApp, guard: KeyGuard, client: Client, launch: Launch, home: Home) -> None:
        self.session = session = Session(self, client, launch, home)
        self._client, self._launch, self._home = client, launch, home
        self._tasks, self._presenter, self._answers = session.tasks, session.presenter, session.answers
        #: The lobby or the table, once there is one.
        self.scene: Scene | None = None
        self._app, self._guard = app, guard
        self._log = Log(client.name, guard.now)
        self._chat = ChatField(app, guard, session)
        self._page: Scene | None = None
        self._practice, self._was_practising = PracticeScene(session.practice), False
        #: Shown until the next key, until play moves on, or until its time is up.
        self._message: Told | None = None

    async def play(self) -> None:
        await self.session.run(self._take_first_table())

    async def end(self, *, leave: bool) -> str:
        """A guest has no login to come back with, so their seat is never held."""
        return await self.session.end(leave=leave or not self._client.can_come_back)

    async def _take_first_table(self) -> None:
        try:
            if table := await self.session.tables.first():
                await self.session.moving.join(table, watch=self._launch.watch)
            else:
                self.scene = LobbyScene(self.session, self._log, self._launch.watch)
        except Refusal as refusal:
            self._enter_lobby()
            self._answers.refuse(refusal.message)
        self.session.night_end.arrive()

    @property
    def theme(self) -> str:
        if (chosen := self._home.recall("theme")) in THEMES:
            return str(chosen)
        view = self._presenter.view
        return "paper" if view and view.rules.aces == "chosen" else "felt"

    @property
    def _table(self) -> TableScene | None:
        return self.scene if isinstance(self.scene, TableScene) else None

    @property
    def _over(self) -> Scene | None:
        """What lies over the lobby or the table."""
        return self._page or (self._practice if self.session.practice.lesson else None)

    def draw(self, canvas: Canvas) -> None:
        shown, table, field = self._presenter, self._table, self._app.field
        prompt, seconds = self._answers.prompt, shown.seconds_left
        lasts = self._message.until - self._guard.now() if self._message else 0
        message = news = line_of(self._message.news) if self._message and lasts > 0 else []
        if scene := self._over or self.scene:
            scene.draw(canvas)
        if table and canvas.height >= TOP_BAR_FROM and self._over is not self._practice:
            table.buzz.call_out(canvas, table.felt)
        if shown.offline:
            message = [("alarm", f" {shown.prompt.title} "), ("", f" {shown.prompt.text}")]
        elif shown.trouble:
            message = [("lose", shown.trouble)]
        elif table and (self._page or field) and not message:
            message = overlays.turn_reminder(table.felt, prompt)
        # At the table the row above the keys says what to do, so a message goes over the one above that.
        spare_a_row = table and not self._over and message is news and canvas.height >= 9
        overlays.draw_message(canvas, message, (canvas.prompt_top if spare_a_row else canvas.keys_top) - 1)
        if prompt.topic == Topic.SURE:
            overlays.draw_question(canvas, prompt)
        elif field:
            overlays.draw_field(
                canvas, "Command" if self._app.typed.startswith("/") and not field.secret else field.label
            )
        if (asides := self._answers.asides) and prompt.topic != Topic.SURE:
            overlays.draw_aside(canvas, asides[0])
        if shown.alarm:
            overlays.draw_alarm(canvas, shown.alarm)
        waits = [seconds % 1 if seconds else None, lasts if news else None, self._log.seconds_left]
        waits.append(table.buzz.seconds_left if table else None)
        self._app.redraw_in(min((wait + 0.01 for wait in waits if wait is not None), default=None))

    def press(self, key: str) -> None:
        scene, lower = self._over or self.scene, unicodedata.normalize("NFKC", key).lower()
        prompt, self._message = self._answers.prompt, None
        if prompt.topic == Topic.SURE and not is_foreign(lower):
            self._answers.choose(prompt, YES if lower == YES.key else NO)
        elif choice := self._answer_to_aside(lower):
            self._answers.choose_aside(self._answers.asides[0], choice)
        elif prompt.topic != Topic.SURE and scene and scene.press(key):
            pass
        elif is_foreign(lower):
            self._answers.refuse(OTHER_LAYOUT)
        elif lower in OPEN_FIELD and (OPEN_FIELD[lower] or not self._page):
            self._chat.open(OPEN_FIELD[lower])
        elif self._page:
            if lower in ("escape", "enter", "q", "?"):
                self._page = None
        elif line := shortcuts(self._presenter.seat, at_table=self._table is not None).get(lower):
            self.session.commands.run(line)

    def _answer_to_aside(self, key: str) -> Choice | None:
        """What is being typed keeps its letters, as in `all in` or a table's name."""
        asides, table, page = self._answers.asides, self._table, self._page
        in_amount = key != JOIN.key and table and table.keys.entry
        if not asides or (page.takes_text if isinstance(page, FormScene) else in_amount and not page):
            return None
        return next((choice for choice in asides[0].choices if choice.key == key), None)

    def paste(self, text: str) -> None:
        self._message, scene = None, self._over or self.scene
        self._guard.note("paste")
        if isinstance(scene, TableScene | FormScene) and self._answers.prompt.topic != Topic.SURE:
            scene.paste(text)

    def _enter_lobby(self) -> None:
        self.scene = LobbyScene(self.session, self._log, self._launch.watch)
        self._tasks.do(self._client.list_tables())

    # As the session's front end

    def tell(self, news: News) -> None:
        unlogged = [Tone.REFUSAL, Tone.REACTION, Tone.ON_FELT]
        # An aside has the top bar while it stands, so a moment then goes to the log.
        if self._table and (news.reaction or (news.moment and not self._answers.asides)):
            self._table.buzz.add(news)
            unlogged.append(Tone.MOMENT)
        if news.tone not in unlogged:
            self._log.add(news)
        log_is_hidden = self._over or not self.scene or not self._log.is_shown
        if news.tone == Tone.REFUSAL or (log_is_hidden and news.tone in (Tone.NOTICE, Tone.HOST)):
            self._message = Told(news._replace(lasts=Lasts.ANSWERED), self._guard.now())
        elif news.tone == Tone.ALARM:
            self._app.ring()
        if news.unplaced and self._table:
            self._table.keys.put_back(news.unplaced)

    def follow(self, event: Happening) -> None:
        table = self._table
        self._log.follow(event)
        if self._message:
            self._message.follow(event, moves_on=self._presenter.outdates_message(event))
        if isinstance(event, ev.TournamentStarted) and self._presenter.seat:
            self._page = None
        if is_a_summons(event):
            self._app.ring()
        elif isinstance(event, ev.Left):
            self._log.divide("lobby")
            self._enter_lobby()
        elif isinstance(event, ev.Snapshot) and not (table and table.view.table == event.view.table):
            keys, buzz = TableKeys(self.session, self._guard), Buzz(self._guard.now)
            self.scene = TableScene(self.session, keys, self._log, buzz, self._app.ring)
            self._page = self._message = None
            self._log.divide(table_title(event.view))
        elif table:
            table.follow(event)

    def refresh(self, *, can_wait: bool = False) -> None:
        if (is_practising := bool(self.session.practice.lesson)) > self._was_practising:
            self._page = None
        self._was_practising = is_practising
        self._app.redraw()

    def show(self, page: Page) -> None:
        self._page = PageScene(page)
        self.refresh()

    def complete(self, pending: Page, page: Page) -> None:
        if isinstance(self._page, PageScene) and self._page.page is pending:
            self._page.page = page

    async def ask_secret(self, question: str) -> str:
        answer = asyncio.Future[str]()

        def done(text: str | None) -> None:
            self._guard.note("escape" if text is None else "enter")
            if not answer.done():
                answer.set_result(text or "")

        self._app.open_field(Field(question, done, secret=True))
        return await answer

    def show_hint(self, hint: Hint) -> None:
        if self._table:
            self._table.hint = hint

    def show_history(self, history: History, replay: Replay) -> None:
        self._page = HistoryScene(self._client.name, self._tasks, history, replay, self._chat.open)

    async def export(self, name: str) -> str:
        return await save(self._client, self._home, name, self.tell)

    def show_lobby(self) -> None:
        self._page = None
        self.session.moving.leave_table()

    def show_form(self) -> None:
        self._page = FormScene(self.session, self.refresh)

    def set_theme(self, theme: str | None) -> None:
        self._home.remember("theme", theme or THEMES[THEMES.index(self.theme) - 1])
