"""Side bets in words. A new one needs its entry here, in `present/keys.py` and in `bj_protocol.side_bets`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bj_client.present.bets.side_odds import fresh_shoe, unseen_cards, worth
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.rules import Rules
from bj_protocol.side_bets import SIDE_BETS, SideResult
from bj_protocol.view import View


class Words(NamedTuple):
    label: str
    #: What else may be typed for it.
    spellings: tuple[str, ...]
    #: What it is a bet on.
    about: str
    lines: Mapping[str, str]


WORDS = {
    "perfect_pairs": Words(
        "pairs",
        ("pair", "pp", "perfect pair"),
        "your first two cards being of one rank",
        {"perfect": "a suited pair", "coloured": "a same-colour pair", "mixed": "a mixed pair"},
    ),
    "twenty_one_plus_three": Words(
        "21+3",
        ("21 + 3", "21 plus 3", "twenty one plus three", "poker"),
        "your first two cards and the dealer's up card making a poker hand, with an ace high or low",
        {
            "suited_trips": "three of a kind in one suit",
            "straight_flush": "a straight flush",
            "trips": "three of a kind",
            "straight": "a straight",
            "flush": "a flush",
        },
    ),
}


def offered(rules: Rules) -> list[str]:
    """The table's side bets, less any of a later server's that this client does not know."""
    return [name for name in rules.side_bets if name in WORDS]


def title(name: str) -> str:
    return SIDE_BETS[name].title if name in SIDE_BETS else name


def stakes_text(stakes: Mapping[str, int]) -> str:
    """`5 on Perfect Pairs and 1 on 21+3`."""
    return " and ".join(f"{format_chips(stake)} on {title(name)}" for name, stake in stakes.items())


def bet_text(bet: int, stakes: Mapping[str, int]) -> str:
    return count_chips(bet) + (f", with {stakes_text(stakes)}" if stakes else "")


def standing_text(stakes: Mapping[str, int]) -> str:
    return f"With each bet you now stake {stakes_text(stakes)}." if stakes else "You place no side bets."


def hit_text(result: SideResult) -> str:
    """`a flush pays 5 to 1`."""
    return f"{WORDS[result.bet].lines[result.outcome]} pays {SIDE_BETS[result.bet].pays[result.outcome]} to 1"


def results_text(results: Sequence[SideResult]) -> list[str]:
    """What the side bets came to. Several are summed, so that a round's result fits a line."""
    if not results:
        return []
    what, net = "side bets" if results[1:] else title(results[0].bet), sum(r.net for r in results)
    return [
        f"{what} {'paid' if net > 0 else 'lost'} {format_chips(abs(net))}" if net else f"{what} broke even"
    ]


def pay_table(name: str, decks: int) -> str:
    bet, words, shoe = SIDE_BETS[name], WORDS[name], fresh_shoe(decks)
    lines = ", ".join(f"{words.lines[line]} {pays}:1" for line, pays in bet.pays.items())
    value, size = worth(name, shoe), f"{decks} decks" if decks > 1 else "one deck"
    edge = f"the {'house' if value < 0 else 'player'}'s edge is {abs(value):.1%}"
    return f"{bet.title} is a side bet on {words.about}. Its best line pays: {lines}. With {size}, {edge}."


def worth_now(view: View) -> str:
    """The coach's word on each side bet, for the cards that are left."""
    values = {name: 100 * worth(name, unseen_cards(view)) for name in offered(view.rules)}
    parts = [f"{title(name)} {'wins' if v > 0 else 'loses'} {abs(v):.1f}" for name, v in values.items()]
    return f"With the cards that are left, {' and '.join(parts)} chips in every 100 bet, on average."
