"""A full table in the full screen: playing at once, reactions, bets behind and moments."""

import time

import pytest

from bj_client.screen.buzz import MOMENT_SECONDS, REACTION_SECONDS
from bj_protocol import CHIP
from bj_protocol import events as ev
from tests.servers import next_of, stacked, until
from tests.terminals import ENTER, ESCAPE, terminal

FRIENDS = ["ann", "bob", "cy", "di", "ed", "flo"]
LAUGH, FIRE = "😂", "🔥"


class Watch:
    """The screen's clock, which only the test moves."""

    def __init__(self):
        self.time = time.monotonic()

    def __call__(self):
        return self.time


async def bet(client, chips=10, **side_bets):
    await until(lambda: client.can_bet)
    await client.bet(chips * CHIP, side_bets={name: stake * CHIP for name, stake in side_bets.items()})


async def act(client, move):
    await until(lambda: client.decision)
    await client.act(move)


async def test_six_others_moves_ring_no_bell_clear_no_message_and_hold_no_key(casino):
    cards = "5S " * 7 + "9D " + "4H " * 7 + "TC " + "2C " * 7
    await casino.start(stacked(cards, "casino", turns="together", turn_seconds=10))
    friends = [await casino.client(name, "t") for name in FRIENDS]
    async with terminal(casino.address, card_seconds=1000, name="fox") as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        for friend in friends:
            await bet(friend)
        # The client has the deal a moment before the screen does, and only then can a key skip it.
        await until(lambda: tty.client.decision and tty.session.presenter.view.cards_are_out)
        tty.type(" ")
        await tty.answer("YOUR TURN", "p")
        await tty.shows("You can split only", *(f"▶ {name}" for name in FRIENDS))
        first, bells = len(tty.frames), tty.raw.count("\a")
        for friend in friends:
            await act(friend, "hit")
        await act(friends[0], "stand")
        await tty.shows("11 stands")
        assert "▶ ann" not in tty.text and "▶ bob" in tty.text
        assert all("H  hit" in frame and "You can split only" in frame for frame in tty.frames[first:])
        assert tty.raw.count("\a") == bells == 1
        tty.type("h")
        await tty.shows("YOUR TURN  11")


@pytest.mark.parametrize(("face", "launch"), [(LAUGH, {}), ("laugh", {"ascii": True})])
async def test_a_reaction_stands_by_the_name_for_a_while_and_its_digit_is_no_bet(casino, face, launch):
    await casino.start(stacked("5S", "casino"))
    ann, watch = await casino.client("ann", "t"), Watch()
    async with terminal(casino.address, now=watch, name="fox", **launch) as tty:
        await tty.answer("YOUR BET", "e")
        await tty.answer(f"2  {face}", "2")
        assert (await next_of(ann, ev.Reaction)).emoji == LAUGH
        await tty.shows(f"fox {face}", "YOUR BET  _", "amount")
        watch.time += REACTION_SECONDS
        tty.type("7")
        await tty.shows("fox (you)", "YOUR BET  7_")


@pytest.mark.parametrize("keys", ["e" + ENTER, "e25" + ENTER, "e9", "ee", "e" + ESCAPE])
async def test_no_way_out_of_the_picker_begins_or_repeats_a_bet(casino, keys):
    await casino.start(stacked("TS 9D TH 9C", "casino"))
    watch = Watch()
    async with terminal(casino.address, now=watch, name="fox") as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.shows("bet 10 again")
        watch.time += 10
        tty.type(keys[0])
        await tty.answer("close", keys[1:])
        await tty.shows("YOUR BET  _", "bet 10 again")
        await tty.client.standings()
        assert not tty.client.seat.bet


async def test_e_is_a_letter_in_an_amount_and_a_move_goes_through_the_picker(casino):
    await casino.start(stacked("TS 9D TH 9C", "casino"))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "bet 12")
        await tty.answer("bet 12_", ENTER)
        await tty.answer("YOUR TURN", "es")
        await tty.shows("you won 12")


@pytest.mark.parametrize("size", [(80, 24), (80, 15)])
async def test_watchers_reactions_leave_chat_in_the_log_and_mute_hides_them(casino, size):
    await casino.start(stacked("5S", "casino"))
    async with terminal(casino.address, size, now=Watch(), name="fox") as tty:
        watchers = [await casino.client(name) for name in reversed(FRIENDS)]
        await tty.answer("YOUR BET", "/mute flo" + ENTER)
        await tty.shows("flo is muted")
        for watcher in watchers:
            await watcher.join("t", watch=True)
        await watchers[1].say("good luck")
        for watcher in watchers:
            await watcher.react(FIRE)
        await tty.shows("ed: good luck", f"ann {FIRE}", f"ed {FIRE}")
        assert f"flo {FIRE}" not in tty.text


async def test_a_watcher_sees_their_chips_and_a_bet_behind_wait_ride_and_pay(casino):
    await casino.start(stacked("TS 9D TH 9C " * 2, "casino"))
    ann = await casino.client("ann", "t")
    await bet(ann)
    async with terminal(casino.address, name="fox", watch=True) as tty:
        await tty.shows("WATCHING  100 chips", "/back  bet behind")
        tty.type("/back ann 20" + ENTER)
        await tty.shows("fox behind ann 20 waiting")
        await act(ann, "stand")
        await tty.shows("fox behind ann 20 ", "WATCHING  80 chips")
        await bet(ann)
        await act(ann, "stand")
        await tty.shows("fox behind ann +20", "WATCHING  120 chips")
        tty.type("/history" + ENTER)
        await tty.shows("History", "fox behind ann +20")


@pytest.mark.parametrize("size", [(80, 24), (45, 10)])
async def test_moments_are_called_out_once_and_briefly_and_leave_the_prompt(casino, size):
    await casino.start(stacked("AS AD 5S 9D KH QH 6H 9C", "casino", turns="together"))
    friends, watch = [await casino.client(name, "t") for name in ("Bartholomew", "bob")], Watch()
    async with terminal(casino.address, size, now=watch, name="fox") as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        for friend in friends:
            await bet(friend)
        for words in ("Blackjack for Bartholomew!", "Blackjack for bob!"):
            if words not in tty.text and "Blackjack for" in tty.text:
                watch.time += MOMENT_SECONDS
                tty.screen.app.redraw()
            await tty.shows(words, "YOUR TURN", " hit")
            assert tty.text.count(words) == 1
        watch.time += MOMENT_SECONDS
        tty.screen.app.redraw()
        await until(lambda: "Blackjack for" not in tty.frames[-1])


@pytest.mark.parametrize(("size", "told"), [((80, 24), "PERFECT PAIRS for ann"), ((80, 7), "ann wins 125")])
async def test_a_big_side_bet_is_on_the_banner_or_called_out_but_not_both(casino, size, told):
    await casino.start(stacked("7H 5S 9D 7H 6H 9C", "party"))
    ann, bob = [await casino.client(name, "t") for name in ("ann", "bob")]
    await bob.sit_out()
    async with terminal(casino.address, size, now=Watch(), name="fox") as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        await bet(ann, perfect_pairs=5)
        await tty.shows(told, "Waiting for ann")
        assert all(frame.lower().count("perfect pairs") <= 1 for frame in tty.frames if "125" in frame)
