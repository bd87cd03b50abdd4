"""The side bets that go with each of a player's bets, and the ways to set them."""

import re
from collections.abc import Mapping

from bj_client.present.answers import Choice, tidy, wrong
from bj_client.present.bets.amounts import CHIP_VALUES, Stakes, read_chips
from bj_client.present.bets.side_words import WORDS, offered, stakes_text, title
from bj_protocol.chips import CHIP, MOST_CHIPS, format_chips
from bj_protocol.numbers import read_number
from bj_protocol.rules import Rules

OFF = "off"
_OFF_WORDS = (OFF, "none", "no", "clear")
#: A side bet's key goes through this many stakes, and then turns it off.
_KEY_STAKES = 3

_NAMES = {
    tidy(spelling): name
    for name, words in WORDS.items()
    for spelling in (name, title(name), words.label, *words.spellings)
}
_ANY_NAME = re.compile(
    rf"(?<![\w+])({'|'.join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))})(?![\w+])"
)


def choices(rules: Rules, standing: Mapping[str, int]) -> tuple[Choice, ...]:
    return tuple(
        Choice(name, words.label, note=format_chips(standing[name]) if name in standing else OFF)
        for name, words in WORDS.items()
        if name in rules.side_bets
    )


def stepped(standing: Mapping[str, int], name: str, stakes: Stakes) -> dict[str, int]:
    """The side bets after one press of this one's key, which goes through chips that suit the table."""
    first = max(0, sum(value * CHIP * 5 <= stakes.least for value in CHIP_VALUES) - 1)
    offers = (value * CHIP for value in CHIP_VALUES[first : first + _KEY_STAKES])
    stake = next((offer for offer in offers if standing.get(name, 0) < offer <= stakes.largest), 0)
    return _in_order({**standing, name: stake})


def read(text: str, rules: Rules, standing: Mapping[str, int]) -> dict[str, int]:
    """`5` is for all of them, `pairs 5 21+3 1` for those named, and `off` for none. Raises `Refusal`."""
    lead, *parts = _ANY_NAME.split(tidy(text))
    if not parts:
        return _in_order(dict.fromkeys(offered(rules), _stake(lead, rules)))
    # `5 on pairs` has each amount before its name.
    words, amounts = parts[::2], [lead, *parts[1:-1:2]] if _bare(lead) else parts[1::2]
    if _bare(lead) and _bare(parts[-1]):
        raise wrong(f"Give each side bet one amount, as in {example(rules)}")
    stakes = dict(standing)
    for word, amount in zip(words, amounts, strict=True):
        if _NAMES[word] not in rules.side_bets:
            raise wrong(f"This table does not take {title(_NAMES[word])}.")
        stakes[_NAMES[word]] = _stake(amount, rules)
    return _in_order(stakes)


def misplaced(text: str, rules: Rules) -> str:
    """What to say if a bet that could not be read was meant as a side bet."""
    is_one = rules.side_bets and _ANY_NAME.search(tidy(text))
    return f"Side bets have a command of their own, as in {example(rules)}" if is_one else ""


def example(rules: Rules) -> str:
    return f"/side {WORDS[offered(rules)[0]].label} 5"


def fitted(standing: Mapping[str, int], bet: int, chips: int) -> tuple[dict[str, int], str]:
    """What can go with this bet, and a sentence if that is less.

    One that the chips do not cover is left off whole, so that it never sweeps up a player's last few.
    """
    spare, stakes = chips - bet, {}
    for name, stake in standing.items():
        if (stake := min(stake, bet)) <= spare:
            stakes[name] = stake
            spare -= stake
    if stakes == standing:
        return stakes, ""
    why = "A side bet is at most the bet" if len(stakes) == len(standing) else "Your chips do not cover more"
    return stakes, f"{why}, so this round has {stakes_text(stakes) or 'no side bet'}."


def on_top(standing: Mapping[str, int], bet: int, stakes: Stakes) -> str:
    """What the side bets add to this bet, as text to go behind its amount."""
    total = sum(fitted(standing, bet, stakes.chips)[0].values()) if bet else 0
    return f" + {format_chips(total)}" if total else ""


def _bare(text: str) -> str:
    return re.sub(r"\b(on|and|chips?)\b", "", text).strip(" ,;:=")


def _stake(text: str, rules: Rules) -> int:
    if _bare(text) not in _OFF_WORDS and read_number(_bare(text)) is None:
        raise wrong(f"Give a side bet and its chips, as in {example(rules)}, or /side off.")
    stake = 0 if _bare(text) in _OFF_WORDS else read_chips(_bare(text))
    if not 0 <= stake <= MOST_CHIPS * CHIP:
        raise wrong(f"A side bet is 0 to {MOST_CHIPS} chips, and at most your bet.")
    return stake


def _in_order(stakes: Mapping[str, int]) -> dict[str, int]:
    return {name: stakes[name] for name in WORDS if stakes.get(name)}
