"""Bets behind in words: their marks on the felt, and the news of them."""

from collections.abc import Sequence

from msgspec import Struct

from bj_client.present.bets.behind import Wish
from bj_client.present.felt import shown_colour
from bj_client.present.grammar import listed
from bj_client.present.words.results import gain_text, net_label
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.view import Behind, BehindResult, View

MOST_TOLD = 8
_RETURNED = {"not_dealt": ", as {name} is not dealt in", "called_off": ", as there is no deal"}


class Mark(Struct, frozen=True):
    """A bet behind as the felt shows it."""

    backer: str
    name: str
    colour: int
    #: Its stake, or what it came to, or that it waits for the next deal.
    text: str
    #: `win`, `lose`, `dim` for one that waits, or none.
    tone: str
    is_settled: bool = False


def marks(view: View, me: str, waiting: Wish | None = None) -> list[Mark]:
    """The player's own come first. A result stays for as long as the round's cards."""
    shown = [Mark(b.backer, b.name, shown_colour(b.colour), format_chips(b.amount), "") for b in view.behind]
    for result in view.deal.behind_results if view.deal.order else ():
        tone, net = net_label(result.net)
        shown.append(Mark(result.backer, result.name, shown_colour(result.colour), net, tone, True))
    if waiting:
        shown.append(Mark(me, waiting.name, 0, f"{format_chips(waiting.amount)} waiting", "dim"))
    return sorted(shown, key=lambda mark: mark.backer != me)


def placed_text(bet: Behind, me: str) -> str:
    who = "You bet" if bet.backer == me else f"{bet.backer} bets"
    return f"{who} {count_chips(bet.amount)} behind {'you' if bet.name == me else bet.name}."


def waiting_text(wish: Wish) -> str:
    return f"Cards are out, so your {count_chips(wish.amount)} behind {wish.name} will go on the next deal."


def not_placed(wish: Wish) -> str:
    return f"Your bet behind {wish.name} was not placed."


def returned_text(bet: Behind, reason: str, me: str) -> str:
    whose = "Your" if bet.backer == me else f"{bet.backer}’s"
    why = _RETURNED.get(reason, "").format(name=bet.name)
    return f"{whose} bet of {format_chips(bet.amount)} behind {bet.name} goes back{why}."


def settled_text(results: Sequence[BehindResult], me: str) -> str:
    parts = [
        f"{'you' if each.backer == me else each.backer} {gain_text(each.net, 'broke even')} on {each.name}"
        for each in sorted(results, key=lambda each: each.backer != me)[:MOST_TOLD]
    ]
    more = [f"{len(results) - MOST_TOLD} more were settled"] if results[MOST_TOLD:] else []
    return f"Bets behind: {listed([*parts, *more])}."
