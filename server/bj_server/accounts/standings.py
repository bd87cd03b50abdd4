"""Who is ahead, tonight and for all time."""

import heapq
from collections.abc import Callable

from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.hand import Outcome
from bj_protocol.view import Place, Result
from bj_server.accounts.bank import Bank
from bj_server.clock import Clock
from bj_server.store import writer
from bj_server.store.state import PODIUMS_SHOWN, Account, State, StoredPodium, pack

NIGHT_ENDS_AFTER = 6 * 3600
PLAYERS_SHOWN = 50


class Standings:
    """It changes an account's tallies; the ledger entry that goes with the change saves them."""

    def __init__(self, state: State, bank: Bank, write: Callable[..., None], clock: Clock) -> None:
        self._bank = bank
        self._write, self._clock = write, clock
        self._night: int = state.meta.get("night", 1)
        self._last_active: float = max(state.last_round_at, state.meta.get("night_began", 0))
        self._podiums = state.podiums

    @property
    def night(self) -> int:
        if self._clock.wall() - self._last_active > NIGHT_ENDS_AFTER:
            self.begin_night()
        return self._night

    def begin_night(self) -> None:
        self._night += 1
        self._last_active = self._clock.wall()
        self._write(writer.SET_META, "night", self._night)
        self._write(writer.SET_META, "night_began", int(self._last_active))

    def note_play(self) -> None:
        """A round has been settled somewhere, so the night goes on, or a new one begins."""
        self._night, self._last_active = self.night, self._clock.wall()

    def count_round(self, account: Account, result: Result, record: ev.Record) -> None:
        blackjack = _had_blackjack(result, record)
        for tally in self._tallies(account, self._night):
            tally.net += result.net
            tally.rounds += 1
            tally.blackjacks += blackjack
            if result.net > tally.biggest_win:
                tally.biggest_win = result.net

    def count_new_game(self, account: Account) -> None:
        for tally in self._tallies(account, self.night):
            tally.new_games += 1

    def keep_podium(self, tournament: int, places: list[Place]) -> None:
        podium = StoredPodium(int(self._clock.wall()), self.night, places)
        self._podiums = [podium, *self._podiums][:PODIUMS_SHOWN]
        self._write(writer.SAVE_TOURNAMENT, tournament, podium.at, podium.night, pack(places))
        for place in places:
            if place.place == 1 and (account := self._bank.find(place.name)):
                for tally in self._tallies(account, podium.night):
                    tally.tournaments_won += 1
                self._bank.save(account)

    def tonight_of(self, account: Account) -> ev.Tally:
        return account.tonight if account.night == self.night else ev.Tally()

    def page(self, reader: Account) -> ev.Standings:
        night = self.night
        people = [account for account in self._bank.accounts.values() if not account.bot]
        return ev.Standings(
            _ranked([(a.name, a.tonight) for a in people if a.night == night], reader.name),
            _ranked([(a.name, a.all_time) for a in people if a.night], reader.name),
            [ev.Podium(podium.at, podium.night == night, podium.places) for podium in self._podiums],
        )

    @staticmethod
    def _tallies(account: Account, night: int) -> tuple[ev.Tally, ev.Tally]:
        if account.night != night:
            account.night, account.tonight = night, ev.Tally()
        return account.tonight, account.all_time


def _had_blackjack(result: Result, record: ev.Record) -> bool:
    """One that only tied the dealer's counts too."""
    outcome = result.hands[0].outcome
    if outcome != Outcome.PUSH or record.rules.blackjack_pays == "none":
        return outcome == Outcome.BLACKJACK
    seat = next(bettor.seat for bettor in record.bettors if bettor.name == result.name)
    return sorted(VALUE[what] for at, _, what in record.steps if at == seat and what in VALUE) == [1, 10]


def _ranked(tallies: list[tuple[str, ev.Tally]], reader: str) -> list[ev.Standing]:
    """The leaders, and the reader wherever they stand."""
    leaders = heapq.nlargest(PLAYERS_SHOWN, tallies, key=lambda row: row[1].net)
    rows = [
        ev.Standing(1 + sum(t.net > tally.net for _, t in leaders), name, tally) for name, tally in leaders
    ]
    if all(name != reader for name, _ in leaders):
        rows += [
            ev.Standing(1 + sum(t.net > tally.net for _, t in tallies), name, tally)
            for name, tally in tallies
            if name == reader
        ]
    return rows
