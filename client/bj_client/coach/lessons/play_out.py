"""Showing a beginner what their move does: the card that it draws, and how the dealer then ends."""

from copy import deepcopy
from random import Random
from typing import NamedTuple

from bj_client.present.words.cards import card_name
from bj_protocol.cards import DECK, Card
from bj_protocol.hand import PLAYING, Hand, dealer_draws
from bj_protocol.rules import Rules


class PlayedOut(NamedTuple):
    own: Hand
    hers: Hand
    said: str


def play_out(hand: Hand, up: Card, move: str, rules: Rules, random: Random) -> PlayedOut | None:
    """Only the plain moves, and only where the higher total wins."""
    if (
        move not in ("hit", "stand", "double")
        or rules.aces == "chosen"
        or rules.charlie
        or rules.twenty_one_wins
    ):
        return None
    own, hers, said = deepcopy(hand), Hand(cards=[up]), []
    shoe = [card for card in random.sample(DECK, len(DECK)) if card not in (up, *hand.cards)]
    if move != "stand":
        own.cards.append(shoe.pop())
        own.judge(rules)
        said.append(f"You draw {card_name(own.cards[-1])}, and have {own.total}.")
    if own.total > 21:
        said.append("That is over 21, so you lose.")
    elif move == "hit" and own.state == PLAYING:
        said.append("You would now choose again.")
    else:
        while dealer_draws(hers, rules):
            hers.cards.append(shoe.pop())
            hers.count(rules)
        said.append(_ending(own, hers, rules))
    return PlayedOut(own, hers, " ".join(said))


def _ending(own: Hand, hers: Hand, rules: Rules) -> str:
    if hers.is_blackjack(rules):
        return "The dealer has blackjack, so this time you lose."
    if hers.total > 21:
        return f"The dealer goes over with {hers.total}, so you win."
    result = (
        "it is a tie"
        if own.total == hers.total
        else "you win"
        if own.total > hers.total
        else "this time you lose"
    )
    return f"The dealer ends on {hers.total}, so {result}."
