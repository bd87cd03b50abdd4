"""Who leads the night. Everyone is looked at only when nobody is left at the highest net."""

import math
from collections.abc import Iterable
from itertools import islice

from bj_server.store.state import Account


class Lead:
    """A leader stays one until somebody else is alone at the top. One who plays alone leads nobody."""

    def __init__(self, ranked: Iterable[Account] = (), leader: int | None = None) -> None:
        #: The id of the leader's account.
        self.leader = leader
        self._ranked = set(ranked)
        #: Nobody's net is above the mark, and these are all who are at it.
        self._mark, self._top = math.inf, set[Account]()
        self._is_stale = True
        self.change()

    def note(self, account: Account) -> None:
        """The account's net for the night has just been counted again."""
        self._ranked.add(account)
        self._is_stale, net = True, account.tonight.net
        if net > self._mark:
            self._mark, self._top = net, {account}
        elif net == self._mark:
            self._top.add(account)
        else:
            self._top.discard(account)

    def change(self) -> Account | None:
        """The new leader, if there is one."""
        if not self._is_stale:
            return None
        self._is_stale = False
        top = _two_of(self._top) or self._find_top()
        if len(top) != 1 or top[0].id == self.leader or len(_two_of(self._ranked)) < 2:
            return None
        self.leader = top[0].id
        return top[0]

    def _find_top(self) -> list[Account]:
        self._ranked = {account for account in self._ranked if not account.released}
        self._mark = max((account.tonight.net for account in self._ranked), default=math.inf)
        self._top = {account for account in self._ranked if account.tonight.net == self._mark}
        return list(self._top)


def _two_of(accounts: set[Account]) -> list[Account]:
    """A guest who has gone is in no standings."""
    return list(islice((account for account in accounts if not account.released), 2))
