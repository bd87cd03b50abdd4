"""Going to a table, at the host's call too, and leaving one. What would leave a stake behind asks first."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bj_client.happenings import Called, Happening
from bj_client.present.answers import Choice
from bj_client.present.formats import format_of
from bj_client.present.news import News, Step, Tone
from bj_client.present.prompts.side_questions import JOIN, Aside, call_to
from bj_client.present.prompts.table_form import TableForm
from bj_client.session.going.host_call import HostCall
from bj_client.session.going.tables import Tables, table_of
from bj_client.session.part import Part
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.text import name_key
from bj_protocol.view import Seat


@dataclass
class Moving(Part):
    tables: Tables

    def __post_init__(self) -> None:
        self._host_call = HostCall(self.go_to, self.front.refresh, 5 * self.launch.card_seconds)
        self._opening: asyncio.Task[object] | None = None
        self._arrived_at = self._going_to = ""

    @property
    def call(self) -> Aside | None:
        return call_to(call) if (call := self._host_call.call) else None

    @property
    def is_leaving(self) -> bool:
        return self._host_call.is_leaving

    def answer_call(self, choice: Choice) -> None:
        """Leaving a tournament asks first, so that is not put off to the middle of another question."""
        view, seat, call = self.client.view, self.client.seat, self._host_call.call
        if choice == JOIN:
            in_a_hand = view and seat and seat.staked and not format_of(view).is_under_way(view)
            self._host_call.accept(in_a_hand=bool(in_a_hand))
        else:
            self._host_call.forget()
        if call and call.rounds and (choice != JOIN or self.call):
            self.tasks.do(self._tell_server(cmd.AcceptCall() if choice == JOIN else cmd.DeclineCall()))

    def accept_own_call(self, call: Called) -> None:
        is_there = self.client.seat and table_of(self.client).table == call.table
        if not (is_there or self._going_to == call.table):
            self._host_call.hear(call)
            self.answer_call(JOIN)

    def _join_show_unasked(self) -> None:
        """From the main table or the lobby. A visit's first table is found without this."""
        call, client = self._host_call.call, self.client
        has_arrived = self._arrived_at or client.tables
        is_in_the_way = client.view.table == client.house.main_table if client.view else has_arrived
        if call and call.show and not call.accepted and is_in_the_way and not self.launch.watch:
            self.accept_own_call(call)

    async def _tell_server(self, answer: cmd.Command) -> None:
        """An answer that is lost is asked for again, since a call is repeated at each login."""
        with suppress(Refusal):
            await self.client.request(answer)

    def go_back(self) -> None:
        """From the night's show or tournament to the main table, where its call would bring them back."""
        if self.client.view and self.client.view.call:
            self.tasks.do(self._tell_server(cmd.DeclineCall()))
        self.go_to(self.client.house.main_table)

    def go_to(self, table: str, *, watch: bool = False) -> None:
        view = self.client.view
        if view and name_key(view.table) == name_key(table) and not watch:
            self.tasks.do(self.join(table))
        else:
            self._before_leaving(lambda: self.tasks.do(self.join(table, watch=watch)))

    async def join(self, table: str, *, watch: bool = False) -> None:
        """Going anywhere settles an accepted call, but coming back to a held seat does not."""
        is_coming_back = self.client.view is None and table == self.client.held_table
        self._going_to = table
        try:
            if note := await self.tables.join(table, watch=watch):
                self.front.tell(News(note))
        finally:
            self._going_to = ""
        if self._host_call.is_accepted and not is_coming_back:
            self._host_call.forget()

    async def sit(self) -> None:
        view = table_of(self.client)
        await (self.client.sit_out(False) if self.client.seat else self.join(view.table))

    def open_table(self, form: TableForm) -> None:
        """Raises `Refusal` for options that cannot go together."""

        async def open_and_join() -> None:
            name = await self.client.open_table(form.name.strip(), private=form.private, **form.options())
            await self.join(name)
            if form.above_house:
                self.front.tell(News(form.above_house))

        def open_once() -> None:
            if self._opening is None or self._opening.done():
                self._opening = self.tasks.do(open_and_join())

        form.settings()
        self._before_leaving(open_once)

    def submit_form(self, form: TableForm) -> None:
        if problem := form.problem(self.client.tables):
            self.front.tell(News(problem.text, Tone.REFUSAL))
        else:
            self.open_table(form)

    def leave_table(self) -> None:
        if self.client.view:
            self._before_leaving(lambda: self.tasks.do(self.client.leave()))

    def quit(self) -> None:
        self._before_leaving(self.tasks.stop)

    def stop(self) -> None:
        self._host_call.forget()

    def follow(self, event: Happening, seat: Seat | None) -> None:
        # A login is told of a call before it is shown the seat that was held for it.
        has_arrived = self._arrived_at or isinstance(event, ev.Snapshot)
        self._host_call.follow(event, seat, seat_is_due=bool(self.client.held_table and not has_arrived))
        was_accepted = self._host_call.is_accepted
        if isinstance(event, Called | ev.Snapshot):
            self._join_show_unasked()
        if isinstance(event, Called) and event.rounds and not event.accepted and was_accepted:
            # The server calls again, so it has not heard the yes.
            self.tasks.do(self._tell_server(cmd.AcceptCall()))
        elif isinstance(event, ev.Left):
            self.tasks.do(self.tables.own_bots.send_home())
        elif isinstance(event, ev.Snapshot) and event.table != self._arrived_at:
            self._arrived_at = event.table
            if event.view.settings.private:
                text = f"This table is private. Its code is {event.table}."
                self.front.tell(News(text, step=Step("/invite gives its link.", "Invite friends", "/invite")))

    def _before_leaving(self, leave: Callable[[], object]) -> None:
        def question() -> str:
            view, seat = self.client.view, self.client.seat
            return format_of(view).before_leaving(view, seat) if view and seat else ""

        asked = question()
        self.confirmations.ask_first(asked, leave, lambda: question() == asked)
