"""Telling a slip of the finger from a key that was meant, by what came just before it."""

import math
from collections.abc import Callable

#: Signs and points count as part of a number, so that `2.5` is refused and never becomes 25.
NUMBER_KEYS = frozenset("0123456789.,-")

DOUBLED_SECONDS = 0.4
NUMBER_SECONDS = 1.0


class KeyGuard:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        #: The key in hand is an Enter right behind another.
        self.doubled_enter = False
        #: The key in hand is the rest of a number whose first digit only skipped the deal.
        self.torn_number = False
        self._last, self._at = "", -math.inf
        self._tearing = False

    def note(self, key: str) -> None:
        now = self._now()
        gap, last, self._last, self._at = now - self._at, self._last, key, now
        self.doubled_enter = key == last == "enter" and gap < DOUBLED_SECONDS
        self.torn_number = self._tearing and gap < NUMBER_SECONDS and (key in NUMBER_KEYS or key == "enter")
        self._tearing = self.torn_number and key != "enter"

    def note_skip(self) -> None:
        self._tearing = self._last in NUMBER_KEYS
