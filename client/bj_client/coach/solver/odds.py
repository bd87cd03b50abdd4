"""The odds of one decision: off a fresh shoe, or at a table in play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bj_client.coach.solver.dealer import bust_chance
from bj_client.coach.solver.splits import MOST_STAKES, split_value
from bj_client.coach.solver.tree import Tree, after_card
from bj_client.coach.solver.unseen import (
    CARD_OF,
    VALUES,
    Unseen,
    check_in_shoe,
    leaves_hole_card,
    off_the_top,
    tilted,
    true_count_of,
    unseen_at,
)
from bj_protocol.cards import VALUE, Card
from bj_protocol.hand import MOVES, PLAYING, Hand, Outcome, legal_moves
from bj_protocol.rules import BLACKJACK_PAYS, Rules
from bj_protocol.view import Seat, View

#: A move that costs less than this share of the bet counts as right: nobody could tell it at a table.
CLOSE_ENOUGH = 0.005

#: Resplits double the work, yet only add to a split that is good without them. So they can change the
#: best move only where a split without them is this near another move in value.
CLOSE_SPLIT = 0.02

# Values closer than this differ only by rounding, and then the move that stakes least is the best.
TIE = 1e-12
_CAUTIOUS_FIRST = ("decline", "stand", "hit", "surrender", "ace_11", "ace_1", "double", "split", "insure")


@dataclass(frozen=True)
class Odds:
    #: What each legal move wins on average, as a fraction of the hand's stake. For `insure` and `decline`
    #: it is the side bet alone, as a fraction of the bet.
    ev: dict[str, float]
    best: str
    #: The chance that a hit busts, or None where hit is not a move.
    bust: float | None
    #: How often each move wins and loses, with best play after it; the rest are ties. A split, a surrender
    #: and insurance have no entry.
    wins: dict[str, float] = field(default_factory=dict)
    losses: dict[str, float] = field(default_factory=dict)
    #: The chance that the dealer busts if she plays her hand out, or None for insurance and a blackjack.
    dealer_bust: float | None = None
    #: For insurance, the chance that she has a blackjack.
    dealer_blackjack: float | None = None


def odds(rules: Rules, cards: Sequence[Card], up: Card) -> Odds:
    """The odds of a hand off a fresh shoe, after a peek where the rules have one.

    A hand that has nothing left to decide gets the one move `stand`. Raises `ValueError`, with a sentence
    for the player, if the hand is bust or could not be dealt.
    """
    return odds_of_hand(rules, dealt_hand(rules, cards, up), up)


def advise(view: View, name: str) -> Odds:
    """The odds of this player's open decision, from what anyone at the table can see."""
    decision, seat, unseen = view.turns[name], view.seats[name], unseen_at(view)
    if decision.targets:
        raise ValueError("The coach does not value tricks.")
    if "insure" in decision.options:
        return insurance_odds(unseen)
    tree = _tree_at(view)
    ev = _values_at(tree, seat, decision.hand, decision.options, unseen, values_of)
    return _with_chances(tree, seat.hands[decision.hand], unseen, ev)


def best_off_a_fresh_shoe(view: View, name: str, best: str) -> str | None:
    """The move that would be best had the shoe been fresh for this round, if it is not `best`."""
    if view.settings.stacked or not any(view.deal.seen_before):
        return None
    decision, unseen = view.turns[name], unseen_at(view, fresh=True)
    ev = _values_at(_tree_at(view), view.seats[name], decision.hand, decision.options, unseen, ranking_values)
    return best_of(ev) if ev[best] < max(ev.values()) - TIE else None


def count_prefers(view: View, name: str, move: str, rival: str) -> bool:
    """Whether someone who knew only the Hi-Lo count of the earlier rounds would make `move`, not `rival`."""
    tree, rules, fresh = _tree_at(view), view.rules, unseen_at(view, fresh=True)
    start = true_count_of(fresh, rules)
    moved = true_count_of(unseen_at(view), rules) - start
    far = tilted(fresh, rules, 1 if moved > 0 else -1)

    def lead(shoe: Unseen) -> float:
        ev = _values_at(tree, view.seats[name], view.turns[name].hand, (move, rival), shoe, ranking_values)
        return ev[move] - ev[rival]

    at_start, span = lead(fresh), true_count_of(far, rules) - start
    return span != 0 and at_start + (lead(far) - at_start) * moved / span > 0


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


def dealt_hand(
    rules: Rules, cards: Sequence[Card], up: Card, aces: Sequence[int] = (), seen: Sequence[Card] = ()
) -> Hand:
    """A hand of these cards, with these values chosen for its first aces, if play could lead to it."""
    if len(cards) < 2:
        raise ValueError("A hand has at least two cards.")
    check_in_shoe(rules, gone := [*cards, up, *seen])
    if seen and not leaves_hole_card(rules, gone, up):
        raise ValueError(
            "Those cards leave none that could be the dealer's second card in a round that goes on."
        )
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


def odds_of_hand(rules: Rules, hand: Hand, up: Card, seen: Sequence[Card] = ()) -> Odds:
    """The odds of an unsplit hand off a fresh shoe less `seen`, for a player with chips to spare."""
    tree, unseen = Tree(rules, VALUE[up]), off_the_top(rules, [*hand.cards, *seen], up)
    ev = opening_values(tree, hand, unseen)
    if hand.state == Outcome.BLACKJACK:
        return Odds(ev, "stand", None)
    return _with_chances(tree, hand, unseen, ev)


def opening_values(tree: Tree, hand: Hand, unseen: Unseen, *, resplits: bool = True) -> dict[str, float]:
    """The worth of each move of an unsplit hand, for a player with chips to spare."""
    rules = tree.rules
    if hand.state == Outcome.BLACKJACK:
        wins, for_every = BLACKJACK_PAYS[rules.blackjack_pays]
        ties = unseen.hole_chance(11 - tree.up) if tree.up in (1, 10) else 0
        return {"stand": (1 - ties) * wins / for_every}
    moves = legal_moves(hand, rules, 1, hand.stake) if hand.state == PLAYING else ["stand"]
    return values_of(tree, hand, unseen, moves, hands=1 if resplits else rules.split_hands - 1)


def values_at(view: View, seat: Seat, index: int, options: Sequence[str]) -> dict[str, float]:
    """The worth of these moves for one of a seat's hands, and nothing more."""
    return _values_at(_tree_at(view), seat, index, options, unseen_at(view), values_of)


def values_of(
    tree: Tree, hand: Hand, unseen: Unseen, moves: Sequence[str], hands: int = 1, stakes: int = MOST_STAKES
) -> dict[str, float]:
    """The worth of each move to a player who has `hands` hands, and chips for `stakes` more stakes."""
    values = tree.values(hand, unseen, [move for move in moves if move != "split"])
    if "split" in moves:
        values["split"] = split_value(tree, VALUE[hand.cards[0]], unseen, hands, stakes)
    return {move: float(values[move]) for move in moves}


def ranking_values(
    tree: Tree, hand: Hand, unseen: Unseen, moves: Sequence[str], hands: int = 1, stakes: int = MOST_STAKES
) -> dict[str, float]:
    """A quicker `values_of`, whose figures are only good for telling which move is best."""
    ev = values_of(tree, hand, unseen, moves, tree.rules.split_hands - 1, stakes)
    if "split" in ev and any(abs(ev["split"] - ev[move]) < CLOSE_SPLIT for move in ev if move != "split"):
        return values_of(tree, hand, unseen, moves, hands, stakes)
    return ev


def insurance_odds(unseen: Unseen) -> Odds:
    """The odds of insurance: half a bet that pays 2:1, offered before any peek."""
    blackjack = unseen._replace(ruled_out=0).hole_chance(10)
    ev = {"insure": (3 * blackjack - 1) / 2, "decline": 0.0}
    return Odds(ev, best_of(ev), None, dealer_blackjack=blackjack)


def best_of(values: dict[str, float]) -> str:
    top = max(values.values())
    return next(move for move in _CAUTIOUS_FIRST if move in values and values[move] > top - TIE)


def _tree_at(view: View) -> Tree:
    return Tree(view.rules, VALUE[view.deal.dealer.cards[0]])


def _values_at(
    tree: Tree,
    seat: Seat,
    index: int,
    options: Sequence[str],
    unseen: Unseen,
    valued: Callable[[Tree, Hand, Unseen, Sequence[str], int, int], dict[str, float]],
) -> dict[str, float]:
    """The worth of each option that the coach knows, so not of a later server's new moves."""
    if "insure" in options:
        return insurance_odds(unseen).ev
    hand, moves = seat.hands[index], [move for move in options if move in MOVES]
    return valued(tree, hand, unseen, moves, len(seat.hands), seat.balance // max(hand.stake, 1))


def _with_chances(tree: Tree, hand: Hand, unseen: Unseen, ev: dict[str, float]) -> Odds:
    chances = zip(VALUES, unseen.chances(), strict=True)
    busts = (chance for value, chance in chances if after_card(hand, value, tree.rules).total > 21)
    wins = {move: tree.win_chance(hand, unseen, move) for move in ev if move not in ("split", "surrender")}
    losses = {move: max(won - ev[move] / (2 if move == "double" else 1), 0.0) for move, won in wins.items()}
    bust = sum(busts, 0.0) if "hit" in ev else None
    return Odds(ev, best_of(ev), bust, wins, losses, bust_chance(tree.rules, tree.up, unseen))


@lru_cache(maxsize=16384)
def _fresh_move(
    rules: Rules, values: tuple[int, ...], aces: tuple[int, ...], up: int, moves: tuple[str, ...]
) -> str:
    hand = Hand(1, [CARD_OF[value] for value in values], list(aces))
    hand.count(rules)
    return best_of(values_of(Tree(rules, up), hand, off_the_top(rules, hand.cards, CARD_OF[up]), moves))
