"""A bet behind from a player's side: one that waits for the next deal, and how it is exported."""

import json

from bj_client.session.history import export_history
from bj_protocol import CHIP
from tests.server.wire import host_of
from tests.servers import stacked, until

WINS = "TS 9C TH 8C "


async def watcher(casino):
    eve = await casino.page("eve", table="t", watch=True)
    await eve.asked("watching")
    return eve


async def plays(ann):
    await until(lambda: ann.can_bet)
    await ann.bet(5 * CHIP)
    await until(lambda: ann.decision)


async def test_one_chosen_while_cards_are_out_waits_is_placed_once_and_is_not_repeated(casino):
    await casino.start(stacked(WINS * 3, "casino"))
    ann, eve = await casino.client("ann", "t"), await watcher(casino)
    await plays(ann)
    await eve.send("line", text="/back ann 10")
    await eve.until(
        lambda state: [bet["text"] for bet in (state["felt"] or {}).get("behind", [])] == ["10 waiting"]
    )
    assert not ann.view.behind
    await ann.act("stand")
    await until(lambda: ann.view.behind)
    await plays(ann)
    await ann.act("stand")
    await eve.until(lambda state: state["me"]["chips"] == "110 chips")
    await plays(ann)
    assert not ann.view.behind


async def test_one_that_waits_can_be_taken_back(casino):
    await casino.start(stacked(WINS * 2, "casino"))
    ann, eve = await casino.client("ann", "t"), await watcher(casino)
    await plays(ann)
    await eve.send("line", text="/back ann 10")
    await eve.until(lambda state: state["felt"] and state["felt"]["behind"])
    await eve.send("line", text="/back off")
    await eve.until(lambda state: not state["felt"]["behind"])
    await ann.act("stand")
    await eve.until(lambda state: state["felt"]["seats"][0]["chips"] == "105")
    await plays(ann)
    assert not ann.view.behind


async def test_the_export_has_it_and_a_program_that_does_not_ask_gets_only_hands(casino, tmp_path):
    await casino.start(stacked(WINS + "TS TD 9C TH 6D 8C", "casino"))
    ann, eve = await casino.client("=ann", "t"), await casino.client("eve")
    await eve.join("t", watch=True)
    await eve.back("=ann", 10 * CHIP)
    await plays(ann)
    await ann.act("stand")
    await until(lambda: eve.balance == 110 * CHIP)
    await eve.join("t")
    await eve.back("=ann", 20 * CHIP)
    await eve.bet(3 * CHIP)
    await plays(ann)
    await ann.act("stand")
    await until(lambda: eve.decision)
    assert (eve.balance, eve.staked) == (87 * CHIP, 23 * CHIP)
    await eve.act("stand")
    await until(lambda: not eve.staked)

    await export_history(eve, tmp_path / "a.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text("utf-8").splitlines()]
    keys = ("bet", "net", "balance", "behind", "behind_stake", "behind_outcome", "behind_net")
    assert [[row[key] for key in keys] for row in rows] == [
        [3, 17, 127, "=ann", 20, "win", 20],
        [0, 10, 110, "=ann", 10, "win", 10],
    ]
    await export_history(eve, tmp_path / "a.csv")
    assert '"\'=ann"' in (tmp_path / "a.csv").read_text("utf-8")
    assert [past.record.round for past in (await eve.history()).rounds] == [2]


async def test_one_that_waits_outlasts_a_lost_connection_or_is_told_as_not_placed(casino):
    await casino.start(stacked(WINS * 3, "casino"))
    ann, eve = await casino.client("ann", "t"), await watcher(casino)
    await plays(ann)
    await eve.send("line", text="/back ann 10")
    await eve.until(lambda state: state["felt"]["behind"])
    await eve.close()
    eve = await casino.page("eve", table="t", watch=True, bookmark=eve.state["bookmark"])
    await eve.until(lambda state: state["felt"] and state["felt"]["behind"])
    await ann.act("stand")
    await until(lambda: ann.view.behind)

    await plays(ann)
    await eve.until(lambda state: state["felt"]["seats"][0]["turn"] and state["felt"]["seats"][0]["stake"])
    await eve.send("line", text="/back ann 20")
    await eve.until(lambda state: state["felt"]["behind"][1:])
    await eve.close()
    await until(lambda: not ann.view.watchers)
    await ann.act("stand")
    await plays(ann)
    eve = await casino.page("eve", table="t", watch=True, bookmark=eve.state["bookmark"])
    while (await eve.next("news"))["text"] != "Your bet behind ann was not placed.":
        pass
    assert not ann.view.behind


async def test_its_refusal_does_not_give_the_result_away(casino):
    await casino.start(stacked("TS TH 7H TC", "casino"), card_seconds=0.2)
    ann, eve = await casino.client("ann", "t"), await watcher(casino)
    await eve.told("/back ann 60")
    await plays(ann)
    await eve.until(lambda state: state["felt"]["seats"][0]["hands"])
    await eve.send("line", text="/back ann 40")
    await eve.until(lambda state: state["felt"]["behind"][1:])
    host = await host_of(casino)
    await host.do("grant", name="eve", amount=-10 * CHIP)
    await ann.act("stand")
    told = []
    while "was not placed" not in "".join(told):
        told.append((await eve.next("news"))["text"])
    assert told[-2:] == [
        "Bets behind: you lost 60 on ann.",
        "Your bet behind ann was not placed. You have only 30 chips.",
    ]
