"""The terminals say what the page says: of a bet, an absence, a call and a form."""

from bj_protocol import CHIP
from bj_protocol import commands as cmd
from tests.client.plain.typist import assert_in_order, transcript, typist
from tests.client.relay import Relay
from tests.servers import stacked, until
from tests.terminals import DOWN, ENTER, terminal


async def test_u_takes_a_bet_back(casino):
    await casino.start(stacked("", bet_seconds=300))
    await casino.client("Bob", "t")
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "25" + ENTER)
        await fox.answer("take back", "u")
        await fox.shows("Your stake of 25 chips comes back", "YOUR BET")


async def test_a_barred_double_stays_in_sight(casino):
    await casino.start(stacked("6C 9H 5H 8D " * 2, "casino"))
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "60" + ENTER)
        await fox.shows("double: too few chips")


async def test_plain_mode_says_why_there_is_no_double_and_isolates_a_name(casino):
    await casino.start(stacked("6C 9H 5H 8D", "casino"))
    out = await transcript(casino.address, "--name", "נועה", typed="60\ns\nn\n")
    assert_in_order(out, "\u2068נועה\u2069!", "You do not have the chips to double.", "Take another card?")


async def test_a_bet_into_a_quiet_connection_comes_back_with_the_chat_that_was_missed(casino):
    await casino.start(stacked("", bet_seconds=300))
    bob = await casino.client("Bob", "t")
    async with Relay(casino.port) as relay, terminal(relay.address, (100, 40), name="fox") as fox:
        await fox.shows("YOUR BET")
        await bob.say("first")
        await fox.shows("Bob: first")
        relay.silence()
        fox.type("25" + ENTER)
        await bob.say("second")
        await until(lambda: not fox.client.can_bet)
        relay.cut()
        relay.up = True
        await fox.shows("Your bet of 25 chips was not placed", "25_", "Bob: second")
        assert fox.text.count("Bob: first") == 1


async def test_a_hand_that_the_table_stood_is_told_in_plain_mode(casino, clock):
    await casino.start(stacked("6C 5H TH TD"), clock=clock)
    async with Relay(casino.port) as relay, typist(relay.address, "--name", "fox") as fox:
        await fox.answers("do you bet?", "40")
        await fox.sees("Take another card?")
        relay.cut()
        await until(lambda: casino.table("t").view.seats["fox"].away)
        clock.advance(130)
        relay.up = True
        await fox.sees("While you were away the table stood on 11, and you lost 40.")
        await fox.sees("given up")


async def test_the_hosts_call_shows_over_a_page_rings_and_is_answered_there(casino):
    await casino.start(stacked("") + "[tables.u]")
    host = await casino.client("host")
    await host.unlock_host(casino.host_key)
    async with terminal(casino.address, name="fox", table="t") as fox:
        await fox.answer("YOUR BET", "?")
        await fox.shows("How to play")
        await host.request(cmd.Gather("u"))
        await fox.answer("host calls you to u", "j")
        await until(lambda: "fox" in casino.table("u").view.seats)
        assert "\a" in fox.raw


async def test_the_form_says_that_a_name_is_taken_before_it_is_opened(casino):
    await casino.start()
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("open a table", "o")
        await fox.answer("Open a table", DOWN * 2 + "Casino")
        await fox.shows("There is already a table called Casino.", "!▶ Name")


async def test_the_lobby_closes_a_private_table_by_its_title(casino):
    await casino.start("[tables.t]\n[tables.u]")
    async with terminal(casino.address, (100, 40), name="fox") as fox:
        await fox.shows("open a table")
        code = await fox.client.open_table("Late game", private=True)
        await fox.shows("Late game", f"Private, with the code {code}")
        fox.type(DOWN * 2)
        await fox.answer("close", "x")
        await fox.shows(f"Table {code} is closed.")


async def test_no_terminal_offers_a_table_where_only_the_host_may_open_one(casino):
    await casino.start("player_tables = false")
    assert "/open" not in await transcript(casino.address, "--name", "owl", typed="/tables\n/help\n")
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("watch", "o")
        await fox.shows("allows no new tables")
        assert "open a table" not in fox.text.lower()


async def test_a_command_above_the_hosts_limit_says_that_it_was_lowered(casino):
    await casino.start("max_bet = 200\n[tables.t]")
    out = await transcript(casino.address, "--name", "fox", typed="/open casino name=mine max_bet=500\n")
    assert "The host allows bets of at most 200 chips." in out
    assert casino.table("mine").view.settings.max_bet == 200 * CHIP
