"""A kind of decision, such as hard 16 against 10: reading its token, and its hands."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement

from bj_client.coach.solver.odds import dealt_hand
from bj_client.coach.solver.unseen import CARD_OF, VALUES
from bj_client.present.answers import tidy
from bj_client.present.pages.chart import INSURANCE, Row, Situation, row_of
from bj_protocol.cards import VALUE, Card
from bj_protocol.hand import PLAYING, Hand, legal_moves
from bj_protocol.rules import Rules

_CARD = r"(?:10|[2-9atjqk])"
_WRITTEN = re.compile(
    rf"""(?:(?P<insurance>ins(?:urance|ure)?)
    | (?: (?:(?P<soft>s|soft)|h|hard)?\ ?(?P<total>1\d|2[01]|[2-9])
        | p(?:air)?\ ?(?P<pair>{_CARD})s?
        | a[-–+,/ ]?(?P<beside>1\d|20)
        | (?P<first>{_CARD})[-–+,/ ]?(?P<second>{_CARD}) )
      \ ?(?:vs?\.?|against)\ ?(?P<up>{_CARD})(?:x(?P<cards>[2-7]))?
    )(?:[ ,;]+|\Z)""",
    re.VERBOSE,
)

# Longer hands than this are too rare to practise, unless they are asked for.
_MOST_CARDS = 4


def situation_of(hand: Hand, up: Card, options: Sequence[str], rules: Rules) -> Situation:
    return INSURANCE if "insure" in options else Situation(row_of(hand, rules, options), VALUE[up])


def read_situations(text: str, rules: Rules) -> list[Situation]:
    """Read tokens as people write them. Raises `ValueError`, with a sentence, for anything else."""
    situations: list[Situation] = []
    rest = tidy(text).strip(" ,;")
    while rest or not situations:
        if not (found := _WRITTEN.match(rest)):
            raise ValueError(f"{rest[:20]!r} is not a situation such as 16vT, s18v9, 8-8vA or ins.")
        situations.append(INSURANCE if found["insurance"] else _situation(found, rules))
        rest = rest[found.end() :]
    return list(dict.fromkeys(situations))


def hands_in(situation: Situation, rules: Rules) -> list[Hand]:
    """The hands of a situation. Raises `ValueError`, with a sentence, if these rules never lead to it."""
    row, up = situation.row, CARD_OF[situation.up]
    if situation == INSURANCE:
        hands = list(_playing_hands(rules, up, [2])) if rules.insurance else []
    else:
        hands = list(_playing_hands(rules, up, [row.cards] if row.cards else range(2, _MOST_CARDS + 1)))
        # A total that only a pair makes, such as 4, is met where the pair cannot be split.
        hands = [hand for hand in hands if _first_row(hand, rules)[:2] == row[:2]] or [
            hand for hand in hands if row_of(hand, rules)[:2] == row[:2]
        ]
    if not hands:
        raise ValueError(f"These rules never give you a choice on {situation.name}. Try other --rules.")
    return hands


def _situation(found: re.Match[str], rules: Rules) -> Situation:
    if found["total"]:
        kind, number = "soft" if found["soft"] else "hard", int(found["total"])
    elif found["beside"] and (rules.aces == "chosen" or found["beside"] != "10"):
        kind, number = "ace", int(found["beside"])
    else:
        ranks = [found["pair"]] * 2 if found["pair"] else [found["first"] or "a", found["second"] or "t"]
        hand = Hand(1, [CARD_OF[_value(rank)] for rank in ranks])
        hand.count(rules)
        kind, number, _ = _first_row(hand, rules)
    return Situation(Row(kind, number, int(found["cards"] or 0)), _value(found["up"]))


def _value(rank: str) -> int:
    return int(rank) if rank.isdigit() else VALUE[f"{rank.upper()}S"]


def _first_row(hand: Hand, rules: Rules) -> Row:
    return row_of(hand, rules, legal_moves(hand, rules, 1, hand.stake))


def _playing_hands(rules: Rules, up: Card, lengths: Sequence[int]) -> Iterator[Hand]:
    for length in lengths:
        for values in combinations_with_replacement(VALUES, length):
            for aces in _choices(values) if rules.aces == "chosen" else [()]:
                with suppress(ValueError):
                    hand = dealt_hand(rules, [CARD_OF[value] for value in values], up, aces)
                    if hand.state == PLAYING:
                        yield hand


def _choices(values: Sequence[int]) -> list[tuple[int, ...]]:
    """The values that a hand's aces may have. Only the last can be open, or both of a first pair."""
    aces = values.count(1)
    fewest = 0 if len(values) == 2 else max(aces - 1, 0)
    return [way for given in range(fewest, aces + 1) for way in combinations_with_replacement((1, 11), given)]
