"""From a view to the felt that the page draws."""

from collections import defaultdict
from copy import copy

from msgspec import msgpack

from bj_client.gateways.web import to_page
from bj_client.present.bets.amounts import stack_of
from bj_client.present.bets.behind import Wish, may_back
from bj_client.present.felt import colour_of, is_thinking, round_the_felt, swept
from bj_client.present.formats import format_of
from bj_client.present.formats.open_play import Board
from bj_client.present.formats.tricks import SIGNS
from bj_client.present.grammar import ordinal
from bj_client.present.pacing import Opening
from bj_client.present.presenter import Presenter
from bj_client.present.words import labels, rule_words
from bj_client.present.words.behind import Mark, marks
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words.cards import card_names, total_text
from bj_client.present.words.results import said_once
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.fold import DEALER
from bj_protocol.hand import Outcome
from bj_protocol.view import Phase, Place, Seat, View

_MOST_NAMED, _MOST_AT_A_SEAT = 4, 3
_MOST_KEPT = 1000
_in_play: dict[bytes, to_page.Seat] = {}


def felt_of(
    view: View, me: str, *, opening: Opening | None = None, newcomer: bool = False, wish: Wish | None = None
) -> to_page.Felt:
    board = format_of(view).board(view, me)
    view = swept(opening.view if opening else view, me)
    deal, podium = view.deal, format_of(view).podium(view)
    explains = labels.explains_rules(view, me, newcomer=newcomer) and not (deal.order or podium)
    said = card_names(deal.dealer.cards) + (", with one card hidden" if deal.hole_down else "")
    behind, backers = marks(view, me, wish), defaultdict[str, list[Mark]](list)
    for mark in behind:
        backers[mark.name].append(mark)
    draw = _seat if opening else _shared_seat
    seats = [draw(view, seat, me, backers[seat.name]) for seat in view.seats.values()]
    _arrange(seats, view, me)
    shown = to_page.Felt(
        deal=f"{view.id}:{deal.round}",
        dealer=to_page.Hand(labels.dealer_cards(view), said, *labels.dealer_label(view)),
        seats=seats,
        motto=[] if newcomer else rule_words.motto(view.rules),
        rules=rule_words.gist(view.settings) if explains else [],
        board=[],
        podium=[_place(view, place, count_chips(place.chips)) for place in podium],
        shoe=view.cards_left if view.rules.penetration and view.id else None,
        shoe_note=labels.shoe_note(view),
        result=_result(view, me),
        rounds_left=labels.rounds_left(view),
        ranking=[_place(view, place, format_chips(place.chips)) for place in format_of(view).ranking(view)],
        behind=behind[:_MOST_NAMED],
        tip=f"and {len(behind) - _MOST_NAMED} more" if behind[_MOST_NAMED:] else "",
    )
    if board:
        _put_up(board, shown, view)
        shown.has_awards = bool(podium and podium[0].award)
    if opening:
        _leave_to_be_dealt(shown, opening)
    return shown


def _put_up(board: Board, shown: to_page.Felt, view: View) -> None:
    shown.rules, shown.podium, shown.ranking = [*map(isolate_names, [board.title, *board.sentences])], [], []
    shown.rounds_left = ""
    for name, place, chips, note in board.rows:
        figures = (ordinal(place), name, format_chips(chips)) if place else ("", name, "")
        shown.board.append(to_page.Place(*figures, colour_at(view, name), note))


def _result(view: View, me: str) -> to_page.Result | None:
    if not (said := said_once(view, me)):
        return None
    (tone, why, amount), seat = said, view.seats.get(me)
    is_blackjack = bool(seat and seat.result and seat.hands and seat.hands[0].state == Outcome.BLACKJACK)
    return to_page.Result(tone, isolate_names(why), amount, is_blackjack and tone == "win")


def _place(view: View, place: Place, chips: str) -> to_page.Place:
    return to_page.Place(ordinal(place.place), place.name, chips, colour_at(view, place.name))


def colour_at(view: View | None, name: str) -> int:
    return colour_of(view.seats[name]) if view and name in view.seats else 0


def time_the_cards(hands: dict[int, to_page.Hand], opening: Opening) -> None:
    """Time the opening's cards, by seat number, and keep back all that would tell of one before it lands."""
    for index, (number, _, _) in enumerate(opening.view.deal.steps):
        hands[number].delays.append(round(1000 * index * opening.seconds))
    for hand in hands.values():
        hand.total = hand.note = hand.tone = ""


def _leave_to_be_dealt(shown: to_page.Felt, opening: Opening) -> None:
    hands = {opening.view.seats[seat.name].number: hand for seat in shown.seats for hand in seat.hands}
    time_the_cards(hands | {DEALER: shown.dealer}, opening)
    for spot in (spot for seat in shown.seats for spot in seat.spots):
        spot.tone = ""
    for seat in shown.seats:
        seat.glance = "", ""
    shown.result = None


def own_felt(presenter: Presenter, view: View, me: str, *, counts: bool) -> to_page.Felt:
    shown = felt_of(view, me, opening=presenter.opening, newcomer=presenter.newcomer, wish=presenter.wish)
    if shown.result and not (me in view.seats and view.seats[me].hands):
        # The middle of the felt has what the player's bet behind came to.
        shown.behind = [bet for bet in shown.behind if bet.backer != me or not bet.is_settled]
    if last := presenter.behind_again:
        shown.again = isolate_names(f"{format_chips(last.amount)} behind {last.name} again")
    elif not (presenter.seat or shown.behind or shown.result) and may_back(view, me):
        shown.tip = "Tap a friend to bet behind them."
    shown.shoe = shown.shoe if counts else None
    return shown


def _shared_seat(view: View, seat: Seat, me: str, backers: list[Mark]) -> to_page.Seat:
    """A hand in play looks the same on every page, so a full table's are drawn once and not sixteen times."""
    if backers or seat.side_bets or seat.insurance or not (seat.hands and view.phase == Phase.PLAYING):
        return _seat(view, seat, me, backers)
    decision = view.turns.get(seat.name)
    key = msgpack.encode((seat, view.rules, decision and decision.hand, seat.name == me))
    if key not in _in_play:
        if len(_in_play) >= _MOST_KEPT:
            _in_play.clear()
        _in_play[key] = _seat(view, seat, me, backers)
    return copy(_in_play[key])


def _seat(view: View, seat: Seat, me: str, backers: list[Mark]) -> to_page.Seat:
    tone, note = ("dim", away) if (away := labels.absence(view, seat)) else labels.result_label(view, seat)
    if seat.name == me and seat.result and seat.hands and not away:
        # The result in the middle of the felt has the amount.
        note = ""
    net, stake = seat.result.net if seat.result else 0, labels.main_stake(seat)
    return to_page.Seat(
        *(seat.name, colour_of(seat), seat.name == me, seat.bot, format_chips(seat.balance)),
        *(format_chips(stake) if stake else "?" * seat.sealed, stack_of(stake or CHIP * seat.sealed)),
        spots=[to_page.Spot(s.label, format_chips(s.stake), s.tone) for s in labels.side_spots(view, seat)],
        paid=stack_of(max(abs(net), CHIP)) if net else [],
        won=net > 0,
        hands=[_hand(view, seat, index) for index in range(len(seat.hands))],
        turn=is_thinking(view, seat),
        tone=tone,
        note=note,
        backers=backers[:_MOST_AT_A_SEAT],
        trick=(seat.trick, SIGNS.get(seat.trick, "")),
        glance=labels.at_a_glance(view, seat),
    )


def _arrange(seats: list[to_page.Seat], view: View, me: str) -> None:
    by_name, (_, left, right) = {seat.name: seat for seat in seats}, round_the_felt(view, me)
    for row in (left, right):
        for place, seat in enumerate(row, 1):
            by_name[seat.name].side = "left" if row is left else "right"
            by_name[seat.name].place = place if row[1:] else 2


def _hand(view: View, seat: Seat, index: int) -> to_page.Hand:
    hand, decision = seat.hands[index], view.turns.get(seat.name)
    # The seat says what a single hand came to.
    tone, note = labels.hand_label(view, seat, index, with_net=len(seat.hands) > 1)
    total = total_text(hand, view.rules) if hand.cards else ""
    stake = format_chips(hand.stake) if seat.hands[1:] else ""
    live = bool(decision and decision.hand == index)
    return to_page.Hand([*hand.cards], card_names(hand.cards), total, note, tone, stake, hand.doubled, live)
