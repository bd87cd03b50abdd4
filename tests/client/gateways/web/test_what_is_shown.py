"""What a page is sent gives nothing away, and leaves nothing unsaid."""

from bj_client.connection.address import parse_address
from bj_client.present.words.results import gain_text
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from tests.servers import stacked, until
from tests.stagings import Recorder


async def test_no_clock_is_shown_before_its_turn(casino):
    await casino.start(stacked("TC 9S TH 7C 8S 7D", "casino"), card_seconds=0.5)
    page = await casino.page("fox")
    # The page must have the first seat, and so the first turn.
    prompt = await page.asked("bet")
    await (await casino.client("Bob", "t")).bet(100)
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


async def test_a_new_shoe_is_shown_and_said(casino, deal):
    deal("TS 6D 9H TC 9C")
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
    await page.asked("before_start")
    await bob.start_tournament()
    await page.answer(await page.asked("bet"), amount="5")
    await page.asked("waiting")
    assert "too late to join" in await page.told("/bot add")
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


async def test_rounds_played_on_another_device_are_not_said_to_be_the_tables_doing(casino):
    await casino.start(stacked("TC TH 9S TD " * 3))
    page = await casino.page("fox")
    await page.asked("bet")
    laptop = await casino.client("fox", "t", token="the-long-token-of-fox")
    for _ in range(3):
        await until(lambda: laptop.can_bet)
        await laptop.bet(1000)
        await until(lambda: laptop.decision)
        await laptop.act("stand")
    await until(lambda: laptop.balance == 13_000)
    again = await casino.page("fox", bookmark=page.state["bookmark"])
    assert (await again.next("news"))["text"] == "While you were away your chips went from 100 to 130."


async def test_a_round_at_an_earlier_table_of_the_same_name_is_not_counted(casino, deal):
    deal("TS TH TD 9C 9D 9H")
    await casino.start("[tables.t]\n[tables.u]")
    fox = await casino.client("fox", token="the-long-token-of-fox")
    await fox.join(name := await fox.open_table())
    await fox.bet(3000)
    await fox.leave()
    await fox.request(cmd.CloseTable(name))
    assert await fox.open_table() == name
    page = await casino.page("fox", table=name)
    await page.answer(await page.asked("bet"), amount="7")
    await page.asked("move")
    await (fox := await casino.client("fox", name, token="the-long-token-of-fox")).leave()
    net = (await fox.history()).rounds[0].record.bettors[0].net
    again = await casino.page("fox", table=name, bookmark=page.state["bookmark"])
    told = (await again.next("news"))["text"]
    assert f"and you {gain_text(net, 'broke even')}." in told and "rounds" not in told


async def test_a_tap_hurries_the_deal_but_no_result_that_the_room_waits_for(casino):
    await casino.start(stacked("TS 9S TD TH 9H 6C TC", "casino", turns="together"), card_seconds=600)
    page = await casino.page("fox")
    prompt, bob = await page.asked("bet"), await casino.client("Bob", "t", bot=True)
    await page.answer(prompt, amount="10")
    await bob.bet(100)
    await until(lambda: bob.decision)
    await bob.act("stand")
    await page.until(lambda state: state["felt"]["dealer"]["cards"])
    await page.send("skip")
    await page.answer(await page.asked("move"), choice="stand")
    await page.asked("pending")
    await bob.say("done")
    while (await page.next("news"))["text"] != "done":
        pass
    await page.send("skip")
    await page.send("line", text="/rules")
    await page.next("page")
    assert page.state["prompt"]["topic"] == "pending" and page.state["felt"]["result"] is None


async def test_a_television_at_home_keeps_to_the_home_link_beside_a_tunnel():
    television, tunnel, home = Recorder(), "https://long-name.example/key/", "http://192.168.1.20:7021/"
    television._hear(ev.Invite(tunnel, public=True, home=home))
    assert television.pictures[-1]["invitation"]["link"] == home
    television._launch = television._launch._replace(came_by=parse_address(tunnel))
    television._hear(ev.Invite(tunnel, public=True, home=home))
    assert television.pictures[-1]["invitation"]["link"] == tunnel


async def test_the_televisions_finale_gives_way_to_a_call(casino, deal):
    deal("TS 9D TH 8C")
    await casino.start("[tables.t]")
    tv, ann = await casino.page(), await casino.wire("Ann", "t")
    await tv.send("watch", table="", password="", page=f"http://{casino.address}/")
    await ann.do("host", key=casino.host_key)
    await ann.play(10)
    await tv.next("picture")
    for command, fields, is_finale in [("last_hands", {"rounds": 0}, True), ("gather", {}, False)]:
        await ann.do(command, table="t", **fields)
        while (tv.state["scene"]["type"] == "podium") != is_finale:
            await tv.next("picture")
