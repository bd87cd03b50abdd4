"""Opening a table by the form."""

from playwright.async_api import expect

from bj_protocol import CHIP
from tests.browser.sockets import QuietSocket


async def test_it_marks_a_wrong_field_outlasts_the_connection_and_opens_what_it_says(casino, devices):
    await casino.start("max_bet = 200\n[tables.t]\n[tables.u]")
    ann, socket = await QuietSocket.player(devices, casino, "Ann", "")
    await ann.press("Open a table")
    await ann.sees("The house's edge is 0.33%")
    wrong, field = ann.page.locator("label:has([aria-invalid=true])"), ann.page.get_by_label
    await ann.page.get_by_role("dialog").get_by_label("rules").first.select_option("classic")
    await field("Unlisted").check()
    await ann.page.get_by_text("House rules").tap()
    for label, bad, good, words in [
        ("Max bet", "500", "200", "The host allows bets of at most 200 chips."),
        ("Min bet", "300", "5", "“Max bet” cannot be below “Min bet”."),
        ("Penetration", "0,9", "0,5", "“Penetration” must be a number from 0 to 0.85"),
        ("Tournament rounds", "many", "1", "“Tournament rounds” must be"),
    ]:
        await field(label).first.fill(bad)
        await expect(wrong).to_contain_text(words)
        await expect(wrong.locator("input")).to_have_value(bad)
        await expect(ann.button("Open it")).to_be_disabled()
        await field(label).first.fill(good)
        await expect(wrong).to_have_count(0)

    await socket.drop(for_now=True)
    await ann.sees("Reconnecting", "#trouble")
    await field("Type a name").fill("Late game")
    socket.up = True
    await expect(ann.page.locator("#trouble")).to_be_empty()
    await expect(field("Min bet")).to_have_value("5")
    await ann.press("Open it")
    await ann.sees("Late game", "#title")
    await ann.sees("second player")
    view = casino.table(code := ann.page.url.rpartition("#")[2]).view
    settings = view.settings
    assert (settings.preset, settings.private, settings.tournament_rounds) == ("classic", True, 1)
    assert (settings.min_bet, view.rules.penetration) == (5 * CHIP, 0.5)

    await ann.press("Lobby")
    await ann.sees(f"Private, with the code {code}", "#tables")
    await ann.press("Close Late game")
    await expect(ann.button("Sit at Late game")).to_have_count(0)
    assert code not in [table.view.table for table in casino.parts.tables.all]
