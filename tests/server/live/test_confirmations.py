"""Whatever the server has confirmed outlasts a kill."""

import sqlite3
from contextlib import closing

import pytest

from bj_server.store.database import FILE_NAME
from tests.server.wire import host_of
from tests.servers import stacked

CONFIG = stacked("7C QH 8H 8D KS")


@pytest.mark.parametrize("crashes", [False, True])
async def test_a_close_waits_for_its_round_and_holds_until_the_next_start(casino, crashes):
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    await fox.bet(30)
    await (await host_of(casino)).do("close_table", table="t")
    await fox.act("stand")
    assert fox.all("left", reason="closed")
    assert await fox.refused("join", table="t") == "no_such_table"
    await (casino.crash() if crashes else casino.stop())
    await casino.start(CONFIG)
    assert (await casino.wire("fox", "t")).view.round == 2


async def test_a_pause_holds_with_no_table_open(casino):
    await casino.start(CONFIG)
    host = await host_of(casino)
    await host.do("close_table", table="t"), await host.do("pause")
    await casino.crash()
    await casino.start(CONFIG)
    assert await (await host_of(casino)).refused("pause") == "no_change"


async def test_a_players_three_tables_stay_theirs(casino):
    await casino.start(CONFIG)
    fox = await casino.wire("fox")
    for _ in range(3):
        await fox.do("open_table")
    await casino.crash()
    await casino.start(CONFIG)
    assert await (await casino.wire("fox")).refused("open_table") == "too_many_tables"


async def test_a_dropped_tables_seeds_go_but_its_id_is_never_used_again(casino):
    await casino.start(CONFIG)
    host = await host_of(casino)
    await host.do("open_table", name="mine"), await host.do("join", table="mine")
    await host.play(1), await host.do("close_table", table="mine")
    dropped = host.view.id
    await casino.crash()
    with closing(sqlite3.connect(casino.data / FILE_NAME)) as db:
        assert db.execute("SELECT DISTINCT table_id FROM shoes").fetchall() == [(1,)]
    await casino.start(CONFIG)
    await (await casino.wire("owl")).do("open_table", name="mine")
    assert (await casino.wire("elk", "mine")).view.id > dropped
