"""`new_leader`: somebody else is alone at the top of tonight's standings."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_server.accounts.lead import Lead
from bj_server.store.state import Account
from tests.server.wire import UNPACED, host_of

CONFIG = "[tables.t]\n[tables.u]\n" + UNPACED
WIN, LOSE = "TS TH TD 7S", "TS 7H TD TC"


@pytest.fixture
async def pair(casino, deal):
    await casino.start(CONFIG)
    return await host_of(casino, "fox", table="t"), await casino.wire("owl", "u")


@pytest.fixture
def leaders(deal):
    async def leaders(wire, chips):
        """Whom a table hears of, when a round there wins so many chips."""
        deal(WIN if chips > 0 else LOSE)
        wire.heard.clear()
        await wire.play(abs(chips))
        return [(event["name"], event["net"] // 100, event["colour"]) for event in wire.all("new_leader")]

    return leaders


async def test_it_is_told_once_and_not_of_someone_alone_or_of_a_tie(pair, leaders):
    fox, owl = pair
    assert await leaders(fox, 10) == await leaders(owl, 10) == []
    assert await leaders(owl, 5) == [("owl", 15, 2)]
    assert await leaders(owl, 5) == await leaders(fox, 10) == await leaders(owl, 1) == []
    assert await leaders(owl, -2) == [("fox", 20, 1)]


@pytest.mark.parametrize("owls_net", [5, 10], ids=["ahead", "level"])
async def test_it_is_not_repeated_after_a_crash(casino, pair, leaders, owls_net):
    fox, owl = pair
    await leaders(fox, 10)
    assert await leaders(owl, 1) == [("fox", 10, 1)]
    await leaders(owl, owls_net - 1)
    await casino.crash()
    await casino.start(CONFIG)
    assert await leaders(await casino.wire("fox", "t"), 1) == []
    assert await leaders(await casino.wire("owl", "u"), 20) == [("owl", owls_net + 20, 2)]


async def test_each_night_has_its_own_leader_who_is_no_bot(casino, pair, leaders):
    fox, owl = pair
    for _ in range(2):
        assert await leaders(fox, 10) == []
        assert await leaders(owl, 5) == [("fox", 10, 1)]
        await fox.do("new_night")
    await owl.do("leave"), await leaders(fox, 10)
    assert await leaders(await casino.wire("bot", "u", bot=True), 50) == []


rounds = st.dictionaries(st.integers(0, 4), st.integers(-2, 2), min_size=1, max_size=3)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(rounds, st.none() | st.integers(0, 4)), min_size=5, max_size=25))
def test_it_agrees_with_a_look_at_everyone_after_each_round_though_guests_go(night):
    lead, leader, accounts = Lead(), None, {}
    for count, (nets, goer) in enumerate(night):
        for seat, net in nets.items():
            account = accounts.setdefault(seat, Account(10 * count + seat, "", b""))
            account.tonight.net += net
            lead.note(account)
        first, *others = sorted(accounts.values(), key=lambda account: -account.tonight.net)
        is_new = others and first.tonight.net > others[0].tonight.net and first is not leader
        leader = first if is_new else leader
        assert lead.change() is (first if is_new else None)
        if goer in accounts:
            accounts.pop(goer).released = True
