"""What a page is asked and told as it plays. How that is drawn and tapped is in tests/browser/."""

import re

from bj_client.coach.lessons.counting import TAGS_IN_WORDS
from bj_protocol import CHIP
from tests.servers import stacked, until


async def test_five_card_asks_for_each_ace_and_shows_the_coin(casino):
    await casino.start(stacked("AS 9D AH 9C", "five-card"))
    page = await casino.page("Ann")
    await page.bet(10)
    assert (await page.press("Ace as 11"))["note"] == "makes 20"
    await page.press("Stand")
    await page.until(lambda state: "coin" in state["felt"]["dealer"]["note"])
    assert page.own_hand["total"] == "20"


async def test_insurance_and_the_coach(casino):
    await casino.start(stacked("TC AH 6H 8D", "casino"))
    page = await casino.page("Ann", kept={"review": "on"})
    await page.bet(20)
    assert "Insure for 10" in (await page.asked("move"))["text"]
    await page.press("Insure")
    await page.offered("Hit")
    await page.press("Hint")
    while not (hint := (await page.next("hint"))["hint"])["best"]:
        pass
    assert hint["best"] == "surrender"
    await page.press("Stand")
    await page.hears("urrender")
    await page.until(lambda state: state["felt"]["result"])
    assert page.state["felt"]["result"]["amount"] == "you lost 30"


async def test_game_over_offers_a_new_game(casino):
    await casino.start(stacked("7C QH KH KD"))
    page = await casino.page("Ann")
    await page.bet("all")
    await page.press("Stand")
    await page.press("New game")
    assert page.state["prompt"]["title"] == "GAME OVER"
    assert (await page.asked("bet"))["stakes"]["largest"] == 100


async def test_even_money_and_a_new_bet_that_clears_the_cards(casino):
    await casino.start(stacked("AS 9S AD KH TH 7C", "casino"))
    page = await casino.page("Ann")
    await page.asked("bet")
    bob = await casino.client("Bob", "t")
    await page.bet(10)
    await bob.bet(5 * CHIP)
    await page.press("Even money")
    await bob.act("decline")
    await until(lambda: bob.decision and "stand" in bob.decision.options)
    await bob.act("stand")
    await page.asked("bet")
    await bob.bet(7 * CHIP)
    await page.until(lambda state: state["felt"]["seats"][1]["stake"] == "7")
    own, other = page.state["felt"]["seats"]
    assert page.state["felt"]["result"]["amount"] == "you won 10"
    assert (page.own_hand["cards"], page.own_hand["note"], own["note"]) == (["AS", "KH"], "even money", "")
    assert other["hands"] == [] and "won 5" in other["note"]


async def test_a_result_that_leaving_cuts_short_is_told(casino):
    await casino.start(stacked("6C 5H TH TD") + "[tables.u]", card_seconds=0.2)
    page = await casino.page("Ann", table="t")
    await page.bet(40)
    await page.asked("move")
    await page.send("line", text="/tables")
    await page.press("Yes")
    await page.hears("Your last hand: 11 loses to 20, you lost 40.")


async def test_a_tap_answers_the_counting_quiz_and_no_line_gives_the_count_away(casino, deal):
    deal("TS TH TD 9C  KS KH KD 9D  QS QH QD 9H")
    await casino.start("[tables.t]\npenetration = 0.8")
    page = await casino.page("fox")
    await page.asked("bet")
    for label in ("Count: off", "Count: on"):
        await page.pick_from_menu("Coach", label)
    for _ in range(2):
        await page.bet(10)
        await page.press("Stand")
    await page.press("-6")
    await page.hears("Right. That is 1 of 1")
    await page.until(lambda state: "count -6" in str(state["table"]["facts"]))
    await page.bet(10)
    await page.asked("move")
    told = " ".join([*page.state["table"]["facts"], *page.news])
    assert not re.search(r"count [-+]?\d", told.replace(TAGS_IN_WORDS, ""))


async def test_the_form_marks_a_name_that_a_table_has(casino):
    await casino.start("[tables.t]\n[tables.u]")
    page = await casino.page("Ann")
    await page.send("line", text="/open")
    await page.next("form")
    await page.send("field", key="name", value="U")
    await page.until(lambda state: "There is already a table called U." in str(state["form"]))
