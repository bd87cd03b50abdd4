"""Reloads, lost links, second tabs and killed processes."""

import asyncio

import psutil
import pytest
from playwright.async_api import expect

from bj_protocol.errors import Refusal
from tests.browsers import HOST
from tests.servers import ServerProcess, stacked, until

EIGHTS = stacked("8C 6H 8H TD 3C 9S KD QS", "casino")


async def in_mid_split(devices, server, **options):
    ann = await devices.player(server, "Ann", **options)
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


async def test_a_split_the_last_bet_the_mutes_and_the_hosts_rights_outlast_a_reload(casino, devices):
    await casino.start(f"[tables.other]\n{EIGHTS}")
    ann = await in_mid_split(devices, casino)
    await ann.page.goto(f"http://{HOST}:{casino.port}/?from=a-chat")
    await finish(ann)
    fox = await casino.client("fox")
    await ann.say(f"/host {casino.host_key}")
    await ann.enter("Message", "/mute Fox")
    await ann.sees("is muted")

    # A page of another version reloads itself.
    greetings = ['{"type": "greeting", "at": 0, "version": "newer", "needs_password": false}']
    await ann.page.route_web_socket(
        "**/socket", lambda page: page.send(greetings.pop()) if greetings else page.connect_to_server()
    )
    await ann.page.reload()
    await expect(ann.button("Bet 10 again")).to_be_visible()
    assert greetings == []
    await fox.join("t")
    await fox.say("boo")
    await ann.command("/grant fox 5")
    await ann.sees("is given 5", "#log")
    await expect(ann.page.locator("#log")).not_to_contain_text("boo")


async def test_a_killed_gateway_or_server_is_waited_for_and_nothing_typed_meanwhile_is_played(
    tmp_path, devices
):
    with ServerProcess(tmp_path / "data", EIGHTS) as server:
        ann = await in_mid_split(devices, server)
        (gateway,) = psutil.Process(server.process.pid).children()
        gateway.kill()
        await ann.sees("Reconnecting", "#trouble")
        await ann.sees("Hand 1 of 2: 11")
        await server.logs("The web gateway stopped")
        await asyncio.to_thread(server.stop, kill=True)
    await ann.sees("Reconnecting", "#trouble")
    await expect(ann.button("Hit")).to_have_count(0)
    await ann.page.keyboard.type("hs")
    with ServerProcess(tmp_path / "data", EIGHTS, port=server.port):
        await finish(ann)
        await expect(ann.page.locator("#trouble")).to_be_empty()


async def test_a_link_that_goes_silent_is_given_up_and_what_was_tapped_into_it_is_lost(casino, devices):
    await casino.start(EIGHTS)
    links = []

    def route(page):
        server = page.connect_to_server()
        links.append(page)
        page.on_message(lambda message: page in links and server.send(message))
        server.on_message(lambda message: page in links and page.send(message))

    ann = await in_mid_split(devices, casino, carry_sockets=route)
    links.clear()
    await ann.press("Hit")
    await until(lambda: links)
    await finish(ann)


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
