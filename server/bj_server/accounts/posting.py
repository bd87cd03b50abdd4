"""The bank as one table sees it: it posts that table's results to the ledger and the standings."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from bj_protocol import events as ev
from bj_protocol.record import record_of
from bj_protocol.view import View
from bj_server.accounts.bank import Bank
from bj_server.accounts.standings import Standings

log = logging.getLogger(__name__)


@dataclass
class Posting:
    view: View
    bank: Bank
    standings: Standings
    #: A player's own chips, less what they have at stake at other tables.
    chips_of: Callable[[str], int]

    def post_round(self) -> None:
        view, bank, round_id = self.view, self.bank, None
        results = [(bank.named(name), won) for name in view.deal.order if (won := view.seats[name].result)]
        try:
            round_id = bank.add_round(record := record_of(view))
            self.standings.note_play()
            if view.settings.ranked:
                self.standings.count_round(results, record, view)
        except Exception:
            # The results are on their way to the players, so the ledger must have them regardless.
            log.exception("A bug at table %s: a round is missing from the standings.", view.table)
        for account, result in results:
            if view.tournament:
                bank.enter_in(view.tournament.number, account, result.net, result.balance, "round", round_id)
            else:
                bank.enter(account, result.net, "round", round_id)
        for bet in view.deal.behind_results:
            bank.enter(bank.named(bet.backer), bet.net, "behind", round_id)

    def post_start(self) -> None:
        assert self.view.tournament is not None
        self.bank.add_tournament(self.view.tournament.number)
        for seat in self.view.seats.values():
            self.post_stack(seat.name, seat.balance, "start")

    def post_stack(self, name: str, amount: int, reason: str) -> None:
        assert self.view.tournament is not None
        balance = self.view.seats[name].balance
        self.bank.enter_in(self.view.tournament.number, self.bank.named(name), amount, balance, reason)

    def post_podium(self, ended: ev.TournamentEnded, winners: list[str], scorers: list[str]) -> None:
        settings = self.view.settings
        if settings.ranked and winners and not ended.uncontested:
            self.standings.keep_podium(ended.tournament, ended.podium)
            if settings.called and scorers:
                self.standings.give_points([place for place in ended.podium if place.name in scorers])
        log.info("%s won at %s.", " and ".join(winners) or "Nobody", self.view.table)
