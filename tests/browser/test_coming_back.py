"""Reloads, lost links, second tabs and killed processes."""

import asyncio

import psutil
import pytest
from playwright.async_api import expect

from bj_protocol.errors import Refusal
from tests.browsers import HOST
from tests.servers import ServerProcess, stacked, until

EIGHTS = stacked("8C 6H 8H TD 3C 9S KD QS", "casino")


async def in_mid_split(devices, server):
    ann = await devices.player(server, "Ann")
    await ann.bet(10)
    await ann.press("Split")
    await ann.sees("Hand 1 of 2: 11")
    return ann


async def finish(ann):
    await ann.sees("Hand 1 of 2: 11")
    assert await ann.cards() == ["8C 3C", "8H"]
    await ann.press("Double")
    await ann.sees("Hand 2 of 2: 18")
    await ann.press("Stand")
    await ann.sees("You have 130 chips")


async def test_a_reload_in_mid_split_comes_back_to_the_same_hands(casino, devices):
    await casino.start(f"[tables.other]\n{EIGHTS}")
    ann = await in_mid_split(devices, casino)
    await ann.page.reload()
    await ann.sees("Hand 1 of 2")
    await ann.page.goto(f"http://{HOST}:{casino.port}/?from=a-chat")
    await finish(ann)


async def test_a_killed_server_is_waited_for_and_nothing_typed_meanwhile_is_played(tmp_path, devices):
    with ServerProcess(tmp_path / "data", EIGHTS) as server:
        ann = await in_mid_split(devices, server)
        await asyncio.to_thread(server.stop, kill=True)
    await ann.sees("Reconnecting", "#trouble")
    await expect(ann.button("Hit")).to_have_count(0)
    await ann.page.keyboard.type("hs")
    with ServerProcess(tmp_path / "data", EIGHTS, port=server.port):
        await finish(ann)
        await expect(ann.page.locator("#trouble")).to_be_empty()


async def test_a_killed_gateway_is_started_again_and_its_players_come_back(tmp_path, devices):
    with ServerProcess(tmp_path / "data", EIGHTS) as server:
        ann = await in_mid_split(devices, server)
        (gateway,) = psutil.Process(server.process.pid).children()
        gateway.kill()
        await ann.sees("Reconnecting", "#trouble")
        await finish(ann)
        await server.logs("The web gateway stopped")


async def test_a_link_that_goes_silent_is_given_up_and_what_was_tapped_into_it_is_lost(casino, devices):
    await casino.start(EIGHTS)
    ann, links = await devices.new(), []

    def route(page):
        server = page.connect_to_server()
        links.append(page)
        page.on_message(lambda message: page in links and server.send(message))
        server.on_message(lambda message: page in links and page.send(message))

    await ann.page.route_web_socket("**/socket", route)
    await ann.page.goto(f"http://{HOST}:{casino.port}/")
    await ann.log_in("Ann")
    await ann.bet(10)
    await ann.press("Split")
    await ann.sees("Hand 1 of 2: 11")
    links.clear()
    await ann.press("Hit")
    await until(lambda: links)
    await finish(ann)


async def test_a_second_tab_takes_over_and_the_first_says_so_and_can_take_it_back(casino, devices):
    await casino.start(EIGHTS)
    first = await in_mid_split(devices, casino)
    second = await first.another()
    await second.sees("Hand 1 of 2: 11")
    await first.sees("somewhere else", "#door-text")
    await first.press("Play here")
    await second.sees("somewhere else", "#door-text")
    await finish(first)


async def test_a_page_of_another_version_reloads_itself(casino, devices):
    await casino.start(EIGHTS)
    ann = await devices.player(casino, "Ann")
    greetings = ['{"type": "greeting", "at": 0, "version": "newer", "needs_password": false}']
    await ann.page.route_web_socket(
        "**/socket", lambda page: page.send(greetings.pop()) if greetings else page.connect_to_server()
    )
    await ann.page.reload()
    await ann.sees("YOUR BET")
    assert greetings == []


async def test_back_closes_a_page_and_stays_at_the_table(casino, devices):
    await casino.start(EIGHTS)
    ann = await in_mid_split(devices, casino)
    await ann.press("Menu", "This table", "Rules")
    await expect(ann.page.get_by_role("dialog", name="Rules")).to_be_visible()
    await ann.page.go_back()
    await expect(ann.page.get_by_role("dialog")).to_have_count(0)
    assert ann.page.url.endswith("/#t")
    await ann.page.go_back()
    await ann.press("No")
    await finish(ann)
    await ann.page.go_back()
    await ann.press("Sit at t")
    await ann.sees("You have 130 chips")


async def test_the_last_bet_the_mutes_and_the_hosts_rights_outlast_a_reload(casino, devices):
    await casino.start(EIGHTS)
    ann = await in_mid_split(devices, casino)
    await finish(ann)
    fox = await casino.client("fox")
    await ann.say(f"/host {casino.host_key}")
    await ann.enter("Message", "/mute Fox")
    await ann.sees("is muted")
    await ann.page.reload()
    await expect(ann.button("Bet 10 again")).to_be_visible()
    await fox.join("t")
    await fox.say("boo")
    await ann.say("/grant fox 5")
    await ann.sees("is given 5", "#log")
    await expect(ann.page.locator("#log")).not_to_contain_text("boo")


async def test_someone_who_waits_for_a_seat_still_does_after_a_restart(casino, devices):
    await casino.start(config := stacked("", seats=1))
    await casino.client("fox", "t")
    await (await devices.player(casino, "Ann")).sees("IN LINE")
    owl = await casino.client("owl")
    with pytest.raises(Refusal):
        await owl.join("t")
    await owl.join("t", watch=True)
    await casino.start(config)
    await until(lambda: {"Ann", "owl"} <= set(casino.table("t").audience.connections))
    assert list(casino.table("t").view.waiting) == ["Ann", "owl"]
