"""One person's evening at a server. A front end hands it what they chose, and it does the rest."""

import asyncio
import copy
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from bj_client.client import Client
from bj_client.coach.counter import Counter
from bj_client.coach.table_coach import Coaching
from bj_client.coach.worker import Studies
from bj_client.errors import ClientError
from bj_client.happenings import Happening, LinkLost, LinkRestored
from bj_client.present.answers import YES, Choice
from bj_client.present.bets import side_stakes, side_words
from bj_client.present.bets.amounts import Stakes, read_bet
from bj_client.present.presenter import Presenter
from bj_client.present.prompts import prompt as prompts
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.table_form import TableForm
from bj_client.present.words.absence import Bookmark
from bj_client.present.words.news import News, Tone
from bj_client.saved.home import Home
from bj_client.session import export
from bj_client.session.catching_up import catch_up
from bj_client.session.confirmations import Doubts
from bj_client.session.front import Front
from bj_client.session.host_call import Gathering
from bj_client.session.identity import GUEST, Identity
from bj_client.session.login import Launch
from bj_client.session.tables import Tables
from bj_protocol import events as ev
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.codec import NO_COMMAND
from bj_protocol.errors import ProtocolError, Refusal
from bj_protocol.record import record_of
from bj_protocol.text import name_key
from bj_protocol.view import Phase, View

Work = Coroutine[Any, Any, object]

TOO_OLD = "This server is too old for that. Ask the host to upgrade it."
_SENT_AWAY = ("kicked", "banned", "server_gone")


class SentAway(ClientError):
    """The session was ended for the player, who is still owed its last line."""

    def __init__(self, cause: ClientError, farewell: str) -> None:
        super().__init__(cause.code, cause.message)
        self.farewell = farewell


class Session:
    """Its methods return at once, so that a key typed right behind another finds the new prompt."""

    def __init__(self, front: Front, client: Client, server_id: str, launch: Launch, home: Home) -> None:
        self.front, self.client, self.launch, self.home = front, client, launch, home
        card_seconds = launch.card_seconds
        self.shown = Presenter(client, self._pass_on, self._follow, card_seconds, vouches=not launch.hosted)
        self.tables = Tables(client, server_id, launch, home)
        self.identity = Identity(client, server_id, launch, home)
        self.coach = Coaching(client, home, launch.studies or Studies(home.folder))
        self.counter = Counter(home)
        self.gathering = Gathering(self.go_to, front.refresh, 5 * card_seconds)
        #: Takes a file's name, and returns a sentence on where the player's rounds went.
        self.export: Callable[[str], Awaitable[str]] = partial(export.save, client, home)
        self.muted: set[str] = set()
        #: What has been asked for, and is not yet done.
        self.work: set[asyncio.Task[object]] = set()
        self._doubts = Doubts(asks=launch.interactive)
        self._invited_to = ""
        #: How far the player had been told when the connection went, until they have been told the rest.
        self._absent_from: Bookmark | None = None
        #: A bet that the server has not answered.
        self._sent_bet: int | None = None
        self._opening: asyncio.Task[object] | None = None
        self._over = asyncio.Future[None]()

    async def run(self, main: Work) -> None:
        """Follow the game beside the front end's `main`, until `stop` or an error in either."""
        self.do(self._arrive())
        tasks = [asyncio.create_task(work) for work in (self._listen(), main)]
        for task in tasks:
            task.add_done_callback(lambda task: self._ended(task, refusals_pass=False))
        try:
            await self._over
        except ClientError as error:
            if error.code in _SENT_AWAY:
                raise SentAway(error, self._farewell()) from None
            raise
        finally:
            self.shown.paced.stop()
            self.gathering.forget()
            self.coach.stop()
            for task in (*tasks, *self.work):
                task.cancel()

    def stop(self, error: BaseException | None = None) -> None:
        if not self._over.done():
            self._over.set_exception(error) if error else self._over.set_result(None)

    async def end(self, *, leave: bool = True, keep_bots: bool = False) -> str:
        """Close the client, and return the last line that the player sees."""
        if not keep_bots:
            await self.tables.company.send_home()
        await self.client.close(leave=leave)
        return self._farewell()

    def _farewell(self) -> str:
        client = self.client
        in_play = f"Your stake of {format_chips(client.staked)} plays on. " if client.staked else ""
        return f"{in_play}You leave with {count_chips(client.balance)}."

    def do(self, work: Work) -> asyncio.Task[object]:
        """Start something that may wait. A refusal becomes news; anything worse ends the session."""
        self.work.add(task := asyncio.create_task(work))
        task.add_done_callback(self._ended)
        return task

    def tell(self, text: str, tone: Tone = Tone.NOTICE) -> None:
        self.front.tell(News(text, tone))

    def table(self) -> View:
        """For what can be done only at one."""
        if view := self.client.view:
            return view
        raise Refusal("not_at_table", "Join a table first.")

    # Answers

    @property
    def prompt(self) -> Prompt:
        """The presenter's, unless the player must first say whether they are sure."""
        return prompts.sure(doubt) if (doubt := self._doubts.text) else self.shown.prompt

    def choose(self, prompt: Prompt, choice: Choice) -> None:
        client = self.client
        others: dict[str, Callable[[], Work]] = {
            "new_game": client.new_game,
            "sit": self.sit,
            "start": self.start_tournament,
            "odds": self.show_odds,
            "take_back": client.take_back,
        }
        if prompt.topic == Topic.SURE:
            self._doubts.answer(yes=choice == YES)
        elif prompt.topic == Topic.COUNT and self.shown.view:
            self.shown.quiz = None
            self.tell(self.counter.mark(int(choice.id), self.shown.view))
        elif choice in prompt.barred:
            self.tell(choice.note, Tone.REFUSAL)
        elif choice in prompt.sides and prompt.stakes:
            self.set_side_bets(side_stakes.stepped(self.shown.side_bets, choice.id, prompt.stakes))
        elif choice.id in others:
            self.do(others[choice.id]())
        else:
            self._doubts.ask_first(
                choice.doubt,
                lambda: self.do(client.act(choice.id, prompt.number)),
                lambda: prompt.is_same(self.shown.prompt),
            )

    def bet(self, stakes: Stakes, text: str) -> None:
        view = self.client.view
        try:
            amount = read_bet(text, stakes)
        except Refusal as refusal:
            self.tell((view and side_stakes.misplaced(text, view.rules)) or refusal.message, Tone.REFUSAL)
            return
        if view and view.phase != Phase.BETTING and self.shown.prompt.topic == Topic.SITTING_OUT:
            self.do(self.client.sit_out(False))
            self.tell(
                "Cards are out, so that bet was not placed. You are in from the next round.", Tone.REFUSAL
            )
        else:
            self._place(amount, stakes)

    def set_side_bets(self, side_bets: dict[str, int]) -> None:
        """They go with every bet from now on, and with one that is already down."""
        self.shown.side_bets = side_bets
        if (seat := self.shown.seat) and seat.bet and (stakes := self.shown.prompt.stakes):
            self._place(seat.bet, stakes)

    def _place(self, amount: int, stakes: Stakes) -> None:
        side_bets, note = side_stakes.fitted(self.shown.side_bets, amount, stakes.chips)
        if note:
            self.tell(note)
        self._sent_bet = amount
        self.do(self.client.bet(amount, stakes.round, side_bets))

    async def sit(self) -> None:
        view = self.table()
        await (self.client.sit_out(False) if self.client.seat else self.join(view.table))

    async def start_tournament(self) -> None:
        client, doubt = self.client, ""
        if (
            (view := client.view)
            and (prompt := self.shown.prompt).topic == Topic.BEFORE_TOURNAMENT
            and prompt.choices
        ):
            # An older server cannot say who is where.
            with suppress(Refusal):
                doubt = prompts.starting_doubt(await client.who(), view)
        self._doubts.ask_first(
            doubt,
            lambda: self.do(client.start_tournament()),
            lambda: self.shown.prompt.topic == Topic.BEFORE_TOURNAMENT,
        )

    def answer_call(self, choice: Choice) -> None:
        """Leaving a tournament asks first, so that is not put off to the middle of another question."""
        view, seat = self.client.view, self.client.seat
        if choice == prompts.JOIN:
            self.gathering.accept(in_a_hand=bool(view and seat and seat.staked and not view.tournament))
        else:
            self.gathering.forget()

    async def show_odds(self) -> None:
        if self.coach.allowed and self.shown.prompt.sides and self.shown.view:
            self.tell(side_words.worth_now(self.shown.view))
            return
        self.front.show_hint(await self.coach.hint(self.shown.view, gives_count=self.counter.mode == "on"))

    # Coming and going. What would leave a stake behind asks first.

    def go_to(self, table: str, *, watch: bool = False) -> None:
        view = self.client.view
        if view and name_key(view.table) == name_key(table) and not watch:
            self.do(self.join(table))
        else:
            self.before_leaving(lambda: self.do(self.join(table, watch=watch)))

    async def join(self, table: str, *, watch: bool = False) -> None:
        if note := await self.tables.join(table, watch=watch):
            self.tell(note)
        if (call := self.gathering.call) and call.accepted:
            self.gathering.forget()

    def open_table(self, form: TableForm) -> None:
        """Raises `Refusal` for options that cannot go together."""

        async def open_and_join() -> None:
            await self.join(
                await self.client.open_table(form.name.strip(), private=form.private, **form.options())
            )
            if form.above_house:
                self.tell(form.above_house)

        def open_once() -> None:
            if self._opening not in self.work:
                self._opening = self.do(open_and_join())

        form.settings()
        self.before_leaving(open_once)

    def submit_form(self, form: TableForm) -> None:
        if problem := form.problem(self.client.tables):
            self.tell(problem.text, Tone.REFUSAL)
        else:
            self.open_table(form)

    def leave_table(self) -> None:
        self.before_leaving(lambda: self.do(self.client.leave()))

    def quit(self) -> None:
        self.before_leaving(self.stop)

    def before_leaving(self, leave: Callable[[], object]) -> None:
        def doubt() -> str:
            return prompts.leaving_doubt(self.client.view, self.client.seat)

        text = doubt()
        self._doubts.ask_first(text, leave, lambda: doubt() == text)

    # Keeping up

    @property
    def bookmark(self) -> Bookmark:
        return self._absent_from or self.shown.bookmark

    async def catch_up(self, before: Bookmark, sent_bet: int | None, *, waited: bool = True) -> None:
        """Tell the player what they have missed. If the connection goes again, that waits for its return."""
        self._absent_from, self._sent_bet = before, sent_bet
        with suppress(Refusal):
            for news in await catch_up(self.client, before, sent_bet, waited=waited):
                self.front.tell(news)
        if self.client.connected:
            self._absent_from = self._sent_bet = None

    async def _arrive(self) -> None:
        if self.client.is_guest:
            self.tell(GUEST)
        if key := self.identity.saved_host_key:
            with suppress(Refusal):
                await self.client.unlock_host(key)

    async def _listen(self) -> None:
        async for event in self.client:
            self.shown.hear(event)
            self.front.refresh()

    def _ended(self, task: asyncio.Task[Any], *, refusals_pass: bool = True) -> None:
        self.work.discard(task)
        error = None if task.cancelled() else task.exception()
        if refusals_pass and isinstance(error, Refusal | ProtocolError):
            self.tell(TOO_OLD if str(error).startswith(NO_COMMAND) else str(error), Tone.REFUSAL)
        elif error:
            self.stop(error)
        self.front.refresh()

    def _pass_on(self, news: News) -> None:
        if name_key(news.speaker) not in self.muted:
            self.front.tell(news)

    def _follow(self, event: Happening) -> None:
        self.front.follow(event)
        view, seat = self.shown.view, self.shown.seat
        self.gathering.follow(event, seat)
        self._mind_connection(event)
        if isinstance(event, ev.Left):
            self.do(self.tables.company.send_home())
        elif isinstance(event, ev.Snapshot) and event.table != self._invited_to:
            self._invited_to = event.table
            if event.view.settings.private:
                self.tell(f"This table is private. Its code is {event.table}, and /invite gives its link.")
            if caution := self.counter.caution(event.view):
                self.tell(caution)
        elif isinstance(event, ev.Turn) and view and event.name == self.client.name:
            if tips := self.coach.tips(view):
                self.front.show_hint(tips)
        elif isinstance(event, ev.Betting) and view:
            self._put_quiz(view)
        elif isinstance(event, ev.Settled) and view and seat:
            if self.coach.reviews and view.settings.coach:
                self.do(self._review(copy.deepcopy(record_of(view))))
            if seat.result and self.identity.owes_offer:
                self.do(self._offer_pin())
        self.front.refresh()

    def _mind_connection(self, event: Happening) -> None:
        match event:
            case LinkLost():
                self._absent_from = self.bookmark
            case ev.BetPlaced(name=self.client.name) | ev.Error() if not self._absent_from:
                self._sent_bet = None
            case ev.Snapshot() | ev.Left() | LinkRestored() if self._absent_from and not self.shown.offline:
                self.do(self.catch_up(self._absent_from, self._sent_bet))

    def _put_quiz(self, view: View) -> None:
        """Someone with no bet to make has no time for a prompt, and a pipe cannot know that one is coming."""
        quiz, seat = self.counter.question(view), self.shown.seat
        if seat and not seat.sitting_out and self.launch.interactive:
            self.shown.quiz = quiz
        elif quiz:
            self.tell(f"{quiz.text} Answer as in /count -2")

    async def _offer_pin(self) -> None:
        if offer := await self.identity.offer_pin():
            self.tell(offer)

    async def _review(self, record: ev.Record) -> None:
        if sentences := await self.coach.review(record):
            self.tell(" ".join(sentences))
