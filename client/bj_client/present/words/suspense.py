"""The words for a moment that is being held, and for the payoff that follows."""

from typing import NamedTuple

from bj_client.happenings import Cue
from bj_client.present.cues import Aim, Cliffhanger, Countdown, Scoreboard
from bj_client.present.formats.tricks import deed
from bj_client.present.grammar import listed, ordinal
from bj_client.present.words.results import round_net
from bj_protocol.cards import VALUE
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.show import level_of
from bj_protocol.view import View

#: More people than this are counted and not named, and so are two with more letters between them.
_MOST_NAMED, _MOST_LETTERS = 2, 16


class Payoff(NamedTuple):
    """Who won the most in a round, or lost the most."""

    names: list[str]
    words: str


def cue_words(cue: Cue | None, view: View, me: str) -> str:
    match cue:
        case Cliffhanger() if cue.drawn == len(view.deal.dealer.cards):
            is_last = view.rules.dealer_charlie and cue.drawn + 1 == view.rules.charlie
            words = f"{_busting(cue.busting)} busts the dealer, and saves {_whom(cue.saved, me)}."
            return words + " Any other card wins for her." * is_last
        case Aim():
            return f"{deed(cue.trick.kind, cue.trick.by, cue.trick.on, me)}!"
        case Scoreboard():
            own = [place for place in cue.places if place.name == me]
            return f"After level {level_of(view)}" + "".join(f", you are {ordinal(p.place)}." for p in own)
        case Countdown():
            return _place_told(cue, me)
    return ""


def _busting(ranks: list[str]) -> str:
    least = min((VALUE[f"{rank}S"] for rank in ranks if rank != "A"), default=0)
    high = "a ten or a picture" if least == 10 else f"{'an' if least == 8 else 'a'} {least} or more"
    return ", or ".join([high] * bool(least) + ["an ace"] * ("A" in ranks)).capitalize()


def _whom(names: list[str], me: str) -> str:
    if names[1:] and (names[_MOST_NAMED:] or len("".join(names)) > _MOST_LETTERS):
        return f"you and {len(names) - 1} more" if me in names else f"{len(names)} players"
    return listed(["you" if name == me else name for name in sorted(names, key=lambda name: name != me)])


def _place_told(cue: Countdown, me: str) -> str:
    if not (told := cue.places[cue.hidden :]):
        return "And the places are…"
    names = [place.name for place in told if place.place == told[0].place]
    return f"{ordinal(told[0].place)}: {_whom(names, me)}, with {count_chips(told[0].chips)}."


def has_her_charlie(view: View) -> bool:
    dealer = view.deal.dealer
    return view.rules.dealer_charlie and len(dealer.cards) == view.rules.charlie and dealer.total <= 21


def verdict_on_dealer(view: View) -> str:
    dealer = view.deal.dealer
    if dealer.total > 21:
        return "The dealer busts!"
    if has_her_charlie(view):
        return f"The dealer wins with {len(dealer.cards)} cards!"
    if dealer.is_blackjack(view.rules):
        return "The dealer has blackjack!"
    return f"The dealer has {dealer.total}." if dealer.cards[1:] else "The dealer need not draw."


def hero_and_victim(view: View) -> tuple[Payoff, Payoff]:
    nets = {seat.name: round_net(view, seat.name) for seat in view.seats.values() if seat.result}
    best, worst = max([0, *nets.values()]), min([0, *nets.values()])
    return _payoff(nets, best, "win"), _payoff(nets, worst, "lose")


def _payoff(nets: dict[str, int], net: int, verb: str) -> Payoff:
    names = [name for name in nets if net and nets[name] == net]
    if not names:
        return Payoff([], f"Nobody {verb}s")
    amount = format_chips(abs(net))
    return Payoff(
        names, f"{_whom(names, '')} {verb} {amount} each" if names[1:] else f"{names[0]} {verb}s {amount}"
    )
