"""The odds of one decision: off a fresh shoe, or at a table in play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bj_client.coach.splits import MOST_STAKES, split_value
from bj_client.coach.tree import Tree, after_card
from bj_client.coach.unseen import CARD_OF, VALUES, Unseen, count_cards, full_set, off_the_top, unseen_at
from bj_protocol.cards import VALUE, Card, rank_name
from bj_protocol.hand import MOVES, PLAYING, Hand, Outcome, legal_moves
from bj_protocol.rules import BLACKJACK_PAYS, Rules
from bj_protocol.view import Seat, View

# Values closer than this differ only by rounding, and then the move that stakes least is the best.
_TIE = 1e-12
_CAUTIOUS_FIRST = ("decline", "stand", "hit", "surrender", "ace_11", "ace_1", "double", "split", "insure")


@dataclass(frozen=True)
class Odds:
    #: What each legal move wins on average, as a fraction of the hand's stake. For `insure` and `decline`
    #: it is the side bet alone, as a fraction of the bet.
    ev: dict[str, float]
    best: str
    #: The chance that a hit busts, or None where hit is not a move.
    bust: float | None


def odds(rules: Rules, cards: Sequence[Card], up: Card) -> Odds:
    """The odds of a hand off a fresh shoe, after a peek where the rules have one.

    A hand that has nothing left to decide gets the one move `stand`. Raises `ValueError`, with a sentence
    for the player, if the hand is bust or could not be dealt.
    """
    return odds_of_hand(rules, dealt_hand(rules, cards, up), up)


def advise(view: View, name: str) -> Odds:
    """The odds of this player's open decision, from what anyone at the table can see."""
    decision = view.turns[name]
    return odds_at(view, view.seats[name], decision.hand, decision.options)


def quick_move(view: View, name: str) -> str:
    """A sound move for this player's open decision: the best one off a fresh shoe, which is remembered."""
    decision, seat = view.turns[name], view.seats[name]
    moves = tuple(move for move in decision.options if move in MOVES)
    if "decline" in moves:
        return "decline"
    if len(moves) < 2:
        return (moves or decision.options)[0]
    hand = seat.hands[decision.hand]
    values = tuple(sorted(VALUE[card] for card in hand.cards))
    return _fresh_move(view.rules, values, tuple(hand.aces), VALUE[view.deal.dealer.cards[0]], moves)


def dealt_hand(rules: Rules, cards: Sequence[Card], up: Card, aces: Sequence[int] = ()) -> Hand:
    """A hand of these cards, with these values chosen for its first aces, if play could lead to it."""
    if len(cards) < 2:
        raise ValueError("A hand has at least two cards.")
    for value, count, most in zip(VALUES, count_cards([*cards, up]), full_set(rules), strict=True):
        if count > most:
            raise ValueError(f"This shoe has only {most} cards of the rank {rank_name(CARD_OF[value])}.")
    hand = Hand(1, list(cards), list(aces))
    if aces and rules.aces != "chosen":
        raise ValueError("Under these rules an ace counts whatever suits the hand, so it cannot be chosen.")
    if hand.aces_to_choose < 0:
        raise ValueError("The hand has fewer aces than the values given for them.")
    hand.judge(rules)
    if hand.total > 21:
        raise ValueError(f"That hand is bust, at {hand.total}.")
    if 0 < rules.charlie < len(cards):
        raise ValueError(f"Under these rules a hand wins at {rules.charlie} cards, and takes no more.")
    return hand


def odds_of_hand(rules: Rules, hand: Hand, up: Card) -> Odds:
    """The odds of an unsplit hand off a fresh shoe, for a player with chips to spare."""
    unseen = off_the_top(rules, hand.cards, up)
    if hand.state == Outcome.BLACKJACK:
        wins, for_every = BLACKJACK_PAYS[rules.blackjack_pays]
        ties = unseen.hole_chance(11 - VALUE[up]) if VALUE[up] in (1, 10) else 0
        return Odds({"stand": (1 - ties) * wins / for_every}, "stand", None)
    moves = legal_moves(hand, rules, 1, hand.stake) if hand.state == PLAYING else ["stand"]
    return _with_bust(values_of(Tree(rules, VALUE[up]), hand, unseen, moves), hand, unseen, rules)


def odds_at(view: View, seat: Seat, index: int, options: Sequence[str]) -> Odds:
    """The odds of these moves for one of a seat's hands. A later server's new moves are left out."""
    unseen = unseen_at(view)
    if "insure" in options:
        ev = {"insure": insurance_value(unseen), "decline": 0.0}
        return Odds(ev, best_of(ev), None)
    hand = seat.hands[index]
    tree = Tree(view.rules, VALUE[view.deal.dealer.cards[0]])
    moves = [move for move in options if move in MOVES]
    ev = values_of(tree, hand, unseen, moves, len(seat.hands), seat.balance // max(hand.stake, 1))
    return _with_bust(ev, hand, unseen, view.rules)


def values_of(
    tree: Tree, hand: Hand, unseen: Unseen, moves: Sequence[str], hands: int = 1, stakes: int = MOST_STAKES
) -> dict[str, float]:
    """The worth of each move to a player who has `hands` hands, and chips for `stakes` more stakes."""
    values = tree.values(hand, unseen, [move for move in moves if move != "split"])
    if "split" in moves:
        values["split"] = split_value(tree, VALUE[hand.cards[0]], unseen, hands, stakes)
    return {move: float(values[move]) for move in moves}


def insurance_value(unseen: Unseen) -> float:
    """The worth of half a bet that pays 2:1, as a fraction of the whole bet."""
    return (3 * unseen.hole_chance(10) - 1) / 2


def best_of(values: dict[str, float]) -> str:
    top = max(values.values())
    return next(move for move in _CAUTIOUS_FIRST if move in values and values[move] > top - _TIE)


def _with_bust(ev: dict[str, float], hand: Hand, unseen: Unseen, rules: Rules) -> Odds:
    chances = zip(VALUES, unseen.chances(), strict=True)
    busts = (chance for value, chance in chances if after_card(hand, value, rules).total > 21)
    return Odds(ev, best_of(ev), sum(busts, 0.0) if "hit" in ev else None)


@lru_cache(maxsize=16384)
def _fresh_move(
    rules: Rules, values: tuple[int, ...], aces: tuple[int, ...], up: int, moves: tuple[str, ...]
) -> str:
    hand = Hand(1, [CARD_OF[value] for value in values], list(aces))
    hand.count(rules)
    return best_of(values_of(Tree(rules, up), hand, off_the_top(rules, hand.cards, CARD_OF[up]), moves))
