"""Blackjack by brute force, to check the coach against. It shares no code with the coach or the protocol.

It deals the hole card first, as the table does, and carries every hole card that is still possible along with
its chance. Split hands are played one after another out of the same shoe, each knowing the earlier ones.
"""

from functools import cache
from itertools import product

DECK = (4,) * 9 + (16,)


def count(cards):
    """A hand's total and whether it is soft. A chosen ace is written -1 or 11; a flexible one, 1."""
    total = sum(map(abs, cards))
    return (total + 10, True) if 1 in cards and total <= 11 else (total, False)


def plus(cards, card):
    return tuple(sorted((*cards, card)))


def brute_values(rules, cards, up, shoe, stakes=7):
    """Each move's value, where `shoe` counts the unseen cards by value, the hole card among them."""
    chosen = rules.aces == "chosen"

    @cache
    def deal(left):
        left = left if any(left) else tuple(each * rules.decks for each in DECK)
        return [
            (place + 1, have / sum(left), (*left[:place], have - 1, *left[place + 1 :]))
            for place, have in enumerate(left)
            if have
        ]

    @cache
    def dealer(held, left):
        """The chance of each total that a hand must beat: 0 for a bust, 22 where nothing can."""
        total, soft = count(held)
        if chosen and 1 in held:
            other = sum(held) - 1
            aces = (11,) if len(held) > 2 or other in (1, 10) else (-1, 11)
            rest = (-1,) if held == (1, 1) else tuple(card for card in held if card != 1)
            ways = [(1 / len(aces), plus(rest, ace), left) for ace in aces]
        elif total > 21:
            return {0: 1}
        elif (total == 21 and len(held) == 2 and rules.blackjack_pays != "none") or (
            rules.dealer_charlie and len(held) == rules.charlie
        ):
            return {22: 1}
        elif total > 17 or (total == 17 and not (soft and rules.dealer_hits_soft_17)):
            return {total: 1}
        else:
            ways = [(chance, plus(held, card), after) for card, chance, after in deal(left)]
        endings = {}
        for chance, hand, after in ways:
            for ending, share in dealer(hand, after).items():
                endings[ending] = endings.get(ending, 0) + chance * share
        return endings

    @cache
    def next_cards(worlds):
        """Each card the player may draw, its chance, and the worlds that it leaves possible."""
        outcomes = {}
        for weight, hole, left in worlds:
            for card, chance, after in deal(left):
                outcomes.setdefault(card, []).append((weight * chance, hole, after))
        return [(card, sum(world[0] for world in seen), rescale(seen)) for card, seen in outcomes.items()]

    def rescale(worlds):
        whole = sum(world[0] for world in worlds)
        return tuple((round(weight / whole, 12), hole, left) for weight, hole, left in worlds)

    @cache
    def stand(total, worlds):
        endings = [
            (weight, dealer(plus((up,), hole) if hole else (up,), left)) for weight, hole, left in worlds
        ]
        return sum(w * p * ((total > end) - (total < end)) for w, ends in endings for end, p in ends.items())

    # A seat is the hands that stood, how many split hands wait, how many more splits there may be, and
    # the spare stakes.
    @cache
    def go_on(seat, worlds):
        stood, waiting, splits, spare = seat
        if not waiting:
            return sum(stand(total, worlds) for total in stood)
        seat = (stood, waiting - 1, splits, spare)
        return sum(
            p * play(plus(cards[:1], card), True, seat, after) for card, p, after in next_cards(worlds)
        )

    def finish(hand, stake, seat, worlds):
        total, _ = count(hand)
        if total > 21:
            return -stake + go_on(seat, worlds)
        if len(hand) == rules.charlie or (total == 21 and rules.twenty_one_wins):
            return stake + go_on(seat, worlds)
        return go_on((tuple(sorted(seat[0] + (max(total, 16),) * stake)), *seat[1:]), worlds)

    @cache
    def play(hand, split, seat, worlds):
        if not (chosen and 1 in hand) and (count(hand)[0] >= 21 or len(hand) == rules.charlie):
            return finish(hand, 1, seat, worlds)
        return max(moves(hand, split, seat, worlds).values())

    def moves(hand, split, seat, worlds):
        stood, waiting, splits, spare = seat
        if chosen and 1 in hand:
            rest = hand[: hand.index(1)] + hand[hand.index(1) + 1 :]
            return {f"ace_{abs(ace)}": play(plus(rest, ace), split, seat, worlds) for ace in (-1, 11)}
        total, _ = count(hand)
        split_ace, draws = split and cards[0] == 1, next_cards(worlds)
        values = {"stand": finish(hand, 1, seat, worlds)}
        stuck = split_ace and not rules.hit_split_aces
        if not stuck:
            values["hit"] = sum(p * play(plus(hand, card), split, seat, after) for card, p, after in draws)
        if len(hand) > 2:
            return values
        totals = {"none": (), "any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double]
        if total in totals and spare and not stuck and (rules.double_after_split or not split):
            poorer = (stood, waiting, splits, spare - 1)
            values["double"] = sum(p * finish(plus(hand, card), 2, poorer, after) for card, p, after in draws)
        if hand[0] == hand[1] and splits and spare and (rules.resplit_aces or not split_ace):
            values["split"] = go_on((stood, waiting + 2, splits - 1, spare - 1), worlds)
        if rules.surrender and not split:
            values["surrender"] = -0.5
        return values

    worlds = [(1, 0, tuple(shoe))]
    if rules.hole_card != "none":
        worlds = [(chance, hole, left) for hole, chance, left in deal(tuple(shoe))]
    if rules.hole_card == "peek":
        worlds = [world for world in worlds if {up, world[1]} != {1, 10}]
    return moves(tuple(sorted(cards)), False, ((), 0, rules.split_hands - 1, stakes), rescale(worlds))


def brute_return(rules):
    """The return of best play, from each order in which the up card and the player's two can come."""
    worth = cache(lambda cards, up, left: _brute_round(rules, cards, up, left))
    total = 0
    for up, first, second in product(range(1, 11), repeat=3):
        left, chance = [each * rules.decks for each in DECK], 1
        for card in (up, first, second):
            chance *= left[card - 1] / sum(left)
            left[card - 1] -= 1
        total += chance * worth(plus((first,), second), up, tuple(left))
    return total


def _brute_round(rules, cards, up, left):
    natural = cards == (1, 10)
    hers = left[10 - up] / sum(left) if up in (1, 10) else 0
    if natural and rules.blackjack_pays != "none":
        wins, for_every = map(int, rules.blackjack_pays.split(":"))
        return (1 - hers) * wins / for_every
    if natural and rules.twenty_one_wins:
        return 1
    values = brute_values(rules, cards, up, left)
    played = values["stand"] if natural and "stand" in values else max(values.values())
    return (1 - hers) * played - hers * (not natural) if rules.hole_card == "peek" else played
