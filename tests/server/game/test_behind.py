"""Bets behind, at one table. Eve watches, and backs Ann unless a test says otherwise."""

import copy

import pytest
from msgspec.structs import replace

from bj_protocol import CHIP, Refusal
from bj_protocol import events as ev
from bj_protocol.record import views_of
from bj_protocol.shuffle import digest
from tests.games import Game

TWO = ("ann", "bob")
# At `classic`: Ann has 20 and Bob 17, against 18.
ANN_WINS = "TS KS TH 7H TD 8D "


def came_to(game):
    return {result.backer: result.net / CHIP for result in game.last(ev.BehindSettled).results}


def returned(game):
    return [(event.backer, event.reason) for event in game.said(ev.BehindReturned)]


def refused(game, *args):
    before = copy.deepcopy(game.view)
    with pytest.raises(Refusal) as refusal:
        game.do("back", *args)
    assert (game.view, game.table.take_events()) == (before, [])
    return refusal.value.code


@pytest.mark.parametrize("is_seated", [False, True])
@pytest.mark.parametrize(
    ("cards", "moves", "player_wins", "outcome", "backer_wins"),
    [
        ("AH 7D QH TC", "", 15, "blackjack", 15),
        ("9S TD 7H 9C", "surrender", -5, "surrender", -5),
        ("7S 6D 4H TC 9H 8C", "double", 20, "dealer_bust", 10),
        ("9S 7D 9H TC 7H AH", "split stand stand", 0, "lose", -10),
        ("9S AD TH QC", "insure", 0, "dealer_blackjack", -10),
        ("9S TD 9H 8C", "stand", 0, "push", 0),
        ("7S 6D 5H TC KH", "double", -20, "bust", -10),
    ],
)
def test_it_rides_on_the_first_hand_and_never_grows(
    cards, moves, player_wins, outcome, backer_wins, is_seated
):
    game = Game("casino", cards)
    if is_seated:
        game.sit("eve"), game.do("sit_out", "eve", True)
    game.back(10), game.bet(10), game.play(moves)
    (result,) = game.last(ev.BehindSettled).results
    assert (result.outcome, result.net) == (outcome, backer_wins * CHIP)
    assert result.balance == game.free("eve") == (100 + backer_wins) * CHIP
    assert game.chips() == 100 + player_wins


def test_the_backer_has_no_part_in_side_bets():
    game = Game("party", "KH 9D KH 8C")
    game.back(10), game.bet(10, perfect_pairs=2), game.play("stand")
    assert (game.chips(), came_to(game)) == (160, {"eve": 10})


def test_the_backer_decides_nothing():
    game = Game("casino", "9S AD TH 7C")
    game.sit("eve"), game.do("sit_out", "eve", True), game.back(10), game.bet(10)
    assert list(game.view.turns) == ["ann"]
    with pytest.raises(Refusal, match="not your turn"):
        game.do("act", "eve", game.view.last_turn, "insure")


@pytest.mark.parametrize(
    ("backer", "name", "amount"),
    [
        *(("eve", "ann", amount) for amount in (550, 400, -500, 6100)),
        ("poor", "ann", 600),
        ("bob", "ann", 4100),
        ("eve", "nobody", 500),
        ("eve", "eve", 500),
        ("bob", "BOB", 500),
    ],
)
def test_it_is_whole_unstaked_chips_within_the_limits_on_anothers_seat(backer, name, amount):
    game = Game(players=TWO, min_bet=5, max_bet=60)
    game.purses["poor"] = 550
    game.bet(60, "bob")
    assert refused(game, backer, 1, name, amount) == "bad_bet"


def test_chips_behind_cannot_be_bet_or_doubled_with():
    game = Game("casino", "TS 6S 9D TH 5H 8C", TWO)
    game.back(70, backer="bob")
    with pytest.raises(Refusal, match="only 30 chips"):
        game.bet(31, "bob")
    game.bet(20, "bob"), game.bet(5), game.play("stand")
    assert "double" not in game.options("bob")


@pytest.mark.parametrize("backer", ["eve", "cat"])
def test_a_second_replaces_the_first_and_nothing_takes_it_back(backer):
    game = Game(players=(*TWO, "cat"))
    game.back(80, "ann", backer), game.back(100, "BOB", backer)
    assert [(bet.name, bet.amount) for bet in game.view.behind] == [("bob", 100 * CHIP)]
    assert game.free(backer) == 0
    game.back(0, "", backer), game.back(0, "", backer)
    assert (returned(game), game.free(backer)) == ([(backer, "taken_back")], 100 * CHIP)


def test_it_is_placed_and_taken_back_only_while_bets_are_open():
    game = Game(cards=ANN_WINS)
    assert refused(game, "eve", 2, "ann", 500) == "not_betting"
    game.back(5), game.bet(5, pledge=digest(bytes(16)))
    for _ in ("cutting", "playing"):
        assert {refused(game, "eve", 1, "ann", amount) for amount in (0, 600)} == {"not_betting"}
        game.wait(20)
    assert game.view.cards_are_out


def test_a_table_can_turn_them_off():
    assert refused(Game(bet_behind=False), "eve", 1, "ann", 500) == "no_bets_behind"


def test_it_is_never_repeated():
    game = Game(cards="TS KS TD 8D " * 2)
    game.back(10)
    for _ in range(2):
        game.bet(5), game.play("stand")
    assert [len(record.behind) for record in game.records] == [1, 0]


def test_it_starts_no_clock_and_the_deal_never_waits_for_a_backer():
    game = Game(cards=ANN_WINS, players=TWO)
    game.back(10)
    assert game.table.deadline is None
    game.bet(5), game.back(100, backer="bob")
    assert game.view.deal.order == ["ann"]


def test_it_goes_back_if_its_seat_is_not_dealt_in():
    game = Game(cards=ANN_WINS, players=TWO)
    game.back(10, "bob"), game.back(20, "bob", "ann"), game.bet(5), game.wait(20)
    assert returned(game) == [("eve", "not_dealt"), ("ann", "not_dealt")]
    assert (game.chips(), game.view.behind) == (95, [])


def test_it_goes_back_as_soon_as_its_seat_is_given_up():
    game = Game(players=TWO)
    game.back(10, backer="bob"), game.do("leave", "ann")
    assert (returned(game), game.chips("bob")) == ([("bob", "not_dealt")], 100)


def test_it_goes_back_if_the_backer_leaves_before_the_deal_and_rides_after_it():
    game = Game(cards="TS KS TD 8D")
    game.back(10), game.back(20, backer="joe"), game.do("stop_backing", "eve")
    game.bet(5), game.do("stop_backing", "joe"), game.do("leave", "ann")
    assert (returned(game), came_to(game)) == ([("eve", "left")], {"joe": 20})


@pytest.mark.parametrize("cut_off", [("drop_backer", "eve"), ("start",)], ids=["drop", "restart"])
@pytest.mark.parametrize("comes_back", [False, True])
def test_a_backer_who_is_cut_off_has_left_after_two_minutes(cut_off, comes_back):
    game = Game()
    game.back(10), game.do(*cut_off), game.wait(119)
    assert game.view.behind
    game.present |= {"eve": False} if comes_back else {}
    game.wait(2)
    assert returned(game) == ([] if comes_back else [("eve", "left")])


def test_it_goes_back_with_the_held_seat_of_its_backer():
    game = Game(players=TWO)
    game.back(10, backer="bob"), game.do("drop", "bob"), game.wait(121)
    assert (returned(game), list(game.view.seats)) == ([("bob", "left")], ["ann"])


@pytest.mark.parametrize("way", ["void_round", "void_the_deal", "close", "change"])
def test_it_goes_back_if_the_round_is_called_off(way):
    game = Game(cards=ANN_WINS, players=TWO)
    game.back(10), game.back(20, backer="bob")
    if way == "void_the_deal":
        game.bet(5), game.bet(5, "bob"), game.do("void_round")
    elif way == "change":
        game.do("change", replace(game.view.settings, bet_behind=False), ())
    else:
        game.do(way)
    assert returned(game) == [("eve", "called_off"), ("bob", "called_off")]
    assert game.last(ev.ChipsChanged).balance == 100 * CHIP


def test_a_closing_table_settles_it_first():
    game = Game(cards="TS KS TD 8D")
    game.back(10), game.bet(5), game.do("close"), game.play("stand")
    assert game.table.closed and came_to(game) == {"eve": 10}


@pytest.mark.parametrize(("cards", "chips"), [("TS KS TD 8D", 110), ("TS 7S TD 8D", 90)])
def test_a_watcher_who_is_seated_by_the_move_that_settles_it_sits_down_with_its_result(cards, chips):
    game = Game(cards=cards, seats=1)
    game.do("wait_for_seat", "eve", True), game.back(10), game.bet(5), game.do("leave", "ann")
    assert (game.last(ev.Seated).name, game.last(ev.Seated).balance) == ("eve", chips * CHIP)


def test_its_record_replays_to_the_same_chips():
    game = Game(cards=ANN_WINS, players=TWO)
    game.back(10), game.back(20, "ann", "bob"), game.back(30, "bob", "ann")
    game.bet(5), game.bet(7, "bob")
    opening = {name: seat.balance for name, seat in game.view.seats.items()}
    game.play("stand"), game.play("stand", "bob")
    (record,) = game.records
    first, *_, last = map(copy.deepcopy, views_of(record))
    assert {name: seat.balance for name, seat in first.seats.items()} == opening
    assert [bettor.balance for bettor in record.bettors] == [75 * CHIP, 113 * CHIP]
    assert [seat.balance for seat in last.seats.values()] == [75 * CHIP, 113 * CHIP]
    assert last.deal.behind_results == game.view.deal.behind_results


@pytest.fixture
def tournament():
    """Cat has been knocked out in the first of two rounds, and has 40 chips of her own."""
    cards = "TS KS TH KH TC 7C TD 8D  TH 7H TS KS TD 8D"
    game = Game(cards=cards, players=(*TWO, "cat"), tournament_rounds=2)
    game.purses["cat"], game.present["cat"] = 40 * CHIP, False
    assert refused(game, "eve", game.view.round, "ann", 500) == "not_betting"
    game.do("start_tournament", "ann", 1)
    for name, chips in (("ann", 5), ("bob", 5), ("cat", 100)):
        game.bet(chips, name)
    for name in (*TWO, "cat"):
        game.play("stand", name)
    return game


def test_whoever_is_still_in_a_tournament_cannot_back_there(tournament):
    assert refused(tournament, "bob", 2, "ann", 500) == "bad_bet"


def test_whoever_is_out_backs_with_their_own_chips_and_never_a_stack(tournament):
    assert refused(tournament, "cat", 2, "ann", 4100) == "bad_bet"
    tournament.back(40, backer="cat"), tournament.bet(5), tournament.bet(5, "bob")
    tournament.play("stand", "bob"), tournament.play("stand")
    assert tournament.last(ev.BehindSettled).results[0].balance == 80 * CHIP
    assert [place.chips for place in tournament.view.podium] == [110 * CHIP, 100 * CHIP, 0]
    assert tournament.chips("cat") == 100 and not tournament.said(ev.ChipsChanged)


def test_it_goes_back_if_the_tournament_ends_first(tournament):
    tournament.back(40, backer="cat"), tournament.do("leave", "ann"), tournament.do("leave", "bob")
    assert tournament.view.podium and returned(tournament) == [("cat", "called_off")]
