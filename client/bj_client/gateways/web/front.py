"""The browser's `Front`: it sends a page whatever has changed, and takes what was chosen there."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

import msgspec

from bj_client.client import Client
from bj_client.gateways.web import from_page, state
from bj_client.happenings import Happening
from bj_client.present.keys import key_help
from bj_client.present.pages.blocks import Hint, Page
from bj_client.present.pages.replay import Replay
from bj_client.present.prompts.prompt import BETS_CLOSED, Prompt
from bj_client.present.prompts.table_form import FIELDS, TableForm
from bj_client.present.words.absence import Bookmark
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words.commentary import Commentary
from bj_client.present.words.grammar import counted
from bj_client.present.words.labels import clock_length
from bj_client.present.words.news import News, Tone, outdates_message
from bj_client.saved.home import Home
from bj_client.session.export import write_rounds
from bj_client.session.history import History
from bj_client.session.login import Launch
from bj_client.session.session import Session
from bj_client.session.slash import run_slash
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

    async def begin(self, hello: from_page.Hello) -> None:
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

    async def _go_back(self, hello: from_page.Hello) -> None:
        session, held = self.session, self.session.client.held_table
        if table := held or (hello.table if hello.reconnecting else await session.tables.first()):
            await session.join(table, watch=hello.watch and not held)
        # An old tab's address must not cost a hand, so this asks first where one is in play.
        linked = "" if hello.reconnecting or hello.returning else hello.table
        if held and linked and name_key(held) not in (name_key(linked), table_key(linked)):
            session.go_to(linked, watch=hello.watch)

    def take(self, message: from_page.Message) -> None:
        session, prompt = self.session, self.session.prompt
        match message:
            case from_page.Answer(choice="") if prompt.stakes and prompt.stakes.round == message.number:
                session.bet(prompt.stakes, message.amount)
            case from_page.Answer(choice=""):
                session.tell(BETS_CLOSED, Tone.REFUSAL)
            case from_page.Answer() if (message.topic, message.number) == (prompt.topic, prompt.number):
                known = (*prompt.choices, *prompt.barred, *prompt.sides)
                if choice := next((c for c in known if c.id == message.choice), None):
                    session.choose(prompt, choice)
            case from_page.Draft():
                self._draft = message.amount
            case from_page.Secret() if self._secret and not self._secret.done():
                self._secret.set_result(message.text)
            case from_page.Call() if call := session.gathering.call:
                if choice := next((c for c in call.choices if c.id == message.choice), None):
                    session.answer_call(choice)
            case from_page.Skip():
                session.shown.paced.skip()
            case from_page.Field() if any(option.key == message.key for option in FIELDS):
                self._form = self._form or TableForm.new(session.client.house)
                with suppress(Refusal):
                    self._form.set(message.key, message.value)
            case from_page.Line() | from_page.Replay() | from_page.Open() if len(session.work) >= _MOST_WORK:
                session.tell("Still busy with what you asked before. Try again in a moment.", Tone.REFUSAL)
            case from_page.Line():
                text = clean(message.text).strip()
                session.do(run_slash(session, text) if text.startswith("/") else self._say(text))
            case from_page.Replay():
                session.do(self._replay(self._history, message.back))
            case from_page.Open() if self._form:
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
                "kept": {key: session.home.recall(key) or "" for key in from_page.KEPT},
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
