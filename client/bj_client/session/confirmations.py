"""Asking "are you sure?" before something that cannot be taken back."""

from collections.abc import Callable
from typing import NamedTuple


class _Doubt(NamedTuple):
    text: str
    on_yes: Callable[[], object]
    stands: Callable[[], bool]


class Doubts:
    def __init__(self, *, asks: bool) -> None:
        """A pipe means what it says, so it is not asked."""
        self._asks = asks
        self._open: _Doubt | None = None

    @property
    def text(self) -> str:
        """That of the open doubt, if there is one and it still stands."""
        if self._open and not self._open.stands():
            self._open = None
        return self._open.text if self._open else ""

    def ask_first(self, text: str, act: Callable[[], object], stands: Callable[[], bool]) -> None:
        """With no `text` there is no doubt."""
        if text and self._asks:
            self._open = _Doubt(text, act, stands)
        else:
            act()

    def answer(self, *, yes: bool) -> None:
        doubt, self._open = self._open, None
        if doubt and yes and doubt.stands():
            doubt.on_yes()
