"""The recap of tonight, and of past nights."""

from bj_server.store import recap
from tests.server.wire import UNPACED, host_of, keep_company

CONFIG = "[tables.t]\n[tables.u]" + UNPACED
WIN, TIE = "TC KH TS 8S", "TC 8H TS 8S"
TWENTY_LOSES, THIRTEEN_LOSES = "TC KH TS 6S 5D", "TC 3H TS 8S"


async def play(player, deal, *rounds):
    for cards, chips in rounds:
        deal(cards)
        await player.play(chips)


def ranking(page):
    return [(row["name"], row["tally"]["net"] // 100) for row in page["ranking"]]


def chips(page):
    return {name: [amount // 100 for amount in line] for name, line in page["chips"].items()}


async def test_a_nights_story_outlasts_a_crash_and_the_night_itself(casino, deal):
    await casino.start(CONFIG)
    fox, owl = await casino.wire("fox", "t"), await casino.wire("owl", "u")
    await keep_company(casino, "t", "u")
    assert await fox.refused("get_recap") == "no_such_night"
    await play(fox, deal, (WIN, 10), (TIE, 5), (WIN, 20))
    await play(owl, deal, (TWENTY_LOSES, 15), (THIRTEEN_LOSES, 40), (WIN, 30))
    await casino.crash()
    await casino.start(CONFIG)
    fox, host = await casino.wire("fox", "t"), await host_of(casino)
    await play(fox, deal, (WIN, 1))
    tonight = await host.do("get_recap")
    assert ranking(tonight) == [("fox", 31), ("owl", -25)]
    assert chips(tonight) == {
        "fox": [0, 10, 10, 30, 30, 30, 30, 31],
        "owl": [0, 0, 0, 0, -15, -55, -25, -25],
    }
    assert tonight["biggest_win"] == {"name": "owl", "amount": 3000}
    assert tonight["longest_streak"] == {"name": "fox", "amount": 3}
    beat = tonight["worst_beat"]
    assert [beat[key] for key in ("name", "lost", "total", "dealer_total")] == ["owl", 1500, 20, 21]

    await host.do("new_night", equal_chips=True)
    assert tonight.pop("tonight")
    tonight["winner"] = {"name": "fox", "amount": 1}
    assert await host.do("get_recap") == tonight
    await play(fox, deal, (WIN, 7))
    await casino.start(CONFIG)
    host = await host_of(casino)
    second = await host.do("get_recap")
    assert (ranking(second), chips(second), second["has_older"]) == ([("fox", 7)], {"fox": [0, 7]}, True)
    assert "worst_beat" not in second and "longest_streak" not in second
    assert await host.do("get_recap", back=1) == tonight
    assert await host.refused("get_recap", back=2) == "no_such_night"


async def test_a_night_that_ended_by_itself_is_there_next_morning(casino, deal, clock):
    await casino.start(CONFIG, clock=clock)
    fox = await casino.wire("fox", "t")
    await play(fox, deal, (WIN, 10))
    clock.stand_still(9 * 3600)
    page = await fox.do("get_recap")
    assert (ranking(page), page.get("tonight")) == ([("fox", 10)], None)


async def test_it_names_no_private_table_and_no_bot(casino, deal):
    await casino.start(CONFIG)
    fox, bot = await casino.wire("fox"), await casino.wire("r2", "t", bot=True)
    await fox.do("join", table=(code := (await fox.do("open_table", private=True))["table"]))
    await play(fox, deal, (TWENTY_LOSES, 1))
    await play(bot, deal, (WIN, 50), (WIN, 50), (TWENTY_LOSES, 50))
    page = await bot.do("get_recap")
    assert ranking(page) == [("fox", -1)]
    assert code not in str(page) and "r2" not in str(page)


async def test_a_long_night_is_sampled_from_its_first_round_to_its_last(casino, deal):
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    await play(fox, deal, *[(WIN, 1)] * (rounds := recap.POINTS + 17))
    line = chips(await fox.do("get_recap"))["fox"]
    assert (len(line), line[0], line[-1]) == (recap.POINTS + 1, 0, rounds)
