"""What belongs to one table, tab or player does not carry over to the next."""

from playwright.async_api import expect

from tests.browsers import DESKTOP, HOST
from tests.servers import stacked

TWO_TABLES = stacked("TC 6H TH TD 9S", "casino") + stacked("2C 9H 3H TD 5S", "casino").replace("s.t", "s.u")


async def moves_to_u_and_bets(tab):
    await tab.enter("Message", "/join u")
    await expect(tab.page.locator("#title")).to_have_text("u")
    await tab.bet(50)
    await tab.sees("YOUR TURN")


async def test_a_hint_stays_at_its_table(casino, devices):
    await casino.start(TWO_TABLES)
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    await ann.bet(10)
    await ann.press("Odds")
    await ann.sees("best", "#choices")
    await ann.press("Stand")
    await ann.sees("YOUR BET")
    await moves_to_u_and_bets(ann)
    assert "best" not in await ann.page.locator("#choices").inner_text()


async def test_an_old_tab_comes_back_to_the_hand_that_is_in_play(casino, devices):
    await casino.start(TWO_TABLES)
    first = await devices.player(casino, "Ann", size=DESKTOP)
    await first.sees("YOUR BET")
    second = await first.another()
    await second.sees("YOUR BET")
    await moves_to_u_and_bets(second)
    await first.press("Play here")
    await first.sees("YOUR TURN")
    assert await first.cards() == ["2C 3H"]


async def test_a_link_to_another_table_asks_before_it_gives_up_a_hand(casino, devices):
    await casino.start(TWO_TABLES)
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    await moves_to_u_and_bets(ann)
    await ann.page.goto("about:blank")
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t")
    await ann.sees("Leave? Your stake of 50 stands")
    assert "Ann" in casino.table("u").view.turns
    await ann.press("Yes")
    await expect(ann.page.locator("#title")).to_have_text("t")


async def test_the_next_player_at_a_tab_does_not_go_on_watching(casino, devices):
    await casino.start("[tables.t]")
    tab = await devices.player(casino, "Ann", size=DESKTOP)
    await tab.enter("Message", "/watch")
    await tab.sees("WATCHING")
    await tab.enter("Message", "/quit")
    await tab.press("Use another name")
    await tab.log_in("Bea")
    await tab.sees("YOUR BET")


async def test_a_tab_that_takes_the_seat_back_keeps_its_side_bets(casino, devices):
    await casino.start('[tables.t]\nrules = "party"')
    first = await devices.player(casino, "Ann", size=DESKTOP)
    await first.first_side_bet()
    await first.sees("Pairs: 1")
    await (await first.another()).sees("YOUR BET")
    await first.press("Play here")
    await first.sees("Pairs: 1")
