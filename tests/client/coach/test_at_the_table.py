"""Advice, the bots' moves and the review, at a table that the server's engine deals."""

import copy
import random

import pytest

from bj_client.coach import Mistake, advise, odds, quick_move, review
from bj_client.coach.solver.odds import TIE
from bj_client.coach.solver.unseen import count_cards, unseen_at
from bj_protocol import Decision
from tests.benchmarks.five_card import count_surprises
from tests.benchmarks.rounds import mean_and_error
from tests.client.coach.decisions import facing, fresh_less, full_shoe
from tests.games import Game


def dealt(preset, cards, bet=10, **options):
    game = Game(preset, cards, **options)
    game.bet(bet)
    return game


def reviewed(game, name="ann"):
    return review(game.records[-1], name)


def test_a_stacked_table_is_a_fresh_shoe_less_the_cards_on_it():
    game = dealt("casino", "TS 9D 9H KC 8S TD 8H 9C")
    game.play("stand")
    game.bet(10)
    assert advise(game.view, "ann") == odds(game.view.rules, ["8S", "8H"], "TD")


def test_a_stack_may_hold_more_of_a_card_than_the_shoe():
    game = dealt("classic", "AS AS AS AS AS AS AS")
    game.play("hit hit hit")
    assert advise(game.view, "ann").best == "hit"


def test_the_hole_card_changes_no_advice():
    weak, strong = (advise(dealt("classic", f"TS 6H 9D {hole}").view, "ann") for hole in ("7C", "AC"))
    assert weak == strong


def test_cards_seen_earlier_change_the_best_move():
    rich_in_tens = fresh_less(1, [10, 3, 10, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8])
    assert advise(facing({}, [10, 3], 10), "ann").best == "hit"
    assert advise(facing({}, [10, 3], 10, rich_in_tens), "ann").best == "stand"


@pytest.mark.parametrize(
    ("tens", "worth", "best"), [(4, -1 / 14, "decline"), (5, 0, "decline"), (10, 1 / 4, "insure")]
)
def test_insurance_pays_once_over_a_third_of_the_shoe_is_tens(tens, worth, best):
    view = facing({"rules": "casino"}, [9, 9], 1, [0, 5, 5, 0, 0, 0, 0, 0, 0, tens])
    view.deal.peeked = False
    view.turns["ann"] = Decision(1, 0, ["insure", "decline"])
    found = advise(view, "ann")
    assert (found.ev, found.best, found.bust) == (pytest.approx({"insure": worth, "decline": 0}), best, None)


def test_a_split_is_worth_less_without_chips_to_double_or_resplit():
    worths = [advise(facing({"rules": "casino"}, [8, 8], 6, stakes=n), "ann").ev for n in (0, 1, 2, 7)]
    assert "split" not in worths[0]
    assert worths[1]["split"] < worths[2]["split"] < worths[3]["split"]


def test_a_later_servers_move_is_left_out():
    view = facing({}, [10, 10], 6)
    view.turns["ann"] = Decision(1, 0, ["switch", "hit", "stand"])
    assert list(advise(view, "ann").ev) == ["hit", "stand"]
    view.turns["ann"] = Decision(1, 0, ["switch", "keep"])
    assert quick_move(view, "ann") == "switch"


def test_a_shoe_that_ran_dry_gives_away_its_hole_card():
    view = facing({}, [10, 2], 9)
    view.shoe.cards = [None, "9S", "TS", "2S"]
    view.shoe.seen = [4, 5, 4, 4, 4, 4, 3, 4, 4, 17]
    unseen = unseen_at(view)
    assert unseen.hole_chance(7) == 1
    assert unseen.chances() == [count / 50 for count in fresh_less(1, [10, 2])]


def test_a_hole_card_from_the_further_decks_is_any_of_theirs():
    view = facing({}, [10, 2], 9)
    view.shoe.cards = ["TS", "2S", "9S", None]
    view.shoe.seen = [have + more for have, more in zip(full_shoe(1), count_cards(["2S", "9S"]), strict=True)]
    assert list(unseen_at(view).current) == fresh_less(1, [2, 9])


@pytest.mark.parametrize(
    ("preset", "cards", "chips", "move"),
    [
        ("casino", "6S 6D 5H 9C", 100, "double"),
        ("casino", "6S 6D 5H 9C", 10, "hit"),
        ("casino", "TS TD 6H 9C", 100, "surrender"),
        ("casino", "TS AD KH 9C", 100, "decline"),
        ("five-card", "AS KH 9D 9C", 100, "ace_11"),
    ],
)
def test_a_bot_plays_the_best_move_it_is_offered(preset, cards, chips, move):
    assert quick_move(dealt(preset, cards, chips=chips).view, "ann") == move


def test_the_review_says_what_each_mistake_cost():
    game = dealt("casino", "TS AD 9H 7C 2S")
    game.play("insure hit")
    ev = odds(game.view.rules, ["TS", "9H"], "AD").ev
    assert reviewed(game) == [
        Mistake(("TS", "9H"), "AD", "insure", "decline", round(500 * (1 - 3 * 95 / 309))),
        Mistake(("TS", "9H"), "AD", "hit", "stand", round(1000 * (ev["stand"] - ev["hit"]))),
    ]


def test_a_move_the_player_could_not_afford_is_no_mistake():
    game = dealt("casino", "6S 6D 5H 9C KS 2S", chips=10)
    game.play("hit")
    assert reviewed(game) == []


def test_split_aces_that_stand_by_themselves_are_no_mistake():
    game = dealt("casino", "AS 9D AH KC 2S 3H")
    game.play("split")
    assert reviewed(game) == []


@pytest.mark.parametrize("preset", ["five-card", "downtown", "european"])
def test_the_review_agrees_with_the_advice_at_the_time(preset):
    chance, names = random.Random(3), ("ann", "bob")
    game = Game(preset, players=names, chips=1000, decks=1, penetration=0.85, turns="together")
    found, expected = [], []
    for _ in range(8):
        for name in names:
            game.bet(10, name)
        while game.view.turns:
            name = chance.choice(list(game.view.turns))
            move = chance.choice(game.options(name))
            if name == "ann":
                advice = advise(copy.deepcopy(game.view), name)
                if (loss := advice.ev[advice.best] - advice.ev[move]) > TIE:
                    expected.append((move, advice.best, round(1000 * loss)))
            game.play(move, name)
        found += [(mistake.played, mistake.best, mistake.cost) for mistake in reviewed(game)]
    assert found == expected != []


def test_five_card_odds_foretell_what_the_engine_pays():
    mean, error = mean_and_error(count_surprises(rounds=2000, seed=1))
    assert abs(mean) < 3 * error < 0.07
