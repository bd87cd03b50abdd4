"""The few words that stand by a hand, a seat or a table in the lobby, wherever those are drawn."""

from typing import NamedTuple

from bj_client.present.bets.amounts import Stakes
from bj_client.present.bets.side_words import WORDS
from bj_client.present.felt import are_bets_shown
from bj_client.present.formats import format_of
from bj_client.present.words import rule_words
from bj_client.present.words.cards import is_even_money, total_text
from bj_client.present.words.evening import last_hands
from bj_client.present.words.results import Label, gain_text, net_label, outcome_text, round_net, tone_of
from bj_protocol.cards import Card
from bj_protocol.chips import CHIP, format_chips
from bj_protocol.events import Listing
from bj_protocol.fold import COIN
from bj_protocol.hand import PLAYING, STOOD, Outcome
from bj_protocol.show import clock_seconds
from bj_protocol.view import Seat, View


class SideSpot(NamedTuple):
    """A stake that lies beside the bet. Its tone is `win` or `lose` once the cards have decided it."""

    label: str
    stake: int
    tone: str


def side_spots(view: View, seat: Seat) -> list[SideSpot]:
    tones = {result.bet: tone_of(result.net) for result in view.side_results(seat)}
    spots = [
        SideSpot(WORDS[name].label if name in WORDS else name, stake, tones.get(name, ""))
        for name, stake in seat.side_bets.items()
    ]
    if _insured(seat):
        spots.append(SideSpot("insured", seat.insurance, "lose" if view.deal.peeked else ""))
    return spots


def main_stake(seat: Seat) -> int:
    """The bet with its doubles and splits."""
    return seat.staked - sum(seat.side_bets.values()) - _insured(seat)


def stake_text(seat: Seat) -> str:
    """The main stake, then each side bet and any insurance: `20+5`."""
    stakes = [main_stake(seat), *seat.side_bets.values(), _insured(seat)]
    return "+".join(map(format_chips, filter(None, stakes)))


def _insured(seat: Seat) -> int:
    """A seat keeps its last round's insurance for as long as its result."""
    return 0 if seat.result else seat.insurance


def limits_text(view: View, stakes: Stakes) -> str:
    """The table's limits, to follow the player's chips at a bet."""
    return f", bets {rule_words.bet_range(view.settings)}" if stakes.limited else ""


def explains_rules(view: View, me: str, *, newcomer: bool) -> bool:
    """Whether the felt gives the rules, where it has nothing else to show.

    A watcher stays a newcomer, and would get them again between every two rounds.
    """
    seat = view.seats.get(me)
    is_new = newcomer and (not seat.hands if seat else view.round <= 1)
    return is_new or format_of(view).is_waiting(view)


def dealer_cards(view: View) -> list[Card | None]:
    """The dealer's cards, with None for one that lies face down."""
    return [*view.deal.dealer.cards, None] if view.deal.hole_down else [*view.deal.dealer.cards]


def dealer_label(view: View) -> tuple[str, str]:
    """The dealer's total, and how the coin fell if it was tossed."""
    dealer, rules = view.deal.dealer, view.rules
    if not dealer.cards or dealer.is_blackjack(rules):
        return "blackjack" if dealer.cards else "", ""
    total = total_text(dealer, rules) if len(dealer.cards) > 1 or not dealer.soft else "ace"
    tossed = any(what.startswith(COIN) for _, _, what in view.deal.steps)
    return f"{total} bust" if dealer.total > 21 else total, f"coin: {dealer.aces[0]}" if tossed else ""


def hand_label(view: View, seat: Seat, index: int, *, with_net: bool = True) -> Label:
    """How a hand stands, or how it ended."""
    hand, rules = seat.hands[index], view.rules
    if seat.insurance and is_even_money(hand, rules):
        return "win", "even money" + (f" {net_label(hand.stake)[1]}" if seat.result and with_net else "")
    if seat.result and index < len(seat.result.hands):
        result = seat.result.hands[index]
        outcome = Outcome.WIN if result.outcome == Outcome.DEALER_BUST else result.outcome
        outcome = Outcome.LOSE if outcome.startswith("dealer_") else outcome
        net = f" {format_chips(result.net, signed=True)}" if result.net and with_net else ""
        return tone_of(result.net), outcome_text(outcome, rules) + net
    if hand.state in (PLAYING, STOOD):
        return "dim", "doubled" if hand.doubled else "stands" if hand.state == STOOD else ""
    tone = "lose" if hand.state in (Outcome.BUST, Outcome.SURRENDER) else "win"
    return tone, outcome_text(hand.state, rules)


def result_label(view: View, seat: Seat) -> Label:
    """What the last round came to. Beside a new bet it is in the past tense."""
    if not seat.result:
        return "", ""
    net = round_net(view, seat.name)
    return net_label(net) if seat.hands else (tone_of(net), gain_text(net, "tied"))


def at_a_glance(view: View, seat: Seat) -> Label:
    """A friend in a few characters: what they won, their totals, or that they have bet."""
    if seat.result and seat.hands:
        net = round_net(view, seat.name)
        return tone_of(net), _short(net) if net else "="
    if seat.hands:
        is_bust = all(hand.state == Outcome.BUST for hand in seat.hands)
        totals = [str(hand.total) for hand in seat.hands if hand.cards]
        return "lose" if is_bust else "", "/".join(totals) if len(totals) <= 2 else f"{len(totals)} hands"
    is_revealed = seat.bet and are_bets_shown(view)
    return (
        ("", format_chips(seat.bet) if is_revealed else "✓")
        if seat.has_bet
        else ("dim", "away" if seat.away or seat.left else "")
    )


def _short(net: int) -> str:
    for size, mark in ((10**6, "m"), (10**3, "k")):
        # Three figures round 999.5 up to a thousand.
        if abs(net) >= 0.9995 * size * CHIP:
            return f"{net / size / CHIP:+.3g}{mark}"
    return format_chips(net, signed=True)


def absence(view: View, seat: Seat) -> str:
    """Why a seat is not playing, if it is not."""
    if seat.left or seat.away:
        return "left" if seat.left else "away"
    if seat.hands or seat.has_bet:
        return ""
    return "sitting out" if seat.sitting_out else "next round" if view.cards_are_out else ""


def clock_length(view: View) -> float:
    return clock_seconds(view, view.phase)


def shoe_note(view: View) -> str:
    """The note of a new shoe, which stands from when one is retired until the next is dealt from."""
    is_new = view.rules.penetration and view.deal.order and not (view.cards_are_out or view.podium)
    is_new = is_new and format_of(view).tells_of_shoes
    return "New shoe" if is_new and view.id and not (view.shoe and view.shoe.cards) else ""


def table_title(table: View | Listing) -> str:
    """A private table's name is its code, which is no title."""
    return table.settings.title or ("Private table" if table.settings.private else table.table)


def table_facts(view: View, *, shorthand: bool = True) -> list[str]:
    """The facts for the bar above a table, the most telling first. The rules' `shorthand` is for experts."""
    progress = format_.round_name(view).lower() if (format_ := format_of(view)).is_under_way(view) else ""
    facts = rule_words.headline(view.settings, progress, shorthand=shorthand)
    if view.watchers:
        facts.insert(1, f"{view.watchers} watching")
    return list(filter(None, [last_hands(view).lower(), shoe_note(view).lower(), *facts]))


def listing_facts(listing: Listing) -> list[str]:
    settings = listing.settings
    private = [f"private, code {listing.table}"] if settings.private else []
    preset = [] if settings.preset == listing.table else [settings.preset]
    return [*private, *preset, *rule_words.headline(settings)]


def listing_in_plain_words(listing: Listing) -> str:
    code = f"Private, with the code {listing.table}. " if listing.settings.private else ""
    return code + rule_words.in_plain_words(listing.settings)


def can_close(listing: Listing, me: str) -> bool:
    return listing.opened_by == me and not listing.players


def listing_players(listing: Listing) -> str:
    marks = dict.fromkeys(listing.hosts, " (host)") | dict.fromkeys(listing.bots, " (bot)")
    return ", ".join(name + marks.get(name, "") for name in listing.players)


def rounds_left(view: View) -> str:
    """How many rounds of a tournament, or of the night, are left."""
    return format_of(view).rounds_left(view) or last_hands(view)
