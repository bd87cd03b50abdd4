"""How long a front end dwells on each moment, in cards' time. The server's clocks allow for as much."""

from bj_protocol.view import View

#: Before a card that could bust the dealer, on each card that she draws, and on the result.
HOLD_CARDS, DRAW_CARDS, PAYOFF_CARDS = 5, 2, 8
#: In a show: the bets turned over, a trick before and after it lands, the scoreboard, and a level's opening.
REVEAL_CARDS, AIM_CARDS, TRICK_CARDS, SCORES_CARDS, LEVEL_CARDS = 6, 3, 6, 12, 12


def is_shared(view: View) -> bool:
    """Whether the round has more than one player in it. One who plays alone is not kept waiting."""
    return len(view.deal.order) > 1


def ending_cards(view: View) -> int:
    """At most how long the settled round's draw and result take, beyond one card's time for each card."""
    if not is_shared(view):
        return 0
    draws = len(view.deal.dealer.cards) - 1
    return (draws + 1) * DRAW_CARDS + max(0, draws - 1) * HOLD_CARDS + PAYOFF_CARDS
