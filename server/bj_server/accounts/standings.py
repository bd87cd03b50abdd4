"""Who is ahead, tonight and for all time, and the night's longest streak and worst beat."""

import heapq
from collections.abc import Callable
from copy import copy
from typing import TypeVar

from msgspec.structs import replace

from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.hand import Outcome
from bj_protocol.rules import MOST_SEATS
from bj_protocol.view import Place, Result, View
from bj_server.accounts.bank import Bank
from bj_server.accounts.lead import Lead
from bj_server.clock import Clock
from bj_server.store import writer
from bj_server.store.state import PODIUMS_SHOWN, ROUNDS_TO_WIN, Account, Night, State, StoredPodium
from bj_server.store.writer import pack

NIGHT_ENDS_AFTER = 6 * 3600
PLAYERS_SHOWN, PLAYERS_DRAWN = 50, MOST_SEATS

#: Losing with this much hurts more than losing any stake with less.
GOOD_TOTAL = 19

_BEATEN = frozenset({Outcome.LOSE, Outcome.DEALER_BLACKJACK, Outcome.DEALER_CHARLIE})

_Feat = TypeVar("_Feat", ev.Feat, ev.Beat)


class Standings:
    """A change to an account's tallies is saved by the ledger entry that goes with it."""

    def __init__(self, state: State, bank: Bank, write: Callable[..., None], clock: Clock) -> None:
        self._bank = bank
        self._write, self._clock = write, clock
        self._night = state.night
        self._last_active: float = max(state.last_round_at, state.night.began)
        self._podiums, self._last_winner = state.podiums, state.last_winner
        self._lead = Lead(self.ranked_tonight(), state.night.leader)
        self._night.leader = self._lead.leader

    @property
    def night(self) -> int:
        self._end_night_if_over()
        return self._night.number

    @property
    def last_hands_ended_at(self) -> int | None:
        """When the night before this one ended, if that was with last hands."""
        return self._night.began if self._night.after_last_hands else None

    @property
    def has_rounds_tonight(self) -> bool:
        return self._night.rounds > 0 or bool(self._night.points)

    @property
    def last_winner(self) -> str | None:
        """Who won the night before, until this one has had a round."""
        self._end_night_if_over()
        return (
            None
            if self.has_rounds_tonight or self._bank.is_banned(self._last_winner or "")
            else self._last_winner
        )

    def last_played(self, account: Account) -> int:
        """The latest night in which they played a round that counts, or a tournament."""
        podiums = (each for each in self._podiums if any(p.name == account.name for p in each.places))
        return max([account.night, *(podium.night for podium in podiums)])

    def begin_night(self, *, after_last_hands: bool = False) -> None:
        ended = self._story()
        if ended.winner:
            # It needs no saving, since a start counts the stored nights.
            tally = self._bank.named(ended.winner).all_time
            tally.nights_won = ended.nth_win = tally.nights_won + 1
        if ended.ranking or any(podium.night == ended.number for podium in self._podiums):
            self._write(writer.ADD_NIGHT, ended.number, pack(ended))
            self._last_winner = ended.winner
        self._last_active = self._clock.wall()
        self._night = Night(
            ended.number + 1, int(self._last_active), self._bank.last_entry, after_last_hands=after_last_hands
        )
        self._lead = Lead()
        self._save_night()

    def note_play(self) -> int:
        """Keep the night going, or begin a new one, and return its number."""
        night, self._last_active = self.night, self._clock.wall()
        return night

    def count_round(self, results: list[tuple[Account, Result]], record: ev.Record, view: View) -> None:
        """A bet behind is part of its backer's round. It counts even where the seats play with stacks."""
        played = [account for account, _ in results]
        results = results if record.tournament is None else []
        night, nets = self._night, {account: result.net for account, result in results}
        for bet in record.behind:
            backer = self._bank.named(bet.backer)
            nets[backer] = nets.get(backer, 0) + bet.net
        is_story = night.rounds < ROUNDS_TO_WIN and not all(account.bot for account in nets)
        night.rounds += is_story
        self._note_company({*played, *nets}, view)
        for account, net in nets.items():
            for tally in self._tallies(account, night.number):
                tally.net += net
                tally.rounds += 1
                if net > tally.biggest_win:
                    tally.biggest_win = net
            if not (account.bot or account.banned):
                is_story |= _note_streak(night, account, net)
                self._lead.note(account)
        for account, result in results:
            if _had_blackjack(result, record):
                account.tonight.blackjacks += 1
                account.all_time.blackjacks += 1
            is_story |= not (account.bot or account.banned) and _note_beat(night, result, view)
        if is_story:
            self._save_night()

    def _note_company(self, played: set[Account], view: View) -> None:
        if not any(account.alone or account.night != self._night.number for account in played):
            return
        people = {account.name for account in played if not account.bot}
        is_company = len(people) > 1 or any(not (s.bot or s.name in people) for s in view.seats.values())
        for account in played:
            self._tallies(account, self._night.number)
            account.alone &= not is_company

    def recount(self) -> None:
        """Someone has been banned, or let back."""
        self._lead = Lead(self.ranked_tonight(), self._lead.leader)

    def new_leader(self) -> ev.NewLeader | None:
        """Whoever the rounds counted since the last call have put in the lead."""
        if (leader := self._lead.change()) is None or self._night.points:
            return None
        self._night.leader = leader.id
        self._save_night()
        return ev.NewLeader(leader.name, leader.tonight.net, leader.colour)

    def ranked_tonight(self) -> list[Account]:
        number = self._night.number
        people = (account for account in self._bank.accounts.values() if not (account.bot or account.banned))
        return [account for account in people if account.night == number and account.tonight.rounds]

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

    def give_points(self, places: list[Place]) -> None:
        """Each of these people gets one for every other who is placed below them."""
        night = self._night
        for place in places:
            below = sum(other.place > place.place for other in places)
            night.points[place.name] = night.points.get(place.name, 0) + below
        night.last_places = {place.name: place.place for place in places}
        self._save_night()

    def _ranking(self, reader: str) -> list[ev.Standing]:
        """Tonight's: by points if any were to be had, and otherwise by net."""
        night = self._night
        if not night.points:
            return _ranked([(account, copy(account.tonight)) for account in self.ranked_tonight()], reader)
        scores = {
            account: (night.points.get(account.name, 0), -night.last_places.get(account.name, MOST_SEATS + 1))
            for account in self._bank.accounts.values()
            if account.night == night.number and not (account.bot or account.banned)
        }
        rows: list[ev.Standing] = []
        order = sorted(scores, key=lambda account: (scores[account], account.tonight.net), reverse=True)
        for at, account in enumerate(order):
            place = rows[-1].place if at and scores[order[at - 1]] == scores[account] else at + 1
            rows.append(
                ev.Standing(place, account.name, copy(account.tonight), account.colour, scores[account][0])
            )
        return [row for at, row in enumerate(rows) if at < PLAYERS_SHOWN or row.name == reader]

    def tonight_of(self, account: Account) -> ev.Tally:
        return account.tonight if account.night == self.night else ev.Tally()

    def page(self, reader: str) -> ev.Standings:
        night = self.night
        people = [account for account in self._bank.accounts.values() if not account.bot]
        return ev.Standings(
            self._ranking(reader),
            _ranked([(a, a.all_time) for a in people if a.all_time.rounds], reader),
            [ev.Podium(podium.at, podium.night == night, podium.places) for podium in self._podiums],
            self.last_winner,
        )

    def tonight(self) -> Night:
        """The night as it would be stored if it ended now."""
        self._end_night_if_over()
        return self._story()

    def _story(self) -> Night:
        night, people = self._night, self.ranked_tonight()
        most = max((account.tonight.biggest_win for account in people), default=0)
        winners = [account.name for account in people if account.tonight.biggest_win == most]
        ranking = self._ranking("")
        night = replace(
            night,
            ranking=ranking,
            alone=[row.name for row in ranking if self._bank.named(row.name).alone],
            biggest_win=ev.Feat(winners[0], most, winners[1:]) if most else None,
            worst_beat=night.worst_beat and self._without_banned(night.worst_beat),
            longest_streak=night.longest_streak and self._without_banned(night.longest_streak),
        )
        drawn = [
            row.name for at, row in enumerate(night.ranking) if at < PLAYERS_DRAWN or row.name == night.winner
        ]
        return replace(night, last_entries={name: self._bank.named(name).last_entry for name in drawn})

    def _without_banned(self, feat: _Feat) -> _Feat | None:
        names = [name for name in (feat.name, *feat.also) if not self._bank.is_banned(name)]
        return replace(feat, name=names[0], also=names[1:]) if names else None

    def _end_night_if_over(self) -> None:
        if self._clock.wall() - self._last_active > NIGHT_ENDS_AFTER:
            self.begin_night()

    def _save_night(self) -> None:
        self._write(writer.SET_META, "tonight", pack(self._night))

    def _tallies(self, account: Account, night: int) -> tuple[ev.Tally, ev.Tally]:
        if account.night != night:
            account.night, account.tonight, account.streak, account.alone = night, ev.Tally(), 0, True
            if account.name in self._night.points:
                # They were won by a guest who has gone, and left the name free.
                self._night.points[account.name] = 0
                self._night.last_places.pop(account.name, None)
                self._save_night()
        return account.tonight, account.all_time


def _had_blackjack(result: Result, record: ev.Record) -> bool:
    """A blackjack that only tied the dealer's counts too."""
    outcome = result.hands[0].outcome
    if outcome != Outcome.PUSH or record.rules.blackjack_pays == "none":
        return outcome == Outcome.BLACKJACK
    seat = next(bettor.seat for bettor in record.bettors if bettor.name == result.name)
    return sorted(VALUE[what] for at, _, what in record.steps if at == seat and what in VALUE) == [1, 10]


def _ranked(tallies: list[tuple[Account, ev.Tally]], reader: str) -> list[ev.Standing]:
    """The leaders, and the reader wherever they stand."""

    def row(account: Account, tally: ev.Tally, among: list[tuple[Account, ev.Tally]]) -> ev.Standing:
        return ev.Standing(1 + sum(t.net > tally.net for _, t in among), account.name, tally, account.colour)

    leaders = heapq.nlargest(PLAYERS_SHOWN, tallies, key=lambda each: each[1].net)
    rows = [row(account, tally, leaders) for account, tally in leaders]
    if all(account.name != reader for account, _ in leaders):
        rows += [row(account, tally, tallies) for account, tally in tallies if account.name == reader]
    return rows


def _note_streak(night: Night, account: Account, net: int) -> bool:
    """Whether their streak is now the night's longest. A tie neither counts nor ends one."""
    if net:
        account.streak = account.streak + 1 if net > 0 else 0
    best = night.longest_streak
    if account.streak > (best.amount if best else 1):
        night.longest_streak = ev.Feat(account.name, account.streak)
    elif best and account.streak == best.amount:
        night.longest_streak = _shared(best, account.name)
    return night.longest_streak is not best


def _note_beat(night: Night, result: Result, view: View) -> bool:
    """Whether theirs is the night's worst beat. `view` still has the cards."""
    before, seat, dealer = night.worst_beat, view.seats[result.name], view.deal.dealer
    for hand, settled in zip(seat.hands, result.hands, strict=True):
        if settled.outcome not in _BEATEN:
            continue
        worst, badness = night.worst_beat, _badness(hand.total, -settled.net)
        if worst is None or badness > _badness(worst.total, worst.lost):
            night.worst_beat = ev.Beat(
                *(result.name, -settled.net, hand.cards.copy(), hand.total),
                *(dealer.cards.copy(), dealer.total, settled.outcome),
            )
        elif badness == _badness(worst.total, worst.lost):
            night.worst_beat = _shared(worst, result.name)
    return night.worst_beat is not before


def _shared(feat: _Feat, name: str) -> _Feat:
    is_listed = name == feat.name or name in feat.also or len(feat.also) >= PLAYERS_SHOWN
    return feat if is_listed else replace(feat, also=[*feat.also, name])


def _badness(total: int, lost: int) -> tuple[bool, int, int]:
    return total >= GOOD_TOTAL, lost, total
