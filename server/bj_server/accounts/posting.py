"""Posting a table's results to the ledger and the standings."""

import logging

from bj_protocol import events as ev
from bj_protocol.view import View
from bj_server.accounts.bank import Bank
from bj_server.accounts.standings import Standings

log = logging.getLogger(__name__)


class Posting:
    """Each table has a posting, which must see its events in order."""

    def __init__(self, view: View, bank: Bank, standings: Standings) -> None:
        self._view, self._bank, self._standings = view, bank, standings
        # These follow the event in hand, since the view may have gone further.
        self._tournament = view.tournament.number if view.tournament else None
        self._ranked = view.settings.ranked
        self._round_id: int | None = None

    def post(self, event: ev.TableEvent, records: list[ev.Record]) -> None:
        match event:
            case ev.Settled():
                self._post_round(event, records)
            case ev.BehindSettled():
                for result in event.results:
                    self._bank.enter(self._bank.named(result.backer), result.net, "behind", self._round_id)
            case ev.TableChanged():
                self._ranked = event.settings.ranked
            case ev.TournamentStarted(tournament=number, chips=chips):
                self._tournament = number
                self._bank.add_tournament(number)
                for name in self._view.seats:
                    self._bank.enter_in(number, self._bank.named(name), chips, chips, "start")
            case ev.TournamentEnded():
                self._tournament = None
                # A tie for first plays on, so one that stands means it was abandoned or all went out.
                winner, *tied = (place.name for place in event.podium if place.place == 1)
                if self._ranked and not (tied or event.uncontested):
                    self._standings.keep_podium(event.tournament, event.podium)
                log.info("%s won the tournament at %s.", "Nobody" if tied else winner, self._view.table)

    def _post_round(self, event: ev.Settled, records: list[ev.Record]) -> None:
        bank, round_id = self._bank, None
        results = [(bank.named(result.name), result) for result in event.results]
        try:
            # A command settles one round at most, and its record is missing only after a bug.
            for record in records:
                round_id = bank.add_round(record)
                self._standings.note_play()
                if self._ranked:
                    self._standings.count_round(results, record, self._view)
        except Exception:
            # The results are on their way to the players, so the ledger must have them regardless.
            log.exception("A bug at table %s: a round is missing from the standings.", self._view.table)
        self._round_id = round_id
        for account, result in results:
            if self._tournament is None:
                bank.enter(account, result.net, "round", round_id)
            else:
                bank.enter_in(self._tournament, account, result.net, result.balance, "round", round_id)
