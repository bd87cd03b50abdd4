"""What a round returns under best play: every opening deal, weighed by its chance."""

from bj_client.coach.solver.odds import CLOSE_SPLIT, opening_values, values_of
from bj_client.coach.solver.openings import OnProgress, first_hands, quietly, up_cards
from bj_client.coach.solver.tree import Tree
from bj_client.coach.solver.unseen import CARD_OF, off_the_top
from bj_protocol.hand import Hand, Outcome
from bj_protocol.rules import Rules


def best_return(rules: Rules, on_progress: OnProgress = quietly) -> float:
    """As a fraction of the first bet, off a fresh shoe, never insuring. Its negative is the house's edge."""
    total = 0.0
    for up in up_cards(on_progress):
        tree = Tree(rules, up)
        total += sum(chance * _worth(tree, hand, up) for hand, chance in first_hands(rules, up))
    return total


def _worth(tree: Tree, hand: Hand, up: int) -> float:
    unseen = off_the_top(tree.rules, hand.cards, CARD_OF[up])
    values = opening_values(tree, hand, unseen, resplits=False)
    if "split" in values and values["split"] > max(values.values()) - CLOSE_SPLIT:
        values |= values_of(tree, hand, unseen, ["split"])
    if not unseen.ruled_out:
        return max(values.values())
    # The values hold only once her peek has found no 21.
    ends = unseen._replace(ruled_out=0).hole_chance(unseen.ruled_out)
    return (1 - ends) * max(values.values()) + ends * _against_her_21(hand)


def _against_her_21(hand: Hand) -> int:
    return 1 if hand.state == Outcome.TWENTY_ONE else 0 if hand.total == 21 else -1
