"""The shuffle that the server deals by and every client checks by. See docs/internals/fairness.md."""

import hashlib
import struct
from collections.abc import Iterable

from bj_protocol.cards import DECK, Card

SEED_BYTES = 32
ENTROPY_BYTES = 16
_KEY_BYTES = 16


def digest(secret: bytes) -> bytes:
    """The commitment to a seed, or the pledge of an entropy."""
    return hashlib.sha256(secret).digest()


class Shuffle:
    """The order of one shoe's cards. Past the last card it goes on with a further set of the decks."""

    __slots__ = ("_coins", "_order", "_size", "_source")

    def __init__(self, seed: bytes, entropies: Iterable[bytes], decks: int) -> None:
        self._source = seed + b"".join(entropies)
        self._size = decks * len(DECK)
        self._order: list[int] = []
        self._coins = b""

    def card(self, position: int) -> Card:
        """The card dealt at `position`, counted from 0."""
        while position >= len(self._order):
            self._add_set()
        return DECK[self._order[position] % 52]

    def coin(self, position: int) -> int:
        """What the dealer's ace counts, 1 or 11, when her hole card came from `position`."""
        self.card(position)
        set_start = position - position % self._size
        return 11 if self._coins[set_start + self._order[position]] & 1 else 1

    def _add_set(self) -> None:
        start = len(self._order) * _KEY_BYTES
        stream = hashlib.shake_256(self._source).digest(start + self._size * _KEY_BYTES)[start:]
        keys = struct.unpack(f"{_KEY_BYTES}s" * self._size, stream)
        self._order += sorted(range(self._size), key=keys.__getitem__)
        self._coins += stream[_KEY_BYTES - 1 :: _KEY_BYTES]
