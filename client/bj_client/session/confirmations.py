"""Asking "are you sure?" before something that cannot be taken back."""

from collections.abc import Callable
from typing import NamedTuple


class _Open(NamedTuple):
    question: str
    act: Callable[[], object]
    applies: Callable[[], bool]


class Confirmations:
    def __init__(self, *, asks: bool) -> None:
        """A pipe means what it says, so it is not asked."""
        self._asks = asks
        self._open: _Open | None = None

    @property
    def question(self) -> str:
        """The open question, if there is one and it still applies."""
        if self._open and not self._open.applies():
            self._open = None
        return self._open.question if self._open else ""

    def ask_first(self, question: str, act: Callable[[], object], applies: Callable[[], bool]) -> None:
        """With no `question`, this acts at once."""
        if question and self._asks:
            self._open = _Open(question, act, applies)
        else:
            act()

    def answer(self, *, yes: bool) -> None:
        confirmed, self._open = yes and self.question and self._open, None
        if confirmed:
            confirmed.act()
