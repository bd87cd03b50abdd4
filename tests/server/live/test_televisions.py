"""`spectate`: a television counts as nobody, can only look, and follows the party."""

import pytest

from bj_protocol.codec import COMMANDS
from tests.server.wire import BEHIND_PROXY, UNPACED, host_of

CONFIG = BEHIND_PROXY + 'main_table = "U"\n[tables.t]\n[tables.u]\n' + UNPACED


@pytest.fixture
async def host(casino, clock):
    await casino.start(CONFIG, clock=clock)
    return await host_of(casino, table="u")


async def television(casino, **fields):
    wire = await casino.wire()
    await wire.do("spectate", **fields)
    return wire


async def shown(tv):
    await tv.catch_up()
    return tv.view.table


async def test_it_counts_as_nobody_and_can_only_look(casino, host):
    tv = await television(casino)
    assert await shown(tv) == "u"
    fields = {"name": "host", "table": "u", "text": "a", "key": casino.host_key, "round": 1, "amount": 100}
    fields |= {"turn": 1, "action": "hit", "shoe": 1, "entropy": b"", "pin": "1234", "emoji": "fire"}
    for kind in COMMANDS.keys() - {"get_standings", "get_invite"}:
        assert await tv.refused(kind, **fields) == "only_looking", kind
    await host.do("chat", text="hello")
    await host.do("announce", text="pizza")
    await host.play(10)
    for kind in ("chat", "notice", "settled"):
        await tv.wait_for(kind)
    assert tv.view == host.view and host.view.watchers == 0
    assert [person["name"] for person in (await host.do("get_who"))["people"]] == ["host"]
    assert (await tv.do("get_standings"))["tonight"][0]["name"] == "host"
    assert await host.refused("spectate") == "logged_in"


async def test_the_password_and_a_ban_apply(casino):
    await casino.start(CONFIG, password="sesame")
    host = await host_of(casino, password="sesame")
    await casino.wire("pest", password="sesame", visitor="192.0.2.7")
    await host.do("ban", name="pest")
    tv = await casino.wire()
    assert await tv.refused("spectate") == "password_needed"
    assert await tv.refused("spectate", password="open") == "wrong_password"
    assert await tv.refused("spectate", password="sesame", table="nowhere") == "no_such_table"
    assert await (await casino.wire(visitor="192.0.2.7")).refused("spectate", password="sesame") == "banned"
    await tv.do("spectate", password="sesame")


async def test_it_follows_the_hosts_call_through_a_kill_and_goes_back_with_the_party(casino, clock, host):
    tv, fixed = await television(casino), await television(casino, table="u")
    await host.do("gather", table="t")
    await host.do("join", table="t")
    clock.advance(200)
    assert [await shown(tv), await shown(fixed)] == ["t", "u"]
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    tv, host = await television(casino), await host_of(casino, table="t")
    assert await shown(tv) == "t"
    await host.do("join", table="u")
    assert await shown(tv) == "u"


async def test_a_private_table_is_shown_only_to_one_that_was_there_for_the_call(casino, clock, host):
    before = await television(casino)
    code = (await host.do("open_table", private=True))["table"]
    await host.do("join", table=code)
    assert await shown(before) == "u"
    await host.do("gather", table=code)
    during = await television(casino)
    clock.advance(200)
    after, told = await television(casino), await television(casino, table=code)
    assert [await shown(tv) for tv in (before, during, after, told)] == [code, code, "u", code]
    assert code not in str(after.heard)


async def test_it_keeps_no_table_open_and_goes_on_when_its_table_closes(casino, clock, host):
    name = (await host.do("open_table"))["table"]
    fixed, tv = await television(casino, table=name), await television(casino)
    clock.advance(70)
    await fixed.wait_for("left", reason="closed")
    await host.do("close_table", table="u")
    assert await shown(tv) == "t"
