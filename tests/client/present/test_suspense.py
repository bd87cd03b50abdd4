"""What is held for effect: its words, its order, and that the clocks allow for it."""

from copy import deepcopy
from itertools import groupby

import pytest

from bj_client.present.cues import cliffhanger
from bj_client.present.formats import format_of
from bj_client.present.pacing import held_after, is_beat, pause_before
from bj_client.present.words.suspense import cue_words, hero_and_victim, verdict_on_dealer
from bj_protocol import events as ev
from bj_protocol import parse_cards
from bj_protocol.fold import fold
from bj_protocol.hand import STOOD, Hand
from bj_protocol.rules import CARD_SECONDS
from bj_protocol.view import Place
from tests.games import Game
from tests.shows import Show
from tests.stagings import NAMES, StagedShow, kind_of


def before_her_draw(preset, cards, totals):
    view = deepcopy(Game(preset, players=list(totals)).view)
    view.deal.order, view.deal.dealer = list(totals), Hand(cards=parse_cards(cards))
    view.deal.dealer.count(view.rules)
    for name, total in totals.items():
        view.seats[name].hands = [Hand(total=total, state=STOOD if total <= 21 else "bust")]
    return view


@pytest.mark.parametrize(
    "preset, cards, busts",
    [
        ("casino", "TS 6D", "A 6 or more"),
        ("casino", "TS 4D", "An 8 or more"),
        ("casino", "TS 2D", "A ten or a picture"),
        ("casino", "9S 2D", ""),
        ("casino", "AS 5D", ""),
        ("five-card", "9S 2D", "An ace"),
        ("five-card", "TS 6D", "A 6 or more, or an ace"),
    ],
)
def test_the_room_is_told_which_cards_bust_her(preset, cards, busts):
    view = before_her_draw(preset, cards, {"ann": 18, "bob": 21, "cy": 24})
    assert cue_words(cliffhanger(view), view, "") == (busts and f"{busts} busts the dealer, and saves ann.")


def test_her_last_card_of_five_is_told_as_a_win_for_her():
    view = before_her_draw("five-card", "2S 3S 4S 2D", {"ann": 18})
    assert cue_words(cliffhanger(view), view, "").endswith("Any other card wins for her.")
    view.deal.dealer.cards.append("3D")
    assert verdict_on_dealer(view) == "The dealer wins with 5 cards!"


def test_many_are_counted_and_a_card_that_saves_nobody_is_not_held():
    view = before_her_draw("casino", "TS 6D", {"ann": 18, "bob": 12, "cy": 20})
    assert cue_words(cliffhanger(view), view, "").endswith("saves 3 players.")
    assert cue_words(cliffhanger(view), view, "cy").endswith("saves you and 2 more.")
    assert cliffhanger(before_her_draw("casino", "TS 6D", {"ann": 21, "bob": 25})) is None


def test_the_hero_and_the_victim_are_all_who_won_or_lost_the_most():
    game = Game("casino", "TS TS TS 9S TS TS TS TS", ("ann", "bob", "cy"), turns="together")
    for name, chips in {"ann": 20, "bob": 20, "cy": 5}.items():
        game.bet(chips, name)
    for name in list(game.view.turns):
        game.play("stand", name)
    assert [each.words for each in hero_and_victim(game.view)] == ["ann and bob win 20 each", "Nobody loses"]


async def test_the_pictures_of_a_hand_tell_its_story_in_order():
    game = StagedShow(["Gus", "Omar"])
    game.tie_until(2)
    game.hand_out(Gus="swap")
    game.television._paced.view.seats["Gus"].trick = "swap"
    game.stack("TS TH 6D 6S 9H 9C TC 8C")
    game.bet(60, "Gus")
    del game.television.pictures[:]
    game.bet(20, "Omar")
    game.play("hit", "Gus")
    game.play("stand", "Omar")
    game.trick("Gus", "Omar")
    last = {kind: [*same][-1] for kind, same in groupby(game.television.pictures, kind_of)}
    assert list(last) == ["sealed", "bets", "hands", "swap-aimed", "swap", "held", "drawn", "result"]
    assert [last[kind]["headline"] for kind in ("swap", "held", "drawn")] == [
        "Gus swaps hands with Omar!",
        "A 6 or more busts the dealer, and saves Gus.",
        "The dealer busts!",
    ]
    gus = last["swap"]["scene"]["by"]
    assert (gus["before"]["total"], gus["after"]["total"]) == ("25", "19")
    assert [words for words, *_ in last["result"]["scene"]["payoff"]] == ["Gus wins 60", "Omar loses 20"]
    assert last["result"]["corner"] == "Hand 4 of 12"


async def test_the_final_is_told_from_last_place_up_and_then_the_podium_agrees():
    game = StagedShow(NAMES[:8])
    pictures = await game.play_out()
    told = [picture["scene"] for picture in pictures if kind_of(picture) == "countdown"]
    assert told[0]["rungs"] == [] and told[-1]["hidden"] == 0
    assert [scene["hidden"] for scene in told] == sorted((scene["hidden"] for scene in told), reverse=True)
    assert {(int(rung["place"][:-2]), rung["name"]) for rung in told[-1]["rungs"]} == {
        (place.place, place.name) for place in game.view.podium
    }


def seconds_to_show(events, view):
    """From the first of them, which comes when nothing else is waiting."""
    now = beat = 0
    for event in events:
        for each in (*format_of(view).cues_before(event, view), event):
            now = max(now, beat + pause_before(each, view, CARD_SECONDS))
            fold(view, each)
            beat = now if is_beat(each, view) else beat
            now += held_after(each, view) * CARD_SECONDS
    return now


@pytest.mark.parametrize("hers", ["TS", "2S 2S 2S 2S AS TS"])
def test_a_levels_first_bet_has_its_whole_clock_after_all_that_is_shown(hers):
    game = Show()
    game.view.tournament.played = game.spectator.tournament.played = 2
    game.stack(f"TS TS 7S TS TS {hers}")
    game.bet_least()
    game.play("stand", "ann")
    game.wait(20)
    before = deepcopy(game.spectator)
    events = game.do("act", "bob", game.view.turns["bob"].turn, "stand")
    shown = seconds_to_show(events, before)
    assert shown > 16 and 0 <= game.said(ev.BetClock)[-1].seconds - shown - 15 < 9


def test_rounds_that_outrun_the_screens_do_not_lengthen_the_clock():
    game, clocks = Game("casino", "TS TH 9D TS TH TC " * 50, ("ann", "bob"), turns="together"), []
    for _ in range(50):
        for name in ("ann", "bob"):
            game.bet(1, name)
        clocks.append(game.said(ev.Turn)[-1].seconds)
        for name in ("ann", "bob"):
            game.play("stand", name)
    assert clocks == [33] + [37] * 49


def test_a_show_that_leaves_everyone_with_nothing_has_no_winner():
    view = Show().view
    ended = ev.TournamentEnded(1, [Place(1, name, 0, "hands", 12) for name in view.seats])
    assert format_of(view).news(ended, view, "ann") == "The show is over, and the dealer cleans everyone out."
    fold(view, ended)
    assert not format_of(view).is_won(view)
