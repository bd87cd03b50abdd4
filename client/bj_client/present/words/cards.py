"""Cards, totals and moves in words."""

from collections.abc import Sequence

from bj_client.present.grammar import listed
from bj_protocol.cards import SUIT_SYMBOLS, Card, rank_name
from bj_protocol.hand import Hand
from bj_protocol.rules import Rules

_MOVE_NAMES = {"decline": "no insurance", "ace_1": "ace as 1", "ace_11": "ace as 11"}

#: Insurance by other names, for a hand that it makes sure of winning its bet.
_EVEN_MONEY = {"insure": "even money", "decline": "try for 3:2"}

_SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}


def move_name(move: str) -> str:
    return _MOVE_NAMES.get(move, move)


def is_even_money(hand: Hand, rules: Rules) -> bool:
    """Whether insuring a hand wins exactly the bet, whatever the dealer has."""
    return hand.is_blackjack(rules) and rules.blackjack_pays == "3:2"


def move_name_for(move: str, hand: Hand, rules: Rules) -> str:
    """What a move is called when it is made on `hand`."""
    return _EVEN_MONEY[move] if move in _EVEN_MONEY and is_even_money(hand, rules) else move_name(move)


def card_text(card: Card) -> str:
    """`10♥`."""
    return rank_name(card) + SUIT_SYMBOLS[card[1]]


def card_name(card: Card) -> str:
    """`10 Hearts`."""
    return f"{rank_name(card)} {_SUITS[card[1]]}"


def card_names(cards: Sequence[Card]) -> str:
    return listed([card_name(card) for card in cards])


def total_text(hand: Hand, rules: Rules) -> str:
    """`17`, `soft 18`, or `8 or 18` while an ace is still to be chosen."""
    if rules.aces == "chosen" and hand.aces_to_choose:
        return f"{hand.total} or {hand.total + 10}"
    return f"soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)
