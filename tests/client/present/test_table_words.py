"""What every front end is told about even money, a cleared seat and a tournament's standing."""

import pytest
from msgspec.structs import replace

from bj_client.present.bets.amounts import Stakes, stepped
from bj_client.present.felt import swept
from bj_client.present.formats import format_of
from bj_client.present.pages.recap import recap
from bj_client.present.pages.replay import Replay
from bj_client.present.prompts.side_questions import before_starting
from bj_client.present.prompts.turn_prompt import turn_prompt
from bj_client.present.words import labels
from bj_client.present.words.commentary import Commentary
from bj_client.present.words.labels import hand_label, rounds_left
from bj_client.present.words.results import banner
from bj_protocol import CHIP
from bj_protocol import events as ev
from bj_protocol.record import record_of
from bj_protocol.view import Place
from tests.games import Game
from tests.shows import Show


def prompt_of(game):
    return turn_prompt(game.view, game.view.seats["ann"], game.view.turns["ann"], None)


@pytest.mark.parametrize("hole", ["6C", "KC"])
def test_even_money_is_typed_told_and_wins_the_bet(hole):
    game = Game("casino", f"AS AD KH {hole}")
    game.bet(10)
    prompt = prompt_of(game)
    assert "Take even money, a sure 10 chips?" in prompt.question
    assert [prompt.read(line).id for line in ("Even money", "yes", "no")] == ["insure", "insure", "decline"]
    game.play("insure")
    told = [
        line for kind in (ev.Acted, ev.Settled) for line in Commentary("ann").on(game.last(kind), game.view)
    ]
    assert told == ["You take even money.", "", "Result: even money, you won 10."]


def test_insuring_a_blackjack_that_pays_less_is_not_even_money():
    game = Game("casino", "AS AD KH 6C", blackjack_pays="6:5")
    game.bet(10)
    assert prompt_of(game).choices[0].label == "insure"
    game.play("insure")
    assert banner(game.view, "ann").text == "blackjack, insurance lost; in all you won 7"


def test_a_new_bet_clears_that_seats_cards_and_the_players_own_clears_all():
    game = Game("classic", "TS 9S TH 8H TD 7D", ("ann", "bob"))
    game.bet(5)
    game.bet(5, "bob")
    game.play("stand")
    game.play("stand", "bob")
    game.bet(7, "bob")
    anns, bobs = swept(game.view, "ann"), swept(game.view, "bob")
    assert [len(seat.hands) for seat in anns.seats.values()] == [1, 0]
    assert anns.deal.dealer.cards and banner(anns, "ann")
    assert not (bobs.deal.dealer.cards or bobs.seats["ann"].hands or banner(bobs, "bob"))
    assert game.hands("bob") == ["TH 8H"]


def test_a_stake_counts_in_the_ranking_and_the_commentary_gives_the_rounds_left():
    game = Game("classic", "TS 6S TH TC TD 7D", ("ann", "bob"), tournament_rounds=2)
    game.do("start_tournament", "ann", 1)
    game.bet(50)
    assert [(place.place, place.chips) for place in format_of(game.view).ranking(game.view)] == [
        (1, 100 * CHIP)
    ] * 2
    assert rounds_left(game.view) == "2 rounds left"
    game.bet(5, "bob")
    game.play("stand")
    game.play("stand", "bob")
    told = Commentary("ann").around(game.last(ev.Settled), game.view)
    assert told == ["1 round left. Stacks: 1st bob (105), 2nd ann (50)."]


@pytest.mark.parametrize(
    ("start", "way", "chips", "reached"),
    [
        (0, 1, 99, 7),
        (0, -1, 99, 7),
        (7, 1, 99, 10),
        (10, -1, 99, 7),
        (50, 1, 99, 60),
        (30, 1, 33.5, 33),
        (0, 1, 6, 0),
    ],
)
def test_a_stepped_bet_stays_within_the_limits_and_the_chips(start, way, chips, reached):
    stakes = Stakes(1, 7 * CHIP, 60 * CHIP, int(chips * CHIP))
    assert stepped(start * CHIP, way, stakes) == reached * CHIP


def test_even_money_is_what_the_hand_won_whatever_the_side_bets_lost():
    game = Game("party", "AS AH KD 9C")
    game.bet(10, perfect_pairs=10, twenty_one_plus_three=10)
    game.play("insure")
    assert hand_label(game.view, game.view.seats["ann"], 0) == ("win", "even money +10")
    assert banner(game.view, "ann")[1:3] == ("YOU LOSE", "-10")


def test_two_side_bets_that_hit_are_announced_together():
    game = Game("party", "7H 7H 7H TC")
    game.bet(10, perfect_pairs=5, twenty_one_plus_three=5)
    both = "a suited pair pays 25 to 1, and three of a kind in one suit pays 100 to 1"
    assert banner(game.view, "ann")[1:4] == ("SIDE BETS!", "+625", both)


def test_a_tournaments_clock_is_not_put_down_to_bets_that_nobody_has_made():
    game = Game("classic", "", ("ann", "bob"), tournament_rounds=2)
    game.do("start_tournament", "ann", 1)
    assert Commentary("ann").around(game.last(ev.BetClock), game.view) == ["Bets close in 20 seconds."]


def test_a_tournament_asks_before_it_shuts_out_the_lobby():
    view = Game("classic", "", ("ann", "bob"), tournament_rounds=2).view
    people = [ev.Person("ann", "test"), ev.Person("cat"), ev.Person("dog", "test", watching=True)]
    assert before_starting(ev.Who(people), view).startswith("cat is elsewhere")


def test_a_night_of_one_tournament_pastes_its_podium_and_no_empty_ranking():
    places = [Place(place, name, 0) for place, name in enumerate(["ann", "bob", "cat"], 1)]
    ranking = [ev.Standing(1, "ann", ev.Tally(tournaments_won=1))]
    page = recap(ev.Recap(10**9, 10**9, ranking, {}, [ev.Podium(10**9, True, places)]), 1, "ann")
    assert page.blocks[-1].text.splitlines()[1:] == ["Tournament won by ann, ahead of bob and cat"]


@pytest.mark.parametrize(
    ("chips", "short"), [(999, "+999"), (-1500, "-1.5k"), (999_499, "+999k"), (999_999, "+1m")]
)
def test_a_large_result_is_cut_to_three_figures(chips, short):
    assert labels._short(chips * CHIP) == short


@pytest.mark.parametrize("noun", ["show", "tournament"])
def test_the_history_tells_a_show_from_a_tournament_with_the_same_rules(noun):
    show = Show()
    show.stack("TS " * 6)
    show.bet_least()
    while show.view.turns:
        show.play("stand", next(iter(show.view.turns)))
    show.view.settings = replace(show.view.settings, show=noun == "show")
    replay = Replay(ev.PastRound(0.0, record_of(show.view)), 1, "1", False)
    told = " ".join(replay.told(Commentary("ann")))
    assert f"{noun} round 1 at" in told and f"a {noun} stack of" in told
