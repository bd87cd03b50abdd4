"""A table at which all play at once: nothing waits behind another's card, and its moments are called once."""

from types import SimpleNamespace

import pytest

from bj_client.connection.state import ClientState
from bj_client.present.bets import behind
from bj_client.present.bets.amounts import Stakes
from bj_client.present.felt import is_about_to_move
from bj_client.present.presenter import Presenter
from bj_client.present.words.behind import marks
from bj_client.present.words.moments import moments_of
from bj_client.present.words.results import said_once
from bj_protocol import CHIP, Refusal
from bj_protocol import events as ev
from bj_protocol.codec import decode_events, encode_events
from bj_protocol.fold import fold
from tests.games import Game

THREE = ("ann", "bob", "cy")
LOW = "2S 2H 2D 9H 3S 3H 3D 8C" + " 2C" * 12


def screen_of(game, name):
    """A presenter so slow that whatever has to wait is never shown."""
    state, told = ClientState(name), []
    presenter = Presenter(state, told.append, lambda event: None, 1000, vouches=False)

    def hear(events):
        for event in decode_events(encode_events(events)):
            state._follow(event)
            presenter.hear(event)

    hear([ev.Snapshot("test", game.view)])
    return SimpleNamespace(presenter=presenter, hear=hear, told=told)


def dealt(cards, players=THREE, **options):
    game = Game("party", cards, players, **options)
    for name in players:
        game.bet(10, name)
    return game


def move(game, name, action):
    return game.do("act", name, game.view.turns[name].turn, action)


async def test_no_card_or_question_waits_behind_anothers():
    game = dealt(LOW, turns="together")
    ann = screen_of(game, "ann")
    asked = ann.presenter.prompt
    for name in ("bob", "cy", "bob"):
        ann.hear(move(game, name, "hit"))
        assert ann.presenter.prompt.is_same(asked)
    ann.hear(move(game, "ann", "hit"))
    assert ann.presenter.seat.hands[0].total == 7
    assert ann.presenter.prompt.number == game.view.turns["ann"].turn


async def test_the_result_still_waits_for_the_dealers_cards():
    game = dealt(LOW, turns="together")
    ann = screen_of(game, "ann")
    for name in THREE:
        ann.hear(move(game, name, "stand"))
    assert game.view.seats["ann"].result and not ann.presenter.seat.result
    ann.presenter.stop()


async def test_a_turn_that_is_sent_again_for_the_clock_outdates_no_message():
    game = dealt(LOW, turns="together")
    ann = screen_of(game, "ann")
    outdated = []
    ann.presenter._follow = lambda event: outdated.append(ann.presenter.outdates_message(event))
    game.wait(game.table.deadline - game.time - 1)
    ann.hear(events := move(game, "bob", "stand"))
    assert any(isinstance(event, ev.Turn) and event.name == "ann" for event in events) and not any(outdated)


@pytest.mark.parametrize(("turns", "about_to"), [("together", ["bob", "cy"]), ("in-order", ["bob"])])
def test_who_is_about_to_move(turns, about_to):
    game = dealt(LOW, turns=turns)
    game.play("stand")
    assert [name for name in THREE if is_about_to_move(game.view, name)] == about_to


def test_a_bettor_is_about_to_move_once_the_last_bet_is_in():
    game = Game("party", LOW, ("ann", "bob"))
    game.bet(10)
    assert not is_about_to_move(game.view, "ann")
    fold(game.spectator, ev.BetPlaced("bob", CHIP))
    assert is_about_to_move(game.spectator, "ann") and not is_about_to_move(game.spectator, "eve")


def called(game, me=""):
    view, said = Game(players=()).spectator, []
    view.settings = game.view.settings
    for event in game.events:
        fold(view, event)
        said += [news.moment.words for news in moments_of(event, view, me) if news.moment]
    return said


def test_an_all_in_its_bust_a_blackjack_and_a_big_side_bet_are_each_called_once():
    game = Game("party", "TS AH 8H 9C 6S KH 8H 8C TD", THREE, turns="together")
    game.bet(100, "ann")
    game.bet(10, "bob")
    game.bet(10, "cy", perfect_pairs=2)
    game.play("hit", "ann")
    game.play("stand", "cy")
    assert called(game, "bob") == [
        "ann is all in!",
        "Blackjack for you!",
        "cy wins 50 chips on Perfect Pairs!",
        "ann busts, all in!",
    ]


def test_a_double_can_be_all_in_and_a_bet_that_is_taken_back_is_not():
    game = Game("party", "5S 8H 9C 6S 8D 8C 9D", ("ann", "bob"))
    game.bet(100, "ann")
    game.do("take_back", "ann", game.view.round)
    game.bet(50, "ann")
    game.bet(10, "bob", perfect_pairs=1)
    game.play("double", "ann")
    assert called(game, "ann") == ["bob wins 12 chips on Perfect Pairs!", "You are all in!"]


def test_nothing_is_called_out_to_someone_who_is_alone():
    game = Game("party", "AH 9C KH 8C")
    game.bet(100)
    assert called(game, "ann") == [] and called(game) == ["ann is all in!", "Blackjack for ann!"]


def test_a_tournaments_leader_is_called_only_when_it_changes():
    ann_wins, bob_wins = "TS TH TC TD 7H 8C ", "TS TH TC 7D TD 8C "
    game = Game("casino", ann_wins * 2 + bob_wins * 2, ("ann", "bob"), tournament_rounds=5)
    game.do("start_tournament", "ann", 1)
    for stake in (5, 5, 20, 5):
        for name in ("ann", "bob"):
            game.bet(stake, name)
        while game.view.turns:
            game.play("stand", next(iter(game.view.turns)))
    winners = [max(e.results, key=lambda r: r.balance).name for e in game.said(ev.Settled)]
    changes = [name for name, before in zip(winners, [None, *winners], strict=False) if name != before]
    assert len(changes) > 1 and called(game) == [f"{name} takes the tournament’s lead!" for name in changes]


@pytest.mark.parametrize(
    ("typed", "wish"),
    [
        ("bob 10", ("bob", 10)),
        ("BOB 10 chips", ("bob", 10)),
        ("10 on bob", ("bob", 10)),
        ("@bob, all", ("bob", 100)),
        ("“Mary Ann” 50%", ("Mary Ann", 50)),
        ("bob 2 5", ("bob 2", 5)),
        ("bob 2 chips", ("bob", 2)),
        ("bob off", ("bob", 0)),
    ],
)
def test_a_bet_behind_is_read_as_it_was_meant(typed, wish):
    view = Game(players=("ann", "bob", "Mary Ann", "bob 2")).view
    name, amount, *_ = behind.read_wish(typed, view, "ann", Stakes(1, CHIP, 500 * CHIP, 100 * CHIP))
    assert (name, amount / CHIP) == wish


@pytest.mark.parametrize(
    ("typed", "why"),
    [("ann 10", "your own"), ("zed 10", "You can back bob"), ("bob 101", "only 100"), ("bob 1.5", "whole")],
)
def test_a_bet_behind_that_cannot_be_read_says_why(typed, why):
    with pytest.raises(Refusal, match=why):
        behind.read_wish(
            typed, Game(players=("ann", "bob")).view, "ann", Stakes(1, CHIP, 500 * CHIP, 100 * CHIP)
        )


def test_a_backers_result_stays_beside_their_next_bet():
    game = Game("casino", "TS 9C TH 8C")
    game.do("back", "eve", game.view.round, "ann", 10 * CHIP)
    game.bet(5)
    game.play("stand")
    game.do("back", "eve", game.view.round, "ann", 25 * CHIP)
    assert [mark.text for mark in marks(game.view, "eve")] == ["25", "+10"]
    assert said_once(game.view, "eve") == ("win", "behind ann: 20 beats 17,", "you won 10")
