"""Going to a table, at the host's call too, and leaving one. What would leave a stake behind asks first."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bj_client.client import Client
from bj_client.happenings import Happening
from bj_client.present.answers import Choice
from bj_client.present.prompts.side_questions import JOIN, Aside, before_leaving, call_to
from bj_client.present.prompts.table_form import TableForm
from bj_client.present.words.news import News, Tone
from bj_client.session.confirmations import Confirmations
from bj_client.session.front import Front
from bj_client.session.going.tables import Tables, table_of
from bj_client.session.tasks import Tasks
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.rules import GATHERING_SECONDS
from bj_protocol.text import name_key
from bj_protocol.view import Seat


class HostCall:
    def __init__(
        self, go: Callable[[str], None], on_lapse: Callable[[], None], result_seconds: float
    ) -> None:
        """`result_seconds` is the time to see how the hand came out, before the table goes."""
        self.call: Aside | None = None
        #: The length of the night's tournament, if the call is to that.
        self.rounds = 0
        self._go, self._on_lapse, self._result_seconds = go, on_lapse, result_seconds
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_accepted(self) -> bool:
        return bool(self.call and self.call.accepted)

    @property
    def is_leaving(self) -> bool:
        return self.is_accepted and self._timer is not None

    def accept(self, *, in_a_hand: bool) -> None:
        if self.call and in_a_hand:
            self._set(call_to(self.call.about, self.rounds, accepted=True))
        else:
            self._leave()

    def hear(self, table: str, rounds: int, by: str = "") -> None:
        if not (self.call and self.call.accepted and self.call.about == table):
            self.rounds = rounds
            self._set(call_to(table, rounds, by), GATHERING_SECONDS, self._lapse)

    def follow(self, event: Happening, seat: Seat | None, *, seat_is_due: bool = False) -> None:
        """`seat` is the player's, as shown after the event."""
        match event:
            case ev.Notice(kind="gather", table=str(table), accepted=True):
                self.rounds = event.rounds
                self._set(call_to(table, event.rounds, accepted=True))
            case ev.Notice(kind="gather", table=str(table)):
                self.hear(table, event.rounds, event.by)
            case ev.Notice(kind="gather", table=None):
                self.forget()
            case ev.Snapshot() if seat and self.call and event.table == self.call.about:
                self.forget()
        if self.is_accepted and (seat_is_due or (seat and seat.staked)):
            self._set(self.call)
        elif self.is_accepted and not self._timer:
            self._set(self.call, self._result_seconds, self._leave)

    def forget(self) -> None:
        self._set(None)

    def _leave(self) -> None:
        if call := self.call:
            self._go(call.about)
            self._lapse()

    def _lapse(self) -> None:
        self.forget()
        self._on_lapse()

    def _set(self, call: Aside | None, seconds: float = 0, then: Callable[[], None] | None = None) -> None:
        if self._timer:
            self._timer.cancel()
        self.call, self._timer = call, then and asyncio.get_running_loop().call_later(seconds, then)


class Moving:
    def __init__(
        self,
        front: Front,
        client: Client,
        tasks: Tasks,
        tables: Tables,
        confirmations: Confirmations,
        pause: float,
    ) -> None:
        self._front, self._client, self._tasks = front, client, tasks
        self._tables, self._confirmations = tables, confirmations
        self._host_call = HostCall(self.go_to, front.refresh, pause)
        self._opening: asyncio.Task[object] | None = None
        self._arrived_at = ""

    @property
    def call(self) -> Aside | None:
        return self._host_call.call

    @property
    def is_leaving(self) -> bool:
        return self._host_call.is_leaving

    def answer_call(self, choice: Choice) -> None:
        """Leaving a tournament asks first, so that is not put off to the middle of another question."""
        view, seat = self._client.view, self._client.seat
        if choice == JOIN:
            self._host_call.accept(in_a_hand=bool(view and seat and seat.staked and not view.tournament))
        else:
            self._host_call.forget()
        if self._host_call.rounds and (choice != JOIN or self.call):
            self._tasks.do(self._tell_server(cmd.AcceptCall() if choice == JOIN else cmd.DeclineCall()))

    def accept_own_call(self, table: str, rounds: int) -> None:
        if not (self._client.seat and table_of(self._client).table == table):
            self._host_call.hear(table, rounds)
            self.answer_call(JOIN)

    async def _tell_server(self, answer: cmd.Command) -> None:
        """An answer that is lost is asked for again, since a call is repeated at each login."""
        with suppress(Refusal):
            await self._client.request(answer)

    def go_back(self) -> None:
        """From the night's tournament to the main table."""
        self.go_to(self._client.house.main_table)

    def go_to(self, table: str, *, watch: bool = False) -> None:
        view = self._client.view
        if view and name_key(view.table) == name_key(table) and not watch:
            self._tasks.do(self.join(table))
        else:
            self._before_leaving(lambda: self._tasks.do(self.join(table, watch=watch)))

    async def join(self, table: str, *, watch: bool = False) -> None:
        """Going anywhere settles an accepted call, but coming back to a held seat does not."""
        is_coming_back = self._client.view is None and table == self._client.held_table
        if note := await self._tables.join(table, watch=watch):
            self._front.tell(News(note))
        if self._host_call.is_accepted and not is_coming_back:
            self._host_call.forget()

    async def sit(self) -> None:
        view = table_of(self._client)
        await (self._client.sit_out(False) if self._client.seat else self.join(view.table))

    def open_table(self, form: TableForm) -> None:
        """Raises `Refusal` for options that cannot go together."""

        async def open_and_join() -> None:
            name = await self._client.open_table(form.name.strip(), private=form.private, **form.options())
            await self.join(name)
            if form.above_house:
                self._front.tell(News(form.above_house))

        def open_once() -> None:
            if self._opening is None or self._opening.done():
                self._opening = self._tasks.do(open_and_join())

        form.settings()
        self._before_leaving(open_once)

    def submit_form(self, form: TableForm) -> None:
        if problem := form.problem(self._client.tables):
            self._front.tell(News(problem.text, Tone.REFUSAL))
        else:
            self.open_table(form)

    def leave_table(self) -> None:
        if self._client.view:
            self._before_leaving(lambda: self._tasks.do(self._client.leave()))

    def quit(self) -> None:
        self._before_leaving(self._tasks.stop)

    def stop(self) -> None:
        self._host_call.forget()

    def follow(self, event: Happening, seat: Seat | None) -> None:
        # A login is told of a call before it is shown the seat that was held for it.
        has_arrived = self._arrived_at or isinstance(event, ev.Snapshot)
        self._host_call.follow(event, seat, seat_is_due=bool(self._client.held_table and not has_arrived))
        if (
            isinstance(event, ev.Notice)
            and event.rounds
            and not event.accepted
            and self._host_call.is_accepted
        ):
            # The server calls again, so it has not heard the yes.
            self._tasks.do(self._tell_server(cmd.AcceptCall()))
        elif isinstance(event, ev.Left):
            self._tasks.do(self._tables.send_bots_home())
        elif isinstance(event, ev.Snapshot) and event.table != self._arrived_at:
            self._arrived_at = event.table
            if event.view.settings.private:
                text = f"This table is private. Its code is {event.table}. /invite gives its link."
                self._front.tell(News(text))

    def _before_leaving(self, leave: Callable[[], object]) -> None:
        def question() -> str:
            return before_leaving(self._client.view, self._client.seat)

        asked = question()
        self._confirmations.ask_first(asked, leave, lambda: question() == asked)
