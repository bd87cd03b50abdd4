"""Bets, seats, clocks and the life of a shoe."""

import copy

import pytest

from bj_protocol import CHIP, Refusal, parse_cards
from bj_protocol import events as ev
from bj_protocol.options import build_settings
from bj_protocol.shuffle import Shuffle, digest
from tests.games import Game

TWO = ("ann", "bob")
PLAIN = "TS 8S TH 8H TD 9D "


def dealt_to_two(preset="classic", cards=PLAIN, **options):
    game = Game(preset, cards, TWO, **options)
    game.bet(10), game.bet(10, "bob")
    return game


@pytest.mark.parametrize(
    ("chips", "reason"),
    [(0, "smallest"), (-5, "smallest"), (1, "smallest"), (2.5, "whole"), (101, "only 100"), (60, "largest")],
)
def test_a_wrong_bet_changes_nothing(chips, reason):
    game = Game(min_bet=2, max_bet=50)
    before = copy.deepcopy(game.view)
    with pytest.raises(Refusal, match=reason):
        game.bet(chips)
    assert game.view == before


def test_a_bet_for_another_round_is_refused():
    with pytest.raises(Refusal, match="closed"):
        Game().do("bet", "ann", 2, CHIP)


def test_a_second_bet_replaces_the_first():
    game = Game(players=TWO)
    game.bet(80), game.bet(100)
    assert (game.chips(), game.view.seats["ann"].bet) == (0, 100 * CHIP)


def test_a_move_out_of_turn_is_refused():
    game = dealt_to_two()
    with pytest.raises(Refusal, match="not your turn"):
        game.do("act", "bob", game.last().turn, "stand")


def test_the_lowest_free_seat_is_taken_and_a_full_table_refuses():
    game = Game(players=TWO, seats=2)
    with pytest.raises(Refusal, match="full"):
        game.sit("cy")
    game.do("leave", "ann"), game.sit("cy")
    assert [(seat.number, seat.name) for seat in game.view.seats.values()] == [(1, "cy"), (2, "bob")]


def test_two_missed_rounds_sit_a_player_out_until_their_next_bet():
    game = Game(cards="TS 8S TD 9D " * 3, players=TWO)
    for _ in range(2):
        assert not game.view.seats["bob"].sitting_out
        game.wait(100), game.bet(1), game.wait(19.9)
        assert game.view.phase == "betting"
        game.wait(0.2), game.play("stand")
    assert game.view.seats["bob"].sitting_out
    game.bet(1)
    assert game.view.deal.order == ["ann"] and game.view.phase == "playing"
    game.play("stand"), game.bet(1, "bob")
    assert not game.view.seats["bob"].sitting_out


def test_a_bet_is_taken_back_until_the_deal_and_its_player_is_awaited_again():
    game = Game(cards="TS 8S TD 9D 7C 7D", players=TWO)
    game.bet(10), game.do("take_back", "ann", 1)
    ann = game.view.seats["ann"]
    assert (ann.bet, ann.balance, game.table.deadline) == (0, 10_000, None) and ann in game.view.awaited
    game.bet(10), game.bet(5, "bob")
    with pytest.raises(Refusal, match="Bets are closed"):
        game.do("take_back", "ann", 1)


def test_a_player_below_the_minimum_or_away_is_not_waited_for():
    game = Game(cards=PLAIN, players=TWO, min_bet=5)
    game.sit("poor", 4), game.do("drop", "bob"), game.bet(5)
    assert game.view.phase == "playing"


def test_leaving_before_the_deal_returns_the_bet_and_stops_the_clock():
    game = Game(players=TWO)
    game.bet(10)
    assert [type(event) for event in game.do("leave", "ann")] == [ev.BetReturned, ev.Unseated, ev.BetClock]
    assert game.table.deadline is None


def test_leaving_mid_round_stands_and_loses_as_usual():
    game = dealt_to_two()
    game.do("leave", "bob"), game.sit("bob", 90), game.do("leave", "bob"), game.play("stand")
    assert [(r.name, r.balance) for r in game.last(ev.Settled).results] == [("ann", 9000), ("bob", 9000)]
    assert list(game.view.seats) == ["ann"]


def test_a_lone_player_has_no_clock_until_someone_sits_down():
    game = Game(cards=PLAIN)
    game.bet(10)
    first = game.last()
    assert first.seconds is None and game.table.deadline is None
    game.wait(500), game.sit("bob")
    assert (game.last().turn, game.last().seconds) == (first.turn, 30)
    assert game.view.deal.order == ["ann"]


def test_a_clock_allows_for_cards_being_shown_and_reconnecting_never_resets_it():
    game = dealt_to_two()
    assert game.last().seconds == 33
    game.wait(20), game.do("drop", "ann"), game.sit("ann", 90)
    assert game.table.open_events()[-1].seconds == 13
    game.wait(13)
    assert game.last(ev.Acted) == ev.Acted("ann", 0, "stand", auto=True)


@pytest.mark.parametrize(
    ("preset", "cards", "move"),
    [
        ("casino", "TS TH AD 8S 8H 5D", "decline"),
        ("five-card", "AS KS TH 8H TD 9D", "ace_11"),
        ("five-card", "AS AH TH 8H TD 9D", "ace_11"),
    ],
)
def test_a_turn_that_runs_out_takes_the_safe_move(preset, cards, move):
    game = dealt_to_two(preset, cards)
    game.wait(40)
    assert game.said(ev.Acted)[0].action == move


def test_a_timed_out_ace_does_not_bust():
    game = dealt_to_two("five-card", "9S 5S TH 8H TD 9D AS")
    game.play("hit"), game.wait(40)
    assert game.view.seats["ann"].hands[0].total == 15


def test_a_dropped_seat_is_held_for_two_minutes():
    game = Game(cards=PLAIN)
    game.bet(10), game.do("drop", "ann"), game.wait(119)
    assert "ann" in game.view.turns
    game.wait(1)
    assert game.said(ev.Settled) and not game.view.seats


def test_together_everyone_plays_at_once_against_one_clock():
    game = dealt_to_two(cards="2S 3S 2H 3H TD 9D 4C 5C", turns="together")
    assert list(game.view.turns) == ["ann", "bob"]
    game.wait(20), game.play("hit", "bob"), game.play("hit")
    assert game.hands("bob") == ["2H 3H 4C"] and game.hands() == ["2S 3S 5C"]
    assert game.last().seconds == 14
    game.wait(14)
    assert game.said(ev.Settled)


def clocks_told(events):
    return {event.name: event.seconds for event in events if isinstance(event, ev.Turn)}


@pytest.mark.parametrize(
    ("move", "told"), [("hit", {"ann": 10, "bob": 10}), ("stand", {"ann": 10})], ids=["hit", "stand"]
)
@pytest.mark.parametrize("turn_seconds", [30, 10])
def test_a_move_puts_the_shared_clock_back_to_ten_seconds_and_every_open_turn_says_so(
    move, told, turn_seconds
):
    game = dealt_to_two(cards="2S 3S 2H 3H TD 9D 4C", turns="together", turn_seconds=turn_seconds)
    game.wait(game.last().seconds - 1)
    assert clocks_told(game.do("act", "bob", game.view.turns["bob"].turn, move)) == told
    game.wait(9.9)
    assert "ann" in game.view.turns
    game.wait(0.2)
    assert game.said(ev.Settled)


def test_a_move_leaves_a_shared_clock_with_more_than_ten_seconds_alone():
    game = dealt_to_two(turns="together")
    game.wait(game.last().seconds - 11)
    assert clocks_told(game.do("act", "bob", game.view.turns["bob"].turn, "stand")) == {}
    assert clocks_told(game.table.open_events()) == {"ann": 11}


def test_a_move_gives_a_shared_clock_no_more_than_turn_seconds():
    game = dealt_to_two(turns="together", turn_seconds=4)
    game.wait(game.last().seconds - 1), game.play("stand", "bob")
    assert (game.last().name, game.last().seconds) == ("ann", 4)


def test_a_move_under_a_pause_puts_the_shared_clock_back_without_starting_it():
    game = dealt_to_two(turns="together")
    game.wait(game.last().seconds - 1), game.do("pause", True), game.play("stand", "bob"), game.wait(500)
    assert game.last().seconds is None
    assert clocks_told(game.do("pause", False)) == {"ann": 10}


def test_four_split_hands_can_be_played_on_the_shared_clock():
    game = Game("casino", "8S TS 9D 8H TH TC 8D 8C 2S 2H 2D 2C", TWO, turns="together")
    game.bet(5), game.bet(5, "bob"), game.play("stand", "bob"), game.wait(game.last().seconds - 10)
    for move in ["split"] * 3 + ["stand"] * 4:
        game.wait(9), game.play(move)
    assert len(game.outcomes()) == 4 and not any(event.auto for event in game.said(ev.Acted))


def test_a_move_starts_no_shared_clock_for_one_who_is_alone():
    game = Game(cards="2S 3S TD 9D 4C", turns="together")
    game.bet(5), game.play("hit")
    assert game.table.deadline is None


def test_a_pause_keeps_the_time_that_was_left():
    game = dealt_to_two()
    game.wait(10), game.do("pause", True)
    assert game.last().seconds is None
    assert game.wait(1000) == []
    game.do("pause", False)
    assert game.last().seconds == 23


def test_a_restart_gives_the_same_turn_a_fresh_clock():
    game = dealt_to_two()
    turn = game.last().turn
    game.wait(25), game.restart()
    assert (game.last().turn, game.last().seconds) == (turn, 30)


def test_a_round_finishes_under_the_rules_it_began_with():
    game = Game("casino", "AS 9S 9D KH 9H TC", TWO)
    game.bet(10)
    game.do("change", build_settings({"rules": "classic", "seats": 1}), parse_cards("2C"))
    game.bet(10, "bob"), game.play("stand", "bob")
    assert game.chips() == 115
    assert (game.view.settings.preset, list(game.view.seats), game.view.stack_dealt) == (
        "classic",
        ["ann"],
        0,
    )


def test_a_table_closes_only_after_its_round():
    game = dealt_to_two()
    game.do("close"), game.play("stand")
    assert not game.table.closed
    game.play("stand", "bob")
    assert game.table.closed and game.said(ev.Settled) and game.said(ev.ShoeRevealed)


def test_a_voided_round_returns_every_stake():
    class RunsDry(Shuffle):
        def card(self, position):
            raise ZeroDivisionError

    game = dealt_to_two("casino", "8S 8C 9D 8H 8D TC", shuffle=RunsDry)
    with pytest.raises(ZeroDivisionError):
        game.play("split")
    game.do("void_round")
    assert (game.chips(), game.chips("bob"), game.view.phase) == (100, 100, "betting")
    assert game.spectator == game.view


def stand_a_round(game):
    game.bet(1)
    while game.view.turns:
        game.play("stand" if "stand" in game.options() else "decline")


def test_a_shoe_lasts_until_its_penetration():
    game = Game("casino", chips=1000)
    while not game.said(ev.ShoeRevealed):
        assert len(game.view.shoe.cards) < 234
        stand_a_round(game)
    assert len(game.said(ev.CardDealt)) >= 234


def test_a_shoe_is_retired_when_too_few_cards_are_left_for_the_seated():
    game = Game(penetration=0.85, players=("ann", *"bcdefg"))
    for name in "bcdefg":
        game.do("sit_out", name, True)
    while len(game.said(ev.CardDealt)) <= 52 - 48:
        assert not game.said(ev.ShoeRevealed)
        stand_a_round(game)
    assert game.said(ev.ShoeRevealed)


def test_a_shoe_is_retired_when_the_table_empties():
    game = Game("casino")
    stand_a_round(game)
    assert [type(event) for event in game.do("leave", "ann")] == [
        ev.Unseated,
        ev.ShoeRevealed,
        ev.ShoeCommitted,
    ]


def test_the_dealers_cards_go_with_the_last_player_who_faced_them():
    game = Game()
    stand_a_round(game)
    assert game.view.deal.dealer.cards
    game.do("leave", "ann")
    assert not game.view.deal.dealer.cards


def test_cuts_are_used_in_seat_order_whenever_they_come():
    game = Game(players=TWO)
    first, second = b"a" * 16, b"b" * 16
    game.bet(1, "bob", digest(second)), game.bet(1, "ann", digest(first))
    game.do("cut", "bob", 1, second)
    assert not game.said(ev.CardDealt)
    seed = game.table.seed
    game.do("cut", "ann", 1, first)
    shuffle = Shuffle(seed, [first, second], 1)
    assert [card.card for card in game.said(ev.CardDealt)[:5]] == [shuffle.card(at) for at in range(5)]


def test_a_wrong_or_late_cut_is_left_out_and_the_table_is_told():
    game = Game()
    game.bet(1, "ann", digest(b"a" * 16))
    with pytest.raises(Refusal, match="pledge"):
        game.do("cut", "ann", 1, b"b" * 16)
    game.wait(2)
    assert game.last(ev.ShoeShuffled) == ev.ShoeShuffled(1, [], ["ann"])
    with pytest.raises(Refusal, match="not being cut"):
        game.do("cut", "ann", 1, b"a" * 16)
