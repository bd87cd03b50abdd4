"""The sentence that leads a hint, and the chances that it is made from."""

import random
import re

import pytest

from bj_client.coach import Odds, advise, explain, odds
from bj_client.coach.lessons.advice import reason
from bj_protocol import PRESETS, Decision, Hand
from bj_protocol.hand import MOVES, PLAYING
from tests.benchmarks.exact import DEALER_TOTALS
from tests.client.coach.decisions import facing, random_deal, random_options

ORDERS = {
    "Count the ace as 1": "ace_1",
    "Count the ace as 11": "ace_11",
    "No insurance": "decline",
    "Refuse even money": "decline",
    "Take even money": "insure",
}
FIGURE = r"((?:under |over )?[\d.]+%?)"
RIVALS = {"you take a card": "hit", "it as 1": "ace_1", "it as 11": "ace_11"}

# Each sentence that there is, with what it claims: the figures that it quotes, and what else must hold.
CLAIMS = {
    r"the dealer busts \(goes over 21\) # of the time, and a card would bust you # of the time": (
        lambda o, hand, rival: ([o.dealer_bust, o.bust], o.wins["stand"] == pytest.approx(o.dealer_bust))
    ),
    r"# wins # of the time, and a card would take you over 21 in # of cases": (
        lambda o, hand, rival: ([hand.total / 100, o.wins["stand"], o.bust], o.best == "stand")
    ),
    r"no card can take you over 21, and you win # of the time, against # if you stand": (
        lambda o, hand, rival: (
            [o.wins["hit"], o.wins["stand"]],
            o.bust == 0 < o.wins["hit"] - o.wins["stand"],
        )
    ),
    r"with just one more card you win # of the time and lose #, so twice the bet pays": (
        lambda o, hand, rival: ([o.wins["double"], o.losses["double"]], o.ev["double"] > 0)
    ),
    r"as 11 it would take you over 21": lambda o, hand, rival: ([], hand.total > 11),
    r"giving up loses # chips per 100 bet, and playing on loses # on average": (
        lambda o, hand, rival: ([0.5, -second_best(o)], second_best(o) < -0.5)
    ),
    r"as two hands you ~ chips per 100 bet on average; as one hand, at best, you ~": (
        lambda o, hand, rival: ([o.ev["split"], second_best(o)], o.best == "split")
    ),
    r"you then win # of the time, and only # @": (
        lambda o, hand, rival: ([o.wins[o.best], o.wins[rival]], o.wins[o.best] > o.wins[rival])
    ),
    r"you then lose # of the time, but # @": (
        lambda o, hand, rival: ([o.losses[o.best], o.losses[rival]], o.losses[o.best] < o.losses[rival])
    ),
    r"you ~ chips per 100 bet on average; @, you ~": (
        lambda o, hand, rival: ([o.ev[o.best], o.ev[rival]], True)
    ),
    r"nothing does better, though it comes to almost the same @": (
        lambda o, hand, rival: ([], o.ev[o.best] - o.ev[rival] < 0.001)
    ),
    r"the dealer has blackjack # of the time, and (?:it|insurance) is worth taking above #": (
        lambda o, hand, rival: ([o.dealer_blackjack, 1 / 3], o.ev["insure"] > 0)
    ),
    r"the dealer has blackjack # of the time, and (?:it|insurance) is worth taking only above #": (
        lambda o, hand, rival: ([o.dealer_blackjack, 1 / 3], o.ev["insure"] < 0)
    ),
    r"the dealer has blackjack about 1 time in 3, so it hardly matters": (
        lambda o, hand, rival: ([], abs(o.ev["insure"]) < 0.002)
    ),
}


def second_best(found):
    return sorted(found.ev.values())[-2]


def check(found, hand, sentence):
    order, why = sentence.removesuffix(".").split(": ")
    assert ORDERS.get(order, order.lower()) == found.best
    assert len(sentence) <= 110
    blanks = {"#": FIGURE, "~": f"(?:win|lose) {FIGURE}", "@": r"(?:if|with) (?P<rival>[\w ]+)"}
    matches = {
        claim: re.fullmatch(form.translate(str.maketrans(blanks)), why) for form, claim in CLAIMS.items()
    }
    ((claim, match),) = [(claim, match) for claim, match in matches.items() if match]
    rival = match.groupdict().get("rival", "")
    figures, holds = claim(found, hand, RIVALS.get(rival, rival.removeprefix("you ")))
    assert holds
    quoted = [group for group in range(1, len(match.groups()) + 1) if match[group] != rival]
    for group, figure in zip(quoted, figures, strict=True):
        text = match[group].split()[-1]
        sign = -1 if why[: match.start(group)].endswith("lose ") and "%" not in text else 1
        step = 0.1 if "." in text else 1
        slack = step if " " in match[group] else step / 2
        assert abs(sign * float(text.rstrip("%")) - 100 * figure) <= slack + 1e-9


def decisions(chance):
    while True:
        options = random_options(chance)
        held = chance.choice([2, 2, 3, 4, [chance.randint(6, 10)] * 2, [1, chance.randint(4, 9)]])
        left = chance.choice([3, 8, 15, 25, 40, 52 * options["decks"] - 5])
        cards, up, unseen = random_deal(chance, options["decks"], held, left)
        view = facing(options, cards, up, unseen)
        if up == 1 and options.get("blackjack_pays") == "3:2" and len(cards) == 2:
            view.deal.peeked = False
            view.turns["ann"] = Decision(1, 0, ["insure", "decline"])
            yield view
        elif view.seats["ann"].hands[0].state == PLAYING and 7 < sum(cards) <= 21:
            yield view


def test_no_reason_says_more_than_the_figures_bear_out():
    explained = set()
    for _, view in zip(range(600), decisions(random.Random(1)), strict=False):
        found, hand = advise(view, "ann"), view.seats["ann"].hands[0]
        check(found, hand, reason(found, hand, view.rules))
        assert all(-1e-9 < won <= 1 + 1e-9 - found.losses[move] for move, won in found.wins.items())
        explained.add(found.best)
    assert explained == set(MOVES)


@pytest.mark.parametrize("up", [2, 6, 10])
def test_her_chances_are_the_exact_ones(up):
    # Only her own card is gone from this shoe, as in the exact figures.
    unseen = [4 - (value == up) + 12 * (value == 10) for value in range(1, 11)]
    found = advise(facing({}, [10, 9], up, unseen), "ann")
    seventeen, eighteen, _, *higher, bust = DEALER_TOTALS[1, False][up]
    assert found.dealer_bust == pytest.approx(bust, abs=1e-6)
    assert found.wins["stand"] == pytest.approx(bust + seventeen + eighteen, abs=3e-6)
    assert found.losses["stand"] == pytest.approx(sum(higher), abs=3e-6)


def test_a_hit_wins_as_often_as_the_best_moves_after_each_card():
    rules, left = PRESETS["classic"], {"A": 4, "2": 4, "3": 3, "4": 4, "5": 4, "6": 4, "7": 4, "8": 4}
    after = {rank: odds(rules, ["TS", "3S", f"{rank}H"], "9D") for rank in left}
    wins = sum(count / 49 * after[rank].wins[after[rank].best] for rank, count in left.items())
    assert odds(rules, ["TS", "3S"], "9D").wins["hit"] == pytest.approx(wins)


@pytest.mark.parametrize(("pays", "order"), [("3:2", "Refuse even money"), ("6:5", "No insurance")])
def test_insuring_a_blackjack_is_even_money_only_at_3_to_2(pays, order):
    view = facing({"rules": "casino", "blackjack_pays": pays}, [1, 10], 1)
    view.turns["ann"] = Decision(1, 0, ["insure", "decline"])
    assert explain(view, "ann").reason.startswith(f"{order}: the dealer has blackjack 31% of the time")


def test_odds_made_without_the_chances_still_get_a_reason():
    found, hand = Odds({"hit": -0.25, "stand": -0.5}, "hit", 0.4), Hand(1, ["TS", "3S"], total=13)
    said = "Hit: you lose 25 chips per 100 bet on average; if you stand, you lose 50."
    assert reason(found, hand, PRESETS["classic"]) == said
