"""What a side bet is worth, exactly, from every deal that the cards allow."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from bj_protocol.cards import DECK, Card
from bj_protocol.side_bets import LOSE, SIDE_BETS
from bj_protocol.view import View


def ways(name: str, shoe: Mapping[Card, int]) -> dict[str, int]:
    """In how many ways each line, and `lose`, can be dealt from these cards."""
    bet = SIDE_BETS[name]
    found = dict.fromkeys(bet.pays, 0)
    for line, cards in _winners(name):
        found[line] += prod(comb(shoe[card], count) for card, count in cards)
    return found | {LOSE: comb(sum(shoe.values()), bet.cards) - sum(found.values())}


def worth(name: str, shoe: Mapping[Card, int]) -> float:
    """What a side bet wins on average, as a fraction of its stake."""
    return _worth(name, tuple(shoe.items()))


@lru_cache(maxsize=64)
def _worth(name: str, shoe: tuple[tuple[Card, int], ...]) -> float:
    """A held key asks about the same cards over and over, on the loop that a gateway's visitors share."""
    found = ways(name, dict(shoe))
    return sum(SIDE_BETS[name].net(line, count) for line, count in found.items()) / sum(found.values())


def fresh_shoe(decks: int) -> dict[Card, int]:
    return dict.fromkeys(DECK, decks)


def unseen_cards(view: View) -> dict[Card, int]:
    """The cards that the next round comes from, as far as anyone at the table can tell."""
    dealt = Counter(view.shoe.cards if view.shoe and not view.shoe.is_spent(view.rules) else [])
    left = {card: max(0, view.rules.decks - dealt[card]) for card in DECK}
    return left if sum(left.values()) > 3 else fresh_shoe(view.rules.decks)


@cache
def _winners(name: str) -> list[tuple[str, list[tuple[Card, int]]]]:
    bet = SIDE_BETS[name]
    deals = ((bet.line_of(cards), cards) for cards in combinations_with_replacement(DECK, bet.cards))
    return [(line, list(Counter(cards).items())) for line, cards in deals if line != LOSE]
