"""The chips that a table's seats play with: each player's own, which the bank keeps, or a set of stacks."""

from abc import ABC, abstractmethod
from typing import Protocol

from bj_protocol.events import TournamentEnded
from bj_protocol.view import View


class Bank(Protocol):
    """Whoever keeps the chips. A table tells it of a change at once, when the view has just taken it."""

    def chips_of(self, name: str) -> int:
        """Their own chips, less what they have at stake at other tables."""

    def post_round(self) -> None:
        """A round has been settled, with its bets behind."""

    def post_start(self) -> None:
        """A tournament has begun, and each seat has its stack."""

    def post_stack(self, name: str, amount: int, reason: str) -> None:
        """A stack has grown, other than by play."""

    def post_podium(self, ended: TournamentEnded, winners: list[str], scorers: list[str]) -> None:
        """One that was not decided has no `winners`. `scorers` are those who can give and get points."""


class Purse(ABC):
    """A seat's balance only shows what its purse holds. A bet behind is always of the backer's own chips."""

    def __init__(self, view: View, bank: Bank) -> None:
        self._view, self._bank = view, bank

    @abstractmethod
    def balance_of(self, name: str) -> int:
        """What they can stake from a seat here, whether or not they have one yet."""

    def own_stake(self, name: str) -> int:
        """How much of their own chips is on this table."""
        return self._view.staked_behind(name) if self._view.behind else 0

    def own_chips(self, name: str) -> int:
        """Those that are at stake nowhere."""
        return self._bank.chips_of(name) - self.own_stake(name)


class OwnChips(Purse):
    balance_of = Purse.own_chips

    def own_stake(self, name: str) -> int:
        view, seat = self._view, self._view.seats.get(name)
        return (seat.staked if seat else 0) + (view.staked_behind(name) if view.behind else 0)


class Stacks(Purse):
    """A stack lives in its seat, and ends with the tournament."""

    def balance_of(self, name: str) -> int:
        """A latecomer gets as many as last place has."""
        view = self._view
        if seat := view.seats.get(name):
            return seat.balance
        stacks = [
            seat.balance + seat.staked for seat in view.seats.values() if view.tournament and not seat.left
        ]
        return min(stacks, default=view.settings.tournament_chips)
