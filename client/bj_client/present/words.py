"""Cards, totals, moves and results in words."""

from collections.abc import Sequence
from contextvars import ContextVar
from datetime import UTC, datetime, tzinfo

from bj_client.present.side_words import results_text
from bj_protocol.cards import SUIT_SYMBOLS, Card, rank_name
from bj_protocol.chips import format_chips
from bj_protocol.hand import Hand, Outcome
from bj_protocol.rules import Rules
from bj_protocol.view import Phase, Place, Result, View

#: The player's time zone, where it is known to differ from this machine's.
ZONE: ContextVar[tzinfo | None] = ContextVar("zone", default=None)

#: Each move's key, and its name.
MOVES = {
    "hit": ("h", "hit"),
    "stand": ("s", "stand"),
    "double": ("d", "double"),
    "split": ("p", "split"),
    "surrender": ("r", "surrender"),
    "insure": ("y", "insure"),
    "decline": ("n", "no insurance"),
    "ace_1": ("1", "ace as 1"),
    "ace_11": ("e", "ace as 11"),
}

#: Insurance by other names, for a hand that it makes sure of winning its bet.
_EVEN_MONEY = {"insure": "even money", "decline": "try for 3:2"}

_OUTCOMES: dict[str, str] = {
    Outcome.WIN: "win",
    Outcome.LOSE: "lose",
    Outcome.PUSH: "tie",
    Outcome.BUST: "bust",
    Outcome.BLACKJACK: "blackjack",
    Outcome.TWENTY_ONE: "21 wins",
    Outcome.SURRENDER: "surrendered",
    Outcome.DEALER_BUST: "dealer bust",
    Outcome.DEALER_BLACKJACK: "dealer blackjack",
}

_SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}


def counted(count: int, noun: str) -> str:
    """`1 deck`, `6 decks`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def introduced(name: str, is_bot: bool) -> str:
    return f"{name} (a bot)" if is_bot else name


def listed(things: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def move_name(move: str) -> str:
    return MOVES[move][1] if move in MOVES else move


def is_even_money(hand: Hand, rules: Rules) -> bool:
    """Whether insuring it wins exactly the bet, whatever the dealer has."""
    return hand.is_blackjack(rules) and rules.blackjack_pays == "3:2"


def took_even_money(result: Result, hands: list[Hand], rules: Rules) -> bool:
    return bool(result.insurance and hands) and is_even_money(hands[0], rules)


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


def outcome_text(outcome: str, rules: Rules) -> str:
    if outcome in (Outcome.CHARLIE, Outcome.DEALER_CHARLIE):
        return f"""{"dealer's " * (outcome == Outcome.DEALER_CHARLIE)}{rules.charlie} cards"""
    return _OUTCOMES.get(outcome, outcome.replace("_", " "))


def gain_text(net: int, even: str) -> str:
    return f"{'won' if net > 0 else 'lost'} {format_chips(abs(net))}" if net else even


def result_text(result: Result, hands: list[Hand], dealer: Hand, rules: Rules) -> str:
    """`dealer bust, you won 20`."""
    reasons = []
    if len(hands) > 1:
        reasons.append(f"hands {listed([gain_text(settled.net, 'tied') for settled in result.hands])}")
    elif hands and result.hands:
        settled, hand = result.hands[0], hands[0]
        if settled.outcome in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH):
            verb = "beats" if settled.net > 0 else "loses to" if settled.net else "ties"
            reasons.append(f"{hand.total} {verb} {dealer.total}")
        else:
            reasons.append(outcome_text(settled.outcome, rules))
    if took_even_money(result, hands, rules):
        reasons = ["even money"]
    elif result.insurance:
        reasons.append(f"insurance {'paid' if result.insurance > 0 else 'lost'}")
    reasons += results_text(result.side_bets)
    chips = f"you {gain_text(result.net, 'broke even')}"
    return (
        f"{', '.join(reasons)}; in all {chips}" if reasons[1:] or hands[1:] else ", ".join([*reasons, chips])
    )


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def podium_text(podium: list[Place]) -> str:
    return ", ".join(f"{ordinal(place.place)} {place.name} ({format_chips(place.chips)})" for place in podium)


def when(moment: int) -> str:
    """With its zone: over SSH this is the host's, and need not be the player's."""
    local = datetime.fromtimestamp(moment, UTC).astimezone(ZONE.get())
    name = local.tzname() or ""
    # Windows spells a zone out, and some zones have no name but their offset.
    return local.strftime(f"%d %b %H:%M {name if name.isalpha() and len(name) <= 5 else 'UTC%z'}")


def round_name(view: View) -> str:
    if not (tournament := view.tournament):
        return f"Round {view.round}"
    if tournament.played >= tournament.rounds + (view.phase == Phase.IDLE):
        return "Tie-break round"
    return f"Round {min(tournament.played + 1, tournament.rounds)} of {tournament.rounds}"
