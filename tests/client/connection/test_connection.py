"""Coming back: to the same seat, hand and turn, and only where the client is still wanted."""

import pytest

from bj_client import Client, ClientError, LinkLost, LinkRestored
from bj_client.connection import dialling
from bj_protocol import CHIP
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from tests.client.impostor import Impostor, retry_at_once
from tests.client.relay import Relay
from tests.server.wire import host_of
from tests.servers import next_of, stacked, until

SPLIT = stacked("8S TD 8H 9C 2D 3C 4H 5S", "casino")


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    retry_at_once(monkeypatch)


@pytest.fixture
async def relay(casino):
    await casino.start(SPLIT)
    async with Relay(casino.port) as relay:
        yield relay


@pytest.fixture
async def ann(relay):
    """She is in the middle of a split, behind the relay."""
    async with Client(relay.address, "ann", token="token-of-ann") as ann:
        await ann.join("t")
        await ann.bet(10 * CHIP)
        await next_of(ann, ev.Turn)
        await ann.act("split")
        await next_of(ann, ev.Turn)
        yield ann


def situation(client):
    return client.seat.number, client.seat.hands, client.decision, client.balance, client.staked


async def test_a_cut_link_comes_back_to_the_same_turn_and_plays_nothing_pressed_meanwhile(ann, relay):
    before = situation(ann)
    relay.cut()
    await next_of(ann, LinkLost)
    await ann.act("hit")
    with pytest.raises(Refusal, match="down"):
        await ann.say("anyone there?")
    await until(lambda: relay.attempts > 3)
    relay.up = True
    await next_of(ann, LinkRestored)
    await next_of(ann, ev.Turn)
    await ann.profile()
    assert situation(ann) == before
    await ann.act("hit")
    assert (await next_of(ann, ev.CardDealt)).card == "3C"


@pytest.fixture
def quick_pings(monkeypatch):
    for name, seconds in {"PING_SECONDS": 0.05, "PONG_SECONDS": 0.7, "CLOSE_SECONDS": 0.01}.items():
        monkeypatch.setattr(dialling, name, seconds)


async def test_a_silent_link_is_noticed_and_a_move_sent_into_it_is_not_sent_again(quick_pings, ann, relay):
    before = situation(ann)
    relay.silence()
    await ann.act("hit")
    await next_of(ann, LinkLost)
    relay.up = True
    await next_of(ann, ev.Turn)
    await ann.profile()
    assert situation(ann) == before


def test_a_silent_link_is_given_up_within_fifteen_seconds():
    assert dialling.PING_SECONDS + dialling.PONG_SECONDS + dialling.CLOSE_SECONDS < 15


async def test_a_restarted_server_gets_its_players_back(ann, casino):
    before = situation(ann)
    await casino.start(SPLIT)
    await next_of(ann, ev.Turn)
    assert situation(ann) == before


async def test_a_client_started_again_gets_its_seat_hand_and_turn(ann, casino):
    before = situation(ann)
    await ann.close(leave=False)
    again = await casino.client("ANN", token="token-of-ann")
    await again.join(again.held_table)
    assert situation(again) == before


async def test_a_second_login_takes_over_and_the_first_does_not_fight_back(ann, casino, relay):
    before = situation(ann)
    second = await casino.client("ann", "t")
    with pytest.raises(ClientError) as ended:
        await next_of(ann, LinkLost)
    assert (ended.value.code, relay.attempts) == ("taken_over", 1)
    assert situation(second) == before


async def test_a_client_that_was_away_during_a_takeover_does_not_take_the_seat_back(ann, casino, relay):
    relay.cut()
    second = await casino.client("ann", "t")
    relay.up = True
    with pytest.raises(ClientError) as ended:
        await next_of(ann, LinkRestored)
    assert ended.value.code == "taken_over"
    await second.say("still here")


async def test_a_watcher_comes_back_as_a_watcher_and_the_lobby_and_host_key_come_back_too(casino, relay):
    async with Client(relay.address, "owl", token="hers") as owl:
        await owl.join("t", watch=True)
        await owl.list_tables()
        await owl.unlock_host(casino.host_key)
        relay.cut()
        opened = await (await casino.client("bob")).open_table("new")
        relay.up = True
        await next_of(owl, ev.Lobby)
        await until(lambda: any(login.is_host and not login.over for login in casino.parts.players.logins))
        assert (owl.view.table, owl.seat, opened in owl.tables) == ("t", None, True)


async def test_a_table_that_went_meanwhile_is_left(casino, relay):
    async with Client(relay.address, "owl") as owl:
        await owl.join("t")
        await casino.start("[tables.other]")
        assert (await next_of(owl, ev.Left)).reason == "closed"
        assert owl.view is None


async def test_another_server_at_the_same_address_never_gets_the_token():
    async with Impostor() as server:
        await server.seat_client()
        server.server_id, server.commands = "another", []
        server.link.transport.abort()
        with pytest.raises(ClientError) as ended:
            await next_of(server.client, LinkRestored)
    assert ended.value.code == "other_server"
    assert not [command for command in server.commands if isinstance(command, cmd.Hello)]


async def test_chips_are_the_servers_after_a_return_to_a_table_that_has_gone(casino):
    await casino.start(stacked("7C QH 8H 8D KS"))
    async with Relay(casino.port) as relay, Client(relay.address, "fox", token="fox") as fox:
        await fox.join("t")
        await fox.bet(3000)
        await next_of(fox, ev.Turn)
        relay.cut()
        host = await host_of(casino)
        await host.do("kick", name="fox"), await host.do("close_table", table="t")
        relay.up = True
        await next_of(fox, ev.Left)
        assert (fox.balance, fox.staked) == (13000, 0)
