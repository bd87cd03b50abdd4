"""The way in, the lobby, the form and the pages, through the real application."""

import re

import pytest

from bj_client import ClientError
from bj_protocol import CHIP
from tests.client.relay import Relay
from tests.servers import stacked, until
from tests.terminals import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, terminal


async def test_a_taken_name_and_a_wrong_password_are_asked_again(casino):
    await casino.start(stacked(""), password="sesame")
    await casino.client("owl", password="sesame")
    async with terminal(casino.address) as tty:
        await tty.answer("your name", "owl" + ENTER)
        await tty.answer("password", "open" + ENTER)
        await tty.answer("not the password", "sesame")
        await tty.answer("******", ENTER)
        await tty.answer("is taken", "fox" + ENTER)
        await tty.shows("fox (you)")
    assert "sesame" not in tty.raw


async def test_the_lobby_is_live_and_puts_people_first(casino):
    await casino.start()
    async with terminal(casino.address, name="fox") as tty:
        await tty.shows("▶ party", "european")
        await casino.client("owl", "downtown")
        await tty.shows("▶ downtown", "owl", "dealer hits soft 17")
        assert tty.find("downtown")[1] < tty.find("classic")[1]
        tty.type(DOWN + ENTER)
        await tty.answer("YOUR BET", ESCAPE)
        await tty.shows("your last table")


async def test_an_unknown_table_lands_in_the_lobby_with_the_reason(casino):
    await casino.start()
    async with terminal(f"{casino.address}/poker", name="fox") as tty:
        await tty.shows("There is no table 'poker'", "▶ party")


async def test_a_full_table_is_watched_until_a_seat_is_free(casino):
    await casino.start(stacked("", seats=1))
    owl = await casino.client("owl", "t")
    async with terminal(casino.address, name="fox") as tty:
        await tty.shows("IN LINE", "That table is full")
        await owl.leave()
        await tty.answer("YOUR BET", "z")
        await tty.shows("SITTING OUT")


async def test_the_form_refuses_a_clash_and_opens_a_private_table(casino):
    await casino.start()
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("open a table", "o" + DOWN + RIGHT + DOWN * 2 + "17")
        await tty.answer("“Seats” must be", "\x7f\x7f3" + DOWN * 13 + LEFT)
        await tty.answer("“Surrender” needs “Hole card”", RIGHT + ENTER)
        await tty.shows("This table is private", "YOUR BET")
        code = re.search(r"code is (\w{8})", tty.text)[1]
        owl = await casino.client("owl", code.lower())
        assert (owl.view.settings.seats, owl.view.settings.preset) == (3, "casino")
        await tty.shows("owl sat down")


async def test_a_tables_name_may_be_quoted(casino):
    await casino.start(stacked(""))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", """/open casino name = "Bob's game" decks=2""" + ENTER)
        await tty.shows(" Bob's game · not in the standings · house rules · 2 decks")


async def test_a_tournament_ends_on_a_podium(casino):
    await casino.start(stacked("TS TH TC 8H TD 9D", tournament_rounds=1))
    async with terminal(casino.address, name="fox") as tty:
        await tty.shows("needs a second player")
        owl = await casino.client("owl", "t")
        await tty.answer("start the tournament", "g")
        await tty.shows("round 1 of 1", "YOUR BET")
        await until(lambda: owl.can_bet)
        await owl.bet(10 * CHIP)
        tty.type("20" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await until(lambda: owl.decision)
        await owl.act("stand")
        await tty.shows("★", "1st", "120 chips", "2nd", "90 chips", "Play again")


async def test_history_steps_card_by_card_and_the_pages_show_the_night(casino, tmp_path):
    await casino.start(stacked("7C QH 8H 8D KS TS 6H 9D 9C KH"))
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "30" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.answer("bet 30 again", ENTER)
        await tty.answer("YOUR TURN", "h")
        await tty.answer("you lost 30", "/hi" + TAB + ENTER)
        await tty.answer("Bust, you lost 30", UP)
        await tty.answer("Dealer bust, you won 30", RIGHT * 2)
        await tty.shows("fox gets 7♣")
        assert "Q♥" not in tty.text
        tty.type(f"e\x15/export {tmp_path / 'rounds.csv'}{ENTER}")
        await tty.answer("Saved 2 rounds", "qm")
        await tty.shows("fox has 100 chips", "130 ┤", "Skill:", "Luck:")
        tty.type("ql")
        await tty.shows("Standings", "No rounds yet")
    assert "7C QH" in (tmp_path / "rounds.csv").read_text("utf-8")


async def test_host_commands_complete_with_tab_once_unlocked(casino):
    await casino.start(stacked(""))
    await casino.client("owl", "t")
    async with terminal(casino.address, name="fox") as tty:
        await tty.answer("YOUR BET", "/grant owl 5" + ENTER)
        await tty.answer("Only the host", f"/host {casino.host_key}{ENTER}")
        await tty.answer("You are a host", f"/gr{TAB}o{TAB} 25{ENTER}")
        await tty.answer("The host, fox, gave owl 25 chips", "/standing" + ENTER)
        await tty.shows("Did you mean /standings?")


async def test_a_login_goes_to_a_new_address_only_after_a_yes(casino):
    await casino.start(stacked(""))
    async with terminal(casino.address, name="fox") as tty:
        await tty.shows("YOUR BET")
    async with Relay(casino.port) as moved:
        async with terminal(moved.address, name="fox") as tty:
            await tty.answer("new address?", "n")
            with pytest.raises(ClientError, match="was not sent"):
                await tty.playing
        assert moved.attempts == 1
        async with terminal(moved.address, name="fox") as tty:
            await tty.answer("new address?", ENTER + "Y")
            await tty.shows("YOUR BET")
