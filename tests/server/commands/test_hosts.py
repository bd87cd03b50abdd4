"""A host key is good for one device, and hosts can be seen and removed."""

import asyncio
import logging
import re

import pytest
from click.testing import CliRunner

from bj_client import Client
from bj_server.cli import main
from bj_server.net import quotas
from tests.server.wire import BEHIND_PROXY, UNPACED, host_of

CONFIG = BEHIND_PROXY + "[tables.t]\n" + UNPACED


@pytest.fixture
async def ann(casino, clock):
    """The owner. Her `key` is the printed one that she has used."""
    await casino.start(CONFIG, clock=clock)
    ann = await casino.wire("ann", "t")
    ann.key = casino.host_key
    await ann.do("host", key=ann.key)
    return ann


async def restart(casino, clock):
    await casino.crash()
    await casino.start(CONFIG, clock=clock)


async def outcome(casino, name, token, visitor=None, **fields):
    wire = await casino.wire(visitor=visitor)
    end = (await wire.ask("hello", name=name, token=token, **fields))[-1]
    return end.get("code") or ("host" if wire.all("welcome")[0]["host"] else "in")


async def new_key(host):
    return (await host.do("new_host_key"))["key"]


async def co_host(casino, host, name="bob"):
    return await casino.wire(name, host_key=await new_key(host))


async def hosts(wire):
    return [person["name"] for person in (await wire.do("get_who"))["people"] if person.get("host")]


async def test_a_used_key_gives_two_friends_nothing_and_says_who_used_it(casino, ann):
    gus = await casino.wire("gus")
    refusal = (await gus.ask("host", key=ann.key))[-1]
    assert refusal["code"] == "wrong_host_key"
    assert "ann has used" in refusal["message"] and "host-link" in refusal["message"]
    assert await gus.refused("pause") == "not_host"
    for name in ("omar", "gus", "ann"):
        assert await outcome(casino, name, "omar's phone", host_key=ann.key) == "wrong_host_key"
    assert await outcome(casino, "gus", "token-of-ann", host_key=ann.key) == "wrong_host_key"
    assert await outcome(casino, "gus", "token-of-gus", host_key=ann.key) == "in"
    assert await hosts(ann) == ["ann"]


async def test_its_device_stays_a_host_through_a_crash_and_may_give_it_again(casino, clock, ann):
    unused = casino.host_key
    await restart(casino, clock)
    again = await casino.wire("ann")
    await again.do("pause"), await again.do("host", key=f" {ann.key.upper()} ")
    assert await outcome(casino, "ann", "token-of-ann", host_key=ann.key) == "host"
    assert casino.host_key not in (unused, ann.key)
    assert await outcome(casino, "gus", "phone", host_key=unused) == "wrong_host_key"


async def test_of_two_who_wait_to_try_one_key_only_one_is_a_host(casino, clock, ann):
    key, friends = casino.host_key, [await casino.wire(name) for name in ("gus", "omar")]
    await friends[0].refused("host", key="guess")
    answers = await asyncio.gather(*(friend.ask("host", key=key) for friend in friends))
    assert sorted(answer[-1].get("code", "ok") for answer in answers) == ["ok", "wrong_host_key"]
    assert clock.waits[0] == quotas.GUESS_SECONDS


async def test_a_newer_key_ends_an_unused_one_from_the_same_source_only(casino, ann):
    def from_the_service():
        printed = CliRunner().invoke(main, ["host-link", "--data", str(casino.data)]).output
        return re.search(rf"http://{casino.address}/host#(\w+)", printed)[1]

    bob = await co_host(casino, ann)
    older = [await new_key(ann), from_the_service()]
    newer = [await new_key(ann), await new_key(bob), from_the_service(), casino.host_key]
    results = [await outcome(casino, key[:8], "a token", host_key=key) for key in older + newer]
    assert results == ["wrong_host_key"] * 2 + ["host"] * 4


async def test_hosts_hear_of_a_new_one_and_of_what_each_does(casino, ann, caplog):
    caplog.set_level(logging.INFO, "bj_server")
    bob, gus = await co_host(casino, ann), await casino.wire("gus", "t")
    await bob.do("grant", name="gus", amount=500), await bob.do("pause"), await bob.do("announce", text="hi")
    await gus.wait_for("notice", kind="announcement", by="bob")
    assert gus.all("chips_changed", by="bob") and gus.all("paused", by="bob")
    await ann.catch_up()
    assert (
        "bob has used" in str(ann.all("notice", kind="host"))
        and len(ann.all("notice", kind="host", by="bob")) == 3
    )
    assert await hosts(gus) == ["ann", "bob"] and (await gus.do("list_tables"))["tables"][0]["hosts"] == [
        "ann"
    ]
    assert "bob has used" in caplog.text and ann.key not in caplog.text


async def test_a_host_who_has_gone_is_still_listed_for_the_others(casino, clock, ann):
    await co_host(casino, ann)
    await restart(casino, clock)
    assert await hosts(await casino.wire("ann")) == ["ann", "bob"]


async def test_unhost_ends_the_rights_and_the_unused_key(casino, clock, ann):
    bob = await co_host(casino, ann)
    key = await new_key(bob)
    await ann.do("unhost", name="bob")
    await bob.wait_for("unhosted", by="ann")
    assert await bob.refused("pause") == await bob.refused("new_host_key") == "not_host"
    assert await ann.refused("unhost", name="bob") == "no_such_host"
    await restart(casino, clock)
    assert await outcome(casino, "bob", "token-of-bob", host_key=key) == "in"


async def test_a_friend_who_took_the_link_and_a_name_keeps_neither(casino, clock):
    await casino.start(CONFIG, clock=clock)
    await casino.wire("ann", visitor="192.0.2.1"), await casino.wire("priya")
    thief = await casino.wire("priya", token="thief", host_key=casino.host_key)
    await thief.do("ban", name="ann"), await thief.do("set_pin", pin="4711")
    spare_key = await new_key(thief)
    assert await outcome(casino, "priya", "thief's tablet", pin="4711") == "in"
    assert await outcome(casino, "ann", "token-of-ann", "192.0.2.1") == "banned"
    thief = await casino.wire("priya", token="thief")

    ann = await casino.wire("ann", visitor="192.0.2.1", host_key=casino.host_key)
    assert await thief.refused("unhost", name="ann") == "owner"
    await ann.do("unhost", name="priya")
    await thief.wait_for("error", code="logged_out")
    await restart(casino, clock)
    for token in ("thief", "thief's tablet"):
        assert await outcome(casino, "priya", token, pin="4711") == "name_taken"
    assert await outcome(casino, "priya", "thief", host_key=spare_key) == "wrong_host_key"
    assert await outcome(casino, "priya", "token-of-priya") == "in"
    assert await outcome(casino, "ann", "token-of-ann", "192.0.2.1") == "host"


async def test_no_other_host_can_act_against_the_owner(casino, ann):
    bob = await co_host(casino, ann)
    await outcome(casino, "ann", "bob's tablet", knock=True)
    for command in ("unhost", "kick", "ban", "silence", "reset_login", "admit"):
        assert await bob.refused(command, name="ann") == "owner", command
    assert await outcome(casino, "ann", "bob's tablet", host_key=await new_key(bob)) == "owner"
    assert await outcome(casino, "ann", "her laptop", host_key=await new_key(ann)) == "host"


async def test_only_a_printed_key_gets_past_a_ban_and_a_ban_spares_a_hosts_device(casino, ann):
    await casino.wire("pest", visitor="192.0.2.7")
    await casino.wire("bob", visitor="192.0.2.7", host_key=await new_key(ann))
    await ann.do("ban", name="pest")
    assert await outcome(casino, "pest", "token-of-pest", host_key=await new_key(ann)) == "banned"
    assert await outcome(casino, "bob", "token-of-bob", "192.0.2.7") == "host"
    await ann.do("ban", name="bob"), await ann.do("unban", name="bob")
    assert await outcome(casino, "bob", "token-of-bob") == "in"


async def test_logging_others_out_ends_only_ones_own_devices(casino, ann):
    bob, key = await co_host(casino, ann), await new_key(ann)
    laptop = await casino.wire("ann", token="laptop", host_key=key)
    unused = await new_key(laptop)
    await laptop.do("set_pin", pin="4711"), await laptop.do("log_out", others=True)
    await laptop.do("pause"), await bob.do("resume")
    assert await outcome(casino, "gus", "phone", host_key=unused) == "wrong_host_key"
    assert await outcome(casino, "ann", "token-of-ann", pin="4711") == "in"


async def test_a_line_or_a_name_that_holds_a_live_key_is_shown_to_nobody(casino, ann):
    gus, link = await casino.wire("gus", "t"), f"http://cards.local/host#{(key := casino.host_key).upper()}."
    assert await ann.refused("chat", text=f"join: {link}") == "holds_host_key"
    assert await ann.refused("announce", text=f"ab{await new_key(ann)}") == "holds_host_key"
    assert await ann.refused("open_table", name=key) == "holds_host_key"
    assert await outcome(casino, key, "phone") == "bad_name"
    await ann.do("chat", text=ann.key), await gus.catch_up()
    assert [chat["text"] for chat in gus.all("chat")] == [ann.key] and not gus.all("notice")


async def test_a_silenced_guest_is_heard_by_nobody_until_the_host_relents(casino, clock, ann):
    await casino.wire("gus")
    await ann.do("silence", name="gus")
    await restart(casino, clock)
    ann, gus = await casino.wire("ann", "t"), await casino.wire("gus", "t")
    assert await gus.refused("chat", text="boo") == await gus.refused("react", emoji="fire") == "silenced"
    assert [person.get("silenced") for person in (await ann.do("get_who"))["people"]] == [None, True]
    await ann.do("silence", name="gus", off=True), await gus.do("chat", text="sorry")
    assert (await ann.wait_for("chat"))["text"] == "sorry"


async def test_a_guest_who_goes_is_no_longer_a_host(casino, ann):
    script = await casino.wire("script", guest=True, host_key=await new_key(ann))
    await script.do("log_out")
    assert await hosts(ann) == ["ann"]
    assert await outcome(casino, "script", "token-of-script") == "in"


async def test_the_host_of_a_new_server_is_its_owner(casino):
    await casino.start()
    assert (await (await host_of(casino)).do("get_who"))["people"][0]["owner"]


async def test_a_bot_that_is_given_the_hosts_link_does_not_spend_its_key(casino):
    await casino.start()
    async with Client(f"http://{casino.address}/host#{(key := casino.host_key)}", "r2", bot=True) as bot:
        assert not bot.is_host and casino.host_key == key
