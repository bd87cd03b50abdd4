"""`bj-bot`, and the bot and the API of docs/reference/bots.md."""

import re
import sys
from pathlib import Path

import pytest

from bj_protocol import events as ev
from tests.client.plain.typist import run, typist
from tests.servers import next_of, stacked

BJ_BOT = ("-c", "from bj_client.bots.cli import main; main()")
MANUAL = (Path(__file__).parents[2] / "docs/reference/bots.md").read_text("utf-8")


async def test_bots_play_their_rounds_in_an_empty_room_and_leave(casino):
    await casino.start(stacked("TS KH TH 6D 9D 9C 9S " * 3))
    status, out, errors = await run(casino.address, "--count", "2", "--rounds", "3", program=BJ_BOT)
    assert not casino.table("t").view.seats
    assert (status, errors) == (0, "")
    assert "bot-ada leaves with 115 chips." in out
    assert "bot-ben leaves with 85 chips." in out


@pytest.mark.parametrize(
    ("args", "sentence"),
    [(["--count", "3"], "room for only 2 bots"), (["--table", "nowhere"], "no table 'nowhere'")],
)
async def test_a_full_or_unknown_table_gets_one_line_and_no_bot_stays(casino, args, sentence):
    await casino.start("[tables.t]\nseats = 2")
    status, out, errors = await run(casino.address, *args, program=BJ_BOT)
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert sentence in errors
    assert not casino.table("t").view.seats


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
async def test_bots_that_are_stopped_give_up_their_seats(casino):
    await casino.start()
    async with typist(f"{casino.address}/casino", program=BJ_BOT) as bots:
        await bots.sees("Seated at casino")
        bots.process.terminate()
        assert await bots.ended() == 0
    assert not casino.table("casino").view.seats


async def test_the_bot_in_the_manual_is_twenty_lines_and_plays_on_after_going_broke(casino):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert len(source.splitlines()) <= 20
    await casino.start("starting_chips = 1\n" + stacked("TS 6H 9D 9C KH " + "TS 2H 9D 9C 8H " * 3))
    owl = await casino.client("owl")
    await owl.join("t", watch=True)
    async with typist(casino.address, program=("-c", source)) as bot:
        assert (await next_of(owl, ev.Seated)).bot
        balances = [(await next_of(owl, ev.Settled)).results[0].balance for _ in range(4)]
    assert (balances, bot.output) == ([0, 200, 300, 400], "")


async def test_one_of_seven_bots_gives_its_seat_to_a_person_and_goes(casino):
    await casino.start("[tables.t]")
    async with typist(casino.address, "--count", "7", program=BJ_BOT) as bots:
        await bots.sees("Seated at t")
        fox = await casino.client("fox", "t")
        await bots.sees("bot-gus gives its seat to a person")
        assert len(fox.view.seats) == 7
