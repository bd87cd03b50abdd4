"""Tournaments, from equal stacks to the podium."""

import pytest

from bj_protocol import CHIP, Refusal
from bj_protocol import events as ev
from tests.games import Game

WIN, LOSE, TIE, DEALER = "TS TH ", "TS 8H ", "TS 9H ", "TD 9D "


def started(cards, players=("ann", "bob"), rounds=1, **options):
    game = Game("classic", cards, players, chips=7, tournament_rounds=rounds, **options)
    game.do("start_tournament", "ann", 1)
    return game


def play_round(game, **bets):
    for name, chips in bets.items():
        game.bet(chips, name)
    while game.view.turns:
        game.play("stand", next(iter(game.view.turns)))


def podium(game):
    return [(place.place, place.name, place.chips / CHIP) for place in game.view.podium]


def test_it_takes_two_players_and_a_tournament_table():
    with pytest.raises(Refusal, match="two players"):
        started("", players=("ann",))
    with pytest.raises(Refusal, match="not a tournament"):
        started("", rounds=0)
    with pytest.raises(Refusal, match="not started"):
        Game(tournament_rounds=1).bet(1)
    with pytest.raises(Refusal, match="already"):
        started("").do("start_tournament", "bob", 2)
    with pytest.raises(Refusal, match="under way"):
        started("").sit("cy")


def test_the_first_seat_rotates_and_the_biggest_stack_wins():
    game = started((WIN + TIE + LOSE + DEALER) * 3, ("ann", "bob", "cy"), rounds=3)
    for _ in range(3):
        play_round(game, ann=30, bob=20, cy=game.view.round)
    assert [event.order[0] for event in game.said(ev.RoundStarted)] == ["ann", "bob", "cy"]
    assert podium(game) == [(1, "cy", 102), (2, "ann", 100), (2, "bob", 100)]


def test_a_tie_for_first_plays_on():
    game = started(WIN + WIN + DEALER + WIN + LOSE + DEALER)
    play_round(game, ann=10, bob=10)
    assert game.view.tournament and game.view.phase == "betting"
    play_round(game, ann=10, bob=10)
    assert podium(game) == [(1, "bob", 120), (2, "ann", 100)]


def test_a_player_below_the_minimum_is_out():
    game = started(LOSE + TIE + TIE + DEALER + LOSE + LOSE + DEALER, ("ann", "bob", "cy"), 9, min_bet=5)
    play_round(game, ann=96, bob=5, cy=5)
    assert game.last(ev.Unseated) == ev.Unseated("ann", "out")
    play_round(game, bob=100, cy=5)
    assert podium(game) == [(1, "cy", 95), (2, "bob", 0), (3, "ann", 4)]


@pytest.mark.parametrize("absence", ["drop", "leave", None])
def test_an_absent_player_bets_the_minimum_and_stands(absence):
    game = started(TIE + "2S 3H " + DEALER, min_bet=5)
    if absence:
        game.do(absence, "bob")
    game.bet(10), game.wait(20), game.play("stand")
    assert podium(game) == [(1, "ann", 100), (2, "bob", 95)]


def test_leaving_before_the_deal_takes_a_bet_back_for_the_minimum():
    game = started(TIE + LOSE + DEALER, min_bet=5)
    game.bet(60, "bob", bytes(32)), game.do("leave", "bob"), play_round(game, ann=10)
    assert podium(game) == [(1, "ann", 100), (2, "bob", 95)]
    assert not game.said(ev.CutRequested)


def test_it_ends_on_the_stacks_when_everyone_has_gone():
    game = started(WIN + LOSE + DEALER, rounds=9)
    play_round(game, ann=10, bob=10)
    game.do("leave", "ann"), game.do("leave", "bob")
    assert podium(game) == [(1, "ann", 110), (2, "bob", 90)]
    assert not game.view.seats
