"""A player who was away is told what they missed, and finds what they left."""

import re

import pytest
from playwright.async_api import expect

from bj_protocol import CHIP
from bj_protocol import commands as cmd
from bj_protocol.rules import HOLD_SECONDS
from tests.browser.sockets import QuietSocket
from tests.browsers import HOST
from tests.servers import stacked, until

ELEVEN = "6C 5H TH TD "


async def phone(casino, devices, table="t"):
    ann = await devices.new()
    socket = await QuietSocket.under(ann)
    await ann.page.goto(f"http://{HOST}:{casino.port}/#{table}")
    await ann.log_in("Ann")
    await expect(ann.page.locator("#game")).to_be_visible()
    return ann, socket


async def go_offline(casino, socket):
    await socket.drop(for_now=True)
    await until(lambda: not (player := casino.parts.players.get("Ann")) or player.login is None)


@pytest.mark.parametrize("way_back", ["by itself", "in a new tab"])
async def test_a_hand_that_the_table_stood_is_told_though_a_friend_has_played_on(
    casino, devices, clock, way_back
):
    await casino.start(stacked("6C 5H TS 9S TH TD  9C 9D 8C 9H"), clock=clock)
    ann, socket = await phone(casino, devices)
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
    if way_back == "in a new tab":
        await (old := ann).page.evaluate(
            "() => { window.WebSocket = class { static OPEN = 1; close() {} }; }"
        )
    socket.up = True
    ann = ann if way_back == "by itself" else await old.another()
    await ann.sees(
        "While you were away the table stood on 11, and you lost 40. Your seat was kept.", "#toast"
    )
    await ann.page.reload()
    await ann.sees("Waiting for Bob")
    await expect(ann.page.locator("#log")).not_to_contain_text("away")


async def test_a_seat_that_was_given_up_is_told(casino, devices, clock):
    await casino.start(stacked(ELEVEN), clock=clock)
    ann, socket = await phone(casino, devices)
    await ann.bet(40)
    await ann.sees("YOUR TURN")
    await go_offline(casino, socket)
    clock.advance(HOLD_SECONDS + 10)
    socket.up = True
    await ann.sees("stood on 11, and you lost 40. Your seat was given up, and you have sat down", "#toast")


async def test_chat_and_a_grant_are_told_once_each(casino, devices):
    await casino.start(stacked(""))
    ann, socket = await phone(casino, devices)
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


async def test_a_result_that_leaving_cuts_short_is_told(casino, devices):
    await casino.start(stacked(ELEVEN) + "[tables.u]", card_seconds=0.2)
    ann = await devices.player(casino, "Ann")
    await ann.bet(40)
    await ann.sees("YOUR TURN")
    await ann.press("Lobby", "Yes")
    await ann.sees("Your last hand: 11 loses to 20, you lost 40.", "#toast")


async def test_a_half_filled_form_outlasts_the_connection(casino, devices):
    await casino.start()
    ann, socket = await phone(casino, devices, "")
    await ann.press("Open a table")
    await ann.page.get_by_label("Min bet").fill("7")
    await go_offline(casino, socket)
    await ann.sees("Reconnecting", "#trouble")
    await ann.page.get_by_label("Type a name").fill("Late game")
    socket.up = True
    await expect(ann.page.locator("#trouble")).to_be_empty()
    await expect(ann.page.get_by_label("Min bet")).to_have_value("7")
    await ann.press("Open it")
    await ann.sees("Late game", "#title")
    assert casino.table("Late game").view.settings.min_bet == 7 * CHIP


async def test_a_private_table_has_its_title_and_its_openers_lobby_can_close_it(casino, devices):
    await casino.start()
    ann = await devices.player(casino, "Ann", "")
    await ann.press("Open a table")
    await ann.page.get_by_label("Unlisted").check()
    await ann.page.get_by_label("Type a name").fill("Late game")
    await ann.press("Open it")
    await ann.sees("Late game", "#title")
    code = ann.page.url.rpartition("#")[2]
    await ann.press("Lobby")
    await ann.sees(f"Private, with the code {code}", "#tables")
    await ann.press("Close Late game")
    await expect(ann.button("Sit at Late game")).to_have_count(0)
    assert code not in [table.view.table for table in casino.parts.tables.all]


async def test_the_hosts_call_shows_over_an_open_page_and_alerts(casino, devices):
    await casino.start(stacked("") + "[tables.u]")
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
