"""The show's tricks in words: what each does, and what one has just done."""

from bj_client.present.felt import colour_of
from bj_client.present.formats.open_play import Example
from bj_client.present.news import Lasts, Moment, News, Tone
from bj_protocol.hand import Hand, Outcome
from bj_protocol.show import EXTRA, SWAP, UNDO, touched_by
from bj_protocol.view import View

#: Each trick's sign, for where there is no room for its name.
SIGNS = {SWAP: "⇄", UNDO: "←", EXTRA: "+"}
EXPLAINED = {
    SWAP: "Swap trades your hand for a friend’s, even if yours is bust.",
    UNDO: "Undo takes the last card off any hand of three cards or more, even your own.",
    EXTRA: "Extra deals one more card to any hand that is not bust, even your own.",
}
PICTURED = {
    SWAP: Example("Swap", "Trade hands with a friend, even if yours is bust.", "QS 6D 9C", "⇄", "AH KS"),
    UNDO: Example("Undo", "Take the last card off any hand of three or more.", "QS 6D 9C", "→", "QS 6D"),
    EXTRA: Example("Extra", "Deal one more card to any hand that is not bust.", "KH TS", "→", "KH TS 5D"),
}
ASKED = {SWAP: "Swap hands with whom?", UNDO: "Undo whose last card?", EXTRA: "Who gets an extra card?"}


def worth(hand: Hand) -> str:
    return "blackjack" if hand.state == Outcome.BLACKJACK else f"{hand.total}{' bust' * (hand.total > 21)}"


def deed(trick: str, by: str, on: str, me: str) -> str:
    """`Gus swaps hands with you`, `You undo your last card`."""
    who, s = ("You", "") if by == me else (by, "s")
    whom, whose = ("you", "your") if on == me else (on, f"{on}’s")
    if trick == SWAP:
        return f"{who} swap{s} hands with {whom}"
    if trick == UNDO:
        return f"{who} undo{s and 'es'} {'their own' if by == on != me else whose} last card"
    return f"{who} take{s} an extra card" if by == on else f"{who} deal{s} {whom} an extra card"


def played(view: View, me: str) -> News:
    """The latest trick, once its cards have landed. Whoever was tricked must see it."""
    assert view.tournament is not None
    trick = view.tournament.tricks[-1]
    words = f"{deed(trick.kind, trick.by, trick.on, me)}!"
    hands = ", and ".join(
        f"{'you have' if name == me else f'{name} has'} {worth(view.seats[name].hands[0])}"
        for name in touched_by(trick.kind, trick.by, trick.on)
    )
    moment = Moment("trick", (trick.on,), colour_of(view.seats[trick.by]), words)
    tone = Tone.NOTICE if trick.on == me != trick.by else Tone.PASSING
    return News(f"{words} Now {hands}.", tone, lasts=Lasts.ROUND, moment=moment)
