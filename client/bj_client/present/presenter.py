"""What the screen does as each event is shown: a line in the log, the bell, a change of scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bj_client.happenings import Happening, LinkLost, LinkRestored, ShoeChecked, Verdict
from bj_client.present.words import news, result_text
from bj_client.screen.scenes.table import TableScene
from bj_client.terminal.lines import Line
from bj_client.terminal.page_layout import gain_style
from bj_protocol import events as ev
from bj_protocol.record import record_of
from bj_protocol.view import View

if TYPE_CHECKING:
    from bj_client.screen.screen import Screen

_MARKS: dict[Verdict, Line] = {
    Verdict.FAIR: [("win", "✓"), ("dim", " fair")],
    Verdict.CONSISTENT: [("dim", "no cut")],
    Verdict.CUT_LEFT_OUT: [("lose", "! no cut")],
    Verdict.FAILED: [("alarm", " FAILED ")],
}


class Narrator:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._me = screen.session.client.name
        #: The bell rings when play comes round to the player, not for each of their own moves in a row.
        self._rung_for: tuple[int, bool] | None = None

    def hear(self, event: Happening) -> None:
        """Talk and trouble are told at once. All else waits its turn behind the cards."""
        screen = self._screen
        match event:
            case ev.Chat():
                if screen.session.hears(event):
                    screen.log.chat(event.name, event.text, mine=event.name == self._me)
            case LinkLost():
                pass
            case ev.Error():
                screen.complain(event.message)
            case ev.Notice(kind="announcement"):
                screen.tell(f"Host: {event.text}", "title")
            case ev.Notice(kind="storage_failed" | "storage_restored"):
                screen.trouble = event.text * (event.kind == "storage_failed")
            case LinkRestored():
                screen.trouble = ""
                screen.log.note("The connection is back.")
            case _:
                screen.stage.add(event)
        screen.redraw()

    def before(self, event: Happening) -> None:
        view = self._screen.stage.view
        if view and isinstance(event, ev.TableEvent) and (text := news(event, view, self._me)):
            self._screen.log.note(text)

    def after(self, event: Happening) -> None:
        screen = self._screen
        match event:
            case ev.Snapshot():
                self._arrive(event.view)
            case ev.Left():
                screen.enter_lobby()
                if event.reason == "closed":
                    screen.tell(f"Table {event.table} has closed.")
            case ev.Notice():
                screen.tell(event.text)
            case ShoeChecked():
                self._mark(event)
            case ev.TableEvent() if screen.table:
                self._follow(screen.table, event)
        screen.redraw()

    def _arrive(self, view: View) -> None:
        screen = self._screen
        if screen.table and screen.table.view.table == view.table:
            screen.table.view, screen.table.entry = view, ""
        else:
            screen.base, self._rung_for = TableScene(screen, view), None
            screen.close_page()
            screen.log.divide(view.table)
        assert screen.table is not None
        if seat := view.seats.get(self._me):
            screen.table.last_bet = seat.bet or screen.table.last_bet
        self._sum_up(screen.table)

    def _follow(self, table: TableScene, event: ev.TableEvent) -> None:
        match event:
            case ev.BetPlaced(name=self._me, absent=False):
                table.last_bet = event.amount
            case ev.RoundStarted() | ev.Acted(name=self._me):
                table.entry = ""
            case ev.Turn(name=self._me) if len(table.view.seats) > 1:
                moment = table.view.round, "insure" in event.options
                if moment != self._rung_for:
                    self._rung_for = moment
                    self._screen.terminal.ring()
            case ev.Settled():
                self._sum_up(table)
                self._screen.do(self._review(record_of(table.view)))

    def _sum_up(self, table: TableScene) -> None:
        view = table.view
        if (seat := view.seats.get(self._me)) and seat.result:
            text = result_text(seat.result, seat.hands, view.deal.dealer, view.rules)
            table.last_round = [("dim", "Last round: "), (gain_style(seat.result.net), text)]

    async def _review(self, record: ev.Record) -> None:
        for sentence in await self._screen.session.review(record):
            self._screen.log.note(sentence, "accent")

    def _mark(self, check: ShoeChecked) -> None:
        screen = self._screen
        if screen.table:
            screen.table.shoe_mark = _MARKS[check.verdict]
        if check.verdict == Verdict.CUT_LEFT_OUT:
            screen.log.note(check.text, "lose")
        elif check.verdict == Verdict.FAILED:
            screen.alarm = check.text
            screen.log.note(check.text, "lose")
            screen.terminal.ring()
