"""A name is the same with a phone's apostrophe, unless both spellings are already stored."""

from tests.server.wire import UNPACED, host_of
from tests.servers import stacked

PLAIN, CURLY = "O'Neil", "O’Neil"


async def test_either_spelling_is_one_account_and_one_table(casino):
    await casino.start()
    first = await casino.wire(PLAIN)
    await first.do("set_pin", pin="1234")
    await first.do("open_table", name=PLAIN)
    assert await first.refused("open_table", name=CURLY) == "table_exists"
    phone = await casino.wire()
    assert await phone.refused("hello", name=CURLY, token="phone") == "name_taken"
    assert (await phone.hello(CURLY, token="phone", pin="1234"))["name"] == PLAIN


async def test_two_stored_accounts_and_tables_each_keep_their_own(casino, monkeypatch):
    config = stacked("TC KH TS 8S") + UNPACED
    with monkeypatch.context() as older:
        older.setattr("bj_protocol.text._with_plain_marks", str)
        await casino.start(config)
        for name, pin in ((PLAIN, "1111"), (CURLY, "2222")):
            wire = await casino.wire(name)
            await wire.do("set_pin", pin=pin)
            await wire.do("open_table", name=name)
            await wire.do("join", table=name)
        await casino.stop()
    await casino.start(config)
    for name, pin in ((PLAIN, "1111"), (CURLY, "2222")):
        for hello in ({}, {"token": "phone", "pin": pin}):
            wire = await casino.wire(name, name, **hello)
            assert (wire.view.table, list(wire.view.seats)) == (name, [name])
    await wire.play(10)
    net = wire.seat.result.net / 100
    host, plain = await host_of(casino), await casino.wire(PLAIN)
    await host.do("grant", name=PLAIN, amount=700)
    assert (await plain.chips(), await wire.chips()) == (107, 100 + net)
    assert [row["name"] for row in (await host.do("get_standings"))["tonight"]] == [CURLY]
    await host.do("close_table", table=PLAIN)
    assert [table["table"] for table in (await host.do("list_tables"))["tables"]] == [CURLY, "t"]
    assert casino.faults() == []


async def test_a_configs_table_keeps_its_spelling(casino):
    await casino.start(f'[tables."{CURLY}"]')
    fox = await casino.wire("fox", PLAIN)
    assert fox.view.table == CURLY.lower()
    assert await fox.refused("open_table", name=PLAIN) == "table_exists"
