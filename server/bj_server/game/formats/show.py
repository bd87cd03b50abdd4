"""The show: four levels of sealed bets, with tricks in the middle two. Nobody is out."""

from collections.abc import Mapping

from msgspec.structs import replace

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.pace import LEVEL_CARDS, SCORES_CARDS
from bj_protocol.show import EXTRA, FINAL, LEVEL_OF_HAND, LEVELS, SWAP, UNDO, level_of, targets_of
from bj_protocol.view import Seat
from bj_protocol.view import Tournament as Story
from bj_server.game.formats.awards import with_awards
from bj_server.game.formats.tournament import Tournament


def trick_for(ahead: int, players: int) -> str:
    """The bottom third can swap, and the top third can only undo."""
    return SWAP if 3 * ahead >= 2 * (players - 1) else UNDO if 3 * ahead < players - 1 else EXTRA


class Show(Tournament):
    noun = "show"
    invitation = "a show"
    has_own_game = is_hosted = seals_bets = True
    _is_called_off = False

    def start(self, number: int) -> None:
        super().start(number)
        self._is_called_off = False

    def call_off(self) -> bool:
        self._is_called_off = self._view.tournament is not None
        return self._is_called_off

    def is_over(self, *, closing: bool) -> bool:
        if (running := self._view.tournament) is None:
            return False
        return closing or self._is_called_off or running.played >= running.rounds or len(self._players) < 2

    def _ended(self, ended: ev.TournamentEnded) -> ev.TournamentEnded:
        running = self._view.tournament
        assert running is not None
        if running.played < running.rounds:
            return replace(ended, cut_short=True)
        return replace(ended, podium=with_awards(ended.podium, running))

    def _winners(self, ended: ev.TournamentEnded) -> list[str]:
        return [place.name for place in ended.podium if place.place == 1 and not ended.cut_short]

    def _stayed(self, seat: Seat) -> bool:
        return not seat.left

    @property
    def _players(self) -> list[Seat]:
        return [seat for seat in self._view.seats.values() if not seat.left]

    def waits_for_people(self, present: Mapping[str, bool]) -> bool:
        return bool(all(present.values()) and self._view.tournament and not all(s.bot for s in self._players))

    def holds_for_good(self, seat: Seat) -> bool:
        view = self._view
        return not seat.bot and bool(
            view.tournament or view.call or not (view.podium or view.settings.called)
        )

    @property
    def takes_latecomers(self) -> bool:
        return level_of(self._view) < FINAL

    @property
    def waits_after_restart(self) -> bool:
        return level_of(self._view) > 0

    def check_newcomer(self, name: str) -> None:
        if not self.takes_latecomers:
            raise Refusal("tournament_running", "The show has reached its final. You can watch it.")
        if self._view.tournament and self._view.is_full:
            raise Refusal("table_full", "The show is full. You can watch it.")

    def note_seated(self, name: str) -> None:
        if self._view.tournament:
            self._bank.post_stack(name, self._view.seats[name].balance, "start")

    def knock_out(self) -> list[Seat]:
        return []

    def before_bets(self) -> int:
        view, running = self._view, self._view.tournament
        assert running is not None
        cards = super().before_bets()
        self._level_latecomers(running)
        if (number := LEVEL_OF_HAND[running.played]) != running.level:
            cards += LEVEL_CARDS + (SCORES_CARDS if running.level else 0)
            level, players = LEVELS[number - 1], self._players
            tricks = {
                seat.name: trick_for(sum(other.balance > seat.balance for other in players), len(players))
                for seat in (players if level.has_tricks else [])
            }
            self._emit(ev.LevelBegan(number, level.hands, level.min_bet, level.max_bet, tricks))
            for seat in players:
                if seat.sitting_out:
                    self._emit(ev.Status(seat.name, seat.away, left=False, sitting_out=False))
        for seat in view.seats.values():
            if (short := view.settings.min_bet - seat.balance) > 0:
                self._emit(ev.ChipsChanged(seat.name, short, view.settings.min_bet, "bailout"))
                self._bank.post_stack(seat.name, short, "bailout")
        return cards

    def _level_latecomers(self, running: Story) -> None:
        """One who sat down during a hand has what last place has after it."""
        stacks = [seat.balance for seat in self._players if seat.name in running.hands]
        for seat in self._view.seats.values():
            if stacks and seat.name not in running.hands and (change := min(stacks) - seat.balance):
                self._emit(ev.ChipsChanged(seat.name, change, min(stacks), "late"))
                self._bank.post_stack(seat.name, change, "start")

    def tricks_to_offer(self) -> dict[str, list[str]]:
        view = self._view
        holders = (
            s for s in self._players if s.trick and not (s.away or s.absent or s.name in view.deal.lapsed)
        )
        return {seat.name: targets for seat in holders if (targets := targets_of(view, seat))}

    def order(self) -> list[str]:
        return [seat.name for seat in self._view.seats.values() if seat.bet]
