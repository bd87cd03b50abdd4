"""The television's table: a tile for each seat, with its bet, its cards or its result."""

from collections.abc import Mapping

from bj_client.gateways.web import to_page
from bj_client.gateways.web import to_television as tv
from bj_client.gateways.web.felt import time_the_cards
from bj_client.present.felt import colour_of, is_thinking
from bj_client.present.formats import format_of
from bj_client.present.grammar import ordinal
from bj_client.present.pacing import Opening
from bj_client.present.words import labels
from bj_client.present.words.behind import Mark, marks
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words.cards import card_names
from bj_client.present.words.results import net_label, outcome_text, round_net
from bj_client.present.words.suspense import Payoff, has_her_charlie, hero_and_victim
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.fold import DEALER
from bj_protocol.hand import PLAYING, STOOD, Hand, Outcome
from bj_protocol.view import Seat, View


def tiles_of(view: View, opening: Opening | None, tonight: Mapping[str, str], *, is_result: bool) -> tv.Tiles:
    """The last round's cards stay until they have had their time and somebody bets again."""
    shows_cards = view.cards_are_out or bool(view.deal.order and (is_result or not view.has_bets))
    places = {place.name: ordinal(place.place) for place in format_of(view).ranking(view)}
    if len(set(places.values())) == 1:
        places = dict.fromkeys(places, "")
    behind = [mark for mark in marks(view, "") if mark.is_settled == (shows_cards and not view.cards_are_out)]
    hero, victim = hero_and_victim(view)
    tiles = []
    for seat in view.seats.values():
        tile = _with_cards(view, seat) if shows_cards else _with_bet(view, seat)
        if shows_cards and seat.name in hero.names + victim.names:
            tile.state = "hero" if seat.name in hero.names else "victim"
        standing = "" if shows_cards else (places or tonight).get(seat.name, "")
        extras = [
            _side_bets(view, seat, is_settled=shows_cards and bool(seat.result)),
            _backers(seat, behind),
        ]
        tile.note = labels.absence(view, seat) or ", ".join(filter(None, extras)) or standing
        tiles.append(tile)
    dealer = dealers_hand(view) if shows_cards else to_page.Hand([], "", "", "")
    if opening:
        hands = {view.seats[tile.name].number: hand for tile in tiles for hand in tile.hands}
        time_the_cards(hands | {DEALER: dealer}, opening)
    is_paid = is_result and shows_cards and not view.paused
    payoff = [_payoff(view, hero, "win"), _payoff(view, victim, "lose")] if is_paid else []
    return tv.Tiles(f"{view.id}:{view.deal.round}" if shows_cards else "", dealer, tiles, payoff)


def _payoff(view: View, payoff: Payoff, tone: str) -> tuple[str, int, str]:
    colour = colour_of(view.seats[payoff.names[0]]) if len(payoff.names) == 1 else 0
    return isolate_names(payoff.words), colour, tone if payoff.names else ""


def hand_on_stage(hand: Hand, view: View) -> to_page.Hand:
    is_open, is_bad = hand.state in (PLAYING, STOOD), hand.state in (Outcome.BUST, Outcome.SURRENDER)
    note = "doubled" * hand.doubled if is_open else outcome_text(hand.state, view.rules)
    tone, total = "" if is_open else "lose" if is_bad else "win", str(hand.total) if hand.cards else ""
    return to_page.Hand([*hand.cards], card_names(hand.cards), total, note, tone)


def dealers_hand(view: View) -> to_page.Hand:
    dealer = view.deal.dealer
    tone, note = "", "dealer"
    if dealer.total > 21 or dealer.is_blackjack(view.rules):
        tone, note = ("lose", "bust") if dealer.total > 21 else ("win", "blackjack")
    elif has_her_charlie(view):
        tone, note = "win", f"{len(dealer.cards)} cards"
    total = str(dealer.total) if dealer.cards else ""
    return to_page.Hand(labels.dealer_cards(view), card_names(dealer.cards), total, note, tone)


def _with_bet(view: View, seat: Seat) -> tv.Tile:
    tile = _tile(view, seat)
    tile.state = "sealed" if seat.sealed else tile.state
    tile.figure = format_chips(seat.bet) if seat.bet else ""
    return tile


def _with_cards(view: View, seat: Seat) -> tv.Tile:
    tile, decision = _tile(view, seat), view.turns.get(seat.name)
    tile.hands = [hand_on_stage(hand, view) for hand in seat.hands]
    if decision and tile.hands[1:]:
        tile.hands[decision.hand].live = True
    if seat.result:
        tile.tone, tile.figure = net_label(round_net(view, seat.name))
        tile.tone, tile.chips, tile.state = tile.tone or "even", count_chips(seat.balance + seat.staked), ""
    elif seat.hands:
        tile.figure = f"bet {format_chips(labels.main_stake(seat))}"
    return tile


def _tile(view: View, seat: Seat) -> tv.Tile:
    tile = tv.Tile(seat.name, colour_of(seat), [], "", "", "", count_chips(seat.balance), "", seat.trick)
    tile.state = "away" if seat.away or seat.left else "thinking" if is_thinking(view, seat) else ""
    return tile


def _side_bets(view: View, seat: Seat, *, is_settled: bool) -> str:
    if not (is_settled and seat.result):
        spots = labels.side_spots(view, seat)
        stake = format_chips(sum(spot.stake for spot in spots))
        return f"{spots[0].label} {stake}" if len(spots) == 1 else f"side bets {stake}" * bool(spots)
    net = seat.result.insurance + sum(side.net for side in seat.result.side_bets)
    what = "side bets" if seat.result.side_bets else "insurance"
    return f"{what} {format_chips(net, signed=True)}" if net else ""


def _backers(seat: Seat, behind: list[Mark]) -> str:
    bets = [mark for mark in behind if mark.name == seat.name]
    if bets[1:]:
        return f"{len(bets)} bets behind"
    return isolate_names(f"{bets[0].backer} {bets[0].text} behind") if bets else ""
