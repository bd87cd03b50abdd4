"""From what was typed to a bet in chips, or to the reason why not."""

import re
from decimal import Decimal
from typing import NamedTuple

from bj_client.present.answers import tidy, wrong
from bj_protocol.chips import CHIP, MOST_CHIPS, count_chips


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
    def limited(self) -> bool:
        return (self.least, self.most) != (CHIP, MOST_CHIPS * CHIP)


def read_bet(text: str, stakes: Stakes) -> int:
    if not text.strip():
        if not stakes.repeat:
            raise wrong("You have no earlier bet to repeat here. Type the chips to bet.")
        return stakes.repeat
    chips = _read_chips(tidy(text))
    if chips <= 0:
        raise wrong(f"A bet must be more than 0. The smallest here is {count_chips(stakes.least)}.")
    if chips != chips.to_integral_value():
        raise wrong("Bets are whole chips.")
    if chips > stakes.chips // CHIP:
        raise wrong(f"You have only {count_chips(stakes.chips)}.")
    amount = int(chips) * CHIP
    if amount < stakes.least:
        raise wrong(f"The smallest bet here is {count_chips(stakes.least)}.")
    if amount > stakes.most:
        raise wrong(f"The largest bet here is {count_chips(stakes.most)}.")
    return amount


def _read_chips(word: str) -> Decimal:
    number = re.sub(r"^bet |(?<=\d) ?chips?$", "", word).replace("−", "-")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number):
        number = number.replace(",", "")
    if re.fullmatch(r"[-+]?\d*[.,]?\d+", number):
        return Decimal(number.replace(",", "."))
    if re.fullmatch(r"[\d ]+[/⁄]\d+", number):
        raise wrong("Bets are whole chips.")
    raise wrong("A bet is a number of chips, such as 10.")
