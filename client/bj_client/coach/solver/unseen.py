"""The cards that a player has not seen, and the chance of each coming next."""

from collections.abc import Iterable
from typing import NamedTuple

from bj_client.coach.solver.count import TAGS, true_count
from bj_protocol.cards import DECK, RANKS, VALUE, Card, rank_name
from bj_protocol.rules import Rules
from bj_protocol.view import View

VALUES = range(1, 11)

#: A card to stand for each value, since suits and pictures change no odds.
CARD_OF: dict[int, Card] = {value: RANKS[value - 1] + "S" for value in VALUES}

#: How many cards there are of each value: aces first, ten-values last.
Counts = tuple[int, ...]

# With this many points in reserve, no line of play that the coach follows can use the reserve up.
_POINTS_TO_FINISH = 100


class Unseen(NamedTuple):
    """Cards come from `current` until it is empty, and then from `further`."""

    current: Counts
    further: Counts
    #: One card of `current` is lying face down before the dealer.
    hole_down: bool
    #: The value that a peek has shown the hole card not to be, or 0.
    ruled_out: int = 0

    @property
    def is_dry(self) -> bool:
        """Whether the player's next card comes from `further`."""
        return sum(self.current) <= self.hole_down

    def chances(self) -> list[float]:
        """The chance of each value being the player's next card."""
        current, further, hole_down, ruled_out = self
        size = sum(current)
        if size <= hole_down:
            size = sum(further)
            return [count / size for count in further]
        if not ruled_out:
            return [count / size for count in current]
        # The hole card is one of the other values, so each of those is a little less likely to be dealt.
        excluded = current[ruled_out - 1]
        share = (1 - 1 / (size - excluded)) / (size - 1)
        chances = [count * share for count in current]
        chances[ruled_out - 1] = excluded / (size - 1)
        return chances

    def without(self, value: int) -> "Unseen":
        """What is unseen once the player has drawn a card of this value."""
        current, further, hole_down, ruled_out = self
        if sum(current) > hole_down:
            current = (*current[: value - 1], current[value - 1] - 1, *current[value:])
        else:
            further = (*further[: value - 1], further[value - 1] - 1, *further[value:])
        return Unseen(current, further, hole_down, ruled_out)

    def hole_chance(self, value: int) -> float:
        """The chance that the dealer's second card has this value."""
        if value == self.ruled_out:
            return 0.0
        counts = self.current if any(self.current) else self.further
        return counts[value - 1] / (sum(counts) - (counts[self.ruled_out - 1] if self.ruled_out else 0))


def count_cards(cards: Iterable[Card]) -> Counts:
    values = [VALUE[card] for card in cards]
    return tuple(values.count(value) for value in VALUES)


def full_set(rules: Rules) -> Counts:
    return tuple(count * rules.decks for count in _ONE_DECK)


def off_the_top(rules: Rules, cards: Iterable[Card], up: Card) -> Unseen:
    """A fresh shoe less these cards and the up card, after a peek where the rules have one."""
    current = _less(full_set(rules), count_cards([*cards, up]))
    return _unseen(current, full_set(rules), rules.hole_card != "none", up, rules.hole_card == "peek")


def check_in_shoe(rules: Rules, cards: Iterable[Card]) -> None:
    """Raises `ValueError`, with a sentence for the player, if one shoe could not deal all these cards."""
    for value, count, most in zip(VALUES, count_cards(cards), full_set(rules), strict=True):
        if count > most:
            kind = "tens and pictures" if value == 10 else f"cards of the rank {rank_name(CARD_OF[value])}"
            raise ValueError(f"This shoe has only {most} {kind}, not {count}.")


def leaves_hole_card(rules: Rules, gone: Iterable[Card], up: Card) -> bool:
    """Whether the shoe still has a second card for her that a peek would not end the round on."""
    left = _less(full_set(rules), count_cards(gone))
    return _has_hole_card(left, _ruled_out(up, rules.hole_card == "peek"))


def unseen_at(view: View, *, fresh: bool = False) -> Unseen:
    """What anyone who has watched this table's shoe knows to be left in it.

    With `fresh`, what would be left if this were the shoe's first round.
    """
    deal, shoe, whole = view.deal, view.shoe, full_set(view.rules)
    further = whole
    if fresh or view.settings.stacked or shoe is None:
        held = [card for seat in view.seats.values() for hand in seat.hands for card in hand.cards]
        current = _less(whole, count_cards(held + deal.dealer.cards))
    else:
        used_up, since = divmod(sum(shoe.seen) + deal.hole_down - 1, sum(whole))
        current = _less(tuple(count * (max(used_up, 0) + 1) for count in whole), tuple(shoe.seen))
        latest = [card for card in shoe.cards[-since - 1 :] if card]
        if used_up > 0 and deal.hole_down and len(latest) == since + 1:
            # The shoe ran dry after the hole card was dealt, so that is the one card of its set not shown.
            further = _less(whole, count_cards(latest))
            current = _less(current, further)
            if _points(further) < _POINTS_TO_FINISH:
                further = tuple(map(sum, zip(further, whole, strict=True)))
    return _unseen(current, further, deal.hole_down, deal.dealer.cards[0], deal.peeked)


def tilted(unseen: Unseen, rules: Rules, way: int) -> Unseen:
    """The shoe with one card of each low rank in every deck swapped for a high one, or the reverse."""
    ranks = (count // 4 for count in full_set(rules))
    changes = zip(unseen.current, TAGS, ranks, strict=True)
    return unseen._replace(current=tuple(max(0, count - way * tag * each) for count, tag, each in changes))


def true_count_of(unseen: Unseen, rules: Rules) -> float:
    return true_count([had - left for had, left in zip(full_set(rules), unseen.current, strict=True)], rules)


def _unseen(current: Counts, further: Counts, hole_down: bool, up: Card, peeked: bool) -> Unseen:
    ruled_out = _ruled_out(up, peeked)
    if not _has_hole_card(current, ruled_out):
        # No card is left that could be the hole card, as can happen when a stack repeats cards.
        current = further
    return Unseen(current, further, hole_down, ruled_out)


def _ruled_out(up: Card, peeked: bool) -> int:
    return 11 - VALUE[up] if peeked and VALUE[up] in (1, 10) else 0


def _has_hole_card(counts: Counts, ruled_out: int) -> bool:
    return sum(counts) > (counts[ruled_out - 1] if ruled_out else 0)


def _less(counts: Counts, gone: Counts) -> Counts:
    return tuple(max(count - out, 0) for count, out in zip(counts, gone, strict=True))


def _points(counts: Counts) -> int:
    return sum(value * count for value, count in zip(VALUES, counts, strict=True))


_ONE_DECK = count_cards(DECK)
