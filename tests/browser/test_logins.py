"""Nobody is locked out of their name, and a device that is signed out stays out."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from bj_protocol import CHIP
from bj_protocol import commands as cmd
from tests.browsers import DOUBLE_TAP_SECONDS, HOST
from tests.servers import stacked, until

TIE = "TC TH TS TD "
KEPT = "Object.fromEntries([localStorage, sessionStorage].flatMap(Object.entries))"


async def asks_for(casino, devices, name):
    tab = await devices.new()
    await tab.page.goto(f"http://{HOST}:{casino.port}/#t")
    await tab.log_in(name)
    await tab.sees("is taken here")
    await tab.press("Ask the host")
    await tab.sees("Your code is", "#door-text")
    return tab, (await tab.page.locator("#door-text").inner_text()).rstrip(".")[-4:]


async def hosting(casino, devices, name="Hal"):
    host = await devices.player(casino, name)
    await host.say(f"/host {casino.host_key}")
    await host.sees("You are a host")
    await host.press("Close")
    return host


async def test_one_tap_each_lets_a_friend_back_in_and_not_a_second_asker(casino, devices):
    await casino.start(stacked(TIE, bet_seconds=300, turn_seconds=300))
    await (before := await casino.client("Ann")).unlock_host(casino.host_key)
    await before.request(cmd.Grant("Ann", 23 * CHIP))
    await before.close()
    await until(lambda: not casino.parts.players)
    ann, code = await asks_for(casino, devices, "ann")
    await ann.sees("No host is connected")
    host = await hosting(casino, devices)
    stranger, other_code = await asks_for(casino, devices, "Ann")
    await host.bet(10)
    await host.sees(f"the code {code} asks to be Ann, and so does {other_code}.", "#call")
    await expect(host.button("Stand")).to_be_enabled()
    await host.button("Let in").first.tap()
    await ann.sees("123", ".own")
    await expect(stranger.field("Name")).to_be_visible()
    await expect(host.page.locator("#call")).to_be_hidden()
    assert other_code != code and casino.parts.players["Ann"].login


async def test_the_host_is_warned_of_a_name_that_is_playing_and_the_asker_may_give_up(casino, devices):
    await casino.start(stacked(""))
    await (await casino.client("Ann", "t")).set_pin("1234")
    host = await hosting(casino, devices)
    asker, _ = await asks_for(casino, devices, "Ann")
    await host.sees("Careful: Ann is playing right now.", "#call")
    await host.press("Ignore")
    await expect(host.page.locator("#call")).to_be_hidden()
    await asker.press("Cancel")
    await asker.page.get_by_label("PIN").fill("1234")
    await asker.press("Play")
    await asker.sees("YOUR BET")


async def test_a_phone_that_signs_out_keeps_nothing_and_cannot_come_back(casino, devices):
    await casino.start(stacked(""), password="sesame")
    ann = await devices.new()
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t")
    await ann.page.get_by_label("Password").fill("sesame")
    await ann.log_in("Ann")
    await ann.say(f"/host {(key := casino.host_key)}")
    await ann.sees("You are a host")
    kept = await ann.page.evaluate(KEPT)
    secrets = ["sesame", kept["blackjack-night:token"]]
    assert all(secret in kept.values() for secret in secrets) and key not in str(kept)
    await ann.press("Close", "Menu", "Settings")
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await ann.page.get_by_role("button", name="Sign out", exact=True).tap()
    await ann.sees("You have no PIN, so only the host could let you back in as Ann.")
    await ann.press("Yes")
    await ann.sees("You have signed out.", "#door-text")
    assert not {*secrets, "Ann"} & set((await ann.page.evaluate(KEPT)).values())
    await ann.page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    await ann.page.reload()
    await ann.sees("The name Ann is taken")


async def test_signing_the_others_out_ends_a_lost_phone_and_leaves_this_one_a_host(casino, devices):
    await casino.start(stacked(""))
    await (first := await casino.client("Hal", token=(lost_token := "b" * 48))).set_pin("1234")
    await first.close()
    host = await devices.new()
    await host.page.goto(f"http://{HOST}:{casino.port}/#t")
    await host.log_in("Hal")
    await host.page.get_by_label("PIN").fill("1234")
    await host.press("Play")
    await host.say(f"/host {casino.host_key}")
    await host.press("Close", "Menu", "Settings", "Sign out other devices")
    await host.sees("Every other device is signed out.", "#toast")
    await host.page.reload()
    await host.press("Menu", "Host")
    await expect(host.button("Start the show")).to_be_visible()
    lost = await casino.page()
    assert (await lost.hello("Hal", token=lost_token))["type"] == "refused"


async def test_each_tab_keeps_its_name_and_the_hosts_key_stays_with_its_own(casino, devices):
    await casino.start(stacked(""))
    first = await hosting(casino, devices)
    second = await first.another()
    await second.press("Menu", "Leave the game", "Use another name")
    await second.log_in("Bob")
    await second.press("Menu", "Settings", "Host")
    await expect(second.button("Give the key")).to_be_visible()
    await first.page.reload()
    await first.sees("Hal", ".own")
    await first.press("Menu", "Host")
    await expect(first.button("Start the show")).to_be_visible()
    assert casino.parts.players["Bob"].login and not casino.parts.players["Bob"].login.is_host


async def test_what_release_1_1_0_kept_in_a_browser_still_logs_in_and_its_key_is_dead(casino, devices):
    await casino.start(stacked(""))
    await (await casino.client("Hal", token=(token := "a" * 48))).close()
    kept = {"name": "Hal", "token": token, "password": "", "host_key": "0123456789abcdef", "theme": "paper"}
    hal = await devices.new()
    await hal.page.goto(f"http://{HOST}:{casino.port}/healthz")
    await hal.page.evaluate(
        "kept => Object.assign(localStorage, kept)", {f"blackjack-night:{k}": v for k, v in kept.items()}
    )
    for _ in range(2):
        await hal.page.goto(f"http://{HOST}:{casino.port}/?{_}")
        await hal.sees("Hal", ".own")
    assert not casino.parts.players.hosts


async def test_a_browser_that_cannot_save_says_so_before_the_first_bet(casino, devices):
    await casino.start(stacked(""))
    ann = await devices.new()
    await ann.page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t")
    await ann.log_in("Ann")
    await ann.sees("This browser cannot save your login.", "#toast")
    await ann.sees("YOUR BET")


async def test_a_ban_offers_no_way_back(casino, devices):
    await casino.start(stacked(""))
    ann, host = await devices.player(casino, "Ann"), await casino.client("host")
    await host.unlock_host(casino.host_key)
    await host.request(cmd.Ban("Ann"))
    await ann.sees("You leave with", "#door-text")
    await expect(ann.button("Play here")).to_have_count(0)


async def test_the_pin_is_offered_when_the_night_ends_and_covers_no_result(casino, devices):
    await casino.start(stacked(TIE, bet_seconds=300), card_seconds=0.2)
    ann = await devices.player(casino, "Ann")
    await ann.bet(10)
    await ann.press("Stand")
    await ann.sees("you broke even", ".result")
    await expect(ann.page.locator("#toast")).to_be_empty()
    await (bob := await casino.client("Bob")).unlock_host(casino.host_key)
    await bob.request(cmd.LastHands("t", 0))
    await ann.sees("A PIN keeps your name and chips", "#toast")
    await ann.press("Set a PIN")
    await expect(ann.page.get_by_label("New PIN")).to_be_visible()


@pytest.mark.parametrize("way", [("Settings", "Sign out$", "Yes"), ("Leave the game", "Use another name")])
async def test_a_borrowed_page_holds_nothing_of_the_last_person(casino, devices, way):
    await casino.start(stacked(""))
    bob = await casino.client("Bob")
    await bob.join(code := await bob.open_table(private=True))
    ann = await devices.player(casino, "Ann", code)
    await bob.say("a secret")
    await ann.press("Chat")
    await ann.sees("a secret", "#log")
    await ann.enter("Message", "/mute Bob")
    await ann.page.wait_for_function("() => sessionStorage['blackjack-night:choices']?.includes('bob')")
    assert "bob" not in str(await ann.page.evaluate("history.state"))
    await ann.field("Message").fill("half typed")
    await ann.press("Close", "Menu")
    for name in way:
        await asyncio.sleep(DOUBLE_TAP_SECONDS)
        await ann.page.get_by_role("button", name=re.compile(f"^{name}")).tap()
    if "Yes" in way:
        await ann.sees("You have signed out.", "#door-text")
    await ann.log_in("Cy")
    await ann.sees("Cy", ".own")
    left = await ann.page.content() + str(await ann.page.evaluate(KEPT)) + ann.page.url
    assert "a secret" not in left and code not in left
    assert await ann.page.evaluate("sessionStorage['blackjack-night:choices']") is None
    await ann.press("Chat")
    await expect(ann.field("Message")).to_have_value("")
