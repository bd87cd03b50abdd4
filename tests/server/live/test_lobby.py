"""The lobby, players' own tables, and chat."""

import re

import pytest

from tests.servers import stacked


async def listed(wire):
    return [listing["table"] for listing in (await wire.do("list_tables"))["tables"]]


async def test_the_table_with_people_is_listed_first(casino):
    await casino.start()
    await casino.wire("robot", "downtown", bot=True)
    fox = await casino.wire("fox", "casino")
    assert await listed(fox) == ["casino", "classic", "five-card", "downtown", "european"]


async def test_the_lobby_hears_of_seats_but_not_of_moves(casino):
    await casino.start(stacked("7C QH 8H 8D KS"))
    owl = await casino.wire("owl")
    await listed(owl)
    fox = await casino.wire("fox", "t")
    assert (await owl.wait_for("lobby_changed"))["tables"][0]["players"] == ["fox"]
    owl.heard.clear()
    await fox.play(30)
    await fox.do("chat", text="ha")
    await owl.catch_up()
    assert owl.heard == []


async def test_a_private_table_is_reached_only_by_its_code(casino, clock):
    await casino.start(clock=clock)
    owl, fox = await casino.wire("owl"), await casino.wire("fox")
    await listed(owl)
    code = (await fox.do("open_table", name="ours", private=True))["table"]
    assert re.fullmatch("[2-9A-Z]{8}", code)
    await fox.do("join", table=code)
    clock.advance(1)
    await listed(owl)
    assert await owl.refused("join", table="ours") == "no_such_table"
    assert code not in str(owl.heard)
    await owl.do("join", table=code.lower())
    assert list(owl.view.seats) == ["fox", "owl"]


async def test_an_empty_table_goes_away_unless_it_is_the_hosts(casino, clock):
    await casino.start("[tables.t]", clock=clock)
    owl, fox = await casino.wire("owl"), await casino.wire("fox")
    await fox.do("open_table", name="kept")
    await fox.do("join", table="kept")
    await listed(owl)
    await fox.do("open_table", name="empty")
    clock.advance(61)
    await owl.wait_for("lobby_changed", closed=["empty"])
    assert await listed(owl) == ["kept", "t"]
    await fox.do("leave")
    clock.advance(61)
    assert await listed(owl) == ["t"]


async def test_tables_are_limited_for_each_player_and_in_all(casino):
    await casino.start("[tables.t]\n[limits]\ntables = 5")
    fox, owl = await casino.wire("fox"), await casino.wire("owl")
    assert [(await fox.do("open_table"))["table"] for _ in range(3)] == ["fox-1", "fox-2", "fox-3"]
    assert await fox.refused("open_table") == "too_many_tables"
    await owl.do("open_table")
    assert await owl.refused("open_table") == "too_many_tables"


async def test_chat_reaches_its_table_as_typed_but_cleaned(casino):
    await casino.start()
    fox, owl = await casino.wire("fox", "classic"), await casino.wire("owl")
    elsewhere = await casino.wire("lynx", "casino")
    await owl.do("join", table="classic", watch=True)
    await owl.do("chat", text="<3 & <b>שלום</b> 你好\x1b[2J\u202e\u200b\nbye ")
    assert (await fox.wait_for("chat", name="owl"))["text"] == "<3 & <b>שלום</b> 你好[2J bye"
    await elsewhere.catch_up()
    assert not elsewhere.all("chat")


async def test_chat_is_limited_across_logins(casino, clock):
    await casino.start(clock=clock)
    fox = await casino.wire("fox", "classic")
    for _ in range(5):
        await fox.do("chat", text="x" * 200)
    assert await fox.refused("chat", text="more") == "too_fast"
    assert await (await casino.wire("fox", "classic")).refused("chat", text="more") == "too_fast"


async def opened(wire, **options):
    await wire.do("join", table=(await wire.do("open_table", options=options))["table"])
    return wire.view.settings


@pytest.mark.parametrize(
    ("options", "ranked"), [({"max_bet": 50}, True), ({"max_bet": 51}, False), ({}, False)]
)
async def test_a_players_table_counts_only_up_to_the_hosts_highest_bet(casino, options, ranked):
    await casino.start(
        "[tables.a]\nmax_bet = 20\n[tables.b]\nmax_bet = 50\n[tables.cup]\ntournament_rounds = 3"
    )
    assert (await opened(await casino.wire("fox"), **options)).ranked == ranked


async def test_the_servers_max_bet_binds_every_table(casino):
    await casino.start("max_bet = 40\n[tables.a]\n[tables.b]\nmax_bet = 20")
    fox = await casino.wire("fox")
    assert [t["settings"]["max_bet"] for t in (await fox.do("list_tables"))["tables"]] == [4000, 2000]
    settings = await opened(fox, max_bet=90)
    assert (settings.max_bet, settings.ranked) == (4000, True)
    assert await fox.refused("open_table", options={"min_bet": 41}) == "bad_option"
    await casino.start("max_bet = 30\n[tables.a]")
    assert (await casino.wire("fox", "fox-1")).view.settings.max_bet == 3000


async def test_without_player_tables_none_opens_and_those_there_were_close(casino):
    await casino.start("[tables.t]")
    await opened(await casino.wire("fox"))
    await casino.start("player_tables = false\n[tables.t]")
    fox = await casino.wire("fox")
    assert (await fox.refused("open_table"), await listed(fox)) == ("no_player_tables", ["t"])
