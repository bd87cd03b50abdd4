"""Each player's colour. They keep it from night to night, unless somebody else has it tonight."""

from collections import Counter
from collections.abc import Container, Iterable

from bj_protocol.rules import COLOURS
from bj_protocol.view import View
from bj_server.accounts.bank import Bank
from bj_server.accounts.standings import Standings
from bj_server.store.state import Account


class Colours:
    """Tonight's players are those who are `present`, and the people in tonight's standings."""

    def __init__(self, bank: Bank, standings: Standings, present: Container[str]) -> None:
        self._bank, self._standings, self._present = bank, standings, present
        self._owners = Counter(account.colour for account in bank.accounts.values())
        #: Those who may be wearing each colour tonight. One who turns out not to be is dropped.
        self._wearers: dict[int, dict[Account, None]] = {colour: {} for colour in range(1, COLOURS + 1)}
        for account in bank.accounts.values():
            if account.colour:
                self._wearers[account.colour][account] = None

    def give(self, account: Account, *, on_show: bool) -> None:
        """A colour that is `on_show` at a table, or is in tonight's standings, never changes."""
        night, own = self._standings.night, account.colour
        if own:
            self._wearers[own].pop(account, None)
        if not own or not (on_show or account.night == night or self._is_free(own, night)):
            free = [colour for colour in self._wearers if self._is_free(colour, night)]
            if free or not own:
                account.colour = min(free or self._wearers, key=self._owners.__getitem__)
                self._owners.update({own: -1, account.colour: 1})
                self._bank.save(account)
        self._wearers[account.colour][account] = None

    def fill_in(self, views: Iterable[View]) -> None:
        """An earlier release stored no colours. Call this before the views are first stored or sent."""
        for seat in (seat for view in views for seat in view.seats.values() if not seat.colour):
            account = self._bank.named(seat.name)
            self.give(account, on_show=True)
            seat.colour = account.colour
        for account in self._standings.ranked_tonight():
            if not account.colour:
                self.give(account, on_show=True)

    def _is_free(self, colour: int, night: int) -> bool:
        wearers = self._wearers[colour]
        while wearers:
            wearer, _ = wearers.popitem()
            is_tonights = wearer.name in self._present or (wearer.night == night and not wearer.bot)
            if is_tonights and not wearer.released:
                wearers[wearer] = None
                return False
        return True
