"""Who leads the night. Everyone is looked at only after a round that may have changed that."""

import heapq
from collections.abc import Callable

from bj_server.store.state import Account


class Lead:
    """A leader stays one until somebody else is alone at the top. One who plays alone leads nobody."""

    def __init__(self, ranked: Callable[[], list[Account]]) -> None:
        self._ranked = ranked
        self._leader: Account | None = None
        #: The first two at the last look, and the highest net.
        self._top: list[Account] = []
        self._mark = 0
        self._in_doubt = True
        self.change()

    def note(self, account: Account) -> None:
        """The account's net for the night has just been counted again."""
        if len(self._top) < 2 or account in self._top or account.tonight.net > self._mark:
            self._in_doubt = True

    def change(self) -> Account | None:
        """The new leader, if there is one."""
        if not self._in_doubt:
            return None
        self._in_doubt = False
        self._top = heapq.nlargest(2, self._ranked(), key=lambda account: account.tonight.net)
        if len(self._top) < 2:
            return None
        first, second = self._top
        self._mark = first.tonight.net
        if first is self._leader or self._mark == second.tonight.net:
            return None
        self._leader = first
        return first
