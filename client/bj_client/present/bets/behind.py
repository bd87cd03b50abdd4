"""Bets behind: whom a player may back and with how much, and reading one as typed."""

from typing import NamedTuple

from bj_client.present.answers import name_meant, tidy, wrong
from bj_client.present.bets.amounts import Stakes, read_bet, stakes_at
from bj_client.present.formats import format_of
from bj_protocol.errors import Refusal
from bj_protocol.text import clean
from bj_protocol.view import View

OFF_WORDS = ("off", "none", "clear", "cancel", "0")


class Wish(NamedTuple):
    """A bet behind that is not on the table yet."""

    name: str
    amount: int
    #: The deal that it is for.
    table: str = ""
    round: int = 0


def obstacle(view: View, me: str) -> str:
    """Why the player cannot bet behind here, if they cannot."""
    if not view.settings.bet_behind:
        return "This table takes no bets behind."
    return format_of(view).why_no_bet_behind(view, me)


def may_back(view: View, me: str) -> list[str]:
    return [] if obstacle(view, me) else [name for name in view.seats if name != me]


def stakes_for(view: View, me: str, chips: int) -> Stakes:
    """`chips` are the player's unstaked ones. While bets are open, their bet behind would be replaced."""
    replaced = 0 if view.cards_are_out else view.staked_behind(me)
    return stakes_at(view, chips + replaced)


def read_wish(text: str, view: View, me: str, stakes: Stakes) -> Wish:
    """Read `ann 10`, or `10 on ann`. An amount of 0 takes a bet back. Raises `Refusal`."""
    words = text.split()
    cuts = range(len(words) - 1, 0, -1)
    readings = [(words[:cut], words[cut:]) for cut in cuts] + [
        (words[cut:], words[:cut]) for cut in cuts[::-1]
    ]
    problems = []
    for named, rest in readings:
        if name := name_meant(" ".join(named), view.seats):
            if name == me:
                raise wrong("That seat is your own. Bet behind someone else.")
            amount = " ".join(word for word in rest if tidy(word) not in ("on", "behind", "with", "for"))
            try:
                return Wish(name, 0 if tidy(amount) in OFF_WORDS else read_bet(amount or "?", stakes))
            except Refusal as refusal:
                problems.append(refusal)
    others = may_back(view, me)
    whom = f"You can back {', '.join(others)}." if others else "Nobody else has a seat."
    raise problems[0] if problems else wrong(f"No seat here matches “{clean(text)[:30]}”. {whom}")
