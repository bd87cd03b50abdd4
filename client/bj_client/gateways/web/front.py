"""The browser's `Front`: it sends a page whatever has changed, and takes what was chosen there."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

import msgspec

from bj_client.bots.own_bots import OwnBots
from bj_client.client import Client
from bj_client.gateways.web import from_page, state, to_page
from bj_client.gateways.web.changes import Changes
from bj_client.gateways.web.felt import own_felt
from bj_client.gateways.web.menu import menu
from bj_client.happenings import Happening
from bj_client.present.answers import Choice
from bj_client.present.grammar import counted
from bj_client.present.keys import key_help
from bj_client.present.news import News, Told, Tone
from bj_client.present.pages.blocks import Hint, Page
from bj_client.present.pages.replay import Replay
from bj_client.present.prompts.prompt import BETS_CLOSED, Prompt, Topic
from bj_client.present.prompts.table_form import FIELDS, TableForm
from bj_client.present.prompts.table_prompt import held_for
from bj_client.present.words.absence import Bookmark
from bj_client.present.words.commentary import Commentary
from bj_client.present.words.labels import clock_length
from bj_client.saved.home import Home
from bj_client.session.history import History, progress, write_rounds
from bj_client.session.launch import Launch
from bj_client.session.session import Session
from bj_protocol import events as ev
from bj_protocol.chips import CHIP, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import clean, name_key, table_key

# One process serves every page, so each may keep only a few things waiting.
_MOST_WORK = 4
#: What others do is gathered for this long, and this much longer for each watcher, up to a limit.
_GATHER_SECONDS, _FOR_A_WATCHER, _LONGEST_GATHERING = 0.1, 0.005, 0.8
#: A screen reader hears of these in their place among the cards.
_SHOWN_ON_FELT = (Tone.HIT, Tone.MOMENT, Tone.ON_FELT, Tone.REACTION)


class WebFront:
    key_help: Sequence[tuple[str, str]] = key_help(
        own=[("T  /", "Chat; type a command")], skip="a tap on the felt"
    )

    def __init__(
        self,
        send: Callable[[to_page.Message], None],
        client: Client,
        launch: Launch,
        home: Home,
        bots: OwnBots,
    ) -> None:
        self.session = session = Session(self, client, launch, home, bots)
        self._send, self._client, self._home, self._bots = send, client, home, bots
        self._tasks, self._presenter, self._answers = session.tasks, session.presenter, session.answers
        self._tables, self._moving, self._practice = session.tables, session.moving, session.practice
        self._commentary = Commentary(client.name)
        self._changes = Changes()
        #: The line under the felt, and the timer that takes it down.
        self._ticker: Told | None = None
        self._ticker_timer: asyncio.TimerHandle | None = None
        #: For a screen reader: what has happened since the last state, and the question last put.
        self._spoken: list[str] = []
        self._asked: Prompt | None = None
        #: The amount in the page's field.
        self._draft = ""
        self._whose = f"{client.server_id}/{client.name}"
        # A page keeps its history and its form open through a lost connection, so it may go on with either.
        self._history = History(client)
        self._form: TableForm | None = None
        self._page: Page | None = None
        #: The page joins the pieces of one file at a time.
        self._downloading, self._received = asyncio.Lock(), asyncio.Event()
        self._secret: asyncio.Future[str] | None = None
        # Until the first table is found, so that the lobby does not flash by.
        self._due = True
        self._gathering: asyncio.TimerHandle | None = None
        #: Whether cards were being shown at the last state. A question waits for that to end.
        self._is_dealing = False

    def begin(self, hello: from_page.Hello) -> None:
        self._tasks.do(self._arrive(hello))

    async def _arrive(self, hello: from_page.Hello) -> None:
        """A page goes to the seat that is held for it, or else to where it was."""
        client, presenter = self._client, self._presenter
        presenter.last_bet, presenter.muted = hello.last_bet, set(hello.muted)
        presenter.resume(hello.table, hello.side_bets, hello.last_chat)
        try:
            await self._go_back(hello)
        except Refusal as refusal:
            self._answers.refuse(refusal.message)
        with suppress(msgspec.DecodeError):
            whose, before = msgspec.json.decode(hello.bookmark, type=tuple[str, Bookmark])
            if whose == self._whose:
                presenter.sent_bet = hello.sent_bet and hello.sent_bet * CHIP
                await self.session.catching_up.tell_since(before, waited=hello.reconnecting)
                if before.wish:
                    self._tasks.do(self.session.backing.resume(before.wish))
        if hello.link_key:
            self.session.commands.run(f"/host {clean(hello.link_key)}")
        self._due = False
        self.session.night_end.arrive()
        if client.view is None:
            await client.list_tables()

    async def _go_back(self, hello: from_page.Hello) -> None:
        held = self._client.held_table
        main = (self._client.show_table or self._client.house.main_table) if hello.link_key else ""
        if table := held or main or (hello.table if hello.reconnecting else await self._tables.first()):
            await self._moving.join(table, watch=hello.watch and not held)
        # An old tab's address must not cost a hand, so this asks first where one is in play.
        linked = (
            "" if hello.reconnecting or hello.returning or held == self._client.show_table else hello.table
        )
        if held and linked and name_key(held) not in (name_key(linked), table_key(linked)):
            self._moving.go_to(linked, watch=hello.watch)

    def take(self, message: from_page.Message) -> None:
        is_practice = isinstance(message, from_page.Answer) and message.topic == Topic.PRACTICE
        prompt = (self._practice.prompt if is_practice else None) or self._answers.prompt
        match message:
            case from_page.Answer(choice="") if prompt.stakes and prompt.stakes.round == message.number:
                self._answers.bet(prompt.stakes, message.amount)
            case from_page.Answer(choice=""):
                self._answers.refuse(BETS_CLOSED)
            case from_page.Answer() if (message.topic, message.number) == (prompt.topic, prompt.number):
                known = (*prompt.choices, *prompt.barred, *prompt.sides)
                # A trick's choice may be of hands that have changed since.
                overtaken = Choice(message.choice, "") if prompt.targets else None
                if choice := next((c for c in known if c.id == message.choice), overtaken):
                    self._answers.choose(prompt, choice)
            case from_page.Draft():
                self._draft = message.amount
            case from_page.Secret() if self._secret and not self._secret.done():
                self._secret.set_result(message.text)
            case from_page.Aside():
                for aside in (aside for aside in self._answers.asides if aside.about == message.about):
                    if choice := next((c for c in aside.choices if c.id == message.choice), None):
                        self._answers.choose_aside(aside, choice)
            case from_page.Received():
                self._received.set()
            case from_page.Skip():
                self._presenter.skip()
            case from_page.Friend():
                try:
                    self.session.backing.offer(message.name)
                except Refusal as refusal:
                    self._answers.refuse(refusal.message)
            case from_page.Field() if any(option.key == message.key for option in FIELDS):
                self._form = self._form or TableForm.new(self._client.house)
                with suppress(Refusal):
                    self._form.set(message.key, message.value)
            case from_page.Line() if not (text := clean(message.text).strip()).startswith("/"):
                self._tasks.do(self._say(text))
            case from_page.Line() | from_page.Replay() | from_page.Open() if len(self._tasks) >= _MOST_WORK:
                self._answers.refuse("Still busy with what you asked before. Try again in a moment.")
            case from_page.Line():
                self.session.commands.run(clean(message.text))
            case from_page.Replay():
                self._tasks.do(self._replay(message.back))
            case from_page.Open() if self._form:
                self._moving.submit_form(self._form)
        # The server's answer to a move is about to change the state again.
        self.refresh(can_wait=isinstance(message, from_page.Answer) and message.topic == Topic.MOVE)

    async def _say(self, text: str) -> None:
        try:
            await self._client.say(text)
        except Refusal:
            self._send(to_page.Unsaid(text))
            raise

    async def _replay(self, back: int) -> None:
        replay = state.replay(await self._history.replay(back), self._client.name)
        self._send(to_page.ShowReplay(replay, opens=False))

    def _state(self) -> to_page.State:
        client, presenter, prompt = self._client, self._presenter, self._answers.prompt
        view, form, seconds = presenter.view, self._form, presenter.seconds_left
        if presenter.side_bets:
            self._home.remember("side-bets", "used")
        kept = {key: self._home.recall(key) or "" for key in from_page.KEPT}
        reviews, counting = self.session.coach.reviews, self.session.coaching.count_mode
        # A seat shows its own chips, and a watcher's must not run ahead of the cards.
        chips = "" if presenter.seat else count_chips(presenter.own_chips if view else client.balance)
        return to_page.State(
            me=to_page.Me(client.name, chips, kept, client.is_host),
            whereabouts=state.whereabouts(presenter, client.name),
            bookmark=msgspec.json.encode((self._whose, self.session.catching_up.bookmark)).decode(),
            last_chat=state.last_chat(presenter),
            held=held_for(view, client.name),
            lobby=None if view else state.lobby(self._tables.listings, client.house.main_table, client.name),
            may_open=client.house.player_tables,
            table=state.table(view, self.session.coaching.count_on_show) if view else None,
            felt=own_felt(presenter, view, client.name, counts=counting != "off") if view else None,
            prompt=state.prompt(prompt, view, presenter.side_bets),
            preview=prompt.stakes and state.preview(self._draft, prompt.stakes, presenter.side_bets),
            asides=[state.aside(aside) for aside in self._answers.asides],
            lesson=state.lesson(lesson, self._practice.number) if (lesson := self._practice.lesson) else None,
            reactions=state.reactions(prompt, view, client.name),
            form=state.form(form, client.tables) if form else None,
            edge=self.session.coach.edge_so_far(form.rules(), self.refresh) if form else None,
            menu=menu(client, presenter, counting, reviews=reviews, has_bots=bool(self._bots)),
            keys=state.shortcuts(presenter),
            trouble=presenter.alarm or presenter.trouble,
            clock=to_page.Clock(seconds, clock_length(view)) if view and seconds else None,
        )

    def _send_state(self) -> None:
        self._due, prompt = False, self._answers.prompt
        if self._gathering:
            self._gathering.cancel()
        self._gathering = None
        if self._presenter.view is None and self._client.view is not None:
            return
        self._is_dealing = self._presenter.is_dealing
        changed = self._changes.to(self._state(), self._presenter.deadline)
        if prompt.question and not prompt.is_same(self._asked):
            self._spoken.append(prompt.question)
        self._asked, spoken, self._spoken = prompt, self._spoken, []
        if changed or spoken:
            self._send(to_page.Changed(changed, " ".join(filter(None, spoken))))

    # As the session's front end

    def tell(self, news: News) -> None:
        if call_out := state.call_out(news):
            # A moment follows the state that has its card.
            self.refresh(can_wait=not news.moment)
            asyncio.get_running_loop().call_soon(self._send, call_out)
        if news.tone in _SHOWN_ON_FELT:
            self._spoken.append(news.text)
        elif news.tone != Tone.REFUSAL:
            self._ticker = Told(news, time.monotonic())
            self._time_ticker()
        if not news.reaction:
            self._send(state.news(news, self._presenter.view))

    def _time_ticker(self) -> None:
        if self._ticker_timer:
            self._ticker_timer.cancel()
        if self._ticker and (seconds := self._ticker.until - time.monotonic()) <= 0:
            self._ticker = None
            self._send(to_page.Happened("stale"))
        elif self._ticker and seconds < math.inf:
            self._ticker_timer = asyncio.get_running_loop().call_later(seconds, self._time_ticker)

    def follow(self, event: Happening) -> None:
        view, commentary = self._presenter.view, self._commentary
        if self._presenter.outdates_message(event):
            self._send(to_page.Happened("moved on"))
        if self._ticker and (until := self._ticker.until):
            self._ticker.follow(event, moves_on=False)
            if self._ticker.until != until:
                self._time_ticker()
        match event:
            case ev.Snapshot():
                self._send(to_page.Arrived(event.table))
                self._spoken += commentary.table(event.view) if event.view.cards_are_out else []
            case ev.BetPlaced(name=commentary.me) | ev.BetSealed(name=commentary.me):
                self._send(to_page.Happened("placed"))
            case ev.Acted(name=commentary.me, auto=True):
                self._send(to_page.Happened("lapsed"))
            case ev.Left():
                self._tasks.do(self._list_tables())
        if view and isinstance(event, ev.TableEvent | ev.OwnBet):
            self._spoken += [*commentary.on(event, view), *commentary.around(event, view)]

    async def _list_tables(self) -> None:
        # One who has been sent away is told that, and not that the lobby is out of reach.
        with suppress(Refusal):
            await self._client.list_tables()

    def refresh(self, *, can_wait: bool = False) -> None:
        if self._due or (can_wait and self._gathering):
            return
        loop, view = asyncio.get_running_loop(), self._presenter.view
        if can_wait and view and self._is_dealing == self._presenter.is_dealing:
            seconds = min(_GATHER_SECONDS + _FOR_A_WATCHER * view.watchers, _LONGEST_GATHERING)
            self._gathering = loop.call_later(seconds, self.refresh)
        else:
            self._due = True
            loop.call_soon(self._send_state)

    def show(self, page: Page) -> None:
        self._page = page
        self._send(to_page.ShowPage(page.title, state.blocks(page), opens=True))

    def complete(self, pending: Page, page: Page) -> None:
        if self._page is pending:
            self._send(to_page.ShowPage(page.title, state.blocks(page), opens=False))

    async def ask_secret(self, question: str) -> str:
        if self._secret:
            self._secret.cancel()
        self._secret = asyncio.Future()
        self._send(to_page.AskSecret(question))
        return await self._secret

    def show_hint(self, hint: Hint) -> None:
        self._send(to_page.ShowHint(hint))
        self._spoken += hint.sentences

    def show_history(self, history: History, replay: Replay) -> None:
        self._history = history
        self._send(to_page.ShowReplay(state.replay(replay, self._client.name), opens=True))

    async def export(self, name: str) -> str:
        name = PurePosixPath(name).name
        async with self._downloading:
            self._send(to_page.Download(None))
            count = await write_rounds(self._client, name, self._send_piece)
            self._send(to_page.Download("", name))
        return f"Downloaded {counted(count, 'round')} as {name}"

    async def _send_piece(self, text: str, count: int) -> None:
        """Only one piece is on its way at a time, so play is never queued behind a whole file."""
        self._received.clear()
        self._send(to_page.Download(text, progress=progress(count)))
        await self._received.wait()

    def show_lobby(self) -> None:
        self._moving.leave_table()

    def show_form(self) -> None:
        self._form = TableForm.new(self._client.house)
        self._send(to_page.ShowForm(state.form(self._form, self._client.tables)))

    def set_theme(self, theme: str | None) -> None:
        self._send(to_page.SetTheme(theme))
