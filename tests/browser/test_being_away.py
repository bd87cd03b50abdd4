"""A player who was away is told what they missed, and finds what they left."""

import re

from playwright.async_api import expect

from bj_protocol import CHIP
from bj_protocol import commands as cmd
from bj_protocol.rules import HOLD_SECONDS
from tests.browser.sockets import QuietSocket
from tests.servers import stacked, until

ELEVEN = "6C 5H TH TD "


async def go_offline(casino, socket):
    await socket.drop(for_now=True)
    await until(lambda: not (player := casino.parts.players.get("Ann")) or player.login is None)


async def test_a_hand_that_the_table_stood_is_told_in_a_new_tab_though_a_friend_has_played_on(
    casino, devices, clock
):
    await casino.start(stacked("6C 5H TS 9S TH TD  9C 9D 8C 9H"), clock=clock)
    ann, socket = await QuietSocket.player(devices, casino, "Ann")
    bob = await casino.client("Bob", "t")
    await bob.bet(CHIP)
    await ann.bet(40)
    await ann.sees("YOUR TURN")
    await go_offline(casino, socket)
    clock.advance(40)
    await until(lambda: bob.decision)
    await bob.act("stand")
    await until(lambda: bob.can_bet)
    await bob.bet(CHIP)
    await until(lambda: bob.decision)
    await ann.page.evaluate("() => { window.WebSocket = class { static OPEN = 1; close() {} }; }")
    socket.up = True
    ann = await ann.another()
    await ann.sees(
        "While you were away the table stood on 11, and you lost 40. Your seat was kept.", "#toast"
    )
    await ann.page.reload()
    await ann.sees("Waiting for Bob")
    await expect(ann.page.locator("#log")).not_to_contain_text("away")


async def test_chat_a_grant_and_a_seat_that_was_given_up_are_told_once_each(casino, devices, clock):
    await casino.start(stacked(ELEVEN), clock=clock)
    ann, socket = await QuietSocket.player(devices, casino, "Ann")
    bob = await casino.client("Bob", "t")
    await bob.unlock_host(casino.host_key)
    await bob.say("ha")
    await ann.sees("Bob: ha", "#ticker")
    await go_offline(casino, socket)
    await bob.say("ha")
    await bob.say("she has gone")
    await bob.request(cmd.Grant("Ann", 5 * CHIP))
    socket.up = True
    await ann.sees("While you were away your chips went from 100 to 105.", "#toast")
    chat = ann.page.locator("#log .chat")
    await expect(chat).to_have_text(["Bob: ha", "Bob: ha", "Bob: she has gone"])
    await ann.page.reload()
    await expect(chat).to_have_text(["Bob: ha", "Bob: ha", "Bob: she has gone"])

    await bob.leave()
    await ann.bet(40)
    await ann.sees("YOUR TURN")
    await go_offline(casino, socket)
    clock.advance(HOLD_SECONDS + 10)
    socket.up = True
    await ann.sees("stood on 11, and you lost 40. Your seat was given up, and you have sat down", "#toast")


async def test_a_hand_that_was_left_is_told_in_the_lobby(casino, devices):
    await casino.start(stacked("6C 5H TS 9S TH TD") + "[tables.u]")
    ann, bob = await devices.player(casino, "Ann"), await casino.client("Bob", "t")
    await bob.bet(CHIP)
    await ann.bet(40)
    await ann.sees("YOUR TURN")
    await ann.press("Lobby", "Yes")
    await until(lambda: bob.decision)
    await bob.act("stand")
    await ann.sees("A hand that you left has been settled. You now have 60 chips.", "#toast")


async def test_the_hosts_call_alerts_shows_over_an_open_page_and_takes_a_tap_or_a_key(casino, devices):
    await casino.start(stacked("") + "[tables.u]\n[tables.v]")
    ann, host = await devices.player(casino, "Ann"), await casino.client("host")
    await ann.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++; }")
    await ann.press("Menu", "Help")
    await expect(ann.page.get_by_role("dialog", name="Help")).to_be_visible()
    await host.unlock_host(casino.host_key)
    await host.request(cmd.Gather("u"))
    await expect(ann.page).to_have_title(re.compile("^● Come to u!"))
    assert await ann.page.evaluate("buzzes") == 1
    await ann.press("Join")
    await expect(ann.page.locator("#title")).to_have_text("u")

    await host.request(cmd.Gather("v"))
    await ann.press("Ignore")
    await expect(ann.page.locator("#call")).to_be_hidden()
    assert not casino.table("v").view.seats
    await host.request(cmd.Gather("v"))
    await ann.sees("calls you", "#call")
    await ann.field("Bet").press_sequentially("25j")
    await until(lambda: "Ann" in casino.table("v").view.seats)
