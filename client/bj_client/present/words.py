"""Cards, totals, moves and results in words, and the news of a table."""

from collections.abc import Sequence

from bj_protocol import events as ev
from bj_protocol.cards import SUIT_SYMBOLS, Card, rank_name
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.hand import PLAYING, Hand, Outcome
from bj_protocol.rules import Rules
from bj_protocol.view import Place, Result, View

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

_UNSEATED = {
    "left": "{name} left.",
    "idle": "{name} sat out too long at a full table, and now watches.",
    "out": "{name} is out of the tournament.",
    "changed": "The table has changed, and {name} now watches.",
}


def counted(count: int, noun: str) -> str:
    """`1 deck`, `6 decks`."""
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(things: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def move_name(move: str) -> str:
    return MOVES[move][1] if move in MOVES else move


def card_text(card: Card) -> str:
    """`10♥`."""
    return rank_name(card) + SUIT_SYMBOLS[card[1]]


def total_text(hand: Hand, rules: Rules) -> str:
    """`17`, `soft 18`, or `8 or 18` while an ace is still to be chosen."""
    if rules.aces == "chosen" and hand.aces_to_choose:
        return f"{hand.total} or {hand.total + 10}"
    return f"soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)


def ace_busts(hand: Hand, move: str) -> bool:
    """Whether this value for the next ace takes the hand over 21."""
    return hand.state == PLAYING and hand.total + (10 if move == "ace_11" else 0) > 21


def outcome_text(outcome: str, rules: Rules) -> str:
    if outcome in (Outcome.CHARLIE, Outcome.DEALER_CHARLIE):
        return f"""{"dealer's " * (outcome == Outcome.DEALER_CHARLIE)}{rules.charlie} cards"""
    return _OUTCOMES.get(outcome, outcome.replace("_", " "))


def result_text(result: Result, hands: list[Hand], dealer: Hand, rules: Rules) -> str:
    """`dealer bust, you won 20`."""
    reasons = []
    for settled, hand in zip(result.hands, hands, strict=False):
        if len(hands) > 1:
            reasons.append(f"{hand.total} {'won' if settled.net > 0 else 'lost' if settled.net else 'tied'}")
        elif settled.outcome in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH):
            verb = "beats" if settled.net > 0 else "loses to" if settled.net else "ties"
            reasons.append(f"{hand.total} {verb} {dealer.total}")
        else:
            reasons.append(outcome_text(settled.outcome, rules))
    if result.insurance:
        reasons.append(f"insurance {'paid' if result.insurance > 0 else 'lost'}")
    chips = f"you {'won' if result.net > 0 else 'lost'} {format_chips(abs(result.net))}"
    if len(reasons) > 1:
        return f"{', '.join(reasons)}; in all {chips if result.net else 'you broke even'}"
    return ", ".join([*reasons, chips if result.net else "you broke even"])


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def podium_text(podium: list[Place]) -> str:
    return ", ".join(f"{ordinal(place.place)} {place.name} ({format_chips(place.chips)})" for place in podium)


def news(event: ev.Event, view: View, me: str) -> str | None:
    """A sentence on what is worth telling, apart from the cards. `view` is from before the event."""
    match event:
        case ev.Seated(name=name) if name != me:
            return f"{name}{' (a bot)' * event.bot} sat down."
        case ev.Unseated(name=name) if name != me or event.reason != "left":
            return _UNSEATED.get(event.reason, "{name} left.").format(name=name)
        case ev.Status(name=name) if name != me and name in view.seats and not event.left:
            if event.away != view.seats[name].away:
                return f"{name} lost the connection; the seat is held." if event.away else f"{name} is back."
        case ev.Status(sitting_out=True, name=name) if name == me and not view.seats[me].sitting_out:
            return "You are sitting out. Your next bet brings you back."
        case ev.Acted(auto=True, name=name) if name == me and me in view.turns and not view.seats[me].left:
            return f"Time ran out, so the table played for you: {move_name(event.action)}."
        case ev.ChipsChanged(reason="grant"):
            return f"The host gave {event.name} {count_chips(event.amount)}."
        case ev.ChipsChanged(reason="new_game"):
            return f"{event.name} starts a new game with {count_chips(event.balance)}."
        case ev.ChipsChanged(reason="other_table", name=name) if name == me:
            return f"A hand that you left has been settled, and {count_chips(event.amount)} came back to you."
        case ev.ShoeShuffled(left_out=names) if set(names) - {me}:
            return f"Shuffled without the cut of {', '.join(names)}, which came late or wrong."
        case ev.RoundVoided():
            return "The round was called off, and every stake went back."
        case ev.Paused():
            return "The host paused the clocks." if event.paused else "The clocks run again."
        case ev.TableChanged():
            return "The host has changed this table's rules."
        case ev.TournamentStarted():
            return f"The tournament begins, with {count_chips(event.chips)} each."
        case ev.TournamentEnded():
            return f"The tournament is over: {podium_text(event.podium)}."
    return None
