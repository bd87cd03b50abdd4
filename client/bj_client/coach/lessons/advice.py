"""The advice on a decision: the best move, and why, in one sentence that its own figures bear out."""

from dataclasses import dataclass

from bj_client.coach.solver.chart import chart_move
from bj_client.coach.solver.odds import Odds, advise, best_off_a_fresh_shoe, count_prefers
from bj_client.present.words.cards import is_even_money
from bj_protocol.hand import INSURANCE_MOVES, Hand
from bj_protocol.rules import Rules
from bj_protocol.view import View

_ORDERS = {"ace_1": "Count the ace as 1", "ace_11": "Count the ace as 11"}
_IF_YOU = {
    "hit": "if you take a card",
    "stand": "if you stand",
    "double": "if you double",
    "split": "if you split",
    "surrender": "if you surrender",
    "ace_1": "with it as 1",
    "ace_11": "with it as 11",
}

#: What a beginner would think of doing instead.
_RIVALS = {"hit": "stand", "stand": "hit", "ace_1": "ace_11", "ace_11": "ace_1"}

# A chance of busting under this is no reason to stand.
_REAL_RISK = 0.25

_INSURANCE_BREAKS_EVEN = 1 / 3

# A chance this near 0 or 1 differs from it only by rounding.
_CERTAIN = 1e-12


@dataclass(frozen=True)
class Advice:
    odds: Odds
    #: The best move and why, in one sentence.
    reason: str
    #: Where the cards of this shoe's earlier rounds have changed the best move, what it would have been.
    fresh_best: str | None
    #: The Hi-Lo count alone would have changed it too.
    by_count: bool
    #: The chart's move, or None for insurance.
    chart: str | None = None


def explain(view: View, name: str) -> Advice:
    """The advice on this player's open decision."""
    odds = advise(view, name)
    hand = view.seats[name].hands[view.turns[name].hand]
    fresh_best = best_off_a_fresh_shoe(view, name, odds.best)
    by_count = fresh_best is not None and count_prefers(view, name, odds.best, fresh_best)
    chart = chart_move(view.rules, hand, view.deal.dealer.cards[0], view.turns[name].options)
    return Advice(odds, reason(odds, hand, view.rules), fresh_best, by_count, chart)


def reason(odds: Odds, hand: Hand, rules: Rules) -> str:
    """The best move and why, such as `Hit: you then lose 60% of the time, but 65% if you stand.`."""
    if odds.best in INSURANCE_MOVES:
        return _insurance(odds, even_money=is_even_money(hand, rules))
    if len(odds.ev) == 1:
        why = "there is nothing else to do with this hand"
    else:
        why = _particular(odds, hand) or _by_chances(odds) or _by_chips(odds)
    return f"{_ORDERS.get(odds.best, odds.best.capitalize())}: {why}."


def _particular(odds: Odds, hand: Hand) -> str | None:
    """The reason that is this move's own, where the figures give it."""
    best = odds.best
    if best == "stand" and odds.bust is not None and odds.bust >= _REAL_RISK:
        risk = _percent(odds.bust)
        if hand.total < 17 and odds.dealer_bust and odds.dealer_bust >= _REAL_RISK:
            hers = f"the dealer busts (goes over 21) {_percent(odds.dealer_bust)} of the time"
            return f"{hers}, and a card would bust you {risk} of the time"
        if odds.wins.get("stand", 0) >= _REAL_RISK:
            wins = f"{hand.total} wins {_percent(odds.wins['stand'])} of the time"
            return f"{wins}, and a card would take you over 21 in {risk} of cases"
    if best == "hit" and odds.bust == 0 and (won := _apart(odds.wins.get("hit"), odds.wins.get("stand"))):
        wins = f"you win {won[0]} of the time, against {won[1]} if you stand"
        return f"no card can take you over 21, and {wins}"
    if best == "double" and (ends := _apart(odds.wins.get(best), odds.losses.get(best))):
        wins = f"you win {ends[0]} of the time and lose {ends[1]}"
        return f"with just one more card {wins}, so twice the bet pays"
    if best == "ace_1" and hand.total + 10 > 21:
        return "as 11 it would take you over 21"
    if best == "surrender" and (costs := _chips_apart(-odds.ev[_runner_up(odds)], -odds.ev[best])):
        return f"giving up loses {costs[1]} chips per 100 bet, and playing on loses {costs[0]} on average"
    if best == "split" and (chips := _chips_apart(odds.ev[best], odds.ev[_runner_up(odds)])):
        apart, together = _wins_or_loses(chips)
        return f"as two hands you {_per_100(apart)} on average; as one hand, at best, you {together}"
    return None


def _by_chances(odds: Odds) -> str | None:
    best, rival = odds.best, _RIVALS.get(odds.best, "")
    # Of two moves with one stake, the better wins more often, or loses less often, or both.
    for places in (0, 1):
        if won := _apart(odds.wins.get(best), odds.wins.get(rival), places):
            return f"you then win {won[0]} of the time, and only {won[1]} {_IF_YOU[rival]}"
        if lost := _apart(odds.losses.get(rival), odds.losses.get(best), places):
            return f"you then lose {lost[1]} of the time, but {lost[0]} {_IF_YOU[rival]}"
    return None


def _by_chips(odds: Odds) -> str:
    rival = _runner_up(odds)
    if chips := _chips_apart(odds.ev[odds.best], odds.ev[rival]):
        mine, other = _wins_or_loses(chips)
        return f"you {_per_100(mine)} on average; {_IF_YOU[rival]}, you {other}"
    return f"nothing does better, though it comes to almost the same {_IF_YOU[rival]}"


def _insurance(odds: Odds, *, even_money: bool) -> str:
    insuring = odds.best == "insure"
    orders = ("Refuse even money", "Take even money") if even_money else ("No insurance", "Insure")
    assert odds.dealer_blackjack is not None
    low, high = sorted((odds.dealer_blackjack, _INSURANCE_BREAKS_EVEN))
    if not (both := _apart(high, low) or _apart(high, low, 1)):
        return f"{orders[insuring]}: the dealer has blackjack about 1 time in 3, so it hardly matters."
    hers, needed = both if insuring else reversed(both)
    what, when = "it" if even_money else "insurance", "above" if insuring else "only above"
    verdict = f"{what} is worth taking {when} {needed}"
    return f"{orders[insuring]}: the dealer has blackjack {hers} of the time, and {verdict}."


def _runner_up(odds: Odds) -> str:
    return max((move for move in odds.ev if move != odds.best), key=odds.ev.__getitem__)


def _percent(chance: float, places: int = 0) -> str:
    """A chance in words, which is 0% or 100% only where it is certain."""
    text, least = f"{chance:z.{places}%}", 10.0**-places
    if float(text[:-1]) == 0 and chance > _CERTAIN:
        return f"under {least:g}%"
    return f"over {100 - least:g}%" if float(text[:-1]) == 100 and chance < 1 - _CERTAIN else text


def _apart(high: float | None, low: float | None, places: int = 0) -> tuple[str, str] | None:
    """Two chances in words, if a reader would see that the first is the greater."""
    if high is None or low is None or round(100 * high, places) <= round(100 * low, places):
        return None
    return _percent(high, places), _percent(low, places)


def _chips_apart(high: float, low: float) -> tuple[str, str] | None:
    """Two values in chips for every 100 bet, with as few decimals as tell them apart, and from 0."""
    for places in (0, 1) if round(100 * high) and round(100 * low) else (1,):
        if round(100 * high, places) > round(100 * low, places):
            return f"{100 * high:z.{places}f}", f"{100 * low:z.{places}f}"
    return None


def _wins_or_loses(chips: tuple[str, str]) -> list[str]:
    return [f"lose {amount[1:]}" if amount.startswith("-") else f"win {amount}" for amount in chips]


def _per_100(gain: str) -> str:
    return f"{gain} {'chip' if gain.endswith(' 1') else 'chips'} per 100 bet"
