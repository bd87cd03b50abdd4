"""Nobody blocks a table."""

import pytest

from bj_protocol import Phase, Refusal
from bj_protocol import events as ev
from bj_protocol.shuffle import digest
from tests.games import Game

TWO = ("ann", "bob")
PLAIN = "TS 8S TH 8H TD 9D "


def refused(game, name, watching=True):
    with pytest.raises(Refusal, match="full"):
        game.sit(name)
    game.do("wait_for_seat", name, watching)


def with_bot(**options):
    game = Game(cards=PLAIN, **options)
    game.sit("robot", bot=True)
    return game


def test_whoever_has_gone_longest_without_a_bet_gives_way_after_idle_seconds():
    game = Game(players=[f"p{number}" for number in range(7)], cards="TS 8S TD 9D")
    game.wait(10), game.bet(1, "p0"), game.wait(21), game.play("stand", "p0"), game.wait(568)
    with pytest.raises(Refusal, match="full"):
        game.sit("eighth")
    game.wait(61), game.sit("eighth")
    assert game.said(ev.Unseated) == [ev.Unseated("p1", "idle")]


def test_nobody_loses_a_seat_unasked_or_to_a_bot():
    game = Game(players=TWO, seats=2)
    game.do("sit_out", "bob", True), game.wait(5000)
    with pytest.raises(Refusal, match="full"):
        game.sit("robot", bot=True)
    assert not game.said(ev.Unseated)


def test_a_pause_is_not_idle_time():
    game = Game(seats=1)
    game.wait(500), game.do("pause", True), game.wait(5000), game.do("pause", False)
    refused(game, "cy")
    game.wait(99)
    assert "ann" in game.view.seats
    game.wait(2)
    assert list(game.view.seats) == ["cy"]


def test_a_bot_gives_way_before_an_idle_person():
    game = with_bot(seats=2)
    game.wait(700), game.sit("cy")
    assert game.said(ev.Unseated) == [ev.Unseated("robot", "gave_way")]


@pytest.mark.parametrize(("watching", "seated"), [(True, ["ann", "cy"]), (False, ["ann"])])
def test_a_seat_with_a_stake_is_freed_when_its_round_ends(watching, seated):
    game = with_bot(seats=2)
    game.bet(5), game.bet(5, "robot")
    refused(game, "cy", watching)
    game.play("stand")
    assert "robot" in game.view.seats
    game.play("stand", "robot")
    assert (list(game.view.seats), game.view.phase) == (seated, Phase.BETTING)


def test_a_person_among_bots_has_no_clock_but_a_bot_has():
    game = with_bot()
    game.bet(5, "robot")
    assert game.table.deadline is None
    game.bet(5)
    assert (game.last().name, game.last().seconds, game.table.deadline) == ("ann", None, None)
    game.play("stand")
    assert (game.last().name, game.last().seconds) == ("robot", 33)


def test_where_all_play_at_once_the_bots_clock_waits_for_the_lone_person():
    game = with_bot(turns="together")
    game.bet(5), game.bet(5, "robot"), game.wait(1000)
    assert list(game.view.turns) == ["ann", "robot"]
    game.play("stand"), game.wait(30)
    assert game.said(ev.Settled)


def test_a_lone_player_has_a_clock_for_as_long_as_someone_waits():
    game = Game(cards=PLAIN, seats=1)
    game.bet(5), game.wait(10)
    refused(game, "cy")
    assert game.last().seconds == 30
    game.do("stop_waiting", "cy")
    assert (game.last().seconds, game.table.deadline) == (None, None)


def test_a_closing_table_does_not_wait_for_a_lone_player():
    game = Game(cards=PLAIN)
    game.bet(5), game.wait(10), game.do("close"), game.wait(30)
    assert game.table.closed


@pytest.mark.parametrize("rounds", [0, 3])
def test_the_cut_never_waits_for_a_bettor_who_has_left(rounds):
    game = Game(players=TWO, tournament_rounds=rounds)
    if rounds:
        game.do("start_tournament", "ann", 1)
    game.bet(1, "ann", digest(b"a" * 16)), game.bet(1, "bob", digest(b"b" * 16))
    game.do("cut", "ann", 1, b"a" * 16), game.do("leave", "bob")
    assert game.said(ev.RoundStarted)


@pytest.mark.parametrize("way", ["leaves", "leaves a hand", "stays away"])
def test_whoever_waited_longest_gets_the_seat_however_it_was_freed(way):
    game = Game(cards=PLAIN, players=TWO, seats=2)
    refused(game, "elsewhere", watching=False), refused(game, "cy"), refused(game, "di")
    if way == "leaves a hand":
        game.bet(5), game.bet(5, "bob"), game.do("leave", "bob"), game.play("stand")
    elif way == "leaves":
        game.do("leave", "bob")
    else:
        game.do("drop", "bob"), game.wait(120)
    assert list(game.view.seats) == ["ann", "cy"]
    with pytest.raises(Refusal, match="full"):
        game.sit("late")


def test_a_seat_freed_just_after_the_refusal_is_theirs_once_they_watch():
    game = Game(seats=1)
    refused(game, "cy", watching=False)
    game.do("leave", "ann"), game.do("wait_for_seat", "cy", True)
    assert list(game.view.seats) == ["cy"]
