"""Each player's colour. They keep it from night to night, unless somebody else has it tonight."""

from collections.abc import Container

from bj_protocol.rules import COLOURS
from bj_server.accounts.bank import Bank
from bj_server.accounts.standings import Standings
from bj_server.store.state import Account


class Colours:
    def __init__(self, bank: Bank, standings: Standings, present: Container[str]) -> None:
        self._bank, self._standings, self._present = bank, standings, present
        #: Who last came in each colour, the latest last.
        self._wearers: dict[int, Account] = {}
        for account in sorted(bank.accounts.values(), key=lambda account: account.night):
            self._note(account)

    def give(self, account: Account, *, on_show: bool) -> None:
        """A colour that is `on_show` at a table, or is in tonight's standings, never changes."""
        night = self._standings.night
        is_settled = on_show or account.night == night or self._is_free(account.colour, account, night)
        if not (account.colour and is_settled):
            unworn = [colour for colour in range(1, COLOURS + 1) if colour not in self._wearers]
            free = [colour for colour in self._wearers if self._is_free(colour, account, night)]
            colour = [*unworn, *free, account.colour or next(iter(self._wearers), 1)][0]
            if colour != account.colour:
                account.colour = colour
                self._bank.save(account)
        self._note(account)

    def _is_free(self, colour: int, comer: Account, night: int) -> bool:
        wearer = self._wearers.get(colour, comer)
        if wearer is comer or wearer.released or wearer.colour != colour:
            return True
        return wearer.name not in self._present and (wearer.bot or wearer.night != night)

    def _note(self, account: Account) -> None:
        if account.colour:
            self._wearers.pop(account.colour, None)
            self._wearers[account.colour] = account
