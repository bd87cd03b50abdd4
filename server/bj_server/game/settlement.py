"""What each hand wins or loses."""

from msgspec.structs import replace

from bj_protocol.hand import Hand, Outcome
from bj_protocol.rules import BLACKJACK_PAYS, Rules
from bj_protocol.view import Behind, HandResult, Result, Seat, View

# Hands that ended by themselves, and what they win in half stakes.
_ENDED = {Outcome.BUST: -2, Outcome.SURRENDER: -1, Outcome.TWENTY_ONE: 2, Outcome.CHARLIE: 2}
_HALF_STAKES: dict[str, int] = {outcome.value: halves for outcome, halves in _ENDED.items()}


def settle_hand(hand: Hand, dealer: Hand, rules: Rules) -> HandResult:
    stake = hand.stake
    if hand.state in _HALF_STAKES:
        return HandResult(hand.state, stake * _HALF_STAKES[hand.state] // 2)
    dealer_blackjack = dealer.is_blackjack(rules)
    if hand.state == Outcome.BLACKJACK:
        if dealer_blackjack:
            return HandResult(Outcome.PUSH, 0)
        wins, for_every = BLACKJACK_PAYS[rules.blackjack_pays]
        return HandResult(Outcome.BLACKJACK, stake * wins // for_every)
    if dealer_blackjack:
        return HandResult(Outcome.DEALER_BLACKJACK, -stake)
    if dealer.total > 21:
        return HandResult(Outcome.DEALER_BUST, stake)
    if rules.dealer_charlie and len(dealer.cards) == rules.charlie:
        return HandResult(Outcome.DEALER_CHARLIE, -stake)
    if hand.total == dealer.total:
        return HandResult(Outcome.PUSH, 0)
    return HandResult(Outcome.WIN, stake) if hand.total > dealer.total else HandResult(Outcome.LOSE, -stake)


def settle_behind(view: View, bet: Behind) -> HandResult:
    """It comes out as the seat's first hand does, at a stake of its own that no double has raised."""
    return settle_hand(replace(view.seats[bet.name].hands[0], stake=bet.amount), view.deal.dealer, view.rules)


def settle_seat(view: View, seat: Seat, unstaked: int) -> Result:
    """Settle a bettor who has `unstaked` chips besides those on this table."""
    dealer, rules, side_bets = view.deal.dealer, view.rules, view.side_results(seat)
    hands = [settle_hand(hand, dealer, rules) for hand in seat.hands]
    net = insurance = seat.insurance and (2 if dealer.is_blackjack(rules) else -1) * seat.insurance
    for part in hands + side_bets:
        net += part.net
    return Result(seat.name, net, unstaked + seat.staked + net, hands, insurance, side_bets)
