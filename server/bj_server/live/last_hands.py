"""The end of a night: counting its last hands down at one table, and then showing everyone its recap."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.accounts.standings import Standings
from bj_server.clock import Clock
from bj_server.live.outbox import Outbox
from bj_server.live.players import Login, Players, Spectator
from bj_server.live.runner import Runner
from bj_server.live.table import LiveTable
from bj_server.live.tables import Tables
from bj_server.store.reader import Reader
from bj_server.store.recap import ending
from bj_server.store.writer import SET_META

log = logging.getLogger(__name__)

#: For this long, a phone that was asleep or cut off by a crash is still shown how the night ended.
REPEAT_SECONDS = 600


@dataclass
class LastHands:
    """The count is in its table's view, and the night ends in the same commit as its last round."""

    tables: Tables
    runner: Runner
    players: Players
    standings: Standings
    reader: Reader
    outbox: Outbox
    clock: Clock
    #: The night that is being counted down, if one is.
    night: int | None
    end_shows: Callable[[], None]
    _reading: asyncio.Task[None] | None = None
    _ended: ev.NightEnded | None = None
    _screens_waiting: set[Login | Spectator] = field(default_factory=set)

    def count_down(self, table: LiveTable, rounds: int, host: str) -> None:
        if table.view.settings.has_stacks:
            raise Refusal(
                "tournament_table",
                "The night cannot end at a show or a tournament. Go back to a table first.",
            )
        self.call_off()
        self._set_night(self.standings.note_play())
        self.runner.run(table, table.game.set_last_hands, rounds)
        if rounds or table.view.last_hands or table.view.cards_are_out:
            where = "a private table" if table.view.settings.private else table.view.table
            after = f"{rounds} more hand{'s' if rounds > 1 else ''}" if rounds else "the hand in play"
            text = f"The night ends after {after} at {where}, says {host}."
            self.players.tell_everyone(ev.Notice("last_hands", text, by=host))
        self.follow(table)

    def call_off(self) -> list[LiveTable]:
        """Returns the table where there was a count, if there was."""
        counting = [table for table in self.tables.all if table.view.last_hands is not None]
        for table in counting:
            self.runner.run(table, table.game.set_last_hands, None)
        self._set_night(None)
        return counting

    def follow(self, table: LiveTable) -> None:
        view = table.view
        if view.last_hands is None or view.cards_are_out:
            return
        is_over = view.last_hands == 0 and self.night == self.standings.night
        if is_over or table.game.closed or self.night != self.standings.night:
            table.run(table.game.set_last_hands, None)
            self._set_night(None)
            if table.game.closed and table.by_host:
                table.save()
        if is_over:
            self._end_night()
        elif view.last_hands is None:
            self.players.tell_everyone(ev.Notice("last_hands", "The last hands are called off."))

    def greet(self, comer: Login | Spectator) -> None:
        """Repeat a fresh ending to anyone who played that night, and to a television, until they play on."""
        night, ended_at = self.standings.night, self.standings.last_hands_ended_at
        if self.night not in (None, night):
            self.call_off()
        is_fresh = ended_at is not None and self.clock.wall() < ended_at + REPEAT_SECONDS
        if isinstance(comer, Spectator):
            is_fresh = is_fresh and not self.standings.has_rounds_tonight
        else:
            is_fresh = is_fresh and self.standings.last_played(comer.player.account) == night - 1
        if is_fresh:
            self._show([comer])

    def _set_night(self, night: int | None) -> None:
        if night != self.night:
            self.night = night
            self.outbox.write(SET_META, "last_hands_night", night)

    def _end_night(self) -> None:
        self.end_shows()
        winner = self.standings.tonight().winner
        self.standings.begin_night(after_last_hands=True)
        log.info("The night is over%s.", f", and {winner} has won it" if winner else "")
        self._show([*self.players.logins, *self.players.spectators])

    def _show(self, screens: list[Login | Spectator]) -> None:
        """The recap is read once, however many come back for it."""
        self._screens_waiting.update(screens)
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_and_send())

    async def _read_and_send(self) -> None:
        while (self._ended and self._ended.night) != (night := self.standings.night - 1):
            await self.outbox.committed()
            if self.runner.stopped:
                return
            try:
                self._ended = await self.reader.read(ending, night)
            except Refusal as refusal:
                log.error("The night's recap is not shown. %s", refusal.message)
                self._ended = ev.NightEnded(night)
        screens, self._screens_waiting = self._screens_waiting, set()
        if self._ended:
            for screen in screens:
                self.players.tell(screen, self._ended)
