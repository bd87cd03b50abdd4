"""The page stakes what was tapped, once."""

import asyncio

from playwright.async_api import expect

from bj_protocol import CHIP
from tests.browser.sockets import QuietSocket
from tests.browsers import DOUBLE_TAP_SECONDS, SMALL_PHONE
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


async def test_rounds_bet_by_chips_alone_between_narrow_limits_each_stake_what_was_tapped(casino, devices):
    await casino.start(stacked(TIE * 3, min_bet=25, max_bet=60))
    ann = await devices.player(casino, "Ann")
    for chips in ([25, 25], [25, 5, 1], [25]):
        await ann.sees("YOUR BET")
        for chip in chips:
            await ann.button(f"Add {chip}").tap()
        await expect(ann.page.locator("#place")).to_have_text(f"Bet {sum(chips)}")
        await ann.page.locator("#place").tap()
        await ann.press("Stand")
        assert seat_of(casino).hands[0].stake == sum(chips) * CHIP


async def test_a_quick_tap_on_the_next_chip_counts_unless_it_has_just_appeared(casino, devices):
    await casino.start(stacked(""))
    ann = await devices.player(casino, "Ann", size=SMALL_PHONE)
    for was_in_sight, chips in [(True, "30"), (False, "35")]:
        await expect(ann.button("Add 25")).to_be_enabled()
        await asyncio.sleep(DOUBLE_TAP_SECONDS)
        await ann.button("Add 25").evaluate("(chip, hidden) => (chip.hidden = hidden)", not was_in_sight)
        await ann.page.evaluate(QUICK_TAPS, ["#chips [data-value='5']", "#chips [data-value='25']"])
        await expect(ann.field("Bet")).to_have_value(chips)


async def test_chips_that_the_deal_overtakes_are_cleared_and_the_player_is_told(casino, devices):
    await casino.start(stacked("TC TH TS TD  TC 9C TH TS 9S TD", bet_seconds=300))
    bob, table = await casino.client("Bob", "t"), casino.table("t")
    ann = await devices.player(casino, "Ann")
    for has_bet in (False, True):
        await ann.press("Add 25")
        await bob.bet(CHIP)
        if not has_bet:
            casino.parts.runner.run(table, table.game.skip, "Ann")
        await until(lambda: bob.decision)
        await bob.act("stand")
        await ann.sees("Your 25 was not placed in time, so it is cleared.", "#toast")
        await ann.press(*["Stand"] * has_bet, "Add 5", "Bet 5")
        await ann.sees("Waiting for Bob")
        assert seat_of(casino).bet == 5 * CHIP


async def test_a_live_side_bet_is_shown_and_kept_by_a_new_tab_and_by_one_that_takes_the_seat_back(
    casino, devices
):
    await casino.start(stacked("", "party", bet_seconds=300))
    await casino.client("Bob", "t")
    ann = await devices.player(casino, "Ann")
    await ann.command("/side pairs 5")
    await ann.sees("Pairs: 5")
    await ann.bet(10)
    await ann.sees("Waiting for Bob")
    again = await ann.another()
    await again.sees("Pairs: 5")
    await again.bet(20)
    await until(lambda: seat_of(casino).bet == 20 * CHIP)
    assert seat_of(casino).side_bets == {"perfect_pairs": 5 * CHIP}
    await again.press("Take back")
    await again.sees("YOUR BET")
    seat = seat_of(casino)
    assert (seat.bet, seat.balance, seat.sitting_out) == (0, 100 * CHIP, False)
    await ann.press("Play here")
    await ann.sees("Pairs: 5")


async def test_what_is_sent_into_a_quiet_connection_arrives_or_comes_back_or_is_warned_of(casino, devices):
    await casino.start(stacked("", bet_seconds=300))
    await casino.client("Bob", "t")
    ann, socket = await QuietSocket.player(devices, casino, "Ann")
    await ann.press("Add 25")
    for arrives in (False, True):
        socket.go_quiet(still_sends=arrives)
        await ann.press("Bet 25")
        await ann.sees("Placing…", "#place")
        await until(lambda arrives=arrives: bool(seat_of(casino).bet) == arrives)
        await socket.drop()
        if arrives:
            await ann.sees("Waiting for Bob")
            await expect(ann.page.locator("#toast")).to_be_empty()
        else:
            await ann.sees("Your bet of 25 chips was not placed", "#toast")
        await expect(ann.field("Bet")).to_have_value("" if arrives else "25")

    for send in (lambda: ann.press("Take back"), lambda: ann.say("anyone there?")):
        await ann.has_been_heard()
        socket.go_quiet()
        await send()
        await expect(ann.page.locator("#toast")).to_be_empty()
        await socket.drop()
        await ann.sees("may not have arrived", "#toast")
        await expect(ann.page.locator("#trouble")).to_be_empty()
        await expect(ann.button("Take back").or_(ann.field("Message")).first).to_be_visible()
    await expect(ann.field("Message")).to_have_value("anyone there?")


async def test_a_finger_that_came_down_on_stand_does_not_bet_again(casino, devices):
    await casino.start(stacked(TIE * 2))
    ann = await devices.player(casino, "Ann")
    await ann.bet(10)
    await expect(ann.button("Stand")).to_be_enabled()
    await ann.button("Stand").dispatch_event("pointerdown")
    table = casino.table("t")
    casino.parts.runner.run(table, table.game.skip, "Ann")
    await expect(ann.button("Bet 10 again")).to_be_enabled()
    await ann.button("Bet 10 again").dispatch_event("click", {"detail": 1})
    await ann.has_been_heard()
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
    await ann.has_been_heard()
    assert seat_of(casino, "Bob").balance == 170 * CHIP
