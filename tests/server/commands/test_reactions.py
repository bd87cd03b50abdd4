"""Reactions: who may send one, how often, and who hears it."""

import pytest

from bj_server.live.players import CHAT_BURST, REACTION_BURST
from tests.server.wire import UNPACED


@pytest.fixture
async def fox(casino, clock):
    await casino.start("[tables.t]\n[tables.u]\n" + UNPACED, clock=clock)
    return await casino.wire("fox", "t")


async def test_there_are_six_by_emoji_or_by_word(clock, fox):
    for given in ("👍", "😂", "😱", "🔥", "😭", "🤞", "👍🏽", "🔥\ufe0f", " :Luck: "):
        clock.advance(1)
        await fox.do("react", emoji=given)
    assert "".join(event["emoji"] for event in fox.all("reaction")) == "👍😂😱🔥😭🤞👍🔥🤞"
    assert {await fox.refused("react", emoji=given) for given in ("", "🍕", "👍👍")} == {"bad_reaction"}


async def test_a_watcher_may_react_and_only_that_table_and_its_television_hear(casino, fox):
    eve, owl, tv = await casino.wire("eve"), await casino.wire("owl", "u"), await casino.wire()
    await tv.do("spectate", table="t")
    assert await eve.refused("react", emoji="fire") == "not_at_table"
    assert await tv.refused("react", emoji="fire") == "only_looking"
    await eve.do("join", table="t", watch=True), await eve.do("react", emoji="fire")
    for wire in (fox, tv, owl):
        await wire.catch_up()
    heard = [{"type": "reaction", "name": "eve", "emoji": "🔥", "colour": 2}]
    assert [wire.all("reaction") for wire in (eve, fox, tv, owl)] == [heard, heard, heard, []]


async def test_reactions_and_chat_each_have_their_own_rate(clock, fox):
    for kind, burst in (("react", REACTION_BURST), ("chat", CHAT_BURST)):
        for _ in range(burst):
            await fox.do(kind, emoji="fire", text="hi")
        assert await fox.refused(kind, emoji="fire", text="hi") == "too_fast"
    clock.advance(1)
    await fox.do("react", emoji="fire")
    assert await fox.refused("chat", text="hi") == "too_fast"


async def test_a_reaction_is_not_stored_or_told_to_a_latecomer(casino, fox):
    await fox.do("react", emoji="fire")
    owl = await casino.wire("owl", "t")
    assert owl.all("recent_chat")[0]["lines"] == [] and not owl.all("reaction")
    assert not any("🔥".encode() in path.read_bytes() for path in casino.data.glob("*.db*"))
