"""One worker for all of a gateway's visitors: nobody's hint waits for a friend's chart."""

import asyncio
import sys
from typing import NamedTuple

import psutil
import pytest
from msgspec.structs import replace

from bj_client.coach import table_coach, worker
from bj_client.coach.worker import Student, Worker
from bj_client.present.bets import side_odds
from bj_client.saved.home import Home
from bj_protocol import CHIP, PRESETS, Refusal
from tests.games import Game
from tests.servers import has_ended, stacked, until
from tests.terminals import ENTER, terminal

pytestmark = pytest.mark.full_cost

MIXES = [replace(PRESETS["casino"], decks=decks) for decks in range(1, 9)]


class Begun(NamedTuple):
    kind: str
    about: object
    answer: asyncio.Future


@pytest.fixture
def begun(monkeypatch):
    """Each study that has reached a child, which answers when the test does."""
    begun = []

    async def exchange(child, study):
        begun.append(Begun(*study[:2], asyncio.Future()))
        return await begun[-1].answer

    monkeypatch.setattr(Student, "_exchange", exchange)
    return begun


@pytest.fixture
def sums(monkeypatch):
    """The name of the player for each hint's sum."""
    sums, advise = [], table_coach._advise
    monkeypatch.setattr(table_coach, "_advise", lambda view, name: sums.append(name) or advise(view, name))
    return sums


def played_round():
    game = Game("casino", "TS 9D 7H TC")
    game.bet(10)
    game.play("stand")
    return game.records[-1]


def children():
    everyone = psutil.Process().children(recursive=True)
    return [c for c in everyone if not has_ended(c) and "bj_client.coach.worker_process" in c.cmdline()]


async def test_a_held_key_costs_one_sum_for_each_decision(casino, sums):
    await casino.start(stacked("2S 7H 2D TC 3S", "casino"))
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "10" + ENTER)
        await fox.answer("YOUR TURN", "o" * 30)
        await fox.answer("Split: ", "o" * 10 + "/count" + ENTER)
        await fox.answer("count 0, true 0", "oh")
        await fox.answer("3♠", "o")
        await fox.shows("Hit: ")
    assert sums == ["fox", "fox"]


async def test_another_players_card_makes_a_new_sum(casino, sums):
    await casino.start(stacked("TS TH 9C 6D 2H 8C 3S", "casino", turns="together"))
    fox, owl = await casino.client("fox", "t"), await casino.client("owl", "t")
    await fox.bet(CHIP)
    await owl.bet(CHIP)
    await until(lambda: fox.decision and owl.decision)
    coach = table_coach.TableCoach(fox, Home(None), Worker())
    await coach.hint(fox.view, gives_count=False)
    await owl.act("hit", owl.decision.turn)
    await until(lambda: len(fox.view.seats["owl"].hands[0].cards) == 3)
    await asyncio.gather(*(coach.hint(fox.view, gives_count=shown) for shown in (False, True)))
    assert sums == ["fox", "fox"]


def test_a_held_key_at_the_bet_costs_one_sum_for_the_cards_left(monkeypatch):
    shoe = side_odds.fresh_shoe(3)
    first = side_odds.worth("perfect_pairs", shoe)
    monkeypatch.setattr(side_odds, "ways", None)
    assert side_odds.worth("perfect_pairs", shoe) == first


async def test_hints_and_bots_go_on_while_an_assessment_is_unfinished(casino, begun):
    await casino.start(stacked("TS 9D 7H TC  8S 2S 6D 8H 2H TC", "casino"))
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "10" + ENTER)
        await fox.answer("YOUR TURN", "s")
        await fox.answer("YOUR BET", "/bot" + ENTER)
        await fox.answer("sat down", "/me" + ENTER)
        await until(lambda: begun)
        await fox.answer("Weighing luck", "\x1b")
        await fox.answer("YOUR BET", "10" + ENTER)
        await fox.answer("YOUR TURN", "o")
        await fox.answer("Split: ", "s")
        await fox.shows("YOUR BET")
        assert [(study.kind, study.answer.done()) for study in begun] == [("assessment", False)]


async def test_slow_work_is_done_by_one_child_of_lower_priority_which_ends_when_idle(monkeypatch):
    shared, record = Worker(), played_round()
    pages = await asyncio.gather(*(shared.assessment([record], "ann") for _ in range(7)))
    assert all("1 of 1 decision right" in str(page) for page in pages)
    # On Windows a virtual environment's Python is a launcher, whose child does the work.
    child, ours = children()[-1], psutil.Process().nice()
    if sys.platform == "win32":
        assert child.nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert children() == [child] and child.nice() >= min(ours + 1, 19)
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0)
    assert await shared.review(record, "ann") == ["Well played: every move was the best one."]
    await until(lambda: has_ended(child))


async def test_a_dropped_study_ends_its_child_and_the_next_has_a_new_one():
    shared = Worker()
    chart = asyncio.create_task(shared.chart(MIXES[-1], "fox"))
    child = (await until(children))[0]
    chart.cancel()
    await until(lambda: has_ended(child))
    assert await shared.best_return(PRESETS["classic"], "owl") == pytest.approx(-0.042462, abs=1e-6)


async def test_visitors_take_turns_and_a_review_waits_for_no_chart(begun):
    shared = Worker()
    askers = zip(MIXES, ["fox", "fox", "fox", "owl"], strict=False)
    charts = asyncio.gather(*(shared.chart(rules, asker) for rules, asker in askers))
    await until(lambda: begun)
    review = asyncio.create_task(shared.review(played_round(), "elk"))
    await until(lambda: begun[1:])
    begun.pop().answer.set_result(["Well played."])
    assert await review == ["Well played."]
    for done in range(4):
        (await until(lambda done=done: begun[done:]))[0].answer.set_result("a chart")
    await charts
    assert [study.about["decks"] for study in begun] == ["1", "4", "2", "3"]


async def test_a_shared_study_lasts_while_anyone_awaits_it(begun):
    shared = Worker()
    first, second = (asyncio.create_task(shared.best_return(MIXES[0], name)) for name in ("fox", "owl"))
    await until(lambda: begun)
    first.cancel()
    await asyncio.wait([first])
    begun[0].answer.set_result(0.5)
    assert (await second, len(begun)) == (0.5, 1)


async def test_a_newer_page_replaces_the_older_and_a_visitor_takes_their_work_along(casino, begun):
    await casino.start(stacked(""))
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "/chart" + ENTER)
        await fox.answer("Working out the chart", "/chart" + ENTER + "/rules" + ENTER)
        await until(lambda: begun[1:])
        assert [(study.kind, study.answer.cancelled()) for study in begun] == [
            ("chart", True),
            ("edge", False),
        ]
    await until(begun[1].answer.cancelled)


async def test_only_a_few_studies_wait_and_answers_are_kept(begun, tmp_path):
    shared = Worker(tmp_path)
    waiting = [asyncio.create_task(shared.best_return(rules, str(rules.decks))) for rules in MIXES]
    await until(lambda: begun)
    with pytest.raises(Refusal, match="busy"):
        await shared.best_return(PRESETS["classic"], "fox")
    for task in waiting[1:]:
        task.cancel()
    await asyncio.wait(waiting[1:])
    begun[0].answer.set_result(0.5)
    assert await waiting[0] == 0.5
    assert await Worker(tmp_path).best_return(replace(MIXES[0], penetration=0.1), "fox") == 0.5
    assert len(begun) == 1


async def test_rules_of_a_later_release_get_a_sentence():
    with pytest.raises(Refusal, match="could not work that out"):
        await Worker().best_return(replace(PRESETS["casino"], aces="wild"), "fox")
