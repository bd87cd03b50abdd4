"""The wording of a result: a hand's, a round's with its banner, and a tournament's."""

from typing import NamedTuple

from bj_client.present.bets.side_words import hit_text, results_text, title
from bj_client.present.grammar import listed, ordinal
from bj_client.present.words.cards import is_even_money
from bj_protocol.chips import format_chips
from bj_protocol.hand import Hand, Outcome
from bj_protocol.rules import Rules
from bj_protocol.view import BehindResult, Phase, Place, Result, View

#: Any other is called by its name.
_OUTCOMES: dict[str, str] = {
    Outcome.PUSH: "tie",
    Outcome.TWENTY_ONE: "21 wins",
    Outcome.SURRENDER: "surrendered",
}

#: A tone, which is `win`, `lose`, `dim` or none, and the words.
Label = tuple[str, str]

_HEADLINES: dict[str, str] = {
    Outcome.BLACKJACK: "BLACKJACK!",
    Outcome.BUST: "BUST",
    Outcome.SURRENDER: "SURRENDERED",
    Outcome.PUSH: "A TIE",
}


def took_even_money(result: Result, hands: list[Hand], rules: Rules) -> bool:
    return bool(result.insurance and hands) and is_even_money(hands[0], rules)


def outcome_text(outcome: str, rules: Rules) -> str:
    cards = f"{rules.charlie} cards"
    words = _OUTCOMES | {Outcome.CHARLIE: f"won by {cards}", Outcome.DEALER_CHARLIE: f"dealer's {cards}"}
    return words.get(outcome, outcome.replace("_", " "))


def gain_text(net: int, even: str) -> str:
    return f"{'won' if net > 0 else 'lost'} {format_chips(abs(net))}" if net else even


def has_result(view: View, name: str) -> bool:
    """Whether the latest round is settled for a player, in their hand and their bet behind alike."""
    seat = view.seats.get(name)
    is_being_settled = view.phase == Phase.IDLE and view.behind_of(name)
    return bool((seat and seat.result) or _backed(view, name)) and not is_being_settled


def round_net(view: View, name: str) -> int:
    """The one figure for a player's round."""
    seat = view.seats.get(name)
    return (seat.result.net if seat and seat.result else 0) + sum(bet.net for bet in _backed(view, name))


def _backed(view: View, name: str) -> list[BehindResult]:
    return [bet for bet in view.deal.behind_results if bet.backer == name]


def result_text(view: View, me: str) -> str:
    """`dealer bust, you won 20`."""
    return " ".join(filter(None, _why_and_chips(view, me)))


def _why_and_chips(view: View, me: str, *, each_hand: bool = True) -> tuple[str, str]:
    seat, backed = view.seats.get(me), _backed(view, me)
    chips = f"you {gain_text(round_net(view, me), 'broke even')}"
    if not (seat and seat.result):
        return "".join(f"behind {bet.name}{_why_behind(view, bet)}," for bet in backed), chips
    reasons = _reasons(seat.result, seat.hands, view.deal.dealer, view.rules, each_hand=each_hand)
    if backed:
        own = seat.result.net - sum(side.net for side in seat.result.side_bets)
        parts = [f"your hand {gain_text(own, 'broke even')}"]
        parts += [f"behind {bet.name} {gain_text(bet.net, 'broke even')}" for bet in backed]
        return f"{', '.join([*reasons, *parts])}; in all", chips
    if reasons[1:] or seat.hands[1:]:
        return f"{', '.join(reasons)}; in all", chips
    return "".join(f"{reason}," for reason in reasons), chips


def _why_behind(view: View, bet: BehindResult) -> str:
    if not (hands := view.seats[bet.name].hands if bet.name in view.seats else []):
        return ""
    first = "the first hand counts, and " if hands[1:] else ""
    return f": {first}{_why(bet.outcome, bet.net, hands[0], view.deal.dealer, view.rules)}"


def _why(outcome: str, net: int, hand: Hand, dealer: Hand, rules: Rules) -> str:
    if outcome in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH):
        return f"{hand.total} {'beats' if net > 0 else 'loses to' if net else 'ties'} {dealer.total}"
    return outcome_text(outcome, rules)


def _reasons(result: Result, hands: list[Hand], dealer: Hand, rules: Rules, *, each_hand: bool) -> list[str]:
    reasons = []
    if len(hands) > 1:
        gains = listed([gain_text(settled.net, "tied") for settled in result.hands])
        reasons.append(f"hands {gains}" if each_hand else f"{len(hands)} hands")
    elif hands and result.hands:
        reasons.append(_why(result.hands[0].outcome, result.hands[0].net, hands[0], dealer, rules))
    if took_even_money(result, hands, rules):
        reasons = ["even money"]
    elif result.insurance:
        reasons.append(f"insurance {'paid' if result.insurance > 0 else 'lost'}")
    return reasons + results_text(result.side_bets)


def podium_text(podium: list[Place]) -> str:
    return ", ".join(f"{ordinal(place.place)} {place.name} ({format_chips(place.chips)})" for place in podium)


def tone_of(net: int) -> str:
    return "win" if net > 0 else "lose" if net else ""


def net_label(net: int) -> Label:
    return tone_of(net), format_chips(net, signed=True) if net else "even"


class Banner(NamedTuple):
    tone: str
    headline: str
    net: str
    text: str
    #: Whether the result is the player's own. Another's is named only in the headline.
    is_mine: bool = True


def banner(view: View, me: str) -> Banner | None:
    """The result to announce, which stays for as long as the cards that earned it."""
    seat = view.seats.get(me)
    if not (seat and seat.result and seat.hands):
        return _best_hits(view, me)
    result, net = seat.result, round_net(view, me)
    headline = "YOU WIN" if net > 0 else "YOU LOSE" if net else "YOU BREAK EVEN"
    if not (result.side_bets or _backed(view, me)):
        if took_even_money(result, seat.hands, view.rules):
            headline = "EVEN MONEY"
        elif len(result.hands) == 1 and not result.insurance:
            headline = _HEADLINES.get(result.hands[0].outcome, headline)
    tone, amount = net_label(net)
    return Banner(tone, headline, amount, result_text(view, me))


def said_once(view: View, me: str) -> tuple[str, str, str] | None:
    """The result of the player's hand or bet behind: its tone, its reason, and the words for its amount."""
    seat = view.seats.get(me)
    if seat.hands if seat and seat.result else view.deal.order and _backed(view, me):
        # The hands of a split show their own.
        return tone_of(round_net(view, me)), *_why_and_chips(view, me, each_hand=False)
    if (shown := _best_hits(view, me)) and shown.is_mine:
        return shown.tone, f"{shown.text}:", shown.net
    return None


def _best_hits(view: View, me: str) -> Banner | None:
    """A banner for one seat's winning side bets. The player's own go before anyone else's."""
    won = {name: [hit for hit in view.side_results(seat) if hit.net > 0] for name, seat in view.seats.items()}
    nets = {name: sum(hit.net for hit in hits) for name, hits in won.items() if hits}
    if not nets:
        return None
    name = max(nets, key=lambda name: (name == me, nets[name]))
    hits = won[name]
    what = "side bets" if hits[1:] else title(hits[0].bet)
    headline = f"{what.upper()}{'!' if name == me else f' for {name}'}"
    return Banner("win", headline, net_label(nets[name])[1], ", and ".join(map(hit_text, hits)), name == me)
