"""Cards. A card is two letters, its rank and then its suit: `7C`, `TH`."""

import re
from typing import Annotated

from msgspec import Meta

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

Card = Annotated[str, Meta(pattern=rf"\A[{RANKS}][{SUITS}]\Z")]

DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

#: What each card counts, with an ace as 1.
VALUE: dict[Card, int] = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}

_AS_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def parse_cards(text: str, *, default_suit: str = "") -> list[Card]:
    """Read cards as people write them: `10h`, `Th` or `10♥`, between spaces or commas.

    With `default_suit`, a bare rank is a card too. Raises `ValueError` on anything else.
    """
    cards = []
    for word in re.findall(r"[^\s,;]+", text):
        card = word.translate(_AS_LETTERS).upper().replace("10", "T")
        if len(card) == 1:
            card += default_suit
        if card not in VALUE:
            raise ValueError(f"{word[:20]!r} is not a card. Write a rank and a suit, as in 7C, 10h or Q♥.")
        cards.append(card)
    return cards


def rank_name(card: Card) -> str:
    """The rank as it is printed on the card."""
    return "10" if card[0] == "T" else card[0]
