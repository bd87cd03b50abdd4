"""A show's awards: one for each player, true of their own hands, and no two alike if that can be helped."""

from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from bj_protocol.hand import Outcome
from bj_protocol.show import LEVEL_OF_HAND, LEVELS, SWAP
from bj_protocol.view import Place, Played, Tournament

#: Each kind and the least figure that earns it, the best stories first. A figure is a count, or chips.
_LEAST = {
    **{"comeback": 3, "cruel": 1, "escape": 1, "picked_on": 2, "bailouts": 1, "all_in": 1, "led": 4},
    **{"hot_streak": 4, "blackjacks": 2, "never_bust": 8, "busts": 4, "cold_streak": 4, "bad_beat": 20},
    **{"long_hand": 5, "doubles": 2, "kind": 8, "top_bets": 5, "low_bets": 6, "ties": 2, "twenty_ones": 2},
    **{"dealer_busts": 3, "big_win": 1, "big_loss": 1, "wins": 1},
}


def with_awards(podium: list[Place], story: Tournament) -> list[Place]:
    figures = {place.name: _figures(place, story) for place in podium}
    best = {kind: max(own[kind] for own in figures.values()) for kind in _LEAST}
    earned = {
        name: sorted(
            (kind for kind, least in _LEAST.items() if own[kind] >= least),
            key=lambda kind: own[kind] < best[kind],
        )
        for name, own in figures.items()
    }
    holders: dict[str, str] = {}

    def give(name: str, asked: set[str]) -> bool:
        """A free kind if there is one; or else one whose holder can make do with another."""
        for kind in sorted(earned[name], key=lambda kind: kind in holders):
            if kind not in asked:
                asked.add(kind)
                if kind not in holders or give(holders[kind], asked):
                    holders[kind] = name
                    return True
        return False

    for name in earned:
        give(name, set())
    # One who has earned nothing of their own was at least dealt some hands.
    left_out = [name for name in earned if name not in holders.values()]
    kinds = {
        name: earned[name][0] if at and earned[name] else "hands" for at, name in enumerate(left_out)
    } | {name: kind for kind, name in holders.items()}
    return [
        replace(place, award=kinds[place.name], figure=figures[place.name][kinds[place.name]])
        for place in podium
    ]


def _figures(place: Place, story: Tournament) -> dict[str, int]:
    name = place.name
    hands = story.hands.get(name, [])
    own = [hand for hand in hands if not hand.absent]
    played = [trick for trick in story.tricks if trick.by == name]
    nets = {(who, hand.hand): hand.net for who, theirs in story.hands.items() for hand in theirs}
    places = [1 + sum(other > hand.balance for other in _stacks(story, hand.hand)) for hand in hands]
    before = {hand.hand + 1: hand.balance for hand in hands}
    levels = [(hand, LEVELS[LEVEL_OF_HAND[hand.hand] - 1]) for hand in own]

    def count(holds: Callable[[Played], bool]) -> int:
        return sum(map(holds, hands))

    def streak(holds: Callable[[Played], bool]) -> int:
        return max((len(list(run)) for is_so, run in groupby(hands, holds) if is_so), default=0)

    busts = count(lambda hand: hand.outcome == Outcome.BUST)
    on_good_hands = [trick for trick in played if trick.on != name and 17 <= trick.totals[1] <= 21]
    from_a_bust = [
        trick for trick in played if trick.totals[0] > 21 and (trick.kind == SWAP or trick.on == name)
    ]
    return {
        # The first level's places say little.
        "comeback": max(places[LEVELS[0].hands :], default=0) - place.place,
        "cruel": max((-nets[trick.on, trick.hand] for trick in on_good_hands), default=0),
        "escape": max((nets[name, trick.hand] for trick in from_a_bust), default=0),
        "picked_on": sum(trick.on == name != trick.by for trick in story.tricks),
        "bailouts": story.bailouts.get(name, 0),
        "all_in": max(
            (h.bet for h, level in levels if level is LEVELS[-1] and h.bet == before.get(h.hand)), default=0
        ),
        "led": count(lambda hand: sum(other >= hand.balance for other in _stacks(story, hand.hand)) == 1),
        "hot_streak": streak(lambda hand: hand.net > 0),
        "cold_streak": streak(lambda hand: hand.net < 0),
        "blackjacks": count(lambda hand: (hand.total, hand.cards) == (21, 2)),
        "never_bust": 0 if busts else len(own),
        "busts": busts,
        "bad_beat": max((hand.total for hand in hands if hand.net < 0 and hand.total <= 21), default=0),
        "long_hand": max((hand.cards for hand in hands), default=0),
        "doubles": count(lambda hand: hand.doubled),
        "kind": 0 if any(trick.on != name for trick in played) else len(own),
        "top_bets": sum(hand.bet == level.max_bet for hand, level in levels),
        "low_bets": sum(hand.bet == level.min_bet for hand, level in levels),
        "ties": count(lambda hand: hand.outcome == Outcome.PUSH),
        "twenty_ones": count(lambda hand: hand.total == 21),
        "dealer_busts": count(lambda hand: hand.outcome == Outcome.DEALER_BUST),
        "big_win": max((hand.net for hand in hands), default=0),
        "big_loss": max((-hand.net for hand in hands), default=0),
        "wins": count(lambda hand: hand.net > 0),
        "hands": len(hands),
    }


def _stacks(story: Tournament, number: int) -> list[int]:
    return [hand.balance for hands in story.hands.values() for hand in hands if hand.hand == number]
