"""When a bot bets and moves, and how much: it never hurries a person, and never keeps one waiting."""

from bj_protocol.chips import CHIP
from bj_protocol.rules import CARD_SECONDS
from bj_protocol.view import Phase, Seat, View

MOVE_SECONDS = 0.5

#: Time to read a result, on top of the time that a screen takes to show the round's cards.
RESULT_SECONDS = 2.0

USUAL_BET = 5 * CHIP


def wait_to_bet(view: View, *, fixed_rounds: bool) -> float | None:
    """Seconds to wait before a bet, or None to wait for the table to change.

    `fixed_rounds` is whether a number of rounds was asked for, which is reason enough to play them.
    """
    if any(seat.bet for seat in view.seats.values()):
        return 0
    # The first bet starts the clock, so it is a person's to make.
    if any(not seat.bot for seat in view.awaited):
        return None
    if _has_audience(view, fixed_rounds):
        hands = [view.deal.dealer, *(hand for seat in view.seats.values() for hand in seat.hands)]
        return RESULT_SECONDS + CARD_SECONDS * sum(len(hand.cards) for hand in hands)
    # A tournament that is left unfinished would keep everyone else from the table.
    return 0 if fixed_rounds or view.tournament else None


def wait_to_move(view: View, *, fixed_rounds: bool) -> float:
    if view.phase == Phase.INSURANCE or not _has_audience(view, fixed_rounds):
        return 0
    return min(MOVE_SECONDS, view.settings.turn_seconds / 10)


def stake(view: View, seat: Seat) -> int:
    settings = view.settings
    most = min(settings.max_bet or USUAL_BET, USUAL_BET, seat.balance // CHIP * CHIP)
    return max(settings.min_bet, most)


def _people(view: View) -> list[Seat]:
    return [seat for seat in view.seats.values() if not (seat.bot or seat.left)]


def _has_audience(view: View, fixed_rounds: bool) -> bool:
    return bool(_people(view) or (view.watchers and not fixed_rounds))
