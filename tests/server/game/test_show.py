"""The show's rules, on the engine."""

from collections import Counter

import pytest

from bj_protocol import CHIP, Phase, Refusal
from bj_protocol import events as ev
from bj_protocol.codec import encode_events
from bj_protocol.options import build_settings
from bj_protocol.record import views_of
from bj_server.game.formats.show import trick_for
from tests.shows import Show


def at_level_two(cards, first, second, **tricks):
    game = Show()
    game.tie_until(2)
    game.hand_out(**tricks)
    game.stack(cards)
    game.bet(first, "ann")
    game.bet(second, "bob")
    return game


@pytest.mark.parametrize(
    ("cards", "bets", "moves", "tricks", "nets"),
    [
        ("TS AS TD 6S KS 9S 9D", (20, 60), {"ann": "hit"}, ["ann swap bob"], (40, -60)),
        ("6S TS TD 5S TH 2S 8D", (20, 20), {"ann": "double", "bob": "stand"}, ["ann swap bob"], (40, -20)),
        ("TS TH TD 6S TC 9S 4D TD", (30, 20), {"ann": "hit", "bob": "stand"}, ["ann undo ann"], (30, 20)),
        (
            "9S TS TD 9H TH 5S TC",
            (20, 40),
            {"ann": "stand", "bob": "stand"},
            ["ann extra bob", "bob undo bob"],
            (-20, 0),
        ),
        ("TS AS TD TH KS 7S 9D", (20, 40), {"ann": "stand"}, ["ann extra bob"], (20, -40)),
        ("TS AS 9D TH KS 7S", (20, 40), {"ann": "stand"}, ["ann extra bob", "bob undo bob"], None),
    ],
)
def test_a_changed_hand_is_judged_by_the_cards_that_it_now_has(cards, bets, moves, tricks, nets):
    tricks = [trick.split() for trick in tricks]
    game = at_level_two(f"{cards} 9C", *bets, **{name: kind for name, kind, _ in tricks})
    for name, move in moves.items():
        game.play(move, name)
    for name, _, target in tricks:
        game.trick(name, target)
    assert tuple(game.nets().values()) == (nets or (20, 80))
    *_, replayed = views_of(game.records[-1])
    assert [seat.hands for seat in replayed.seats.values()] == [
        seat.hands for seat in game.view.seats.values()
    ]
    assert game.spectator == game.view


def test_the_levels_their_bets_and_their_clocks():
    game = Show()
    game.tie_until(4)
    levels = [(e.level, e.hands, e.min_bet, e.max_bet, set(e.tricks)) for e in game.said(ev.LevelBegan)]
    both = {"ann", "bob"}
    assert levels == [
        (1, 3, 1000, 3000, set()),
        (2, 4, 2000, 6000, both),
        (3, 4, 3000, 9000, both),
        (4, 1, 5000, None, set()),
    ]
    game = Show(bet_seconds=100, turn_seconds=1000)
    game.bet_least()
    assert 200 <= game.last(ev.BetClock).seconds < 215 and 2000 <= game.last().seconds < 2020


def test_tricks_go_by_thirds():
    assert [trick_for(ahead, 8) for ahead in range(8)] == ["undo"] * 3 + ["extra"] * 2 + ["swap"] * 3
    assert [trick_for(ahead, 2) for ahead in range(2)] == ["undo", "swap"]


def test_a_sealed_amount_is_in_no_event_or_snapshot_and_outlasts_a_restart():
    seen = []
    for chips in (11, 29):
        game = Show(("ann", "bob", "cy"))
        events = game.bet(20) + game.do("take_back", "ann", 1) + game.bet(chips) + game.bet(10, "bob")
        seen.append(encode_events([*events, ev.Snapshot("test", game.view), *game.table.open_events()]))
    assert seen[0] == seen[1]
    game.restart()
    placed = [event for event in game.bet(30, "cy") if isinstance(event, ev.BetPlaced)]
    assert [(event.name, event.amount) for event in placed] == [("ann", 2900), ("bob", 1000), ("cy", 3000)]


def test_a_bad_or_late_trick_is_refused_and_not_spent():
    game = at_level_two("TS TH TD 6S 9C 9S", 20, 20, ann="extra", bob="swap")
    game.play("hit")
    game.play("stand", "bob")
    turn = game.view.turns["ann"]
    assert (game.view.phase, turn.options, turn.targets) == (Phase.TRICKS, ["extra", "decline"], ["bob"])
    for action, target in [
        ("extra", None),
        ("extra", "nobody"),
        ("extra", "ann"),
        ("swap", "bob"),
        ("hit", None),
    ]:
        with pytest.raises(Refusal) as refused:
            game.do("act", "ann", turn.turn, action, target)
        assert refused.value.code == "illegal_move"
    game.trick("bob", "ann")
    with pytest.raises(Refusal) as refused:
        game.do("act", "ann", turn.turn, "extra", "bob")
    assert refused.value.code == "stale_turn"
    game.restart()
    assert (game.view.seats["ann"].trick, game.view.turns["ann"].targets) == ("extra", ["ann"])


def test_whoever_was_skipped_is_asked_again_only_once_their_own_hand_changes():
    game = Show(("ann", "bob", "cy", "di"))
    game.tie_until(2)
    game.hand_out(ann="swap", bob="swap", cy="swap")
    game.stack("TS " * 10)
    game.bet_least()
    for name in game.view.seats:
        game.play("stand", name)
    game.do("skip", "ann")
    game.trick("bob", "di")
    assert list(game.view.turns) == ["cy"]
    game.trick("cy", "ann")
    assert list(game.view.turns) == ["ann"]
    game.idle(lambda: not game.view.turns)
    assert game.view.seats["ann"].trick == "swap"


def test_nobody_is_out_and_a_latecomer_has_as_much_as_last_place():
    game = Show()
    game.tie_until(3)
    for chips in (90, 90):
        game.stack("TS TH TD 6S TC TD")
        game.bet(chips)
        game.bet(30, "bob")
        game.play("stand")
        game.play("stand", "bob")
        while game.view.turns:
            game.play("decline", next(iter(game.view.turns)))
    assert game.last(ev.ChipsChanged) == ev.ChipsChanged("ann", 10 * CHIP, 30 * CHIP, "bailout")
    game.come("cy")
    assert (game.chips("cy"), game.view.seats["cy"].trick, game.view.tournament.bailouts) == (
        30,
        "",
        {"ann": 1},
    )
    game.tie_until(4)
    with pytest.raises(Refusal, match="final"):
        game.come("di")
    game.do("leave", "cy")
    game.come("cy")
    assert game.view.held_seat("cy")


def test_one_who_sits_down_during_a_hand_has_what_last_place_has_after_it():
    game = Show()
    game.stack("TS TH TD TS 6C TD")
    game.bet(10)
    game.bet(30, "bob")
    game.come("cy")
    game.play("stand")
    game.play("stand", "bob")
    assert [game.chips(name) for name in game.view.seats] == [200, 170, 170]
    assert game.spectator == game.view


def test_one_who_misses_two_bets_is_waited_for_again_at_the_next_level():
    game = Show()
    game.idle(lambda: game.view.round == 3)
    assert game.view.awaited == []
    game.idle(lambda: game.view.round == 4)
    assert [seat.name for seat in game.view.awaited] == ["ann", "bob"]


def test_one_who_was_skipped_can_still_bet_and_take_it_back():
    game = Show(("ann", "bob", "cy"))
    game.do("skip", "ann")
    game.bet(30)
    game.do("take_back", "ann", 1)
    assert (game.view.seats["ann"].has_bet, game.chips("ann")) == (False, 200)


def test_it_waits_while_no_person_is_connected_and_keeps_their_seats():
    game = Show()
    game.come("bot", bot=True)
    game.bet(10, "bot")
    for name in ("ann", "bob"):
        del game.present[name]
        game.do("drop", name)
    game.wait(3600)
    assert (game.view.round, game.view.phase) == (1, Phase.BETTING)
    game.come("ann")
    game.idle(lambda: game.view.round == 2)
    game.idle(lambda: game.view.podium)
    assert len(game.view.podium) == 3 and not game.view.seats["bob"].left


@pytest.mark.parametrize("way", [("call_off",), ("leave", "bob"), ("close",)])
@pytest.mark.parametrize("level", [1, 4])
def test_a_show_that_is_cut_short_has_no_awards(way, level):
    game = Show()
    game.tie_until(level)
    game.bet(game.view.settings.min_bet / CHIP)
    game.do(*way)
    assert game.last(ev.TournamentEnded).cut_short and not any(place.award for place in game.view.podium)


def test_equal_stacks_share_first_place():
    game = Show()
    game.tie_until(4)
    game.stack("TS " * 6)
    game.bet_least()
    game.play("stand")
    game.play("stand", "bob")
    assert [place.place for place in game.view.podium] == [1, 1]
    assert "led" not in {place.award for place in game.view.podium}
    assert game.view.settings == build_settings({"show": True})


@pytest.mark.parametrize("count", [2, 8, 16])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_everyone_gets_an_award_of_their_own_that_the_events_bear_out(count, seed):
    game = Show([f"p{number}" for number in range(count)], seed)
    while game.view.tournament:
        game.bots_play_a_hand()
    assert game.spectator == game.view
    assert len({place.award for place in game.view.podium}) == count
    for place in game.view.podium:
        results = [r for settled in game.said(ev.Settled) for r in settled.results if r.name == place.name]
        outcomes, nets = Counter(r.hands[0].outcome for r in results), [r.net for r in results]
        bailouts = [e.amount for e in game.said(ev.ChipsChanged) if e.name == place.name]
        assert place.chips == 200 * CHIP + sum(nets) + sum(bailouts)
        told = {"bailouts": len(bailouts), "busts": outcomes["bust"], "ties": outcomes["push"]}
        told |= {"big_win": max(nets), "big_loss": -min(nets), "wins": sum(net > 0 for net in nets)}
        told["picked_on"] = sum(e.target == place.name != e.name for e in game.said(ev.Acted))
        assert told.get(place.award, place.figure) == place.figure


def test_an_option_that_the_show_fixes_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="decks cannot go with show: the show has a game of its own"):
        build_settings({"show": True, "decks": 2})
    assert build_settings({"show": "yes", "seats": 4, "trick_seconds": 3}).trick_seconds == 3


@pytest.mark.parametrize("target", ["O’Neil", "O'Neil"])
def test_a_trick_lands_on_the_exact_name_where_two_differ_only_by_a_mark(target):
    game = Show(("ann", "O’Neil", "O'Neil"))
    game.tie_until(2)
    game.hand_out(ann="extra")
    game.stack("TS " * 9)
    game.bet_least()
    for name in list(game.view.seats):
        game.play("stand", name)
    game.trick("ann", target)
    assert game.outcomes(target) == ["bust"]
