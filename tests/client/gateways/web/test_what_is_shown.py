"""What a page is sent gives nothing away, and leaves nothing unsaid."""

from tests.servers import stacked


async def test_no_clock_is_shown_before_its_turn(casino):
    await casino.start(stacked("TC 9S TH 7C 8S 7D", "casino"), card_seconds=0.05)
    page, bob = await casino.page("fox"), await casino.client("Bob", "t")
    prompt = await page.asked("bet")
    await bob.bet(100)
    while not page.state.get("clock"):
        await page.next("state")
    await page.answer(prompt, amount="30")
    clocks = []
    while page.state["prompt"]["topic"] != "move":
        if page.state["felt"]["seats"][0]["hands"]:
            clocks.append(page.state["clock"])
        await page.next("state")
    assert clocks and not any(clocks)
    assert page.state["clock"]["whole"] == 30


async def test_a_new_shoe_is_shown_and_said(casino):
    await casino.start("[tables.t]\npenetration = 0.01")
    page = await casino.page("fox")
    await page.answer(await page.asked("bet"), amount="1")
    await page.answer(await page.asked("move"), choice="stand")
    while not (await page.next("news"))["text"].startswith("New shoe"):
        pass
    await page.asked("bet")
    assert (page.state["felt"]["shoe_note"], page.state["table"]["facts"][0]) == ("New shoe", "new shoe")
    await page.answer(page.state["prompt"], amount="1")
    await page.asked("move")
    assert page.state["felt"]["shoe_note"] == ""


async def test_a_tournament_marks_its_rounds_and_gives_its_reason_for_taking_no_bot(casino):
    await casino.start(stacked("TS TH 9C 9H TD 9D", tournament_rounds=3))
    page, bob = await casino.page("fox"), await casino.client("Bob", "t")
    await page.asked("before_tournament")
    await bob.start_tournament()
    await page.answer(await page.asked("bet"), amount="5")
    await page.asked("waiting")
    assert "tournament that is under way" in await page.told("/bot add")
    await bob.leave()
    await page.answer(await page.asked("move"), choice="stand")
    await page.asked("bet")
    await page.send("line", text="/history")
    assert (await page.next("replay"))["replay"]["facts"][1] == "tournament round 1"


async def test_a_bet_for_a_round_that_has_closed_is_refused_aloud(casino):
    await casino.start(stacked("2C 3H QH 8D"))
    page = await casino.page("fox")
    await page.answer(prompt := await page.asked("bet"), amount="30")
    await page.asked("move")
    await page.answer(prompt, amount="40")
    assert (await page.next("news"))["text"] == "Bets are closed just now, so that was not placed."
