"""Playing rounds on the page."""

import re
from contextlib import suppress

import pytest
from playwright.async_api import Error, expect

from bj_protocol import CHIP
from tests.browsers import DESKTOP, HOST
from tests.servers import stacked, until
from tests.terminals import ENTER, terminal

SEVENTEEN_AGAINST_SIXTEEN = "7C QH 8H 8D KS"
LOW_CARDS = "2C 3H QH 8D 2S 2D 2H 3C"

# Every sound that the page starts, and every vibration.
NOTE_ALERTS = """
window.alerts = [];
navigator.vibrate = () => alerts.push("buzz");
OscillatorNode.prototype.start = () => alerts.push("sound");
OscillatorNode.prototype.stop = () => {};
"""


async def stop_time(tab):
    """It can stop only at a time still to come, which on a busy machine may have passed on the way."""
    for _ in range(90):
        with suppress(Error):
            return await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000") + 1)
    raise AssertionError("The page's clock would not stop.")


def hand_of(casino, name="Ann"):
    return casino.table("t").view.seats[name].hands[0]


async def test_a_phone_and_a_terminal_play_one_round_together(casino, devices):
    await casino.start(stacked("KC 9S 7D QH 7C TD 5H", "casino"))
    ann = await devices.new()
    await ann.page.goto(f"http://{HOST}:{casino.port}/")
    assert not await ann.page.evaluate("isSecureContext")
    await ann.log_in("Ann")
    await ann.sees("YOUR BET")
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "10" + ENTER)
        await ann.press("Add 25", "Add 5", "Bet 30", "Stand")
        assert await ann.cards(".dealer") == ["7D "]
        await fox.answer("YOUR TURN", "h")
        await ann.sees("you won 30", ".result")
        assert (await ann.cards(), await ann.cards(".others")) == (["KC QH"], ["9S 7C 5H"])
        await fox.answer("of 110 chips", "5" + ENTER)
        await expect(ann.page.get_by_role("img", name="Stake: 5")).to_be_visible()
        await ann.sees("you won 30", ".result")
        await ann.sees("You have 130 chips")


async def test_a_bet_is_made_of_chips_or_typed_with_double_and_clear(casino, devices):
    await casino.start(stacked(f"{SEVENTEEN_AGAINST_SIXTEEN} {LOW_CARDS}"))
    ann = await devices.player(casino, "Ann")
    amount = ann.field("Bet")
    await ann.press("Add 25", "Clear", "Add 5", "×2", "Bet 10", "Stand")
    for press, comes_to in [("×2", "20"), ("Add 100", "110")]:
        await ann.press(press)
        await expect(amount).to_have_value(comes_to)
    await ann.bet("5000")
    await ann.sees("110", "#toast")
    await expect(amount).to_have_value("5000")
    await amount.fill(" 50% ")
    await ann.press("Bet 55")
    await until(lambda: casino.table("t").view.seats["Ann"].balance == 5500)


async def test_chips_start_from_nothing_in_a_later_round(casino, devices):
    await casino.start(stacked(f"{SEVENTEEN_AGAINST_SIXTEEN} {LOW_CARDS}"))
    ann = await devices.player(casino, "Ann")
    await ann.bet(50)
    await ann.press("Stand")
    await ann.sees("Bet 50 again")
    await ann.press("Add 25", "Clear", "Add 5")
    await expect(ann.field("Bet")).to_have_value("5")
    await ann.press("Bet 5")
    await ann.sees("YOUR TURN")
    assert hand_of(casino).stake == 5 * CHIP


async def test_only_legal_moves_are_offered_and_each_keeps_its_place(casino, devices):
    await casino.start(stacked("2C 9H 2H 8D 3S", "casino"))
    ann = await devices.player(casino, "Ann", reduced_motion="reduce")
    moves = ann.page.locator("#choices button")
    await ann.bet(10)
    await expect(moves).to_have_text(
        [re.compile(f"^{name}") for name in ("Hit", "Stand", "Double", "Split", "Surrender", "Hint")]
    )
    before = [await ann.button(name).bounding_box() for name in ("Hit", "Stand", "Odds")]
    await ann.press("Hit")
    await ann.page.mouse.move(0, 0)
    await ann.sees("7", "#prompt-text")
    await expect(moves).to_have_count(3)
    assert [await ann.button(name).bounding_box() for name in ("Hit", "Stand", "Odds")] == before


@pytest.mark.parametrize(("move", "next_question"), [("Hit", "Hit"), ("Stand", "Bet 10 again")])
async def test_the_second_tap_of_a_double_tap_lands_on_nothing(casino, devices, move, next_question):
    await casino.start(stacked(LOW_CARDS))
    ann = await devices.player(casino, "Ann")
    await ann.page.clock.install()
    await ann.bet(10)
    await expect(ann.button(move)).to_be_enabled()
    # The page's clock stands still, so the second tap comes at once however slow this machine is.
    await stop_time(ann)
    await ann.press(move)
    await expect(ann.button(next_question)).to_be_disabled()
    await expect(ann.page.locator(".own .card")).to_have_count(3 if move == "Hit" else 2)
    await ann.button(next_question).dispatch_event("click")
    await ann.page.clock.resume()
    await ann.say("done")
    await ann.sees("Ann: done", "#log")
    seat = casino.table("t").view.seats["Ann"]
    assert (len(seat.hands[0].cards), seat.bet) == ((3, 1000) if move == "Hit" else (2, 0))


async def test_a_double_tap_does_not_close_the_sheet_that_it_opened(casino, devices):
    await casino.start(stacked(LOW_CARDS))
    ann = await devices.player(casino, "Ann")
    await ann.page.evaluate("""() => {
      const place = { bubbles: true, clientX: 370, clientY: 20 };
      const taps = [1, 2].map((detail) => new MouseEvent("click", { ...place, detail }));
      for (const tap of taps) document.elementFromPoint(tap.x, tap.y).dispatchEvent(tap);
    }""")
    assert await ann.page.get_by_role("dialog", name="Menu").is_visible()


async def test_a_tap_meant_for_a_hand_that_timed_out_does_not_play_the_next(casino, devices, clock):
    await casino.start(stacked("8C 9S 6H 8H 9D TD 3C KD", "casino"), clock=clock)
    ann, fox = await devices.player(casino, "Ann"), await casino.client("fox", "t")
    await ann.page.clock.install()
    await fox.bet(100)
    await ann.bet(10)
    await ann.press("Split")
    await ann.sees("Hand 1 of 2")
    await expect(ann.button("Hit")).to_be_enabled()
    await stop_time(ann)
    clock.advance(casino.table("t").game.deadline - clock.now() + 0.1)
    await ann.sees("Hand 2 of 2")
    await ann.sees("Time ran out", "#toast")
    await expect(ann.button("Hit")).to_be_disabled()


async def test_enter_places_a_bet_that_was_made_up_with_the_mouse(casino, devices):
    await casino.start(stacked(LOW_CARDS))
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    await ann.press("Add 5")
    await ann.page.keyboard.press("Enter")
    await ann.sees("YOUR TURN")
    assert hand_of(casino).stake == 500


async def test_the_keyboard_alone_plays_a_round_and_a_screen_reader_is_told_of_it(casino, devices):
    await casino.start(stacked(SEVENTEEN_AGAINST_SIXTEEN))
    ann = await devices.new(DESKTOP)
    await ann.page.goto(f"http://{HOST}:{casino.port}/")
    keys, spoken = ann.page.keyboard, ann.page.get_by_role("log")
    await expect(ann.field("Name")).to_be_focused()
    await keys.type("Ann\n")
    await expect(spoken).to_contain_text("You have 100 chips. How many do you bet?")
    await keys.type("30\n")
    await expect(spoken).to_contain_text("You have 17 against")
    await expect(ann.page.get_by_role("img", name="7 Clubs and Q Hearts, 17")).to_be_visible()
    await expect(ann.button("Stand")).to_be_enabled()
    await keys.type("s")
    await expect(spoken).to_contain_text("You have 130 chips.")
    await keys.type("l")
    await expect(ann.page.get_by_role("dialog", name="Standings")).to_be_visible()
    await keys.press("Escape")
    await expect(ann.button("Bet 30 again")).to_be_enabled()
    await keys.type("q")
    await ann.sees("You leave with 130 chips.")


async def test_the_key_of_a_barred_move_says_why_and_leaves_the_turn_open(casino, devices):
    await casino.start(stacked(SEVENTEEN_AGAINST_SIXTEEN, double="any"))
    ann = await devices.player(casino, "Ann")
    await ann.bet(60)
    await expect(ann.button("Stand")).to_be_enabled()
    await ann.page.keyboard.type("d")
    await ann.sees("You do not have the chips to double.")
    await ann.page.keyboard.type("s")
    await expect(ann.page.get_by_role("log")).to_contain_text("You have 160 chips.")


async def test_a_turn_calls_by_title_buzz_and_a_sound_that_can_be_muted(casino, devices):
    await casino.start(stacked(f"{SEVENTEEN_AGAINST_SIXTEEN} {LOW_CARDS}"))
    ann = await devices.player(casino, "Ann")
    await ann.page.evaluate(f"() => {{ {NOTE_ALERTS} }}")
    await ann.bet(10)
    await expect(ann.page).to_have_title(re.compile("^● Your turn"))
    assert set(await ann.page.evaluate("alerts.splice(0)")) == {"buzz", "sound"}
    await ann.press("Stand", "Menu", "Settings", "Sound: on", "Close")
    await ann.page.evaluate("alerts.splice(0)")
    await expect(ann.page).to_have_title("t · Blackjack night")
    await ann.press("Bet 10 again")
    await ann.sees("YOUR TURN")
    assert await ann.page.evaluate("alerts") == ["buzz"]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
async def test_cards_fly_unless_motion_is_reduced(casino, devices, motion):
    await casino.start(stacked(LOW_CARDS))
    ann = await devices.player(casino, "Ann", reduced_motion=motion)
    await ann.page.evaluate("() => { window.moved = 0; Element.prototype.animate = () => moved++; }")
    await ann.bet(10)
    await ann.sees("YOUR TURN")
    assert (await ann.page.evaluate("moved") == 0) == (motion == "reduce")


async def test_five_card_asks_for_each_ace_and_shows_the_coin(casino, devices):
    await casino.start(stacked("AS 9D AH 9C", "five-card"))
    ann = await devices.player(casino, "Ann")
    await ann.bet(10)
    await expect(ann.button("Ace as 11")).to_contain_text("makes 20")
    await ann.press("Ace as 11", "Stand")
    await ann.sees("coin", ".dealer")
    assert hand_of(casino).total == 20


async def test_insurance_and_the_coach(casino, devices):
    await casino.start(stacked("TC AH 6H 8D", "casino"))
    ann = await devices.player(casino, "Ann")
    await ann.press("Menu", "Coach", "Reviews: off")
    await ann.bet(20)
    await ann.sees("Insure for 10")
    await ann.press("Insure")
    await expect(ann.button("Hit")).to_be_visible()
    await ann.press("Odds")
    await expect(ann.button("Surrender")).to_contain_text("best")
    await ann.press("Stand")
    await ann.sees("you lost 30", ".result")
    await ann.press("Chat")
    await ann.sees("urrender", "#log")


async def test_game_over_offers_a_new_game(casino, devices):
    await casino.start(stacked("7C QH KH KD"))
    ann = await devices.player(casino, "Ann")
    await ann.bet("all")
    await ann.press("Stand")
    await ann.sees("GAME OVER")
    await ann.press("New game")
    await ann.sees("You have 100 chips")


async def test_even_money_and_a_new_bet_that_clears_the_cards(casino, devices):
    await casino.start(stacked("AS 9S AD KH TH 7C", "casino"))
    ann = await devices.player(casino, "Ann")
    bob = await casino.client("Bob", "t")
    await bob.bet(5 * CHIP)
    await ann.bet(10)
    await ann.press("Even money")
    await bob.act("decline")
    await until(lambda: bob.decision and "stand" in bob.decision.options)
    await bob.act("stand")
    await ann.sees("you won 10", ".result")
    await ann.sees("even money", ".own .tag")
    await expect(ann.page.locator(".own .note")).to_be_empty()
    await bob.bet(7 * CHIP)
    await ann.sees("won 5", ".others")
    assert (await ann.cards(), await ann.cards(".others")) == (["AS KH"], [])


async def test_a_tournament_shows_ranked_stacks_and_the_rounds_left(casino, devices):
    await casino.start(stacked("TS 8H TC TH TD 9D", tournament_rounds=3))
    ann = await devices.player(casino, "Ann")
    bob = await casino.client("Bob", "t")
    await ann.press("Start the tournament")
    await ann.sees("3 rounds left", ".ranking")
    await ann.bet(20)
    await bob.bet(10 * CHIP)
    await ann.press("Stand")
    await until(lambda: bob.decision)
    await bob.act("stand")
    await ann.sees("2 rounds left", ".ranking")
    assert await ann.page.locator(".ranking li").all_text_contents() == ["1stBob110", "2ndAnn80"]


async def test_an_amount_begun_outside_its_field_still_takes_the_keys(casino, devices):
    await casino.start(stacked("TC 6H TH 5D 2S 2D 2H", "casino"))
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    amount = ann.page.locator("#amount")
    await ann.press("Add 25")
    for key, left in (("Backspace", "2"), ("Escape", "")):
        await ann.page.keyboard.press(key)
        await expect(amount).to_have_value(left)
    await ann.bet(10)
    await ann.press("Stand")
    await expect(ann.button("Stand")).to_be_hidden()
    await ann.page.keyboard.type("all", delay=150)
    await expect(amount).to_have_value("all")
    await ann.sees("Bet 110", "#place")


async def test_a_friends_side_bet_is_not_shown_as_your_own(casino, devices):
    await casino.start(stacked("2C 8C 6H 9D 8H TD", "party"))
    ann, bob = await devices.player(casino, "Ann"), await casino.client("Bob")
    await ann.sees("YOUR BET")
    await bob.join("t")
    await bob.bet(1000, side_bets={"perfect_pairs": 1000})
    await ann.bet(5)
    await expect(ann.page.locator(".others .side-spot.win")).to_have_text("Pairs10")
    await ann.sees("YOUR TURN")
    await expect(ann.page.locator(".result")).to_have_count(0)


async def test_while_a_friend_plays_an_amount_can_be_mended_and_chat_still_opens(casino, devices):
    await casino.start(stacked("TC TS 6H 9H 9D TD", "party", bet_seconds=300, turn_seconds=300))
    bob = await casino.client("Bob", "t")
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    await ann.first_side_bet()
    await ann.bet(10)
    await ann.sees("Waiting for Bob to bet")
    await ann.press("Add 5")
    await ann.sees("Bet 5 + 1 instead", "#place")
    await ann.press("Clear")
    await bob.bet(CHIP)
    await expect(ann.page.locator("#prompt-text")).to_have_text("Waiting for Bob")
    for key in ("2", "5", "Backspace", "0", "t"):
        await ann.page.keyboard.press(key)
    await expect(ann.field("Message")).to_be_focused()
    await expect(ann.page.locator("#amount")).to_have_value("20")
