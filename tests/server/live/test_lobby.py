"""The lobby, players' own tables, and chat."""

import re

import pytest

from bj_server.live import lobby
from tests.server.wire import host_of
from tests.servers import stacked, until


async def listed(wire):
    return [listing["table"] for listing in (await wire.do("list_tables"))["tables"]]


async def test_the_table_with_people_is_listed_first(casino):
    await casino.start()
    await casino.wire("robot", "downtown", bot=True)
    fox = await casino.wire("fox", "casino")
    assert await listed(fox) == ["casino", "classic", "five-card", "downtown", "european", "party"]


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
    await opened(fox)
    await listed(owl)
    await fox.do("open_table")
    clock.advance(61)
    await owl.wait_for("lobby_changed", closed=["fox-2"])
    assert await listed(owl) == ["fox-1", "t"]
    await fox.do("leave")
    clock.advance(61)
    assert await listed(owl) == ["t"]


async def test_a_named_table_lasts_the_night_on_which_it_was_last_in_use(casino, clock):
    await casino.start("[tables.t]", clock=clock)
    fox = await casino.wire("fox")
    for name in ("empty", "in use"):
        await fox.do("open_table", name=name)
    await casino.crash()
    await casino.start("[tables.t]", clock=clock)
    clock.advance(3600)
    host, fox = await host_of(casino), await casino.wire("fox", "in use")
    assert await listed(host) == ["in use", "t", "empty"]
    await host.do("new_night")
    clock.advance(61)
    await fox.do("leave")
    clock.advance(3600)
    assert await listed(host) == ["t", "in use"]
    clock.stand_still(6 * 3600)
    clock.advance(61)
    assert await listed(host) == ["t"]


async def test_a_player_can_close_only_a_table_of_their_own_that_is_empty(casino):
    await casino.start("[tables.t]")
    fox, owl = await casino.wire("fox"), await casino.wire("owl")
    await fox.do("open_table", name="ours")
    assert await owl.refused("close_table", table="ours") == "not_host"
    await owl.do("join", table="ours")
    for table in ("ours", "t"):
        assert await fox.refused("close_table", table=table) == "not_host"
    await owl.do("leave")
    await fox.do("close_table", table="Ours")
    assert await listed(fox) == ["t"]


async def test_who_says_where_everyone_is_but_gives_no_code_away(casino):
    await casino.start("[tables.t]")
    await casino.wire("r2", "t", bot=True)
    fox, owl, elk, gone = [await casino.wire(name) for name in ("fox", "owl", "elk", "gone")]
    await fox.do("join", table=(await fox.do("open_table", private=True))["table"])
    await elk.do("join", table="t", watch=True)
    await gone.do("join", table="t")
    await gone.close()
    await elk.wait_for("status", name="gone", away=True)
    assert (await owl.do("get_who"))["people"] == [
        {"name": "fox", "private": True},
        {"name": "owl"},
        {"name": "elk", "table": "t", "watching": True},
        {"name": "gone", "table": "t", "away": True},
        {"name": "r2", "table": "t", "bot": True},
    ]


async def test_the_lobby_and_the_tables_chat_apart(casino):
    await casino.start()
    fox, owl, elk = await casino.wire("fox"), await casino.wire("owl"), await casino.wire("elk", "casino")
    await elk.do("chat", text="at the table")
    await fox.do("chat", text="in the lobby")
    for wire, heard in ((fox, "in the lobby"), (owl, "in the lobby"), (elk, "at the table")):
        await wire.catch_up()
        assert [chat["text"] for chat in wire.all("chat")] == [heard]


async def test_other_tables_hear_once_of_a_public_tournament_and_never_of_a_private_one(casino, clock):
    await casino.start("[tables.t]\n[tables.weekly]\ntournament_rounds = 5", clock=clock)
    fox, owl = await casino.wire("fox"), await casino.wire("owl", "t")
    for private in (True, False):
        table = await fox.do("open_table", name="cup", private=private, options={"tournament_rounds": 3})
        await fox.do("join", table=table["table"])
    for table in ("weekly", "cup", "weekly"):
        await fox.do("join", table=table)
    await owl.catch_up()
    assert [notice["text"] for notice in owl.all("notice", kind="tournament")] == [
        "fox invites you to a tournament of 3 rounds.",
        "fox invites you to a tournament of 5 rounds.",
    ]
    assert not fox.all("notice")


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


async def private(wire, name=""):
    return (await wire.do("open_table", name=name, private=True))["table"]


async def test_a_private_table_lasts_the_night_with_its_title_and_its_opener(casino, clock):
    await casino.start("[tables.t]", clock=clock)
    fox = await casino.wire("fox")
    unnamed, named = await private(fox), await private(fox, " t ")
    await fox.do("open_table", name="open")
    await casino.crash()
    await casino.start("[tables.t]", clock=clock)
    clock.advance(3600)
    fox, owl = await casino.wire("fox"), await casino.wire("owl", named)
    tables = (await fox.do("list_tables"))["tables"]
    assert [(t["table"], t["settings"]["title"], t["opened_by"]) for t in tables] == [
        ("t", "", None),
        ("open", "", "fox"),
        (unnamed, "", "fox"),
        (named, "t", "fox"),
    ]
    assert await listed(owl) == ["t", "open"]
    await (await host_of(casino)).do("new_night")
    clock.advance(61)
    assert await listed(fox) == ["t", named]


@pytest.mark.parametrize("listed_at_most", [300, 0])
async def test_only_its_opener_hears_of_a_private_table(casino, clock, monkeypatch, listed_at_most):
    monkeypatch.setattr(lobby, "TABLES_LISTED", listed_at_most)
    await casino.start("[tables.t]", clock=clock)
    fox, owl = await casino.wire("fox"), await casino.wire("owl")
    await listed(fox), await listed(owl)
    code = await private(fox)
    elk = await casino.wire("elk", code)
    await casino.wire("ant", "t")
    clock.advance(1)
    await fox.catch_up()
    assert [(t["table"], t["players"]) for t in fox.all("lobby_changed")[-1]["tables"]] == [(code, ["elk"])]
    await elk.do("leave")
    await fox.do("close_table", table=code)
    clock.advance(1)
    await fox.wait_for("lobby_changed", closed=[code])
    await owl.catch_up()
    assert code not in str(owl.heard)


async def test_a_guests_private_table_does_not_pass_on_with_the_name(casino, clock):
    await casino.start("[tables.t]", clock=clock)
    guest = await casino.wire("fox", guest=True)
    code = await private(guest)
    await guest.close()
    await until(lambda: "fox" not in casino.parts.players)
    other = await casino.wire("fox", token="another")
    await listed(other)
    await casino.wire("owl", code)
    clock.advance(1)
    await listed(other)
    assert code not in str(other.heard)


async def test_one_table_too_many_closes_the_oldest_private_one_that_is_empty_and_unnamed(casino):
    await casino.start("[tables.t]\n[limits]\ntables = 4")
    fox = await casino.wire("fox")
    in_use, older, newer = [await private(fox) for _ in range(3)]
    await casino.wire("owl", in_use)
    assert await fox.refused("open_table", name="a/b", private=True) == "bad_name"
    assert await listed(fox) == ["t", in_use, older, newer]
    late = await private(fox, "Late game")
    assert await listed(fox) == ["t", in_use, newer, late]
    assert f"Your empty table {older} has closed" in (await fox.wait_for("notice", kind="table"))["text"]
    again = await private(fox, "Late game")
    refusal = (await fox.ask("open_table", private=True))[-1]
    assert refusal["code"] == "too_many_tables"
    assert f"{in_use}, {late} (Late game), {again} (Late game)." in refusal["message"]


async def test_a_tables_last_lines_follow_every_snapshot(casino, clock):
    await casino.start("[tables.t]\n[tables.u]", clock=clock)
    fox = await casino.wire("fox")
    snapshot, quiet, *_ = await fox.ask("join", table="t")
    assert (snapshot["type"], quiet["type"], quiet["lines"]) == ("snapshot", "recent_chat", [])
    for number in range(22):
        await fox.do("chat", text=f"line {number}")
        clock.advance(2)
    owl = await casino.wire("owl", "u")
    assert owl.all("recent_chat")[-1]["lines"] == []
    await owl.do("join", table="t", watch=True)
    recent = owl.all("recent_chat")[-1]
    assert recent["lines"] == [["fox", f"line {number}"] for number in range(2, 22)]
    assert (recent["last"], owl.all("chat")) == (quiet["last"] + 22, [])
    await casino.start("[tables.t]", clock=clock)
    assert (await casino.wire("fox", "t")).all("recent_chat")[0]["last"] > recent["last"]


@pytest.mark.parametrize(
    ("linked", "table"),
    [("t.", "t"), ("T),", "t"), ("t/…", "t"), ("t!", "t!"), ("t!”.", "t!"), ("o’neil?", "o'neil")],
)
async def test_a_table_is_found_behind_a_sentences_punctuation(casino, linked, table):
    await casino.start("""[tables.t]\n[tables."t!"]\n[tables."o'neil"]""")
    assert (await casino.wire("fox", linked)).view.table == table
