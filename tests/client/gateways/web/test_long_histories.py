"""A long history costs the gateway little, and holds up nothing else."""

import pytest

from bj_client.session.history import History
from bj_protocol import events as ev
from tests.servers import stacked

TOKEN, ROUNDS = "the-long-token-of-fox", 250


@pytest.fixture
async def fox(casino):
    await casino.start("[limits]\ncommands_per_second = 0\n" + stacked("TC TH TS TD " * (ROUNDS + 1)))
    fox = await casino.client("fox", "t", token=TOKEN)
    await fox.bet(100)
    async for event in fox:
        if isinstance(event, ev.Turn):
            await fox.act("stand")
        elif isinstance(event, ev.Betting) and event.round > ROUNDS:
            break
        elif isinstance(event, ev.Betting) and fox.can_bet:
            await fox.bet(100)
    return fox


async def test_going_far_back_holds_only_two_pages(fox):
    history = History(fox)
    found = [(await history.replay(back)) for back in (ROUNDS, 201, 200, 1)]
    assert [(replay.past.record.round, replay.known) for replay in found] == [
        (ROUNDS + 1 - back, str(ROUNDS)) for back in (ROUNDS, 201, 200, 1)
    ]
    await history.replay(150)
    assert sum(map(len, history._held.values())) == 200


async def test_an_export_waits_for_its_reader_shows_progress_and_play_goes_on(casino, fox):
    page = await casino.page("fox", token=TOKEN)
    prompt, page.takes_downloads = await page.asked("bet"), False
    await page.send("line", text="/export csv")
    await page.next("download")
    pieces = [await page.next("download")]
    assert pieces[0]["progress"] == "Exporting: 100 rounds so far…"
    await page.answer(prompt, amount="1")
    while page.state["prompt"]["topic"] != "move":
        assert (await page.receive())["type"] != "download"
    while not pieces[-1]["name"]:
        await page.send("received")
        pieces.append(await page.next("download"))
    assert "".join(piece["text"] for piece in pieces).count("\n") == ROUNDS + 1


async def test_chat_goes_while_other_work_waits(casino):
    await casino.start(stacked(""))
    page = await casino.page("fox")
    await page.asked("bet")
    page.takes_downloads = False
    for _ in range(4):
        await page.send("line", text="/export csv")
    assert "Still busy" in await page.told("/standings")
    assert await page.told("hello") == "hello"
