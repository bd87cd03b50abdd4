"""The page stakes what was tapped, once."""

import asyncio

import pytest
from playwright.async_api import expect

from bj_protocol import CHIP
from tests.browser.sockets import QuietSocket
from tests.browsers import DOUBLE_TAP_SECONDS, HOST, SMALL_PHONE
from tests.servers import stacked, until

TIE = "TC TH TS TD "
DOUBLE_TAP = """button => {
  const { x, y } = button.getBoundingClientRect();
  button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  for (const detail of [1, 2]) {
    const place = { bubbles: true, cancelable: true, clientX: x, clientY: y };
    button.dispatchEvent(new MouseEvent("click", { ...place, detail }));
  }
}"""

# The taps land at one place, with no time between. A hidden button appears just before its own.
QUICK_TAPS = """selectors => {
  const { right, y } = document.querySelector(selectors[0]).getBoundingClientRect();
  const place = { bubbles: true, cancelable: true, clientX: right, clientY: y, detail: 1 };
  for (const selector of selectors) {
    const button = document.querySelector(selector);
    button.hidden = false;
    button.dispatchEvent(new PointerEvent("pointerdown", place));
    button.dispatchEvent(new MouseEvent("click", place));
  }
}"""


def seat_of(casino, name="Ann"):
    return casino.table("t").view.seats[name]


async def test_rounds_bet_by_chips_alone_each_stake_what_was_tapped(casino, devices):
    await casino.start(stacked(TIE * 6))
    ann = await devices.player(casino, "Ann", reduced_motion="reduce")
    taps = [[25, 25], [5], [1, 5], [25], [1], [25, 25]]
    for chips in taps:
        await ann.sees("YOUR BET")
        for chip in chips:
            await ann.button(f"Add {chip}").tap()
        await expect(ann.page.locator("#place")).to_have_text(f"Bet {sum(chips)}")
        await ann.page.locator("#place").tap()
        await ann.press("Stand")
    await ann.sees("YOUR BET")
    await ann.page.close()
    rounds = (await (await casino.client("Ann", token=await token_of(ann))).history()).rounds
    assert [past.record.bettors[0].bet for past in reversed(rounds)] == [sum(c) * CHIP for c in taps]


@pytest.mark.parametrize(("was_in_sight", "chips"), [(True, "30"), (False, "5")])
async def test_a_quick_tap_on_the_next_chip_counts_unless_it_has_just_appeared(
    casino, devices, was_in_sight, chips
):
    await casino.start(stacked(""))
    ann = await devices.player(casino, "Ann", size=SMALL_PHONE)
    await expect(ann.button("Add 25")).to_be_enabled()
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await ann.button("Add 25").evaluate("(chip, hidden) => (chip.hidden = hidden)", not was_in_sight)
    await ann.page.evaluate(QUICK_TAPS, ["#chips [data-value='5']", "#chips [data-value='25']"])
    await expect(ann.field("Bet")).to_have_value(chips)


@pytest.mark.parametrize("has_bet", [True, False])
async def test_chips_that_the_deal_overtakes_are_cleared_and_the_player_is_told(casino, devices, has_bet):
    await casino.start(stacked("TC 9C TH TS 9S TD", bet_seconds=300))
    bob = await casino.client("Bob", "t")
    ann = await devices.player(casino, "Ann", reduced_motion="reduce")
    if has_bet:
        await ann.bet(10)
        await ann.sees("Waiting for Bob")
    await ann.press("Add 25")
    await bob.bet(CHIP)
    if not has_bet:
        table = casino.table("t")
        casino.parts.runner.run(table, table.game.skip, "Ann")
    await until(lambda: bob.decision)
    await bob.act("stand")
    await ann.sees("Your 25 was not placed in time, so it is cleared.", "#toast")
    await ann.press(*["Stand"] * has_bet, "Add 5", "Bet 5")
    await until(lambda: seat_of(casino).bet == 5 * CHIP)


async def token_of(tab):
    (origin,) = (await tab.page.context.storage_state())["origins"]
    return next(kept["value"] for kept in origin["localStorage"] if kept["name"].endswith(":token"))


async def test_a_new_tab_shows_a_live_side_bet_and_keeps_it(casino, devices):
    await casino.start(stacked("", "party", bet_seconds=300))
    await casino.client("Bob", "t")
    ann = await devices.player(casino, "Ann")
    await ann.first_side_bet()
    await ann.press("Pairs")
    await ann.sees("Pairs: 5")
    await ann.bet(10)
    await ann.sees("Waiting for Bob")
    again = await ann.another()
    await again.sees("Pairs: 5")
    await again.bet(20)
    await until(lambda: seat_of(casino).bet == 20 * CHIP)
    assert seat_of(casino).side_bets == {"perfect_pairs": 5 * CHIP}


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_bet_sent_into_a_quiet_connection_is_placed_or_comes_back(casino, devices, arrives):
    await casino.start(stacked("", bet_seconds=300))
    await casino.client("Bob", "t")
    ann = await devices.new()
    socket = await QuietSocket.under(ann)
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t")
    await ann.log_in("Ann")
    await ann.sees("YOUR BET")
    socket.go_quiet(still_sends=arrives)
    await ann.press("Add 25", "Bet 25")
    await ann.sees("Placing…", "#place")
    await until(lambda: bool(seat_of(casino).bet) == arrives)
    await socket.drop()
    if arrives:
        await ann.sees("Waiting for Bob")
        await expect(ann.page.locator("#toast")).to_be_empty()
    else:
        await ann.sees("Your bet of 25 chips was not placed", "#toast")
    await expect(ann.field("Bet")).to_have_value("" if arrives else "25")


async def test_a_line_sent_into_a_quiet_connection_comes_back(casino, devices):
    await casino.start(stacked(""))
    ann = await devices.new()
    socket = await QuietSocket.under(ann)
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t")
    await ann.log_in("Ann")
    await ann.sees("YOUR BET")
    socket.go_quiet()
    await ann.say("anyone there?")
    await socket.drop()
    await ann.sees("may not have arrived", "#toast")
    await expect(ann.field("Message")).to_have_value("anyone there?")


async def test_a_bet_is_taken_back_where_it_was_placed(casino, devices):
    await casino.start(stacked("", bet_seconds=300))
    await casino.client("Bob", "t")
    ann = await devices.player(casino, "Ann")
    await ann.press("Add 25", "Bet 25", "Take back")
    await ann.sees("YOUR BET")
    seat = seat_of(casino)
    assert (seat.bet, seat.balance, seat.sitting_out) == (0, 100 * CHIP, False)


async def test_a_take_back_that_may_not_have_arrived_says_so(casino, devices):
    await casino.start(stacked("", bet_seconds=300))
    await casino.client("Bob", "t")
    ann = await devices.new()
    socket = await QuietSocket.under(ann)
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t")
    await ann.log_in("Ann")
    await ann.press("Add 25", "Bet 25")
    await ann.sees("Waiting for Bob")
    socket.go_quiet()
    await ann.press("Take back")
    await socket.drop()
    await ann.sees("may not have arrived", "#toast")


async def test_the_chips_make_a_bet_between_narrow_limits(casino, devices):
    await casino.start(stacked(TIE, min_bet=25, max_bet=60))
    ann = await devices.player(casino, "Ann")
    await ann.press("Add 25", "Add 5", "Bet 30")
    await until(lambda: seat_of(casino).bet == 30 * CHIP)


async def test_a_double_that_lacks_only_the_chips_stays_and_says_why(casino, devices):
    await casino.start(stacked("6C 9H 5H 8D", "casino"))
    ann = await devices.player(casino, "Ann")
    await ann.bet(60)
    await expect(ann.button("Stand")).to_be_enabled()
    await expect(ann.button("Double")).to_have_text("Double too few chips")
    await expect(ann.button("Double")).to_be_disabled()
    await expect(ann.button("Split")).to_have_count(0)
    await ann.button("Double").tap(force=True)
    await ann.sees("You do not have the chips to double.", "#toast")


async def test_a_finger_that_came_down_on_stand_does_not_bet_again(casino, devices):
    await casino.start(stacked(TIE * 2))
    ann = await devices.player(casino, "Ann", reduced_motion="reduce")
    await ann.bet(10)
    await expect(ann.button("Stand")).to_be_enabled()
    await ann.button("Stand").dispatch_event("pointerdown")
    table = casino.table("t")
    casino.parts.runner.run(table, table.game.skip, "Ann")
    await expect(ann.button("Bet 10 again")).to_be_enabled()
    await ann.button("Bet 10 again").dispatch_event("click", {"detail": 1})
    await ann.say("done")
    await ann.sees("Ann: done", "#log")
    assert seat_of(casino).bet == 0


async def test_a_double_tap_or_a_doubled_enter_grants_once(casino, devices):
    await casino.start(stacked(""))
    await casino.client("Bob", "t")
    ann = await devices.player(casino, "Ann")
    await ann.press("Menu", "Settings", "Host", "Give the key")
    await ann.enter("The host key", f"/host {casino.host_key}")
    await ann.press("Bob", "Give chips")
    await ann.field("How many for Bob?").fill("20")
    await ann.field("How many for Bob?").evaluate("({ form }) => [1, 2].forEach(() => form.requestSubmit())")
    await ann.sees("120 chips", "#sheet-body")
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await ann.button("Give 50").evaluate(DOUBLE_TAP)
    await ann.press("Close")
    await ann.say("done")
    await ann.sees("Ann: done", "#log")
    assert seat_of(casino, "Bob").balance == 170 * CHIP


async def test_a_double_tap_spends_one_try_at_a_pin(casino, devices):
    await casino.start(stacked(""))
    await (await casino.client("Ann")).set_pin("1234")
    ann = await devices.new()
    await ann.page.goto(f"http://{HOST}:{casino.port}/")
    await ann.log_in("Ann")
    for pin, left in (("9999", 4), ("8888", 3)):
        await ann.page.get_by_label("PIN").fill(pin)
        await ann.button("Play").evaluate("button => [1, 2].forEach(() => button.form.requestSubmit())")
        await ann.sees(f"Tries left: {left}")
