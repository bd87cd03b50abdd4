"""The chips that an amount is made of."""

from bj_client.present.bets.amounts import Stakes
from bj_protocol.chips import CHIP

CHIP_VALUES = [1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 1_000_000]
_TALLEST_STACK = 6
_CHIPS_TO_TAP = 4


def stack_of(amount: int) -> list[int]:
    """The largest chips that make it up, from the bottom."""
    stack: list[int] = []
    chips = amount // CHIP
    for value in reversed(CHIP_VALUES):
        count, chips = divmod(chips, value)
        stack += [value] * min(count, _TALLEST_STACK)
    return stack[:_TALLEST_STACK]


def chips_to_tap(stakes: Stakes) -> list[int]:
    """They suit the player's means, and the smallest is small enough to make the bets between the limits."""
    least, largest = stakes.least // CHIP, stakes.largest // CHIP
    finest = min(max(least // 5, largest // 100), (largest - least) // 5 if largest > least else least)
    first = min(
        sum(value <= finest for value in CHIP_VALUES) - 1,
        sum(value <= largest for value in CHIP_VALUES) - _CHIPS_TO_TAP,
    )
    return CHIP_VALUES[max(0, first) :][:_CHIPS_TO_TAP]
