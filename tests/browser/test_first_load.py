"""A first bet needs only part of the page, and nothing is lost while the rest is on its way."""

import asyncio

from playwright.async_api import expect

from tests.browsers import HOST
from tests.servers import stacked

#: A browser fetches six files at a time, and each six cost two round trips.
MOST_FILES = 18


async def test_a_bet_is_placed_before_the_rest_has_come_and_a_tap_on_the_menu_waits_for_it(casino, devices):
    await casino.start(stacked("TS 9C TH 8C"))
    ann, let_through, asked = await devices.new(), asyncio.Event(), []

    async def hold(route):
        await let_through.wait()
        await route.continue_()

    ann.page.on("request", lambda request: asked.append(request.url))
    await ann.page.route("**/later.js", hold)
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t", wait_until="domcontentloaded")
    await ann.log_in("Ann")
    await ann.press("Add 5", "Bet 5")
    await ann.sees("YOUR TURN")
    needed = [url for url in asked if url.endswith((".js", ".css")) and not url.endswith("later.js")]
    assert len(needed) <= MOST_FILES, needed
    await ann.press("Menu")
    let_through.set()
    await expect(ann.page.get_by_role("dialog", name="Menu")).to_be_visible()


async def test_if_the_rest_fails_to_come_the_page_loads_again(casino, devices):
    await casino.start(stacked("TS 9C TH 8C"))
    ann = await devices.new()
    await ann.page.route("**/later.js", lambda route: route.abort(), times=1)
    async with ann.page.expect_response("**/later.js"):
        await ann.page.goto(f"http://{HOST}:{casino.port}/#t", wait_until="commit")
    await ann.log_in("Ann")
    await ann.press("Menu")
    await expect(ann.page.get_by_role("dialog", name="Menu")).to_be_visible()


async def test_if_it_keeps_failing_the_player_is_told(casino, devices):
    await casino.start(stacked("TS 9C TH 8C"))
    ann, loads = await devices.new(), []
    ann.page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    await ann.page.route("**/later.js", lambda route: route.abort())
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t", wait_until="commit")
    await ann.sees("Part of this page did not load")
    assert len([load for load in loads if not load.redirected_from]) == 2
