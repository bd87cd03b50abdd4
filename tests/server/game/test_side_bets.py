"""Side bets, split aces that may be hit, and surrender with no hole card."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from bj_client.present.bets import side_odds
from bj_protocol import CHIP, Refusal
from bj_protocol import events as ev
from bj_protocol.cards import DECK
from bj_protocol.record import views_of
from bj_protocol.side_bets import SIDE_BETS, decide
from tests.games import Game

PAIRS, POKER = SIDE_BETS


@pytest.mark.parametrize(
    ("cards", "sides", "moves", "chips"),
    [
        ("8H 9D 8H 8S", {PAIRS: 5}, "stand", 215),
        ("8H 9D 8D 8S", {PAIRS: 5}, "stand", 150),
        ("8H 9D 8S 8C", {PAIRS: 5}, "stand", 120),
        ("7H 8H 9H TC", {POKER: 5}, "stand", 290),
        ("AS 2D 3C TC 5H", {POKER: 5}, "stand", 140),
        ("KS 2D AC TC", {POKER: 5}, "", 110),
        ("QH QH QH AS", {PAIRS: 5, POKER: 5}, "", 715),
        ("QS KD AC TC", {POKER: 5}, "", 165),
        ("TH 9D KH 8S", {PAIRS: 5}, "stand", 105),
        ("8H 9D 8S 8C 2D TD", {PAIRS: 5, POKER: 1}, "split stand stand", 129),
        ("8H TD 8S 8C", {PAIRS: 5}, "surrender", 125),
        ("8H AD 8S KC", {PAIRS: 5}, "insure", 130),
    ],
)
def test_a_worked_round_pays_and_replays_from_its_record(cards, sides, moves, chips):
    game = Game("party", cards)
    game.bet(10, **sides)
    game.play(moves)
    assert game.chips() == chips
    *_, replayed = views_of(game.records[0])
    assert replayed.seats["ann"].result == game.view.seats["ann"].result


@pytest.mark.parametrize(
    ("name", "ways", "deals", "worth"),
    [
        (PAIRS, [780, 936, 1872], 48_516, -0.061093),
        (POKER, [1040, 10_368, 25_272, 155_520, 292_896], 5_013_320, -0.046210),
    ],
)
def test_every_deal_of_six_decks_pays_as_published(name, ways, deals, worth):
    lines, won = Counter(), 0
    for cards in combinations_with_replacement(DECK, SIDE_BETS[name].cards):
        (result,) = decide({name: 1}, cards[:2], cards[2:])
        times = prod(comb(6, count) for count in Counter(cards).values())
        lines[result.outcome] += times
        won += times * result.net
    assert ([lines[line] for line in SIDE_BETS[name].pays], lines.total()) == (ways, deals)
    assert won / deals == pytest.approx(worth, abs=5e-7)
    assert side_odds.ways(name, side_odds.fresh_shoe(6)) == lines


def test_the_coach_weighs_the_cards_that_are_left():
    view = Game("party").view
    view.shoe.cards = [card for card in DECK for _ in range(6) if card not in ("8H", "8S")]
    # Of the 66 ways to deal two of twelve eights, 30 are suited and 36 mixed.
    assert side_odds.worth(PAIRS, side_odds.unseen_cards(view)) == pytest.approx((30 * 25 + 36 * 6) / 66)


@pytest.mark.parametrize(
    ("preset", "bet", "sides", "words"),
    [
        ("casino", 10, {PAIRS: 5}, "takes no side bet"),
        ("party", 10, {"lucky_ladies": 5}, "takes no side bet"),
        ("party", 10, {PAIRS: 11}, "at most your bet"),
        ("party", 10, {PAIRS: 1.5}, "whole chips"),
        ("party", 10, {PAIRS: -5}, "whole chips"),
        ("party", 60, {PAIRS: 30, POKER: 11}, "more than your 100"),
    ],
)
def test_a_refused_side_bet_leaves_the_earlier_bet_standing(preset, bet, sides, words):
    game = Game(preset, players=("ann", "bob"))
    game.bet(7)
    with pytest.raises(Refusal, match=words):
        game.bet(bet, **sides)
    assert (game.chips(), game.table.take_events()) == (93, [])


def test_a_new_bet_replaces_the_side_bets_and_leaving_or_a_void_returns_them():
    game = Game("party", "8H 9C 9D 8S 7C 8C", players=("ann", "bob"))
    for bet, sides, left in ((50, {PAIRS: 25, POKER: 25}, 0), (100, {}, 0), (10, {PAIRS: 0, POKER: 2}, 88)):
        game.bet(bet, **sides)
        assert game.chips() == left
    game.do("sit_out", "ann", True)
    assert (game.chips(), game.view.seats["ann"].side_bets) == (100, {})
    game.bet(10, perfect_pairs=5)
    game.bet(10, "bob")
    game.do("void_round")
    assert game.chips() == 100


def test_a_tournament_stakes_its_own_chips_and_bets_no_side_for_the_absent():
    game = Game(
        "party", "8H 9C 9D 8S 9S TC", players=("ann", "bob"), tournament_rounds=2, tournament_chips=50
    )
    game.do("start_tournament", "ann", 1)
    game.bet(10, perfect_pairs=5)
    game.wait(21)
    game.play("stand")
    assert [(r.balance / CHIP, len(r.side_bets)) for r in game.last(ev.Settled).results] == [(70, 1), (49, 0)]


def test_split_aces_that_may_be_hit_play_like_any_split_hand():
    game = Game("casino", "AS 6D AH TC 5S 4C AD 9H 5C", hit_split_aces=True)
    game.bet(10)
    game.play("split")
    assert game.options() == ["hit", "stand", "double"]
    game.play("double")
    assert game.options() == ["hit", "stand", "double"]
    game.play("hit")
    assert (game.hands(), game.outcomes()) == (["AS 5S 4C", "AH AD 9H"], ["lose", "push"])


def test_a_surrender_with_no_hole_card_loses_half_though_she_draws_a_blackjack():
    game = Game("european", "TS 9C AD 6H 9D KC", players=("ann", "bob"), surrender=True, insurance=False)
    for name in ("ann", "bob"):
        game.bet(10, name)
    game.play("surrender")
    game.play("stand", "bob")
    assert (game.chips(), game.outcomes("bob")) == (95, ["dealer_blackjack"])
