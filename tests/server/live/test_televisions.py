"""`spectate`: a television counts as nobody, can only look, and follows the party."""

import pytest

from bj_protocol.codec import CLOSE_FOR_GOOD, COMMANDS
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
    fields["progress"] = b""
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


async def test_a_private_table_is_shown_only_to_one_that_was_opened_with_its_code(casino, clock, host):
    before = await television(casino)
    code = (await host.do("open_table", private=True))["table"]
    await host.do("join", table=code), await host.do("chat", text="a secret")
    await host.do("gather", table=code), await host.do("last_hands", table=code, rounds=3)
    during, told = await television(casino), await television(casino, table=code)
    assert [await shown(tv) for tv in (before, during, told)] == ["u", "u", code]
    assert not any(word in str(before.heard + during.heard) for word in (code, "a secret"))


async def test_it_never_repeats_its_address(casino, host):
    key, tv = casino.host_key, await casino.wire()
    assert await tv.refused("spectate", table=key) == "no_such_table"
    assert key not in str(tv.heard)


async def test_a_ban_ends_those_at_its_address_and_the_host_can_count_and_end_the_rest(casino, host):
    await casino.wire("pest", visitor="192.0.2.7")
    theirs, ours = await casino.wire(visitor="192.0.2.7"), await television(casino)
    await theirs.do("spectate")
    assert (await host.do("get_who"))["televisions"] == 2
    await host.do("ban", name="pest")
    await theirs.wait_for("error", code="banned")
    assert await theirs.closed() == CLOSE_FOR_GOOD
    assert (await host.do("get_who"))["televisions"] == 1 and await shown(ours) == "u"
    await host.do("end_televisions")
    assert await ours.closed() == CLOSE_FOR_GOOD
    assert "televisions" not in await host.do("get_who")


@pytest.mark.parametrize("command", ["silence", "ban"])
async def test_a_loud_guests_lines_go_off_it(casino, host, command):
    tv, pest = await television(casino), await casino.wire("pest", "u")
    await pest.do("chat", text="boo"), await host.do("chat", text="hush")
    await host.do(command, name="pest"), await tv.catch_up()
    later = await casino.wire("owl", "u")
    assert [wire.all("recent_chat")[-1]["lines"] for wire in (tv, later)] == [[["host", "hush"]]] * 2


async def test_it_stays_with_a_tournament_through_last_hands_that_are_called_off(casino, host):
    tv, fox = await television(casino), await casino.wire("fox", "u")
    await host.do("call_tournament", rounds=1)
    for wire in (host, fox):
        await wire.do("join", table="tournament")
    await host.do("last_hands", table="u", rounds=3), await host.do("gather", table="u")
    assert await shown(tv) == "tournament"
    await host.do("last_hands", table="u"), await fox.catch_up()
    assert "table" not in fox.all("notice", kind="gather")[-1]
    await host.bet(5), await fox.bet(10)
    while not fox.view.podium:
        for wire in (host, fox):
            await wire.catch_up()
            if wire.name in wire.view.turns:
                await wire.act("stand")
            elif wire.view.tournament and not wire.seat.bet:
                await wire.bet(5 if wire is host else 10)
    assert await shown(tv) == "tournament" and tv.view.podium


async def test_it_keeps_no_table_open_and_goes_on_when_its_table_closes(casino, clock, host):
    name = (await host.do("open_table"))["table"]
    fixed, tv = await television(casino, table=name), await television(casino)
    clock.advance(70)
    await fixed.wait_for("left", reason="closed")
    await host.do("close_table", table="u")
    assert await shown(tv) == "t"
