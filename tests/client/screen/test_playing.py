"""Playing at a table, through the real application."""

import asyncio

import pytest

from bj_client import ShoeChecked, Verdict
from bj_protocol import CHIP
from bj_protocol import events as ev
from tests.servers import next_of, stacked, until
from tests.terminals import CTRL_C, ENTER, ESCAPE, PAGE_UP, terminal

WIN_ON_17 = "7C QH 8H 8D KS "


async def test_a_first_bet_takes_two_enters_and_the_name_is_asked_once(casino, monkeypatch):
    monkeypatch.setenv("LOGNAME", "fox")
    await casino.start(stacked(WIN_ON_17) + "[tables.other]")
    async with terminal(casino.address) as tty:
        await tty.answer("fox", ENTER)
        await tty.answer("nobody yet", ENTER)
        await tty.shows("Get closer to 21", "YOUR BET")
        tty.type("30" + ENTER)
        await tty.answer("YOUR TURN  17", "S")
        await tty.shows("26 bust", "Last round: dealer bust, you won 30", "130 chips", "bet 30 again")
        tty.type("q")
        assert await tty.playing == "You leave with 130 chips."
        assert tty.raw.rindex("\x1b[?1049l") > tty.raw.rindex("\x1b[?1049h")
    async with terminal(casino.address) as tty:
        await tty.shows("fox  130 chips", "your last table")


async def test_no_total_or_result_shows_before_its_card(casino):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, card_seconds=0.05, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.shows("you won 30")
    for frame in tty.frames:
        assert "Q♥" in frame or " 17" not in frame or "Get closer" in frame
        assert "K" in frame.replace("STACKED", "") or not any(word in frame for word in ("26", "130", "won"))


async def test_a_key_that_skips_the_deal_does_nothing_else(casino):
    await casino.start(stacked("5C 6H 8H 8D 2S"))
    async with terminal(casino.address, card_seconds=1000, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await until(lambda: tty.client.decision and tty.session.presenter.is_dealing)
        assert "hit" not in tty.text.splitlines()[-1]
        tty.type("h")
        await tty.shows("YOUR TURN  11")
        await tty.client.standings()
        assert tty.client.hand.cards == ["5C", "6H"]


async def test_q_leaves_during_the_deal_too_as_the_foot_says(casino):
    await casino.start(stacked("5C 6H 8H 8D 2S"))
    async with terminal(casino.address, card_seconds=1000, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await until(lambda: tty.client.decision and tty.session.presenter.is_dealing)
        tty.type("q")
        await tty.shows("Leave")
        assert tty.session.answers.prompt.topic == "sure"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("", "Type the chips"), ("2.5", "whole chips"), ("0", "smallest"), ("101", "only 100")],
)
async def test_a_slip_places_no_bet(casino, typed, reason):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", typed + ENTER)
        await tty.shows(reason, "of 100 chips")


async def test_a_doubled_enter_keeps_the_bet_just_typed(casino):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.shows("again")
        owl = await casino.client("owl", "t")
        tty.type("5" + ENTER + ENTER)
        await tty.shows("Waiting for owl to bet")
        await tty.client.standings()
        await owl.standings()
        assert owl.view.seats["fox"].bet == 5 * CHIP


async def test_a_number_that_began_by_skipping_is_dropped_whole(casino, clock):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, now=clock.now, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.shows("YOUR TURN")
        tty.session.presenter._paced.card_seconds = 1000
        tty.type("s")
        await until(lambda: tty.client.can_bet and tty.session.presenter.is_dealing)
        tty.type("25" + ENTER)
        await tty.shows("only skipped ahead", "of 130 chips")
        tty.type("25")
        await tty.shows("YOUR BET  25_")


async def test_a_doubled_enter_after_chat_places_no_bet(casino, clock):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, now=clock.now, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.answer("again", "thi" + ENTER + ENTER)
        await tty.shows("fox: hi", "of 130 chips")
        await tty.client.standings()
        assert tty.client.staked == 0


async def test_a_leaving_question_goes_when_it_is_no_longer_true(casino):
    await casino.start(stacked("TS 9H 5C 6H 8H 9D"))
    owl = await casino.client("owl", "t")
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "5" + ENTER)
        await tty.answer("Waiting for owl to bet", "q")
        await tty.shows("comes back to you")
        await owl.bet(CHIP)
        await tty.shows("▶ owl", "Waiting for owl")


async def test_insurance_a_resplit_and_a_double_by_mouse_and_keys(casino):
    await casino.start(stacked("8S AD 8H 6C 8D 3C TS AH 9S", "casino"))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "5" + ENTER)
        await tty.answer("Insure for 2.5", "y")
        await tty.shows("YOUR TURN  16", "5+2.5")
        tty.click("split")
        await tty.answer("Hand 1 of 2: 16", "p")
        await tty.answer("Hand 1 of 3: 11", "d")
        await tty.shows("doubled", "▶ soft 19")
        tty.type("s")
        await tty.answer("Hand 3 of 3: 17", "s")
        await tty.shows("hands won 10, won 5 and tied, insurance lost; in all you won 12.5", "112.5 chips")


@pytest.mark.parametrize("hole", ["6C", "KC"])
async def test_a_blackjack_against_an_ace_is_offered_even_money(casino, hole):
    await casino.start(stacked(f"AS AD KH {hole}", "casino"))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        await tty.shows("Even money: a sure 10 chips?", "try for 3:2")
        tty.click("even money")
        await tty.shows("EVEN MONEY +10", "Last round: even money, you won 10", "of 110 chips")


async def test_surrendering_and_leaving_with_a_stake_ask_first(casino):
    await casino.start(stacked("TS TD 6H 9C", "casino"))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "5" + ENTER)
        await tty.answer("YOUR TURN", "q")
        await tty.answer("Your stake of 5 stands", "n")
        await tty.answer("YOUR TURN", "r")
        await tty.answer("Surrender, and lose 2.5", ENTER)
        await tty.answer("YOUR TURN", "ry")
        await tty.shows("97.5 chips")
        tty.type(CTRL_C)
        assert await tty.playing == "You leave with 97.5 chips."


async def test_five_card_is_on_paper_and_warns_before_an_ace_that_busts(casino):
    await casino.start(stacked("AS AH 9D 9C", "five-card"))
    async with terminal(casino.address, name="fox", colours=True) as tty:
        await tty.answer("wins at once", "10" + ENTER)
        await tty.answer("Your ace A♠", "e11" + ENTER)
        await tty.answer("Your ace A♥", "11" + ENTER)
        await tty.answer("you bust with 22", "n1" + ENTER)
        await tty.shows("YOUR TURN  12")
        assert tty.glass.buffer[3][1].bg == "ffffff"
        tty.type("c")
        await until(lambda: tty.glass.buffer[3][1].bg == "0b5a2b")
        tty.type(CTRL_C)
        await tty.playing
    async with terminal(casino.address, name="fox", colours=True) as tty:
        await tty.shows("YOUR BET")
        assert tty.glass.buffer[3][1].bg == "0b5a2b"


async def test_game_over_offers_a_new_game(casino):
    await casino.start(stacked("TS 6H 9D 9C KH"))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "100" + ENTER)
        await tty.answer("YOUR TURN", "h")
        await tty.answer("GAME OVER", "n")
        await tty.shows("YOUR BET", "of 100 chips")


async def test_typing_never_plays_even_when_the_turn_comes_in_mid_sentence(casino):
    await casino.start(stacked("TS 9H 5C 6H 8H 9D"))
    owl = await casino.client("owl", "t")
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "5" + ENTER)
        await owl.bet(CHIP)
        await tty.answer("▶ owl", "tshh")
        await tty.shows("Say  shh")
        assert "\a" not in tty.raw
        await owl.act("stand")
        await tty.answer("YOUR TURN", " he <3 & <b>Привет</b>" + ENTER)
        await tty.shows("fox: shh he <3 & <b>Привет</b>", "YOUR TURN  11", " s")
        assert (await next_of(owl, ev.Chat)).text == "shh he <3 & <b>Привет</b>"
        assert tty.raw.count("\a") == 1


async def test_chat_scrolls_back_and_a_muted_player_is_hidden(casino):
    await casino.start(stacked(""))
    owl, elk = await casino.client("owl", "t"), await casino.client("elk", "t")
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "/mute ELK" + ENTER)
        await tty.shows("is muted")
        await elk.say("noise")
        for number in range(5):
            await owl.say(f"line {number}")
        await tty.shows("owl: line 4")
        assert "line 0" not in tty.text
        tty.type(PAGE_UP)
        await tty.shows("owl: line 0", "is muted")
    assert not any("noise" in frame for frame in tty.frames)


async def test_keys_pressed_while_away_are_not_played_later(casino):
    config = stacked("5C 6H 8H 9D 2S")
    await casino.start(config)
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "5" + ENTER)
        await tty.shows("YOUR TURN")
        await casino.stop()
        await tty.answer("CONNECTION LOST", "hh?")
        await tty.answer("Help", ESCAPE)
        await casino.start(config)
        await tty.answer("YOUR TURN  11", "s")
        await tty.shows("11 loses to 17")


async def test_a_second_login_ends_the_first_with_a_sentence(casino):
    await casino.start(stacked(""))
    async with terminal(casino.address, name="fox") as first:
        await first.shows("YOUR BET")
        async with terminal(casino.address, name="fox") as second:
            await second.shows("YOUR BET")
            await asyncio.wait([first.playing])
            assert first.playing.exception().code == "taken_over"


async def test_a_checked_shoe_gets_a_quiet_mark_and_a_failed_one_an_alarm(casino):
    await casino.start("[tables.t]")
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "5" + ENTER)
        await until(lambda: "YOUR TURN" in tty.text or "Last round" in tty.text)
        tty.type("s")
        await tty.shows("✓ fair")
        tty.session.presenter.hear(ShoeChecked(2, Verdict.FAILED, "Shoe 2 FAILED its check."))
        await tty.answer("!!! Shoe 2 FAILED", "?")
        await tty.shows("!!! Shoe 2 FAILED", "How to play")
        assert "\a" in tty.raw


async def test_a_check_made_on_the_hosts_machine_earns_no_mark(casino):
    await casino.start("[tables.t]")
    async with terminal(casino.address, name="fox", hosted=True) as tty:
        await tty.shows("YOUR BET")
        tty.session.presenter.hear(ShoeChecked(1, Verdict.FAIR, "Shoe 1 checks out."))
        await tty.answer("YOUR BET", "tall well" + ENTER)
        await tty.shows("fox: all well")
        assert "fair" not in tty.text


async def test_the_hint_and_the_review(casino):
    await casino.start(stacked("6S 6D 5H TC 2S", "casino"))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "/review" + ENTER + "10" + ENTER)
        await tty.answer("YOUR TURN", "o")
        await tty.shows("Double: with just one more card", "Average chips won:", "★double +6.83")
        tty.type("s")
        await tty.shows("With 6 5 against 6, it was better to double than to stand. That cost 8.3")


async def test_a_table_without_the_coach_hides_it(casino):
    await casino.start(stacked("6S 6D 5H TC 2S", "casino", coach=False))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        await tty.shows("YOUR TURN")
        assert "odds" not in tty.text
        tty.type("o")
        await tty.shows("without the coach")


async def test_a_tiny_terminal_stays_playable_and_resizing_breaks_nothing(casino):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, (30, 6), name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.shows("DEALER  8♥ ▒▒", "7♣ Q♥", "hit", "stand")
        tty.resize(160, 48)
        await tty.shows("N E A R E S T", "YOUR TURN")
        tty.resize(60, 16)
        tty.type("s")
        await tty.shows("you won 30")


async def test_a_barred_move_gets_its_reason(casino):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.answer("YOUR TURN", "d")
        await tty.shows("This table has no doubling.")


async def test_last_rounds_result_does_not_stand_beside_a_new_bet(casino):
    await casino.start(stacked(WIN_ON_17))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.shows("you won 30")
        await casino.client("owl", "t")
        await tty.answer("owl", "20" + ENTER)
        await tty.shows("Waiting for owl")
        assert [line for line in tty.text.splitlines() if "(you)" in line and "won" in line] == []
