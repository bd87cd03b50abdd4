"""All that is not a round: the door, the lobby, talk, pages and the host."""

import csv
import io
import re

from PIL import Image
from playwright.async_api import expect

from tests.browsers import HOST
from tests.end_to_end.test_invitations import scanned
from tests.servers import stacked

A_WIN = "7C QH 8H 8D KS"


async def test_the_door_asks_again_for_a_password_or_a_name_and_then_keeps_both(casino, devices):
    await casino.start(stacked(A_WIN), password="open $$ame")
    await casino.client("Ann", password="open $$ame")
    tab = await devices.new()
    await tab.page.goto(f"http://{HOST}:{casino.port}/")
    await tab.field("Password").fill("open")
    await tab.log_in("Ann")
    await tab.sees("password", "#door-text")
    await tab.enter("Password", "open $$ame")
    await tab.sees("taken", "#door-text")
    await tab.log_in("  Анна ")
    await tab.sees("YOUR BET")
    await tab.page.reload()
    await tab.sees("Анна", ".own")


async def test_the_theme_follows_the_system_until_one_is_chosen_and_the_invitation_scans(casino, devices):
    await casino.start("[tables.t]")
    ann = await devices.player(casino, "Ann", lively=True, reduced_motion="reduce", color_scheme="light")
    link = f"http://{HOST}:{casino.port}/#t"
    root = ann.page.locator("html")
    await expect(root).to_have_css("color-scheme", "light only")
    await ann.page.emulate_media(color_scheme="dark")
    await expect(root).to_have_css("color-scheme", "dark")
    await ann.press("Menu", "Invite friends")
    assert await ann.field("Link").input_value() == link
    assert scanned(Image.open(io.BytesIO(await ann.page.screenshot()))) == [link]
    await ann.press("Close", "Menu", "Settings", "Light or dark")
    await ann.page.reload()
    await expect(root).to_have_css("color-scheme", "light only")


async def test_a_link_to_no_table_leads_to_the_lobby_and_that_to_chat_watching_and_sitting(casino, devices):
    await casino.start('[tables.t]\n[tables."the den"]')
    ann = await devices.player(casino, "Ann", table="nowhere")
    await ann.sees("nowhere", "#toast")
    fox, markup = await casino.client("fox"), "<img src=x onerror=alert(1)> &amp; <b>hi</b>"
    await ann.say("привет 🎉")
    await ann.sees("Ann: привет 🎉", "#log")
    await ann.press("Close")
    await fox.say(markup)
    for where in ("#lobby", "#log"):
        await ann.sees(f"fox: {markup}", where)
    assert await ann.page.locator("img, b:text-is('hi')").count() == 0
    await fox.join("the den")
    await ann.sees("fox", "#tables")
    await ann.press("Watch the den")
    await ann.sees("WATCHING")
    await ann.page.reload()
    await ann.press("Take a seat")
    await ann.sees("YOUR BET")
    await ann.press("Menu", "Sit out")
    await ann.sees("SITTING OUT")
    await ann.press("Lobby", "Sit at t")
    await expect(ann.page).to_have_url(re.compile("/#t$"))
    assert "Ann" in casino.table("t").view.seats


async def test_history_card_by_card_its_export_and_the_players_own_page(casino, devices):
    await casino.start(stacked(A_WIN))
    ann = await devices.player(casino, "Ann")
    await ann.bet(30)
    await ann.press("Stand")
    await ann.sees("You have 130 chips")
    await ann.press("Menu", "Scores", "History")
    cards = ann.page.locator("#sheet .own .card")
    await expect(cards).to_have_count(2)
    await ann.press("Replay")
    await expect(cards).not_to_have_count(2)
    async with ann.page.expect_download() as coming:
        await ann.press("Export CSV")
    download = await coming.value
    (row,) = csv.DictReader((await download.path()).read_text("utf-8-sig").splitlines())
    assert download.suggested_filename.endswith(".csv") and row["net"] == "30"
    await ann.command("/me")
    await ann.sees("Ann has 130 chips.", "#sheet")
    await expect(ann.page.locator("#sheet figure")).to_contain_text("130")
