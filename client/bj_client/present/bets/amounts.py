"""A bet's amount: reading it as typed, going up and down it by key, and making it of chips."""

import re
from decimal import Decimal
from typing import NamedTuple

from bj_client.present.answers import tidy, wrong
from bj_client.present.palette import CHIPS
from bj_protocol.chips import CHIP, MOST_CHIPS, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.numbers import read_number
from bj_protocol.view import View

_PERCENT = ("%", "％", "٪")
#: The round amounts that the arrows go through, in chips.
_TENS = (10, 15, 20, 25, 30, 40, 50, 75)
_RUNGS = (1, 2, 3, 4, 5, *(rung * 10**power for power in range(9) for rung in _TENS))
_WHOLE = "Only whole chips will do."
CHIP_VALUES = list(CHIPS)
_TALLEST_STACK = 6
_CHIPS_TO_TAP = 4


class Stakes(NamedTuple):
    """What may be bet now."""

    round: int
    least: int
    #: The table's largest bet.
    most: int
    #: The player's chips, with any that they have already bet on this round.
    chips: int
    #: The bet that Enter alone places, or 0.
    repeat: int = 0

    @property
    def largest(self) -> int:
        return min(self.most, self.chips // CHIP * CHIP)

    @property
    def limited(self) -> bool:
        return (self.least, self.most) != (CHIP, MOST_CHIPS * CHIP)


def stakes_at(view: View, chips: int) -> Stakes:
    return Stakes(view.round, view.settings.min_bet, view.settings.max_bet or MOST_CHIPS * CHIP, chips)


def read_bet(text: str, stakes: Stakes) -> int:
    """Read a bet as it was meant, or raise `Refusal`. It is never rounded to fit a limit."""
    if not text.strip():
        if not stakes.repeat:
            raise wrong("You have no earlier bet to repeat here. Type the chips to bet.")
        return stakes.repeat
    words = re.sub(r"(?i)^bet\b|(?<![^\W\d])chips?$", "", text.strip().rstrip(".!")).strip()
    if tidy(words) in ("all", "all in", "all-in", "allin"):
        amount = stakes.largest
    elif words.startswith(_PERCENT) or words.endswith(_PERCENT):
        share = _number(words.strip("".join(_PERCENT)))
        amount = int(stakes.chips * min(share, Decimal(200)) / 100) // CHIP * CHIP
    else:
        amount = read_chips(words)
    if amount <= 0:
        raise wrong(f"A bet must be more than 0. The smallest here is {count_chips(stakes.least)}.")
    if amount > stakes.chips:
        raise wrong(f"You have only {count_chips(stakes.chips)}.")
    if amount < stakes.least:
        raise wrong(f"The smallest bet here is {count_chips(stakes.least)}.")
    if amount > stakes.most:
        raise wrong(f"The largest bet here is {count_chips(stakes.most)}.")
    return amount


def preview(text: str, stakes: Stakes) -> tuple[int, str]:
    """What Enter would stake now; or 0, and why it would stake nothing."""
    try:
        return read_bet(text, stakes), ""
    except Refusal as refusal:
        return 0, refusal.message


def is_like_an_amount(text: str, stakes: Stakes) -> bool:
    """Whether the text was meant as an amount, even one that cannot be bet."""
    return bool(preview(text, stakes)[0] or re.match(r"\W*\d", text))


def rungs(stakes: Stakes) -> list[int]:
    """The bets that the arrows go through: the smallest, the round amounts, and the largest."""
    amounts = {stakes.least, *(rung * CHIP for rung in _RUNGS), stakes.largest}
    return sorted(amount for amount in amounts if stakes.least <= amount <= stakes.largest)


def stepped(amount: int, way: int, stakes: Stakes, *, fine: bool = False) -> int:
    """The next round amount up or down, or the next chip if `fine`. It is a bet that may be placed, or 0."""
    if not (ahead := rungs(stakes)[::way]):
        return 0
    if fine:
        return max(stakes.least, min(amount + way * CHIP, stakes.largest))
    return next((rung for rung in ahead if way * rung > way * amount), ahead[-1])


def read_chips(text: str) -> int:
    """Read a whole number of chips, and return it in hundredths."""
    chips = _number(text)
    if chips != chips.to_integral_value():
        raise wrong(_WHOLE)
    return int(chips) * CHIP


def _number(text: str) -> Decimal:
    number = read_number(text)
    if number is not None:
        return number
    if re.fullmatch(r"[\d ]+[/⁄]\d+", tidy(text)):
        raise wrong(_WHOLE)
    raise wrong("An amount is a number of chips, such as 10, 1k, 50% or all.")


def stack_of(amount: int) -> list[int]:
    """The largest chips that make up an amount, from the bottom of the stack."""
    stack: list[int] = []
    chips = amount // CHIP
    for value in reversed(CHIP_VALUES):
        count, chips = divmod(chips, value)
        stack += [value] * min(count, _TALLEST_STACK)
    return stack[:_TALLEST_STACK]


def chips_to_tap(stakes: Stakes) -> list[int]:
    """The chips to offer: they suit the player's means, and can make the bets between the limits."""
    least, largest = stakes.least // CHIP, stakes.largest // CHIP
    finest = min(max(least // 5, largest // 100), (largest - least) // 5 if largest > least else least)
    first = min(
        sum(value <= finest for value in CHIP_VALUES) - 1,
        sum(value <= largest for value in CHIP_VALUES) - _CHIPS_TO_TAP,
    )
    return CHIP_VALUES[max(0, first) :][:_CHIPS_TO_TAP]
