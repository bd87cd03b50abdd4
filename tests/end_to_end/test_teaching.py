"""The coach at the table, in all three front ends."""

import re

import pytest

from bj_client.coach.counter import QUIZ_ROUNDS, Counter
from bj_client.coach.lessons.counting import TAGS_IN_WORDS, count_text
from bj_client.coach.lessons.quiz import Progress
from bj_client.coach.solver.count import counts_at
from bj_client.saved.home import Home
from bj_protocol import CHIP
from bj_protocol import commands as cmd
from tests.client.plain.typist import assert_in_order, transcript, typist
from tests.games import Game
from tests.ptys import needs_pty
from tests.servers import stacked, until
from tests.terminals import ENTER, terminal

DEEP = "[tables.t]\npenetration = 0.8"


async def test_each_move_is_explained_in_one_line_when_it_is_first_a_good_idea_and_never_again(casino):
    await casino.start(stacked("TS 9D 7H TC  8S AD 8H 7C  8S AD 8H 7C  AS AD KH 7C", "casino"))
    first = await transcript(casino.address, typed="1\ns\ny\n1\nn\ns\n")
    assert_in_order(first, "Get closer to 21", "Stand keeps", "card?", "Insurance is", "Split plays", "card?")
    assert not any(words in first for words in ("Double bets", "Surrender gives", "Hit takes", "pays 3:2"))
    second = await transcript(casino.address, typed="1\nn\ns\ny\n1\no\n")
    assert_in_order(
        second, "Even money wins", "Refuse even money", "even money:", "+1.00", "try for 3:2:", "+1.04"
    )
    assert not any(words in second for words in ("Stand keeps", "Split plays", "Insurance is"))


@pytest.mark.parametrize("taught, best", [("", "hit"), ("goal stand hint", "")])
async def test_in_level_1_a_beginner_sees_the_hint_without_asking(casino, taught, best):
    await casino.start('[tables.t]\nshow = true\nstack = "5S TS 9D 3H TH"')
    page, bob = await casino.page("fox", kept={"taught": taught}), await casino.client("Bob", "t")
    await page.asked("before_start")
    await bob.start_tournament()
    await page.answer(await page.asked("bet"), amount="10")
    await bob.bet(1000)
    hint = (await page.next("hint"))["hint"]
    assert hint["best"] == best and hint["sentences"][0].startswith("Hit takes another card")
    assert [sentence[:4] for sentence in hint["sentences"][1:]] == ["Hit:"] * bool(best)


async def test_a_page_remembers_what_it_was_taught_and_shows_the_chart_and_the_count(casino, deal, devices):
    deal("TS 6H TD 9C  TS 6H TD 9C")
    await casino.start(DEEP)
    fox = await devices.player(casino, "fox")
    await fox.bet(10)
    await fox.sees("Hit takes another card", "#advice")
    await fox.press("Menu", "Coach", "Count")
    await fox.sees("count -1, true -1.1", "#facts")
    await fox.command("/chart")
    await fox.sees("Your 16 against 10:")
    assert await fox.page.locator("tr:has(td[aria-current]) th").inner_text() in ("16", "15–16", "13–16")
    await fox.page.reload()
    await fox.sees("count -1, true -1.1", "#facts")
    assert await fox.page.locator("#advice").is_hidden()


async def test_the_screen_marks_the_hand_on_the_chart_and_gives_each_tables_edge(casino):
    await casino.start(stacked("TS 3H 6D 9C"))
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "10" + ENTER)
        await fox.answer("YOUR TURN", "/chart" + ENTER)
        await fox.shows("Your 13 against 6: stand.", "6▼")
        (row,) = (line for line in fox.glass.display if "▶" in line)
        assert "13" in row.partition("▶")[0]
        fox.type("/rules" + ENTER)
        await fox.answer("The house's edge is 4.2%", "/open" + ENTER)
        await fox.shows("Open a table", "The house's edge is 0.33%")


async def test_without_the_coach_none_of_it_shows(casino):
    await casino.start(stacked("TS 9D 7H TC", "casino") + '[tables.u]\ncoach = false\nstack = "TS 7H 9D TC"')
    out = await transcript(casino.address, typed="/count\n/join u\n1\n/odds\n/chart\n/count\n/rules\n/me\n")
    out = out.partition("This is table u")[2]
    assert out.count("plays without the coach") == 3
    assert not any(words in out for words in ("edge", "hint", "Hit takes", "Count", "Skill"))


async def test_the_count_outlasts_a_restart_and_a_table_that_shuffles_says_so(casino, deal):
    deal("2S 3H 4D 5C TS")
    await casino.start(config := DEEP + "\n[tables.u]")
    async with typist(casino.address, "--table", "t") as fox:
        await fox.answers("do you bet?", "/count")
        await fox.answers("(Count 0, true 0.)", "1")
        await fox.sees("(Count +3, true +3.2.)")
        await casino.start(config)
        await fox.sees("connection is back")
        await fox.answers("(Count +3, true +3.2.)", "/count quiz")
        await fox.answers("keep it yourself", "/count 2")
        await fox.answers("No: that was 1 too low.", "/count ＋３")
        await fox.answers("That is 1 of 2 right", "/join u")
        await fox.sees("shuffles before every round")


def test_a_quiz_hides_the_count_and_asks_now_and_then():
    game, counter, asked = Game("casino", chips=1000), Counter(Home(None)), 0
    counter.switch("quiz", game.view)
    for _ in range(20):
        game.bet(1)
        while game.view.turns:
            game.play("decline" if "decline" in game.options() else "stand")
        asked += bool(counter.question(game.view))
    assert 4 <= asked <= 10 and counter.on_show(game.view) == ""
    counter.switch("on", game.view)
    running, true = counts_at(game.view)
    assert counter.on_show(game.view) == f"count {count_text(running)}, true {count_text(true, 1)}"


def test_no_sentence_holds_the_count_and_a_quiz_shows_it_only_until_the_next_card():
    game, counter = Game("casino"), Counter(Home(None))
    game.bet(1)
    running = counts_at(game.view)[0]
    for mode in ("on", "quiz"):
        assert not re.search(r"\d", counter.switch(mode, game.view).typed.replace(TAGS_IN_WORDS, ""))
    assert counter.mark(running + 2, game.view) == "No: that was 2 too high. That is 0 of 1 right."
    assert counter.on_show(game.view).startswith(f"count {count_text(running)},")
    assert not any(counter.question(game.view) for _ in range(QUIZ_ROUNDS[1]))
    while game.view.turns:
        game.play("decline" if "decline" in game.options() else "stand")
    assert counter.on_show(game.view) == "" and counter.question(game.view)


@pytest.fixture
async def quizzing(casino, deal):
    """The first quiz comes after two rounds, and each counts -3."""
    deal("TS TH TD 9C  KS KH KD 9D  QS QH QD 9H")
    await casino.start(DEEP)


async def test_the_screen_takes_the_quizs_answer_before_any_bet(casino, quizzing):
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "/count quiz" + ENTER)
        await fox.answer("keep it yourself", "10" + ENTER)
        await fox.answer("YOUR TURN", "s")
        await fox.answer("of 110 chips", "10" + ENTER)
        await fox.answer("YOUR TURN", "s")
        await fox.answer("What is the running count?", "10" + ENTER)
        await fox.answer("First the running count", "-6" + ENTER)
        await fox.shows("Right. That is 1 of 1", "count -6", "YOUR BET", "of 120 chips")


@needs_pty
async def test_plain_mode_asks_a_person_for_the_count(casino, quizzing):
    async with typist(casino.address, "--table", "t", "--name", "fox", terminal=True) as fox:
        await fox.answers("do you bet?", "/count quiz")
        await fox.answers("do you bet?", "10")
        await fox.answers("another card?", "no")
        await fox.answers("another round?", "yes")
        await fox.answers("do you bet?", "10")
        await fox.answers("another card?", "no")
        await fox.answers("What is the running count? (", "\N{MINUS SIGN}6")
        await fox.sees("Right. That is 1 of 1")
        await fox.sees("another round?")


async def test_a_pipe_is_told_of_the_quiz_and_keeps_its_dialogue(casino, quizzing):
    out = await transcript(casino.address, typed="/count quiz\n1\nno\ny\n1\nno\ny\n1\n")
    assert_in_order(out, "Answer as in /count", "Round 3")


async def test_a_hint_says_when_the_count_has_changed_the_play(casino, deal):
    deal("2S 2H 2D 3C 3S 3H 4S 4H  5S 5H 5D 4D 6S 6H  TS 2C 3D 9C")
    await casino.start(DEEP)
    out = await transcript(casino.address, typed="1\nno\ny\n1\nno\ny\n1\no\n")
    assert_in_order(
        out, "Stand: ", "changes this play: off a fresh shoe you would hit, as the", "Average chips won"
    )


async def test_your_page_names_the_mistakes_that_recur_and_their_drill(casino):
    await casino.start(stacked("6S 5H 9D TC " * 2 + "TS TH 9D TC"))
    out = await transcript(casino.address, typed="10\nno\ny\n" * 3 + "/me\n")
    assert_in_order(out, "1 of 3 decisions right (33%)", "11 against 9", "2 times", "/practice")


async def test_your_page_adds_up_to_the_standings_with_a_round_only_bet_behind(casino, deal):
    deal("TS 7H TD 9C")
    await casino.start("[tables.t]")
    owl = await casino.client("owl", "t")
    async with terminal(casino.address, name="fox", watch=True) as fox:
        await fox.answer("WATCHING", "/back owl 25" + ENTER)
        await until(lambda: owl.view.behind)
        await owl.bet(CHIP)
        await until(lambda: owl.decision)
        await owl.act("stand")
        await until(lambda: owl.can_bet)
        fox.type("/me" + ENTER)
        await fox.shows("Your last round came to -25: -25 on 1 bet behind.")
        assert re.search(r"Tonight +-25 ", fox.text)


async def test_a_pipe_practises_both_drills(casino):
    await casino.start('[tables.t]\nrules = "classic"')
    out = await transcript(casino.address, typed="/practice\nh\n\nsplit\ns\nk\n\nx\n")
    assert_in_order(
        out,
        *("Hit takes another card", "You have 9", "Right. Hit: ", "You have 19", "Please answer with one of"),
        *("Right. Stand: ", "2 to 6 count +1", "The cards: ", "What is the running count?"),
        "How many do you bet?",
    )


async def test_the_chart_marks_what_is_mastered_with_that_tables_move(casino):
    await casino.start('[tables.t]\nrules = "classic"')
    mastered = {"12v4": "stand", "19v7": "stand", "12v2": "double"}
    async with terminal(casino.address, name="fox", size=(100, 40)) as fox:
        await fox.shows("YOUR BET")
        await fox.session.client.request(cmd.SavePractice(Progress(mastered).packed()))
        await fox.answer("YOUR BET", "/chart" + ENTER)
        await fox.shows("you have mastered 1 of these", "part of 1 more", "S✓", "S•")


async def test_the_screen_practises_by_keys_and_escape_goes_back(casino):
    await casino.start('[tables.t]\nrules = "casino"')
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "/practice" + ENTER)
        await fox.answer("You have 9", "s")
        await fox.answer("The best move is hit.", ENTER)
        await fox.answer("You have 19", "\x1b")
        await fox.shows("YOUR BET")


async def test_a_phone_practises_in_the_waiting_room_and_the_deal_closes_it(casino, devices):
    await casino.start("[tables.t]\nshow = true")
    fox, ann = await devices.player(casino, "fox"), await casino.client("Ann", "t")
    await fox.press("Practise", "Hit")
    await fox.sees("Right.", "#sheet")
    await fox.press("Close", "Practise")
    await fox.sees("Stand keeps your hand", "#sheet")
    await ann.start_tournament()
    await fox.press("Bet 10")
    await fox.sees("You bet 10, in secret.")
