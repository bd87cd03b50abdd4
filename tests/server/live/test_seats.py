"""Full tables, crowds of watchers, and a server that has stood still."""

import pytest

from tests.server.wire import host_of
from tests.servers import stacked, until

PLAIN = "TS 8S TH 8H TD 9D"


async def test_an_eighth_player_gets_the_seat_of_one_who_never_bets(casino, clock):
    await casino.start("[tables.t]", clock=clock)
    idlers = [await casino.wire(f"p{number}", "t") for number in range(7)]
    clock.advance(11 * 60)
    assert (await casino.wire("fox", "t")).seat.number == 1
    await idlers[0].wait_for("unseated", name="p0", reason="idle")
    await idlers[0].wait_for("watchers", count=1)


async def test_a_watcher_who_was_refused_is_seated_when_the_bots_round_ends(casino):
    await casino.start(stacked(PLAIN, seats=1))
    robot, fox = await casino.wire("robot", "t", bot=True), await casino.wire("fox")
    await robot.bet(5)
    assert await fox.refused("join", table="t") == "table_full"
    await fox.do("join", table="t", watch=True)
    await robot.act("stand")
    await fox.bet(10)
    assert (list(fox.view.seats), fox.seat.balance, fox.view.watchers) == (["fox"], 9000, 0)


@pytest.mark.parametrize("way", ["leave", "elsewhere", "drop"])
async def test_one_who_has_gone_waits_no_longer(casino, clock, way):
    await casino.start("[tables.t]\nseats = 1\n[tables.u]", clock=clock)
    owl, fox = await casino.wire("owl", "t"), await casino.wire("fox")
    await fox.refused("join", table="t")
    await fox.do("join", table="t", watch=True)
    if way == "drop":
        await fox.close()
        await owl.wait_for("waiting", name="fox", away=True)
    else:
        await (fox.do("leave") if way == "leave" else fox.do("join", table="u"))
    clock.advance(700)
    await owl.catch_up()
    assert list(owl.view.seats) == ["owl"] and not owl.view.waiting
    assert ("fox" in casino.parts.players) == (way != "drop")


async def in_line(casino, name, **hello):
    wire = await casino.wire(name, **hello)
    assert await wire.refused("join", table="t") == "table_full"
    await wire.do("join", table="t", watch=True)
    return wire


@pytest.mark.parametrize("crashes", [False, True])
async def test_a_place_in_line_is_held_as_a_seat_is(casino, clock, crashes):
    await casino.start(config := "[tables.t]\nseats = 1", clock=clock)
    owl, fox, _ = await casino.wire("owl", "t"), await in_line(casino, "fox"), await in_line(casino, "elk")
    await fox.close()
    await owl.wait_for("waiting", name="fox", away=True)
    if crashes:
        await casino.crash()
        await casino.start(config, clock=clock)
        owl, _ = await casino.wire("owl", "t"), await in_line(casino, "elk")
    clock.advance(100)
    fox = await in_line(casino, "fox")
    assert (fox.all("welcome")[0]["back_to"], list(fox.view.waiting)) == ("t", ["fox", "elk"])
    clock.advance(100)
    await owl.do("leave")
    await fox.wait_for("seated", name="fox")
    assert list(fox.view.waiting) == ["elk"]


async def test_a_seat_that_comes_free_is_held_for_the_first_in_line_who_is_cut_off(casino, clock):
    await casino.start("[tables.t]\nseats = 1", clock=clock)
    owl, fox = await casino.wire("owl", "t"), await in_line(casino, "fox", guest=True)
    elk = await in_line(casino, "elk")
    await fox.close()
    await owl.wait_for("waiting", name="fox", away=True)
    await owl.do("leave"), await elk.catch_up()
    assert elk.view.seats["fox"].away
    clock.advance(121)
    await elk.wait_for("seated", name="elk")
    assert casino.parts.bank.find("fox") is None


@pytest.mark.parametrize(("minutes", "kept"), [(20, ["fox", "owl"]), (7 * 24 * 60, ["fox"])])
async def test_after_a_long_stop_only_a_stake_keeps_a_seat(casino, clock, minutes, kept):
    await casino.start(config := stacked(PLAIN, seats=2), clock=clock)
    fox, owl = await casino.wire("fox", "t"), await casino.wire("owl", "t")
    await in_line(casino, "elk")
    await owl.do("sit_out"), await fox.bet(10)
    await casino.crash()
    clock.stand_still(60 * minutes)
    await casino.start(config, clock=clock)
    fox = await casino.wire("fox", "t")
    assert (list(fox.view.seats), "elk" in fox.view.waiting) == (kept, "owl" in kept)
    await fox.act("stand")
    assert await fox.chips() == 100 and fox.seat.result.hands[0].outcome == "push"


async def test_a_crowd_of_watchers_is_counted_once_a_second(casino, clock):
    await casino.start("[tables.t]", clock=clock)
    fox = await casino.wire("fox", "t")
    for number in range(100):
        await (await casino.wire(f"w{number}")).do("join", table="t", watch=True)
    clock.advance(1.1)
    await fox.catch_up()
    assert (fox.view.watchers, len(fox.all("watchers"))) == (100, 21)


@pytest.mark.parametrize("counted", [True, False])
async def test_a_server_that_stood_still_gives_the_turn_a_fresh_clock(casino, clock, counted):
    await casino.start(stacked(PLAIN), clock=clock)
    owl, fox = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await owl.bet(5), await fox.bet(5)
    clock.advance(32.9)
    clock.stand_still(70, counted=counted)
    clock.advance(29)
    await owl.catch_up()
    assert (owl.all("turn")[-1]["seconds"], owl.all("acted")) == (30, [])
    clock.advance(2)
    await owl.wait_for("acted", auto=True)


async def test_a_connection_that_broke_while_the_server_stood_still_is_waited_for(casino, clock):
    await casino.start(stacked(PLAIN), clock=clock)
    owl, fox = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await owl.bet(5)
    clock.stand_still(70)
    await fox.close()
    await until(lambda: len(casino.parts.players.logins) == 1)
    await (await casino.wire("fox", "t")).bet(5)
    await owl.wait_for("round_started", order=["owl", "fox"])


async def test_a_lone_idler_cannot_keep_a_table_from_closing(casino, clock):
    await casino.start(stacked(PLAIN), clock=clock)
    fox = await casino.wire("fox", "t")
    await fox.bet(5)
    await (await host_of(casino)).do("close_table", table="t")
    clock.advance(40)
    await fox.wait_for("left", reason="closed")


async def test_nobody_is_idle_for_the_time_that_the_server_stood_still(casino, clock):
    await casino.start(stacked(PLAIN, seats=1), clock=clock)
    await casino.wire("owl", "t")
    fox = await casino.wire("fox")
    clock.stand_still(3600)
    assert await fox.refused("join", table="t") == "table_full"


async def test_a_latecomer_does_not_get_the_seat_that_a_watcher_waited_for(casino):
    await casino.start("[tables.t]\nseats = 1")
    owl, fox, late = await casino.wire("owl", "t"), await casino.wire("fox"), await casino.wire("late")
    await fox.refused("join", table="t")
    await fox.do("join", table="t", watch=True)
    await owl.do("leave")
    assert await late.refused("join", table="t") == "table_full"
    await fox.catch_up()
    assert list(fox.view.seats) == ["fox"]


async def with_a_bot(casino, clock, awaited_for):
    await casino.start(stacked(PLAIN), clock=clock)
    bot, fox = await casino.wire("r2", "t", bot=True, guest=True), await casino.wire("fox", "t")
    await fox.bet(5)
    if awaited_for == "turn":
        await bot.bet(5)
    return bot, fox


@pytest.mark.parametrize("awaited_for", ["bet", "turn"])
@pytest.mark.parametrize("killed", ["server", "bot"])
async def test_a_bot_that_never_returns_has_left_within_seconds(casino, clock, awaited_for, killed):
    bot, fox = await with_a_bot(casino, clock, awaited_for)
    if killed == "server":
        await casino.crash()
        await casino.start(stacked(PLAIN), clock=clock)
        fox = await casino.wire("fox", "t")
    else:
        await bot.close()
        await fox.wait_for("status", name="r2", away=True)
    clock.advance(5.1)
    await fox.catch_up()
    assert (list(fox.view.turns), fox.view.held_seat("r2")) == (["fox"], None)
    await fox.act("stand")
    assert list(fox.view.seats) == ["fox"]


@pytest.mark.parametrize("awaited_for", ["bet", "turn"])
async def test_a_bot_that_returns_promptly_plays_on(casino, clock, awaited_for):
    await with_a_bot(casino, clock, awaited_for)
    await casino.crash()
    await casino.start(stacked(PLAIN), clock=clock)
    await casino.wire("fox", "t")
    clock.advance(4)
    bot = await casino.wire("r2", "t", bot=True, guest=True)
    clock.advance(12)
    if awaited_for == "bet":
        await bot.bet(5)
    await bot.catch_up()
    assert (list(bot.view.turns), bot.seat.away, bot.seat.bet) == (["r2"], False, 500)


async def test_no_table_waits_for_the_tunnel_on_a_bots_account(casino, clock):
    _, fox = await with_a_bot(casino, clock, "turn")
    casino.parts.bank.named("r2").by_tunnel = True
    casino.parts.outage.begin()
    await fox.catch_up()
    assert not fox.view.paused


async def test_the_line_ends_with_its_table_so_a_guest_who_was_in_it_can_go(casino):
    await casino.start(config := "[tables.t]\nseats = 1\n[tables.u]")
    owl, fox = await casino.wire("owl", "t"), await in_line(casino, "fox", guest=True)
    await owl.do("host", key=casino.host_key), await owl.do("close_table", table="t")
    await fox.close()
    await until(lambda: not casino.parts.bank.find("fox"))
    await casino.start(config)
    assert not casino.table("t").view.waiting
