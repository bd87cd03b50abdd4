"""Players' colours."""

import pytest

from bj_protocol.rules import COLOURS
from tests.server.wire import UNPACED, host_of
from tests.servers import until

CONFIG = "[tables.t]\n[tables.u]\n" + UNPACED
EVERY = list(range(1, COLOURS + 1))


@pytest.fixture
async def ten(casino, clock, deal):
    """The first is the host."""
    deal("TS TH TD 7S")
    await casino.start(CONFIG, clock=clock)
    return [await host_of(casino, "p0"), *[await casino.wire(f"p{number}") for number in range(1, COLOURS)]]


def colour(casino, name):
    return casino.parts.bank.named(name).colour


async def goes(casino, wire):
    await wire.do("leave"), await wire.close()
    await until(lambda: wire.name not in casino.parts.players)


async def test_ten_players_have_ten_colours_which_a_crash_does_not_change(casino, clock, ten):
    assert [colour(casino, wire.name) for wire in ten] == EVERY
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    for wire in reversed(ten):
        await casino.wire(wire.name)
    assert [colour(casino, wire.name) for wire in ten] == EVERY


async def test_a_colour_is_on_its_players_seat_bet_behind_and_standing(ten):
    player, backer = ten[3], ten[6]
    await player.do("join", table="t"), await backer.do("join", table="t", watch=True)
    await backer.do("back", round=1, name="p3", amount=100)
    assert (backer.view.seats["p3"].colour, backer.view.behind[0].colour) == (4, 7)
    await player.play(5)
    assert player.view.deal.behind_results[0].colour == 7
    for page, rows in (("get_standings", "tonight"), ("get_recap", "ranking")):
        assert [row["colour"] for row in (await player.do(page))[rows]] == [4, 7]


async def test_a_newcomer_gets_the_colour_of_someone_absent_who_has_not_played_tonight(casino, ten):
    await ten[1].do("join", table="t"), await ten[1].play(5)
    await goes(casino, ten[1]), await goes(casino, ten[4])
    await casino.wire("new")
    assert colour(casino, "new") == 5
    await goes(casino, ten[7])
    await casino.wire("p4"), await casino.wire("p1")
    assert (colour(casino, "p4"), colour(casino, "p1")) == (8, 2)


async def test_a_colour_that_two_have_shared_is_not_free_while_either_is_here(casino, ten):
    eleventh = await casino.wire("eleventh")
    assert colour(casino, "eleventh") == 1
    await goes(casino, eleventh), await goes(casino, ten[9]), await casino.wire("new")
    assert colour(casino, "new") == 10


async def test_a_seats_colour_is_its_own_after_a_crash_though_another_wore_it_last_night(casino, clock, ten):
    await goes(casino, ten[4])
    new = await casino.wire("new", "t")
    await new.play(5), await goes(casino, new), await ten[0].do("new_night")
    await casino.wire("p4", "u")
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    await casino.wire("new")
    assert colour(casino, "p4") == 5 != colour(casino, "new")
