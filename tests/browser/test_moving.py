"""What belongs to one table or tab does not carry over to the next, and a hand in play does."""

from playwright.async_api import expect

from tests.browsers import DESKTOP, HOST
from tests.servers import stacked

TWO_TABLES = stacked("TC 6H TH TD 9S", "casino") + stacked("2C 9H 3H TD 5S", "casino").replace("s.t", "s.u")


async def test_a_hint_stays_at_its_table_and_an_old_tab_or_link_comes_to_the_hand_in_play(casino, devices):
    await casino.start(TWO_TABLES)
    first = await devices.player(casino, "Ann", size=DESKTOP)
    second = await first.another()
    await first.sees("somewhere else", "#door-text")
    await second.bet(10)
    await second.press("Odds")
    await second.sees("best", "#choices")
    await second.press("Stand")
    await second.sees("YOUR BET")
    await second.enter("Message", "/join u")
    await expect(second.page.locator("#title")).to_have_text("u")
    await second.bet(50)
    await second.sees("YOUR TURN")
    assert "best" not in await second.page.locator("#choices").inner_text()

    await first.press("Play here")
    await second.sees("somewhere else", "#door-text")
    await first.sees("YOUR TURN")
    assert await first.cards() == ["2C 3H"]

    await first.page.goto(f"http://{HOST}:{casino.port}/?from=a-chat#t")
    await first.sees("Leave? Your stake of 50 stands")
    assert "Ann" in casino.table("u").view.turns
    await first.press("Yes")
    await expect(first.page.locator("#title")).to_have_text("t")
