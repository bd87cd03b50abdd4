"""What the gateway makes of a page's messages, sound or not."""

import json

import pytest

from bj_client.gateways.web.visitor import STALE_SECONDS
from tests.servers import stacked, until


async def in_a_hand(casino):
    await casino.start(stacked("2C 3H QH 8D 2S 2D"))
    page = await casino.page("fox")
    await page.answer(await page.asked("bet"), amount="30")
    return page, await page.asked("move")


def cards_of(casino):
    return casino.table("t").view.seats["fox"].hands[0].cards


async def test_an_answer_is_played_once_and_only_for_its_own_question(casino):
    page, prompt = await in_a_hand(casino)
    for choice in ("hit", "hit", "stand"):
        await page.answer(prompt, choice=choice)
    await page.told("done")
    assert cards_of(casino) == ["2C", "3H", "2S"] and "fox" in casino.table("t").view.turns


async def test_what_a_dead_link_delivers_late_is_not_played(casino):
    page, prompt = await in_a_hand(casino)
    await page.send("ping")
    await page.answer(prompt, choice="hit", heard=(await page.next("pong"))["at"] - STALE_SECONDS - 1)
    assert "not played" in (await page.next("news"))["text"]
    await page.told("done")
    assert cards_of(casino) == ["2C", "3H"]


async def test_no_total_is_sent_before_its_card_and_the_hole_card_not_at_all(casino):
    await casino.start(stacked("2C QH 3H 8D", "casino"))
    page, seen = await casino.page("fox"), []
    await page.answer(await page.asked("bet"), amount="30")
    while page.state["prompt"]["topic"] != "move":
        assert "8D" not in json.dumps(await page.next("state"))
        seen += [(len(hand["cards"]), hand["total"]) for hand in page.state["felt"]["seats"][0]["hands"]]
    assert seen[0] == (2, "") and seen[-1] == (2, "5") and len(set(seen)) == 2


async def test_nonsense_costs_nobody_their_hand(casino, caplog):
    page, prompt = await in_a_hand(casino)
    for frame in ("", "[]", "{", "[" * 2000, b"\xff", '{"type": "line", "text": "\\ud800"}', '{"type": "x"}'):
        await page.socket.send(frame)
    await page.send("field", key="__class__", value="x")
    await page.send("replay", back=1)
    await page.send("open")
    await page.answer(prompt, choice="new_game")
    await page.answer(prompt, choice="hit")
    await until(lambda: len(cards_of(casino)) == 3)
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("name", ["rounds.csv", "../rounds.csv", "{}/rounds.csv"])
async def test_an_export_is_a_download_and_never_a_file_on_the_host(casino, tmp_path, monkeypatch, name):
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    page, prompt = await in_a_hand(casino)
    await page.answer(prompt, choice="stand")
    await page.asked("bet")
    assert await page.told(f"/export {name.format(tmp_path)}") == "Downloaded 1 round as rounds.csv"
    assert list(tmp_path.rglob("*.csv")) == [] and not (tmp_path / "home").exists()


async def test_a_waking_page_does_not_take_the_seat_from_a_later_login(casino):
    asleep, _ = await in_a_hand(casino)
    await asleep.close()
    later = await casino.page("fox", session="the-session-of-another-tab")
    assert (await (await casino.page()).hello("fox", reconnecting=True))["code"] == "taken_over"
    await later.answer(await later.asked("move"), choice="hit")
    await until(lambda: len(cards_of(casino)) == 3)


async def test_two_exports_at_once_come_one_after_the_other(casino):
    page, prompt = await in_a_hand(casino)
    await page.answer(prompt, choice="stand")
    await page.asked("bet")
    for name in ("a.csv", "b.csv"):
        await page.send("line", text=f"/export {name}")
    marks = []
    while "b.csv" not in marks:
        piece = await page.next("download")
        marks += ["begins"] if piece["text"] is None else [piece["name"]] * bool(piece["name"])
    assert marks == ["begins", "a.csv", "begins", "b.csv"]


@pytest.mark.full_cost
async def test_slow_work_neither_bars_a_new_table_nor_fills_in_a_later_page(casino):
    await casino.start("[tables.t]\n[tables.u]\ncoach = false")
    page = await casino.page("fox", table="t")
    await page.asked("bet")
    for line in ("/rules", "/rules u", "/open"):
        await page.send("line", text=line)
    await page.next("form")
    for _ in range(2):
        await page.send("open")
    await page.next("arrived")
    assert len(casino.parts.tables.all) == 3
    # The coach answers in turn, so this is done last.
    await page.send("line", text="/chart")
    while (got := await page.next("page"))["opens"]:
        pass
    assert got["title"] == "Strategy chart"


@pytest.mark.parametrize("length", [2800, 3200])
async def test_a_televisions_long_address_is_refused_in_words(casino, caplog, length):
    await casino.start()
    tv = await casino.page()
    await tv.send("watch", table="", password="", page="http://cards.local/" + "a" * length)
    assert (await tv.next("ended"))["code"] == "long_address" and "Traceback" not in caplog.text


async def test_a_tables_old_chat_is_shown_once_however_often_one_comes_back(casino):
    await casino.start("[tables.t]\n[tables.u]")
    await (await casino.client("owl", "t")).say("hello there")
    page, heard = await casino.page("fox", table="t"), []
    for line in ("/join u", "/join t", "/join u", "/join t", "done"):
        await page.send("line", text=line)
        while (message := await page.receive())["type"] != ("news" if line == "done" else "arrived"):
            heard.append(message)
    assert str(heard).count("hello there") == 1
