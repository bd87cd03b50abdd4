"""Telling a slip of the finger from a key that was meant, by what came just before it."""

import math
from collections.abc import Callable

from bj_client.present.answers import DOUBLED_SECONDS

TYPING_SECONDS = 1.0

OTHER_LAYOUT = "That key is in another alphabet. Switch your keyboard's layout to Latin letters."


def is_text(key: str) -> bool:
    return len(key) == 1 and key.isprintable()


def is_foreign(key: str) -> bool:
    """Whether the key is a non-Latin letter. Layouts put those on different keys, so none is guessed at."""
    return len(key) == 1 and key.isalpha() and not key.isascii()


class KeyGuard:
    def __init__(self, now: Callable[[], float]) -> None:
        #: The key in hand is an Enter right behind another, or behind something that began no amount.
        self.hasty_enter = False
        #: The key in hand is the rest of an amount whose start was lost.
        self.amount_lost_start = False
        self.now = now
        self._last, self._at = "", -math.inf
        self._losing = self._stray = self._picked = False

    def note(self, key: str) -> None:
        now = self.now()
        gap, last, self._last, self._at = now - self._at, self._last, key, now
        doubled = last == "enter" and gap < DOUBLED_SECONDS
        self.hasty_enter = key == "enter" and (doubled or (self._stray and gap < 2 * TYPING_SECONDS))
        self._losing |= self._picked and key.isdecimal() and gap < DOUBLED_SECONDS
        self.amount_lost_start = self._losing and gap < TYPING_SECONDS and (is_text(key) or key == "enter")
        self._losing, self._stray, self._picked = self.amount_lost_start and key != "enter", False, False

    def note_pick(self) -> None:
        """A digit picked a reaction. Another right behind it is a bounce, or the rest of an amount."""
        self._picked = True

    def note_stray(self) -> None:
        """What was just typed or pasted at the bet was not taken as an amount."""
        self._stray = True

    def note_lost_start(self) -> None:
        """An amount has lost its start, and the rest of it would be another amount."""
        self._losing, self._at = True, self.now()
