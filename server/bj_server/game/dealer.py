"""The dealer's part in a round: her peek and her draw."""

from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.hand import STOOD, Outcome, dealer_draws
from bj_server.game.shoe import Shoe
from bj_server.game.table_state import TableState


def peek_finds_21(state: TableState, shoe: Shoe) -> bool:
    """Look under an ace or a ten-value, where the rules say to."""
    up = VALUE[state.view.deal.dealer.cards[0]]
    if state.view.rules.hole_card != "peek" or up not in (1, 10):
        return False
    if up + VALUE[shoe.hole_card] == 11:
        return True
    state.emit(ev.Peeked())
    return False


def play_dealer(state: TableState, shoe: Shoe) -> None:
    """Show the hole card, and draw for as long as a result depends on it."""
    view = state.view
    rules, dealer = view.rules, view.deal.dealer
    seats = [view.seats[name] for name in view.deal.order]
    states = {hand.state for seat in seats for hand in seat.hands}
    if view.deal.hole_down:
        shoe.reveal_hole()
        if rules.aces == "chosen" and dealer.aces_to_choose:
            shoe.toss_coin()
    else:
        blackjack_may_tie = Outcome.BLACKJACK in states and VALUE[dealer.cards[0]] in (1, 10)
        if blackjack_may_tie or any(seat.insurance for seat in seats):
            shoe.deal(None)
    while STOOD in states and dealer_draws(dealer, rules):
        shoe.deal(None)
