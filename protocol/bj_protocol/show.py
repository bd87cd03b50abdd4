"""What server and client must both know of the show: its levels, its game and its tricks."""

from typing import NamedTuple

from msgspec.structs import replace

from bj_protocol.chips import CHIP
from bj_protocol.hand import Outcome
from bj_protocol.rules import MOST_SEATS, Rules, TableSettings
from bj_protocol.view import Phase, Seat, View

SWAP, UNDO, EXTRA = TRICKS = "swap", "undo", "extra"


class Level(NamedTuple):
    hands: int
    min_bet: int
    max_bet: int | None
    has_tricks: bool = False


LEVELS = (
    Level(3, 10 * CHIP, 30 * CHIP),
    Level(4, 20 * CHIP, 60 * CHIP, has_tricks=True),
    Level(4, 30 * CHIP, 90 * CHIP, has_tricks=True),
    Level(1, 50 * CHIP, None),
)
FINAL = len(LEVELS)
#: Each hand's level.
LEVEL_OF_HAND = tuple(number for number, level in enumerate(LEVELS, 1) for _ in range(level.hands))

SETTINGS = TableSettings(
    preset="show",
    rules=Rules(6, 0.75, "round-robin", "none", blackjack_pays="2:1", double="any"),
    seats=MOST_SEATS,
    min_bet=LEVELS[0].min_bet,
    max_bet=LEVELS[0].max_bet,
    bet_seconds=15.0,
    turn_seconds=20.0,
    turns="together",
    coach=False,
    tournament_rounds=len(LEVEL_OF_HAND),
    tournament_chips=200 * CHIP,
    bet_behind=False,
    show=True,
)


def with_bets_of(settings: TableSettings, level: Level) -> TableSettings:
    return replace(settings, min_bet=level.min_bet, max_bet=level.max_bet)


def level_of(view: View) -> int:
    """0 where no show is under way."""
    return view.tournament.level if view.tournament else 0


def clock_seconds(view: View, phase: Phase) -> float:
    """The length of any table's clock. The first level teaches, and the final's bet takes thought."""
    settings, level = view.settings, level_of(view)
    if phase == Phase.BETTING:
        return settings.bet_seconds * (2 if level in (1, FINAL) else 1)
    return (
        settings.trick_seconds if phase == Phase.TRICKS else settings.turn_seconds * (2 if level == 1 else 1)
    )


def why_not_on(trick: str, holder: Seat, target: Seat) -> str:
    """Why a trick cannot be played on a seat's hand, if it cannot."""
    if not target.hands:
        return f"{target.name} is not in this hand."
    if trick == SWAP and target is holder:
        return "You cannot swap with yourself."
    if trick == UNDO and len(target.hands[0].cards) < 3:
        return "Only a hand of three cards or more can be undone."
    if trick == EXTRA and target.hands[0].state == Outcome.BUST:
        return "A hand that is bust cannot be dealt another card."
    return ""


def targets_of(view: View, holder: Seat) -> list[str]:
    seats = view.seats.values() if holder.trick and holder.hands else ()
    return [seat.name for seat in seats if not why_not_on(holder.trick, holder, seat)]


def touched_by(trick: str, holder: str, target: str) -> tuple[str, ...]:
    return (holder, target) if trick == SWAP else (target,)


def as_step(trick: str, target: Seat) -> str:
    return f"{trick}:{target.number}"


def trick_in(step: str) -> tuple[str, int] | None:
    """The trick that a round's step is, and the number of the seat that it was played on."""
    trick, _, number = step.partition(":")
    return (trick, int(number)) if trick in TRICKS and number.isdecimal() else None
