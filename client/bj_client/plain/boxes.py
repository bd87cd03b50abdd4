"""Rows of cards in ASCII boxes."""

from collections.abc import Sequence

from bj_client.present.words.cards import card_name
from bj_protocol.cards import Card

_INSIDE = len(" 10 Diamonds ")


def boxes(cards: Sequence[Card | None], width: int) -> list[str]:
    """Side by side, in as many rows as `width` needs. None is a card that lies face down."""
    faces = [card_name(card).center(_INSIDE) if card else " hidden ".center(_INSIDE, "#") for card in cards]
    per_row = max(1, (width + 1) // (_INSIDE + 3))
    lines = []
    for start in range(0, len(faces), per_row):
        row = faces[start : start + per_row]
        edge = " ".join([f"+{'-' * _INSIDE}+"] * len(row))
        lines += [edge, " ".join(f"|{face}|" for face in row), edge]
    return lines
