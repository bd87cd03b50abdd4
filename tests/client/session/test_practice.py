"""`/practice`, on a page's socket: its hands, its memory, and that it gives way."""

from itertools import product
from random import Random

import msgspec
import pytest

from bj_client.coach import odds
from bj_client.coach.lessons.questions import question_for
from bj_client.coach.lessons.quiz import Progress
from bj_client.present.pages.chart import UP_CARDS, Row, Situation
from bj_protocol import CHIP, PRESETS
from bj_protocol import commands as cmd
from bj_protocol.codec import COMMAND_BYTES, encode_command
from tests.servers import stacked, until


async def step(page, after=None):
    """The next lesson that asks something."""
    last = after["number"] if after else -1
    await page.until(lambda state: (now := state["lesson"]) and now["choices"] and now["number"] > last)
    return page.state["lesson"]


async def choose(page, lesson, choice):
    await page.send("answer", topic="practice", number=lesson["number"], choice=choice)
    return await step(page, lesson)


def cards_of(lesson):
    (_, hers), (_, own) = lesson["piles"]
    return own["cards"], hers["cards"][0]


async def practising(casino, line="/practice", **hello):
    page = await casino.page("fox", **hello)
    await page.until(lambda state: state["table"] or state["lobby"])
    await page.send("line", text=line)
    return page, await step(page)


async def test_a_beginner_is_taught_and_a_missed_hand_comes_back_even_on_another_device(casino):
    await casino.start('[tables.t]\nrules = "casino"')
    page, first = await practising(casino)
    assert first["sentences"][0].startswith("Get closer to 21") and "Hit takes" in first["sentences"][1]
    verdict = await choose(page, first, "hit")
    assert (verdict["tone"], verdict["score"]) == ("win", "1 of 1 right.")
    assert [sentence[:4] for sentence in verdict["sentences"]] == ["Hit:", "You "]
    assert len(cards_of(verdict)[0]) == 3

    second = await choose(page, verdict, "next")
    assert second["piles"][1][0] == "You have 19" and [s[:5] for s in second["sentences"]] == ["Stand"]
    verdict = await choose(page, second, "hit")
    assert (verdict["tone"], verdict["headline"]) == ("lose", "The best move is stand.")
    rules = casino.table("t").view.rules
    for _ in range(2):
        other = await choose(page, verdict, "next")
        verdict = await choose(page, other, odds(rules, *cards_of(other)).best)
    score = verdict["score"].removeprefix("3 of 4 right.").strip()
    again = await choose(page, verdict, "next")
    assert cards_of(again) == cards_of(second) and again["sentences"] == ["You missed this one before."]
    assert casino.table("t").view.round == 1 and page.state["felt"]["seats"][0]["chips"] == "100"

    await page.told("/review")
    await page.send("line", text="/standings")
    await page.next("page")
    await casino.stop()
    await casino.start('[tables.t]\nrules = "casino"')
    page, later = await practising(casino)
    assert (later["piles"][1][0], cards_of(later)[1][0], later["score"]) == (
        "You have 19",
        "7",
        score,
    )


async def test_a_mistake_at_the_table_is_asked_first_and_only_until_it_is_mastered(casino, deal):
    deal("TS 5D 3H TC 9C")
    await casino.start('[tables.t]\nrules = "casino"')
    page = await casino.page("fox", kept={"taught": "goal hit stand double"})
    await page.answer(await page.asked("bet"), amount="10")
    await page.answer(await page.asked("move"), choice="hit")
    await page.asked("bet")
    for _ in range(2):
        await page.send("line", text="/practice")
        lesson = await step(page, page.state["lesson"])
        assert (lesson["piles"][1][0], cards_of(lesson)[1][0]) == ("You have 13", "5")
        await choose(page, lesson, "stand")
    await page.send("line", text="/practice")
    lesson = await step(page, page.state["lesson"])
    assert lesson["score"] == "1 mastered." and "You missed this one before." not in lesson["sentences"]


async def test_nobody_waits_for_one_who_practises_and_a_call_ends_it(casino):
    await casino.start(stacked("TS 9D TH 8C", "casino", bet_seconds=300))
    page, _ = await practising(casino)
    ann = await casino.client("Ann", "t")
    await ann.bet(CHIP)
    await until(lambda: ann.decision)
    assert ann.view.seats["fox"].sitting_out
    await ann.act("stand")
    await ann.unlock_host(casino.host_key)
    await page.until(lambda state: state["felt"]["seats"][-1]["note"] == "+1")
    assert page.state["lesson"]
    await ann.request(cmd.CallShow())
    await page.until(lambda state: state["lesson"] is None)


async def test_the_waiting_room_offers_it_and_the_deal_ends_it(casino):
    await casino.start("[tables.t]\nshow = true")
    page, ann = await casino.page("fox"), await casino.client("Ann", "t")
    await page.answer(await page.asked("before_start"), choice="practice")
    assert [choice["id"] for choice in (await step(page))["choices"]][:2] == ["hit", "stand"]
    await ann.start_tournament()
    await page.asked("bet")
    assert page.state["lesson"] is None
    await page.send("line", text="/practice")
    while (news := await page.next("news"))["tone"] != "refusal":
        pass
    assert news["text"] == "You can practise once the show is over."


def test_progress_always_fits_in_one_command_and_damage_is_an_empty_start():
    for lengths, is_whole in (((0, 2), True), ((0, 2, 3, 4, 5, 6), False)):
        rows = [Row(*row) for row in product(("hard", "soft", "ace"), range(2, 22), lengths)]
        tokens, chance = [Situation(row, up).token for row in rows for up in UP_CARDS], Random(1)
        progress = Progress({token: chance.choice(["hit", "stand"]) for token in tokens}, {"16vT": 2})
        packed = progress.packed()
        assert len(encode_command(cmd.SavePractice(packed, ref=2**31))) < COMMAND_BYTES
        assert (Progress.unpacked(packed) == progress) == is_whole
        assert "s18v9" in Progress.unpacked(packed).mastered
    for damaged in (b"", packed[:50], msgspec.msgpack.encode([1])):
        assert Progress.unpacked(damaged) == Progress()


@pytest.mark.parametrize("token", ["11v6", "s18v4", "16vT"])
def test_a_hand_that_is_owed_always_has_every_move_of_its_cell(token):
    dealt = [question_for(PRESETS["casino"], token, ()) for _ in range(40)]
    assert {(question.token, len(question.hand.cards)) for question in dealt} == {(token, 2)}


async def test_a_page_that_drops_while_it_practises_is_not_left_sitting_out(casino):
    await casino.start(stacked("TS 9D TH 8C", "casino", bet_seconds=300))
    page, _ = await practising(casino)
    ann = await casino.client("Ann", "t")
    await ann.bet(CHIP)
    await until(lambda: ann.view.seats["fox"].sitting_out)
    await page.close()
    await until(lambda: ann.view.seats["fox"].away)
    assert not ann.view.seats["fox"].sitting_out


async def test_a_beginner_who_comes_after_level_1_gets_the_goal_and_no_advice(casino):
    await casino.start(f'[tables.t]\nshow = true\nstack = "{"TS " * 40}"')
    friends = [await casino.client(name, "t") for name in ("Ann", "Bob")]
    await friends[0].start_tournament()
    for hand in range(4):
        await until(lambda: all(friend.can_bet for friend in friends))
        page = await casino.page("fox") if hand == 3 else None
        if page:
            await page.answer(await page.asked("bet"), amount="20")
        for friend in friends:
            await friend.bet(20 * CHIP)
        await until(lambda: all(friend.decision for friend in friends))
        for friend in friends:
            await friend.act("stand")
    goal, moves = (await page.next("hint"))["hint"]["sentences"]
    assert goal.startswith("Get closer") and "good idea" not in moves
