"""Reading what was typed as a yes, a bet or a move. Anything else is a `Refusal` that says why."""

import re
import unicodedata
from decimal import Decimal

from bj_client.present.words import MOVES, move_name
from bj_protocol.chips import CHIP, MOST_CHIPS, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.hand import obstacles
from bj_protocol.rules import TableSettings
from bj_protocol.view import View

_YES, _NO = ("yes", "y"), ("no", "n")

_OTHER_WORDS = {
    "hit": _YES,
    "stand": (*_NO, "stay", "stick"),
    "double": ("double down",),
    "insure": (*_YES, "i", "insurance"),
    "decline": _NO,
    "ace_1": ("one", "ace 1"),
    "ace_11": ("11", "eleven", "ace 11"),
}


def tidy(line: str) -> str:
    """Without its case, its stray spaces or a full stop."""
    return " ".join(unicodedata.normalize("NFKC", line).casefold().split()).rstrip(".!")


def read_yes_no(line: str) -> bool:
    if tidy(line) not in _YES + _NO:
        raise _wrong("Please answer yes or no.")
    return tidy(line) in _YES


def read_bet(line: str, settings: TableSettings, balance: int, last_bet: int) -> int:
    """An empty line repeats `last_bet`."""
    if not line.strip() and not last_bet:
        raise _wrong("You have no earlier bet to repeat. Type a number of chips.")
    chips = _read_chips(tidy(line)) if line.strip() else Decimal(last_bet // CHIP)
    largest = settings.max_bet or MOST_CHIPS * CHIP
    if chips <= 0:
        raise _wrong(f"A bet must be more than 0. The smallest here is {count_chips(settings.min_bet)}.")
    if chips != chips.to_integral_value():
        raise _wrong("Bets are whole chips.")
    if chips > balance // CHIP:
        raise _wrong(f"You have only {count_chips(balance)}.")
    amount = int(chips) * CHIP
    if amount < settings.min_bet:
        raise _wrong(f"The smallest bet here is {count_chips(settings.min_bet)}.")
    if amount > largest:
        raise _wrong(f"The largest bet here is {count_chips(largest)}.")
    return amount


def read_move(line: str, view: View, name: str) -> str:
    """One of the moves that this player's open decision allows."""
    word, decision, seat = tidy(line), view.turns[name], view.seats[name]
    for move in decision.options:
        if word in _words_for(move):
            return move
    if "insure" in decision.options:
        raise _wrong("Insurance comes first. Please answer yes or no.")
    if "ace_1" in decision.options:
        raise _wrong("Please answer 1 or 11.")
    barred = obstacles(seat.hands[decision.hand], view.rules, len(seat.hands), seat.balance)
    for move, reason in barred.items():
        if reason and word in _words_for(move):
            raise _wrong(reason)
    said = {"hit": "yes to take a card", "stand": "no to stand"}
    *first, last = [said.get(move, move_name(move)) for move in decision.options] or ["nothing"]
    raise _wrong(f"Please answer {', '.join([*first, f'or {last}' if first else last])}.")


def _words_for(move: str) -> tuple[str, ...]:
    return (move, *MOVES.get(move, ()), *_OTHER_WORDS.get(move, ()))


def _read_chips(word: str) -> Decimal:
    number = re.sub(r"^bet |(?<=\d) ?chips?$", "", word).replace("−", "-")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number):
        number = number.replace(",", "")
    if re.fullmatch(r"[-+]?\d*[.,]?\d+", number):
        return Decimal(number.replace(",", "."))
    if re.fullmatch(r"[\d ]+[/⁄]\d+", number):
        raise _wrong("Bets are whole chips.")
    raise _wrong("A bet is a number of chips, such as 10.")


def _wrong(reason: str) -> Refusal:
    return Refusal("bad_answer", reason)
