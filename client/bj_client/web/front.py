"""The browser's `Front`: it sends a page whatever has changed, and takes what was chosen there."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

import msgspec

from bj_client.app.export import write_rounds
from bj_client.app.history import History
from bj_client.app.home import Home
from bj_client.app.login import Launch
from bj_client.app.session import Session
from bj_client.app.slash import run_slash
from bj_client.client import Client
from bj_client.happenings import Happening
from bj_client.present.absence import Bookmark
from bj_client.present.bidi import isolate_names
from bj_client.present.commentary import Commentary
from bj_client.present.form import FIELDS, TableForm
from bj_client.present.key_help import key_help
from bj_client.present.labels import clock_length
from bj_client.present.news import News, Tone, outdates_message
from bj_client.present.pages import Hint, Page
from bj_client.present.prompt import BETS_CLOSED, Prompt
from bj_client.present.replay import Replay
from bj_client.present.words import counted
from bj_client.web import messages, state
from bj_protocol import events as ev
from bj_protocol.chips import CHIP, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import clean, name_key, table_key

# One process serves every page, so each may keep only a few things waiting.
_MOST_WORK = 4


class WebFront:
    key_help: Sequence[tuple[str, str]] = key_help(
        own=[("T  /", "Chat; type a command")], skip="a tap on the felt"
    )

    def __init__(
        self, send: Callable[..., None], client: Client, server_id: str, launch: Launch, home: Home
    ) -> None:
        self.session = Session(self, client, server_id, launch, home)
        self.session.export = self._download
        self._send = send
        self._commentary = Commentary(client.name)
        self._sent: dict[str, object] = {}
        #: For a screen reader: what has happened since the last state, and the question last put.
        self._spoken: list[str] = []
        self._asked: Prompt | None = None
        #: The amount in the page's field.
        self._draft = ""
        self._deadline: float | None = None
        self._whose = f"{server_id}/{client.name}"
        # A page keeps its history and its form open through a lost connection, so it may go on with either.
        self._history = History(client)
        self._form: TableForm | None = None
        self._page: Page | None = None
        #: The page joins the pieces of one file at a time.
        self._downloading = asyncio.Lock()
        self._secret: asyncio.Future[str] | None = None
        # Until the first table is found, so that the lobby does not flash by.
        self._due = True

    async def begin(self, hello: messages.Hello) -> None:
        """A page goes to the seat that is held for it, or else to where it was."""
        session, client = self.session, self.session.client
        session.shown.last_bet, session.muted = hello.last_bet, set(hello.muted)
        session.shown.resume(hello.table, hello.side_bets, hello.last_chat)
        try:
            await self._go_back(hello)
        except Refusal as refusal:
            session.tell(refusal.message, Tone.REFUSAL)
        with suppress(msgspec.DecodeError):
            whose, before = msgspec.json.decode(hello.bookmark, type=tuple[str, Bookmark])
            if whose == self._whose:
                await session.catch_up(
                    before, hello.sent_bet and hello.sent_bet * CHIP, waited=hello.reconnecting
                )
        if hello.host_key:
            with suppress(Refusal):
                await client.unlock_host(hello.host_key)
        self._due = False
        if client.view is None:
            await client.list_tables()

    async def _go_back(self, hello: messages.Hello) -> None:
        session, held = self.session, self.session.client.held_table
        if table := held or (hello.table if hello.reconnecting else await session.tables.first()):
            await session.join(table, watch=hello.watch and not held)
        # An old tab's address must not cost a hand, so this asks first where one is in play.
        linked = "" if hello.reconnecting or hello.returning else hello.table
        if held and linked and name_key(held) not in (name_key(linked), table_key(linked)):
            session.go_to(linked, watch=hello.watch)

    def take(self, message: messages.Message) -> None:
        session, prompt = self.session, self.session.prompt
        match message:
            case messages.Answer(choice="") if prompt.stakes and prompt.stakes.round == message.number:
                session.bet(prompt.stakes, message.amount)
            case messages.Answer(choice=""):
                session.tell(BETS_CLOSED, Tone.REFUSAL)
            case messages.Answer() if (message.topic, message.number) == (prompt.topic, prompt.number):
                known = (*prompt.choices, *prompt.barred, *prompt.sides)
                if choice := next((c for c in known if c.id == message.choice), None):
                    session.choose(prompt, choice)
            case messages.Draft():
                self._draft = message.amount
            case messages.Secret() if self._secret and not self._secret.done():
                self._secret.set_result(message.text)
            case messages.Call() if call := session.gathering.call:
                if choice := next((c for c in call.choices if c.id == message.choice), None):
                    session.answer_call(choice)
            case messages.Skip():
                session.shown.paced.skip()
            case messages.Field() if any(option.key == message.key for option in FIELDS):
                self._form = self._form or TableForm.new(session.client.house)
                with suppress(Refusal):
                    self._form.set(message.key, message.value)
            case messages.Line() | messages.Replay() | messages.Open() if len(session.work) >= _MOST_WORK:
                session.tell("Still busy with what you asked before. Try again in a moment.", Tone.REFUSAL)
            case messages.Line():
                text = clean(message.text).strip()
                session.do(run_slash(session, text) if text.startswith("/") else self._say(text))
            case messages.Replay():
                session.do(self._replay(self._history, message.back))
            case messages.Open() if self._form:
                session.submit_form(self._form)
        self.refresh()

    async def _say(self, text: str) -> None:
        try:
            await self.session.client.say(text)
        except Refusal:
            self._send("unsaid", text=text)
            raise

    async def _replay(self, history: History, back: int) -> None:
        self._send(
            "replay", replay=state.replay(await history.replay(back), self._commentary.me), opens=False
        )

    async def _download(self, path: str) -> str:
        name = PurePosixPath(path).name
        async with self._downloading:
            self._send("download", name="", text=None)
            count = await write_rounds(
                self.session.client, name, lambda text: self._send("download", name="", text=text)
            )
            self._send("download", name=name, text="")
        return f"Downloaded {counted(count, 'round')} as {name}"

    def _send_state(self) -> None:
        session, shown, client = self.session, self.session.shown, self.session.client
        self._due, view, prompt = False, shown.view, session.prompt
        if view is None and client.view is not None:
            return
        now: dict[str, object] = {
            "me": {
                "name": client.name,
                "chips": count_chips(client.balance),
                "kept": {key: session.home.recall(key) or "" for key in messages.KEPT},
                "host_key": client.host_key,
            },
            "whereabouts": state.whereabouts(session),
            "bookmark": msgspec.json.encode((self._whose, session.bookmark)).decode(),
            "lastChat": shown.last_chat,
            "mayOpen": client.house.player_tables,
            "lobby": None if view else state.lobby(session),
            "table": view and state.table(view, session.counter.on_show(view)),
            "felt": view and state.felt(view, client.name, newcomer=shown.newcomer),
            "prompt": state.prompt(prompt, view),
            "preview": prompt.stakes and state.preview(self._draft, prompt.stakes, shown.side_bets),
            "call": session.gathering.call and state.call(session.gathering.call),
            "form": self._form and state.form(self._form, client.tables),
            "edge": self._form and session.coach.edge_so_far(self._form.rules(), self.refresh),
            "menu": state.menu(session),
            "host": state.host_commands(session),
            "trouble": shown.alarm or shown.trouble,
        }
        changed = {key: value for key, value in now.items() if self._sent.get(key, ...) != value}
        self._sent |= changed
        if shown.paced.deadline != self._deadline:
            self._deadline, seconds = shown.paced.deadline, shown.seconds_left
            changed["clock"] = {"seconds": seconds, "whole": clock_length(view)} if view and seconds else None
        if prompt.question and not prompt.is_same(self._asked):
            self._spoken.append(prompt.question)
        self._asked, spoken, self._spoken = prompt, self._spoken, []
        if changed or spoken:
            self._send("state", changes=changed, spoken=" ".join(filter(None, spoken)))

    # As the session's front end

    def tell(self, news: News) -> None:
        text = news.text if news.speaker else isolate_names(news.text)
        more = {"seconds": news.seconds, "unplaced": news.unplaced // CHIP}
        self._send("news", text=text, tone=news.tone, speaker=news.speaker, **more)

    def follow(self, event: Happening) -> None:
        view, commentary = self.session.shown.view, self._commentary
        if outdates_message(event, commentary.me):
            self._send("outdated")
        if isinstance(event, ev.Snapshot):
            self._send("arrived", table=event.table)
        elif isinstance(event, ev.BetPlaced) and event.name == commentary.me:
            self._send("placed")
        elif isinstance(event, ev.Acted) and event.auto and event.name == commentary.me:
            self._send("lapsed")
        if view and isinstance(event, ev.TableEvent):
            self._spoken += [*commentary.on(event, view), *commentary.around(event, view)]
        elif view and isinstance(event, ev.Snapshot) and view.cards_are_out:
            self._spoken += commentary.table(view)
        elif isinstance(event, ev.Left):
            self.session.do(self._list_tables())

    async def _list_tables(self) -> None:
        # One who has been sent away is told that, and not that the lobby is out of reach.
        with suppress(Refusal):
            await self.session.client.list_tables()

    def refresh(self) -> None:
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._send_state)

    def show(self, page: Page) -> None:
        self._page = page
        self._send("page", title=page.title, blocks=state.blocks(page), opens=True)

    def complete(self, pending: Page, page: Page) -> None:
        if self._page is pending:
            self._send("page", title=page.title, blocks=state.blocks(page), opens=False)

    async def ask_secret(self, question: str) -> str:
        if self._secret:
            self._secret.cancel()
        self._secret = asyncio.Future()
        self._send("secret", question=question)
        return await self._secret

    def show_hint(self, hint: Hint) -> None:
        self._send("hint", hint=hint._asdict())
        self._spoken += hint.sentences

    def show_history(self, history: History, replay: Replay) -> None:
        self._history = history
        self._send("replay", replay=state.replay(replay, self._commentary.me), opens=True)

    def show_lobby(self) -> None:
        if self.session.client.view:
            self.session.leave_table()

    def show_form(self) -> None:
        self._form = TableForm.new(self.session.client.house)
        self._send("form", form=state.form(self._form, self.session.client.tables))

    def set_theme(self, theme: str | None) -> None:
        self._send("theme", theme=theme)
