"""All that is not a round: the door, the lobby, talk, pages and the host."""

import csv
import re

from playwright.async_api import expect

from tests.browsers import DESKTOP, HOST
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


async def test_the_lobby_leads_to_watching_sitting_and_sitting_out(casino, devices):
    await casino.start('[tables.t]\n[tables."the den"]')
    ann = await devices.player(casino, "Ann", table="")
    await casino.client("fox", "the den")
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


async def test_a_link_to_no_table_says_so_in_the_lobby(casino, devices):
    await casino.start()
    ann = await devices.player(casino, "Ann", table="nowhere")
    await ann.sees("nowhere", "#toast")
    await expect(ann.button("Sit at party")).to_be_visible()


async def test_a_private_table_is_opened_from_a_form_and_joined_by_its_code(casino, devices):
    await casino.start()
    ann, bob = [await devices.player(casino, name, table="") for name in ("Ann", "Bob")]
    await ann.press("Open a table")
    form = ann.page.get_by_role("dialog")
    await form.get_by_label("rules").first.select_option("classic")
    await form.get_by_label("private").check()
    await form.get_by_label("tournament rounds").fill("many")
    await expect(ann.button("Open it")).to_be_disabled()
    await form.get_by_label("tournament rounds").fill("1")
    await ann.press("Open it")
    await ann.sees("second player")
    await bob.enter("A private table's code", (code := ann.page.url.partition("#")[2]).lower())
    await ann.sees("Start when everyone is seated.")
    settings = casino.table(code).view.settings
    assert (settings.preset, settings.private, settings.tournament_rounds) == ("classic", True, 1)


async def test_a_tournament_ends_on_a_podium(casino, devices):
    await casino.start(stacked("TC 9S 8D QH 7C TD", "casino", tournament_rounds=1))
    ann, bob = [await devices.player(casino, name) for name in ("Ann", "Bob")]
    await ann.press("Start the tournament")
    for tab in (ann, bob):
        await tab.bet(10)
    for tab in (ann, bob):
        await tab.press("Stand")
    places = bob.page.get_by_role("list", name="The podium").get_by_role("listitem")
    await expect(places).to_have_text(["1stAnn110 chips", "2ndBob90 chips"])


async def test_a_players_text_is_only_text(casino, devices):
    await casino.start(stacked(A_WIN))
    ann = await devices.player(casino, "Ann", size=DESKTOP)
    markup = "<img src=x onerror=alert(1)> &amp; <b>hi</b>"
    fox = await casino.client("fox", "t")
    await fox.say(markup)
    await ann.enter("Message", "привет 🎉")
    await ann.sees(f"fox: {markup}", "#log")
    await ann.sees("Ann: привет 🎉", "#log")
    assert await ann.page.locator("img, #log b").count() == 0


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
    await ann.press("Close", "Menu", "Scores", "Your page")
    await ann.sees("Ann has 130 chips.", "#sheet")
    await expect(ann.page.locator("#sheet figure")).to_contain_text("130")


async def test_the_theme_follows_the_system_until_one_is_chosen(casino, devices):
    await casino.start(stacked(A_WIN))
    ann = await devices.player(casino, "Ann", color_scheme="light")
    root = ann.page.locator("html")
    await expect(root).to_have_css("color-scheme", "light only")
    await ann.page.emulate_media(color_scheme="dark")
    await expect(root).to_have_css("color-scheme", "dark")
    await ann.press("Menu", "Settings", "Light or dark")
    await ann.page.reload()
    await expect(root).to_have_css("color-scheme", "light only")
