"""Playing rounds on the page."""

import re
from contextlib import suppress

from playwright.async_api import Error, expect

from bj_protocol import CHIP
from tests.browsers import DESKTOP, HOST, box_of
from tests.servers import stacked, until
from tests.terminals import ENTER, terminal

SEVENTEEN_AGAINST_SIXTEEN = "7C QH 8H 8D KS"
LOW_CARDS = "2C 3H QH 8D 2S 2D 2H 3C"

# Every sound, vibration and animation that the page starts.
NOTE_ALERTS = """
window.alerts = [];
navigator.vibrate = () => alerts.push("buzz");
OscillatorNode.prototype.start = () => alerts.push("sound");
OscillatorNode.prototype.stop = () => {};
Element.prototype.animate = () => alerts.push("motion");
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
    ann = await devices.new(lively=True)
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
        assert (await ann.cards(), await ann.cards(".others")) == (["KC QH"], [])


async def test_a_bet_is_made_of_chips_or_typed_with_double_and_clear(casino, devices):
    await casino.start(stacked(f"{SEVENTEEN_AGAINST_SIXTEEN} {LOW_CARDS}"))
    ann = await devices.player(casino, "Ann")
    amount = ann.field("Bet")
    await ann.press("Add 25", "Clear", "Add 5", "×2", "Bet 10", "Stand")
    for press, comes_to in [("×2", "20"), ("Add 100", "110"), ("Clear", ""), ("Add 5", "5")]:
        await ann.press(press)
        await expect(amount).to_have_value(comes_to)
    await ann.bet("5000")
    await ann.sees("110", "#toast")
    await expect(amount).to_have_value("5000")
    await amount.fill(" 50% ")
    await ann.press("Bet 55")
    await until(lambda: casino.table("t").view.seats["Ann"].balance == 5500)


async def test_only_legal_moves_are_offered_and_each_keeps_its_place(casino, devices):
    await casino.start(stacked("2C 9H 2H 8D 3S", "casino"))
    ann = await devices.player(casino, "Ann")
    moves = ann.page.locator("#choices button")
    await ann.bet(10)
    await expect(moves).to_have_text(
        [re.compile(f"^{name}") for name in ("Hit", "Stand", "Double", "Split", "Surrender", "Hint")]
    )
    before = [await box_of(ann.button(name)) for name in ("Hit", "Stand", "Odds")]
    await ann.press("Hit")
    await ann.page.mouse.move(0, 0)
    await ann.sees("7", "#prompt-text")
    await expect(moves).to_have_count(3)
    assert [await box_of(ann.button(name)) for name in ("Hit", "Stand", "Odds")] == before


async def test_the_second_tap_of_a_double_tap_lands_on_nothing(casino, devices):
    await casino.start(stacked(LOW_CARDS))
    ann = await devices.player(casino, "Ann")
    await ann.page.clock.install()
    await ann.bet(10)
    for move, next_question, bet in [("Hit", "Hit", 10 * CHIP), ("Stand", "Bet 10 again", 0)]:
        await expect(ann.button(move)).to_be_enabled()
        # The page's clock stands still, so the second tap comes at once however slow this machine is.
        await stop_time(ann)
        await ann.press(move)
        await expect(ann.page.locator(".own .card")).to_have_count(3)
        await expect(ann.button(next_question)).to_be_disabled()
        await ann.button(next_question).dispatch_event("click")
        await ann.page.clock.resume()
        await ann.has_been_heard()
        assert (len(hand_of(casino).cards), casino.table("t").view.seats["Ann"].bet) == (3, bet)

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
    await keys.type("/")
    await expect(ann.field("Message")).to_have_value("/")
    await keys.press("Escape")
    await keys.type("q")
    await ann.sees("You leave with 130 chips.")


async def test_a_double_that_lacks_only_the_chips_says_why_to_a_key_or_a_tap(casino, devices):
    await casino.start(stacked(SEVENTEEN_AGAINST_SIXTEEN, double="any"))
    ann = await devices.player(casino, "Ann")
    await ann.bet(60)
    await expect(ann.button("Stand")).to_be_enabled()
    await expect(ann.button("Double")).to_have_text("Double too few chips")
    await expect(ann.button("Double")).to_be_disabled()
    await expect(ann.button("Split")).to_have_count(0)
    for attempt in (lambda: ann.page.keyboard.type("d"), lambda: ann.button("Double").tap(force=True)):
        await ann.page.locator("#toast").evaluate("toast => toast.replaceChildren()")
        await attempt()
        await ann.sees("You do not have the chips to double.", "#toast")
    await ann.page.keyboard.type("s")
    await expect(ann.page.get_by_role("log")).to_contain_text("You have 160 chips.")


async def test_a_turn_calls_by_title_and_buzz_and_its_sound_and_flying_cards_can_be_done_without(
    casino, devices
):
    await casino.start(stacked(f"{SEVENTEEN_AGAINST_SIXTEEN} {LOW_CARDS}"))
    ann = await devices.player(casino, "Ann", lively=True)
    await ann.page.evaluate(f"() => {{ {NOTE_ALERTS} }}")
    await ann.bet(10)
    await expect(ann.page).to_have_title(re.compile("^● Your turn"))
    assert set(await ann.page.evaluate("alerts.splice(0)")) == {"buzz", "sound", "motion"}
    await ann.page.emulate_media(reduced_motion="reduce")
    await ann.press("Stand", "Menu", "Settings", "Sound: on", "Close")
    await ann.page.evaluate("alerts.splice(0)")
    await expect(ann.page).to_have_title("t · Blackjack night")
    await ann.press("Bet 10 again")
    await ann.sees("YOUR TURN")
    assert await ann.page.evaluate("alerts") == ["buzz"]


async def test_a_tournament_shows_ranked_stacks_and_the_rounds_left_and_ends_on_a_podium(casino, devices):
    await casino.start(stacked("TS 8H TC TH TD 9D " + "TS " * 6, tournament_rounds=2, turns="together"))
    ann = await devices.player(casino, "Ann")
    bob = await casino.client("Bob", "t")
    await ann.press("Start the tournament")
    for left, ranking in [
        ("2 rounds left", ["1stAnn100", "1stBob100"]),
        ("1 round left", ["1stBob110", "2ndAnn80"]),
    ]:
        await ann.sees(left, ".ranking")
        assert await ann.page.locator(".ranking li").all_text_contents() == ranking
        await ann.bet(20)
        await bob.bet(10 * CHIP)
        await ann.press("Stand")
        await until(lambda: bob.decision)
        await bob.act("stand")
    places = ann.page.get_by_role("list", name="The podium").get_by_role("listitem")
    await expect(places).to_have_text(["1stBob110 chips", "2ndAnn80 chips"])


async def test_an_amount_begun_with_the_mouse_or_outside_its_field_still_takes_the_keys(casino, devices):
    await casino.start(stacked("TC 6H TH 5D 2S 2D 2H", "casino"))
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    amount = ann.page.locator("#amount")
    await ann.press("Add 25")
    for key, left in (("Backspace", "2"), ("Escape", "")):
        await ann.page.keyboard.press(key)
        await expect(amount).to_have_value(left)
    await ann.press("Add 5")
    await ann.page.keyboard.press("Enter")
    await ann.press("Stand")
    assert hand_of(casino).stake == 5 * CHIP
    await expect(ann.button("Stand")).to_be_hidden()
    await ann.page.keyboard.type("all", delay=150)
    await expect(amount).to_have_value("all")
    await ann.sees("Bet 105", "#place")


async def test_while_a_friend_plays_their_side_bet_is_not_yours_and_an_amount_and_chat_take_keys(
    casino, devices
):
    await casino.start(stacked("8C TS 6H 8H 9D TD", "party", bet_seconds=300, turn_seconds=300))
    bob = await casino.client("Bob", "t")
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    await ann.first_side_bet()
    await ann.bet(10)
    await ann.sees("Waiting for Bob to bet")
    await ann.press("Add 5")
    await ann.sees("Bet 5 + 1 instead", "#place")
    await ann.press("Clear")
    await bob.bet(10 * CHIP, side_bets={"perfect_pairs": 10 * CHIP})
    await expect(ann.page.locator("#prompt-text")).to_have_text("Waiting for Bob")
    await expect(ann.page.locator(".others .side-spot.win")).to_have_text("Pairs10")
    await expect(ann.page.locator(".result")).to_have_count(0)
    for key in ("2", "5", "Backspace", "0", "t"):
        await ann.page.keyboard.press(key)
    await expect(ann.field("Message")).to_be_focused()
    await expect(ann.page.locator("#amount")).to_have_value("20")
