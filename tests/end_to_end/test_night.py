"""A night as its host runs it, in all three front ends."""

from bj_client.gateways.web.waiting_bots import WaitingBots
from tests.client.plain.typist import typist
from tests.ptys import needs_pty
from tests.server.wire import BEHIND_PROXY, host_of
from tests.servers import stacked, until
from tests.terminals import ENTER, terminal

THREE_TABLES = "[tables.a]\n[tables.b]\n[tables.c]\n[tables.cup]\ntournament_rounds = 1"
WIN = "TC KH TS 8S"


async def test_three_tables_are_gathered_into_a_tournament_and_read_its_recap(casino, deal, monkeypatch):
    deal(WIN)
    # Or the screen would rightly raise the alarm.
    monkeypatch.setattr("bj_client.connection.shoe_audit.Shuffle", casino.shuffle)
    await casino.start(THREE_TABLES)
    owl = await casino.page("owl", table="b")
    async with (
        terminal(casino.address, name="fox", table="a") as fox,
        typist(casino.address, "--name", "elk", "--table", "c") as elk,
    ):
        await elk.answers("do you bet?", "20")
        await owl.bet(30)
        await fox.answer("YOUR BET", "10" + ENTER)
        await fox.answer("YOUR TURN", f"/host {casino.host_key}{ENTER}")
        await fox.answer("You are a host", "/gather cup" + ENTER)

        # Each accepts in mid-hand, and goes once that hand is over.
        await fox.answer("calls you to cup", "j")
        await fox.answer("You go to cup after this hand", "s")
        await elk.answers("calls you to cup", "j")
        await elk.answers("after this hand", "no")
        await elk.sees("This is table cup")
        await fox.answer("start the tournament", "g")
        await fox.answer("owl is elsewhere", "n")
        await owl.until(lambda state: state["asides"])
        (call,) = owl.state["asides"]
        await owl.send("aside", about=call["about"], choice=call["choices"][0]["id"])
        await owl.until(lambda state: "You go to cup after this hand" in str(state["asides"]))
        await owl.press("Stand")
        await fox.shows("owl sat down")

        deal("TC 7H TD 7D TH KH TS 8S")
        fox.type("g")
        await fox.answer("1 round left", "5" + ENTER)
        await elk.answers("do you bet?", "5")
        await owl.until(lambda state: state["felt"]["rounds_left"] == "1 round left")
        await owl.bet(5)
        view = casino.table("cup").view
        for name in list(view.seats):
            await until(lambda name=name: name in view.turns)
            fox.type(f"/skip {name}{ENTER}")
        await elk.answers("1st: owl", "/recap")

        story = ("1. owl +30, 2. elk +20, 3. fox +10", "Biggest win: owl, +30", "Tournament won by owl")
        for line in story:
            await elk.sees(line)
        fox.resize(100, 50)
        fox.type("/recap" + ENTER)
        await fox.shows(*story, "3─fox")
        await owl.send("line", text="/recap")
        recap = str(await owl.next("page"))
        assert "owl, +30 in one round" in recap and story[0] in recap


async def test_the_lobby_chats_and_sees_who_is_where(casino):
    await casino.start(THREE_TABLES)
    owl, _ = await casino.page("owl"), await casino.wire("elk", "b")
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("open a table", "t<b>which table?" + ENTER)
        await owl.hears("<b>which table?")
        await owl.send("line", text="b!")
        await fox.answer("owl: b!", "/who" + ENTER)
        await fox.shows("In the lobby  owl, fox (you)", "b             elk")


async def test_a_call_can_be_taken_back_and_never_takes_a_bet_that_is_being_typed(casino):
    await casino.start(stacked(WIN) + "[tables.u]")
    host = await host_of(casino)
    async with terminal(casino.address, name="fox", table="t") as fox:
        await fox.answer("YOUR BET", "2")
        await host.do("gather", table="u")
        await fox.answer("calls you", "5" + ENTER)
        await fox.answer("YOUR TURN", "j")
        await fox.answer("after this hand", "js")
        await fox.shows("of 125 chips")
        assert "fox" in casino.table("t").view.seats and "u." not in fox.text.splitlines()[0]


async def test_a_call_can_be_ignored_but_not_by_a_letter_of_an_amount(casino):
    await casino.start(stacked(WIN) + "[tables.u]")
    host = await host_of(casino)
    async with terminal(casino.address, name="fox", table="t") as fox:
        await fox.shows("YOUR BET")
        await host.do("gather", table="u")
        await fox.answer("I  ignore", "all in" + ENTER)
        await fox.shows("YOUR TURN", "I  ignore")
        fox.type("i")
        await until(lambda: "I  ignore" not in fox.text)
        assert not casino.table("u").view.seats


async def test_bots_come_and_go_by_command_and_with_their_owner(casino):
    await casino.start("[tables.t]\nseats = 3\n[tables.u]", password="sesame")
    seats = casino.table("t").view
    async with typist(casino.address, "--name", "fox", "--password", "sesame") as fox:
        await fox.answers("do you bet?", "/bot remove")
        await fox.answers("No bot here is yours", "/bot add 3")
        await fox.answers("no free seat", "/bot remove")
        await fox.sees("bot-ben left")
        assert list(seats.seats) == ["fox", "bot-ada"]
        fox.type("/join u")
        await until(lambda: not seats.seats)


async def test_a_visitors_bots_count_against_their_address_but_lock_no_friend_out(casino):
    await casino.start(BEHIND_PROXY + "[tables.t]\n[limits]\nnew_accounts_per_address = 2")
    page = await casino.page("fox", visitor="192.0.2.7", table="t")
    await page.asked("bet")
    assert "bot-ada" in await page.told("/bot add")
    assert "Too many new names from your address" in await page.told("/bot add")
    bank = casino.parts.bank
    assert bank.last_address[bank.named("bot-ada")] == "192.0.2.7"
    assert "bot-ada left" in await page.told("/bot remove")
    assert "Too many new names" in await page.told("/bot add")
    await casino.wire("owl", visitor="192.0.2.7")


async def test_a_visitors_bots_outlast_a_reload_but_not_a_kick(casino):
    await casino.start("[tables.t]")
    page = await casino.page("fox", table="t")
    await page.asked("bet")
    await page.told("/bot add")
    await page.close()
    page = await casino.page("fox", table="t")
    await page.asked("bet")
    assert list(casino.table("t").view.seats) == ["fox", "bot-ada"]
    await (await host_of(casino)).do("kick", name="fox")
    await until(lambda: not casino.table("t").view.seats)


async def test_the_bots_of_a_page_that_stays_away_go_home(casino):
    await casino.start("[tables.t]")
    with WaitingBots(wait_seconds=0).of("fox") as company:
        await company.add(await casino.client("fox"), "t")
        assert casino.table("t").view.seats
    await until(lambda: not casino.table("t").view.seats)


@needs_pty
async def test_with_company_plain_mode_asks_one_question_a_round_and_asks_it_once(casino):
    await casino.start(stacked("TC KH 9C 9H TS 8S"))
    owl = await casino.wire("owl", "t")
    async with typist(casino.address, "--name", "fox", terminal=True) as fox:
        await fox.sees("do you bet?")
        for line in ("one", "two"):
            await owl.do("chat", text=line)
        await owl.bet(5)
        await fox.answers("Bets close in", "10")
        await owl.wait_for("turn")
        await owl.act("stand")
        await fox.answers("another card?", "no")
        await fox.sees("do you bet? (Enter for 10)")
    assert (fox.output.count("do you bet?"), fox.output.count("another round?")) == (2, 0)


@needs_pty
async def test_in_plain_mode_the_open_question_comes_before_the_call(casino):
    await casino.start(stacked("TC AH 9H 8D", "casino") + "[tables.u]")
    host = await host_of(casino)
    async with typist(casino.address, "--name", "fox", "--table", "t", terminal=True) as fox:
        await fox.answers("do you bet?", "10")
        await fox.sees("nsurance")
        await host.do("gather", table="u")
        await fox.answers("calls you", "i")
        await fox.answers("another card?", "j")
        await fox.answers("after this hand", "stay")
        await fox.sees("This is table u")
    assert casino.parts.bank.named("fox").balance == 9500


async def test_going_elsewhere_takes_back_a_call_that_was_accepted(casino):
    await casino.start(stacked(WIN) + "[tables.u]\n[tables.v]")
    host = await host_of(casino)
    async with terminal(casino.address, name="fox", table="t") as fox:
        await fox.answer("YOUR BET", "5" + ENTER)
        await fox.shows("YOUR TURN")
        await host.do("gather", table="u")
        await fox.answer("calls you", "j")
        await fox.answer("after this hand", "/join v" + ENTER)
        await fox.answer("Leave?", "y")
        await fox.shows("of 105 chips")
        await until(lambda: not (fox.session.moving.call or fox.session.tasks))
        assert fox.client.view.table == "v"


@needs_pty
async def test_a_new_bet_that_cannot_replace_the_first_is_told_why(casino):
    await casino.start("[tables.t]\nbet_seconds = 300")
    await casino.client("owl", "t")
    async with typist(casino.address, "--name", "fox", terminal=True) as fox:
        await fox.answers("do you bet?", "10")
        await fox.answers("Waiting for owl", "500")
        await fox.sees("You have only 100 chips")
