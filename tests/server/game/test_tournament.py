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


def test_the_bet_clock_starts_when_bets_open():
    game = started(WIN + LOSE + DEALER)
    assert game.last(ev.BetClock).seconds == 20
    game.wait(20)
    assert game.said(ev.Settled)


def test_with_nobody_awaited_it_plays_on_at_a_pace_that_can_be_watched():
    game = started((WIN + LOSE + DEALER) * 3, rounds=3)
    game.do("sit_out", "ann", True), game.do("leave", "bob")
    game.wait(3)
    assert len(game.said(ev.Settled)) == 1
    game.wait(6.4)
    assert len(game.said(ev.Settled)) == 1
    game.idle(lambda: game.view.podium)
    assert [name for _, name, _ in podium(game)] == ["ann", "bob"]
    assert game.last(ev.TournamentEnded).uncontested


def test_one_who_comes_back_to_it_gets_a_whole_bet_clock():
    game = started(WIN + LOSE + DEALER)
    game.do("sit_out", "ann", True), game.do("leave", "bob"), game.wait(2), game.do("sit_out", "ann", False)
    game.wait(19)
    assert not game.said(ev.RoundStarted)


def test_a_connection_that_drops_in_the_last_round_costs_no_place():
    game = started(LOSE + WIN + DEALER)
    game.bet(10), game.bet(10, "bob"), game.do("drop", "bob"), game.play("stand"), game.wait(40)
    assert podium(game) == [(1, "bob", 110), (2, "ann", 90)]


@pytest.mark.parametrize("way", ["leave", "drop"])
def test_a_quitter_is_placed_below_all_who_stayed(way):
    game = started(LOSE + LOSE + WIN + DEALER, ("ann", "bob", "cy"))
    game.do(way, "cy"), play_round(game, ann=100, bob=50)
    assert podium(game) == [(1, "bob", 50), (2, "ann", 0), (3, "cy", 101)]
    assert not game.last(ev.TournamentEnded).uncontested


def test_a_quitter_whose_stack_runs_out_stays_last():
    game = started(LOSE + TIE + TIE + DEALER + TIE + LOSE + DEALER, ("ann", "bob", "cy"), 9, min_bet=60)
    play_round(game, ann=100, bob=60, cy=60)
    game.do("leave", "cy"), play_round(game, bob=60)
    assert [name for _, name, _ in podium(game)] == ["bob", "ann", "cy"]
