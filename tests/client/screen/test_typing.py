"""No key stakes what the player did not mean."""

import pytest

from bj_client.terminal.lines import clip, width_of
from bj_protocol import CHIP
from bj_protocol import events as ev
from tests.servers import next_of, stacked, until
from tests.terminals import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, terminal

TIE = "TS 9H TD 9C "


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.fixture
async def tty(casino, clock):
    """At the bet, with 5,000 chips and a last bet of 1,000."""
    await casino.start("starting_chips = 5000\n" + stacked(TIE * 3) + "[tables.low]\nmax_bet = 50")
    async with terminal(casino.address, name="fox", table="t", now=clock.now) as tty:
        await tty.answer("YOUR BET", "1000" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.shows("bet 1000 again")
        clock.advance(5)
        yield tty


async def staked(tty):
    await until(lambda: not tty.session.tasks)
    await tty.client.standings()
    return tty.client.staked // CHIP


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        ("２５", 25),
        (pasted("25"), 25),
        (pasted(" 25\n"), 25),
        ("\x1bOr\x1bOu", 25),
        ("2\x155", 5),
        ("1k", 1000),
        ("2.5k", 2500),
        ("50%", 2500),
        ("1,000", 1000),
        ("$10", 10),
        ("10 chips", 10),
        ("all", 5000),
        (UP, 1500),
        (DOWN * 2 + RIGHT * 2 + LEFT, 501),
        (UP * 9, 5000),
        ("7" + UP, 10),
        (UP + "25", 25),
        (UP + pasted("25"), 25),
    ],
)
async def test_an_amount_is_shown_and_then_bet_as_meant(tty, typed, chips):
    tty.type(typed)
    await tty.shows(f"Enter  bet {chips} ")
    await until(lambda: "again" not in tty.text)
    assert await staked(tty) == 0
    tty.type(ENTER)
    assert await staked(tty) == chips


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1.000", "could be 1 or 1000"),
        ("1q", "a number of chips"),
        ("five", "a number of chips"),
        ("s", "Nothing was bet"),
        ("五", "Nothing was bet"),
        (pasted("25\n300"), "Nothing was bet"),
        pytest.param(pasted("25" * 2**21), "Nothing was bet", id="4 MB"),
    ],
)
async def test_what_is_no_amount_never_falls_back_to_the_last_bet(tty, typed, reason):
    tty.type(typed + ENTER)
    await tty.shows(reason)
    assert await staked(tty) == 0


async def test_the_mouse_steps_a_bet_and_places_it(tty):
    tty.click("more")
    await tty.shows("YOUR BET  1500_")
    x, y = tty.find("YOUR BET")
    tty.type(f"\x1b[<65;{x + 1};{y + 1}M" * 2 + "\x1b[<65;5;5M")
    await tty.shows("YOUR BET  750_")
    assert await staked(tty) == 0
    tty.click("bet 750")
    assert await staked(tty) == 750


async def test_an_arrow_that_only_skipped_ahead_does_not_let_the_old_bet_through(tty):
    tty.type("5" + ENTER)
    await tty.shows("YOUR TURN")
    tty.session.presenter._paced.card_seconds = 1000
    tty.type("s")
    await until(lambda: tty.client.can_bet and tty.session.presenter.is_dealing)
    tty.type(UP + ENTER)
    await tty.shows("Nothing was bet")
    assert await staked(tty) == 0


async def test_a_last_bet_that_the_table_would_refuse_is_not_offered(tty):
    tty.type("/join low" + ENTER)
    await tty.shows("bets 1 to 50")
    assert "again" not in tty.text


async def test_an_amount_begun_before_bets_open_is_not_bet_in_part(casino, clock):
    await casino.start(stacked(TIE))
    owl = await casino.client("owl", "t")
    await owl.bet(CHIP)
    await until(lambda: owl.decision)
    async with terminal(casino.address, name="fox", now=clock.now) as tty:
        await tty.answer("Waiting for owl", "1")
        await owl.act("stand")
        await tty.answer("YOUR BET", "25" + ENTER)
        await tty.shows("Type it again")
        assert await staked(tty) == 0


async def test_an_amount_that_the_deal_overtakes_is_cleared_and_the_player_is_told(casino, clock):
    await casino.start(stacked("TC 9C TH TS 9S TD", bet_seconds=300))
    owl = await casino.client("owl", "t")
    async with terminal(casino.address, name="fox", now=clock.now) as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        await tty.answer("Waiting for owl", "25")
        await tty.shows("25_")
        await owl.bet(CHIP)
        await tty.shows("Your 25 was not placed in time, so it is cleared.")
        assert "25_" not in tty.text


async def test_a_key_in_another_alphabet_says_to_switch_layout(tty):
    tty.type("5" + ENTER)
    await tty.answer("YOUR TURN", "р")
    await tty.answer("Switch your keyboard's layout", "qн")
    await tty.shows("SURE?")


async def test_ctrl_l_repaints(tty):
    tty.write("\x1b[5;5Hstray output")
    tty.type("\x0c")
    await until(lambda: "stray" not in tty.text and "YOUR BET" in tty.text)


async def test_an_error_goes_when_play_moves_on_or_its_time_is_up(casino, tty, clock):
    owl = await casino.client("owl", "t")
    tty.type("/nope" + ENTER)
    await tty.shows("There is no /nope")
    await tty.client.sit_out()
    await owl.bet(CHIP)
    await until(lambda: "/nope" not in tty.text)
    tty.type("/nope" + ENTER)
    await tty.shows("There is no /nope")
    clock.advance(13)
    tty.screen.app.redraw()
    await until(lambda: "/nope" not in tty.text)


async def test_opening_a_table_with_a_stake_asks_before_it_is_made(casino, tty):
    tty.type("5" + ENTER)
    await tty.answer("YOUR TURN", "/open name=mine max_bet=1k" + ENTER)
    await tty.answer("SURE?", "n")
    assert await staked(tty) == 5
    assert len(casino.parts.tables.all) == 2
    await tty.answer("YOUR TURN", "/open name=mine max_bet=1k" + ENTER)
    await tty.answer("SURE?", "y")
    await tty.shows("bets 1 to 1000")


async def test_a_table_that_does_not_count_says_so_in_the_form_the_top_bar_and_the_lobby(casino):
    await casino.start("[tables.a]\nmax_bet = 50\n[tables.b]\nmax_bet = 20")
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("open a table", "o" + DOWN * 5)
        await tty.shows("‹ 50 ›")
        assert "will not count" not in tty.text
        tty.type("60")
        await tty.answer("With bets above 50 chips, this table will not count", ENTER)
        await tty.shows("YOUR BET", "fox-1 · not in the standings")
        tty.type(ESCAPE)
        await tty.shows("open a table", "not in the standings")


async def test_an_emoji_takes_two_cells_and_the_row_behind_it_stays(casino):
    await casino.start(stacked(""))
    # pyte drops what follows a skin tone, up to the next change of colour.
    async with terminal(casino.address, name="👍🏽", colours=True) as tty:
        await tty.shows("(you) 🐰  100")
    assert width_of("👍🏽") == width_of("🤦\u200d♂\ufe0f") == 2
    assert clip("a🤦\u200d♂\ufe0fbc", 4) == "a🤦\u200d♂\ufe0f…"


async def test_an_emoji_that_is_typed_in_parts_arrives_whole(casino, tty):
    owl, text = (
        await casino.client("owl", "t"),
        "1\ufe0f\u20e3 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    )
    tty.type(f"t{text}{ENTER}")
    assert (await next_of(owl, ev.Chat)).text == text
