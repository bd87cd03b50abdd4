"""A player's session may end at any moment of a bot's coming or going, and no seat is left behind."""

import asyncio

import pytest

from bj_client.bots.own_bots import OwnBots
from tests.servers import until


@pytest.fixture
async def fox(casino):
    await casino.start("[tables.t]")
    return await casino.client("fox", "t")


async def _just_seated(view):
    """Sooner than the bot hears of it, which is after the commit."""
    while "bot-ada" not in view.seats:
        await asyncio.sleep(0)


async def test_a_bot_stays_though_nobody_waits_for_it_to_sit_down(casino, fox):
    company, view = OwnBots(), casino.table("t").view
    adding = asyncio.create_task(company.add(fox, "t"))
    await _just_seated(view)
    adding.cancel()
    await fox.bet(500)
    await until(lambda: view.seats["bot-ada"].hands)
    assert len(company) == 1
    await company.send_home()


async def test_a_bot_that_is_sent_home_as_it_sits_down_gives_up_its_seat(casino, fox):
    company, view = OwnBots(), casino.table("t").view
    adding = asyncio.create_task(company.add(fox, "t"))
    await _just_seated(view)
    await company.send_home()
    await adding
    assert list(view.seats) == ["fox"] and not company


async def test_a_bot_goes_home_though_nobody_waits_for_that(casino, fox):
    company, view = OwnBots(), casino.table("t").view
    await company.add(fox, "t")
    sending = asyncio.create_task(company.send_home())
    await asyncio.sleep(0)
    sending.cancel()
    await company.send_home()
    assert list(view.seats) == ["fox"]


async def test_a_client_that_closes_before_its_join_is_answered_leaves_no_seat_held(casino, fox):
    view, bot = casino.table("t").view, await casino.client("bot-ada", bot=True)
    joining = asyncio.create_task(bot.join("t"))
    await _just_seated(view)
    joining.cancel()
    await bot.close()
    assert list(view.seats) == ["fox"]
