"""Nobody is locked out of their name, and a device that is signed out stays out."""

import asyncio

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


async def test_one_tap_each_lets_a_friend_back_in_and_not_a_second_asker_who_may_give_up(casino, devices):
    await casino.start(stacked(TIE, bet_seconds=300, turn_seconds=300))
    await (before := await casino.client("Ann")).unlock_host(casino.host_key)
    await before.request(cmd.Grant("Ann", 23 * CHIP))
    await before.set_pin("1234")
    await before.close()
    await until(lambda: not casino.parts.players)
    ann, code = await asks_for(casino, devices, "ann")
    await ann.sees("No host is connected")
    host = await devices.player(casino, "Hal")
    await host.command(f"/host {casino.host_key}")
    stranger, other_code = await asks_for(casino, devices, "Ann")
    await host.bet(10)
    await host.sees(f"the code {code} asks to be Ann, and so does {other_code}.", "#call")
    await expect(host.button("Stand")).to_be_enabled()
    await host.button("Let in").first.tap()
    await ann.sees("123", ".own")
    await expect(stranger.field("Name")).to_be_visible()
    await expect(host.page.locator("#call")).to_be_hidden()
    assert other_code != code and casino.parts.players["Ann"].login

    await stranger.press("Play", "Ask the host")
    await host.sees("Careful: Ann is playing right now.", "#call")
    await host.press("Ignore")
    await expect(host.page.locator("#call")).to_be_hidden()
    await stranger.press("Cancel")
    await stranger.page.get_by_label("PIN").fill("1234")
    await stranger.press("Play")
    await stranger.sees("123", ".own")


async def leaves_traces(tab, friend, code):
    """A private table's code, a line of its chat, a mute and half a message."""
    await tab.page.wait_for_url(f"**/#{code}")
    await friend.say("a secret")
    await tab.press("Chat")
    await tab.sees("a secret", "#log")
    await tab.enter("Message", "/mute Bob")
    await tab.page.wait_for_function("() => sessionStorage['blackjack-night:choices']?.includes('bob')")
    assert "bob" not in str(await tab.page.evaluate("history.state"))
    await tab.field("Message").fill("half typed")
    await tab.press("Close")


async def assert_the_next_person_finds_none(tab, code):
    await tab.log_in("Cy")
    await tab.sees("Cy", ".own")
    await tab.sees("YOUR BET")
    left = await tab.page.content() + str(await tab.page.evaluate(KEPT)) + tab.page.url
    assert "a secret" not in left and code not in left
    assert await tab.page.evaluate("sessionStorage['blackjack-night:choices']") is None
    await expect(tab.page.get_by_label("Message")).to_have_value("")


async def test_a_phone_that_signs_out_keeps_nothing_and_cannot_come_back(casino, devices):
    await casino.start(stacked(""), password="sesame")
    bob = await casino.client("Bob", password="sesame")
    await bob.join(code := await bob.open_table(private=True))
    ann = await devices.new()
    await ann.page.goto(f"http://{HOST}:{casino.port}/#{code}")
    await ann.page.get_by_label("Password").fill("sesame")
    await ann.log_in("Ann")
    await ann.sees("YOUR BET")
    await ann.command(f"/host {(key := casino.host_key)}")
    await ann.sees("You are a host")
    await leaves_traces(ann, bob, code)
    kept = await ann.page.evaluate("({ ...localStorage })")
    secrets = ["sesame", kept["blackjack-night:token"]]
    assert all(secret in kept.values() for secret in secrets) and key not in str(
        await ann.page.evaluate(KEPT)
    )
    await ann.press("Menu", "Settings")
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await ann.page.get_by_role("button", name="Sign out", exact=True).tap()
    await ann.sees("You have no PIN, so only the host could let you back in as Ann.")
    await ann.press("Yes")
    await ann.sees("You have signed out.", "#door-text")
    assert not {*secrets, "Ann"} & set((await ann.page.evaluate(KEPT)).values())
    await ann.page.get_by_label("Password").fill("sesame")
    await assert_the_next_person_finds_none(ann, code)
    await ann.page.evaluate("kept => (sessionStorage.clear(), Object.assign(localStorage, kept))", kept)
    await ann.page.reload()
    await ann.sees("The name Ann is taken")


async def test_a_page_that_is_lent_to_another_name_holds_nothing_of_the_last_person(casino, devices):
    await casino.start(stacked(""))
    bob = await casino.client("Bob")
    await bob.join(code := await bob.open_table(private=True))
    ann = await devices.player(casino, "Ann", code)
    await ann.command("/watch")
    await ann.sees("WATCHING")
    await leaves_traces(ann, bob, code)
    await ann.press("Menu", "Leave the game", "Use another name")
    await assert_the_next_person_finds_none(ann, code)


async def test_a_host_signs_a_lost_phone_out_and_stays_one_and_another_name_in_a_second_tab_is_none(
    casino, devices
):
    await casino.start(stacked(""))
    await (first := await casino.client("Hal", token=(lost_token := "b" * 48))).set_pin("1234")
    await first.close()
    host = await devices.new()
    await host.page.goto(f"http://{HOST}:{casino.port}/#t")
    await host.log_in("Hal")
    await host.enter("PIN", "1234")
    await host.sees("YOUR BET")
    await host.command(f"/host {casino.host_key}")
    await host.press("Menu", "Settings", "Sign out other devices")
    await host.sees("Every other device is signed out.", "#toast")
    lost = await casino.page()
    assert (await lost.hello("Hal", token=lost_token))["type"] == "refused"

    second = await host.another()
    await second.sees("YOUR BET")
    await second.command("/quit")
    await second.press("Use another name")
    await second.log_in("Bob")
    await second.sees("Bob", ".own")
    await second.command("/host")
    await expect(second.button("Give the key")).to_be_visible()
    await host.page.reload()
    await host.sees("Hal", ".own")
    await host.press("Menu", "Host")
    await expect(host.button("Start the show")).to_be_visible()
    assert not casino.parts.players["Bob"].login.is_host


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
