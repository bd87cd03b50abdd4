"""The host's show on a real server: its call, its secrets, a crash, and the night's points."""

import asyncio

import pytest

from bj_client import LinkRestored, ShoeChecked
from bj_client.present.formats import format_of
from bj_client.present.words.evening import verdict
from bj_protocol import CHIP, Phase, Refusal
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.view import Place
from bj_server.config.reading import parse_config
from bj_server.config.sample import describe
from tests.servers import next_of, until

CONFIG = "[tables.t]\n[limits]\ncommands_per_second = 0"


@pytest.fixture
async def party(casino, clock):
    await casino.start(CONFIG, clock=clock)
    party = [await casino.client(name) for name in ("ann", "bob", "cy")]
    await party[0].unlock_host(casino.host_key)
    answer = await party[0].request(cmd.CallShow())
    assert (answer.table, answer.show) == ("show", True)
    for client in party:
        await client.join("show")
    return party


async def play(
    clients,
    until_=lambda view: not view.tournament,
    bet=lambda client: client.view.settings.min_bet,
    tricks=False,
):
    """Everyone stands, and keeps their trick unless they are to play `tricks`."""

    async def step(client):
        if client.can_bet:
            await client.bet(bet(client))
        elif (decision := client.decision) and decision.targets and tricks:
            await client.act(decision.options[0], target=decision.targets[0])
        elif decision:
            await client.act("decline" if decision.targets else "stand")

    while not until_(clients[0].view):
        await asyncio.gather(*map(step, clients), asyncio.sleep(0.002))


async def test_the_call_never_lapses_and_only_a_host_deals_until_none_has_been_here_for_a_minute(
    casino, clock, party
):
    ann, bob, _ = party
    clock.advance(3600)
    late = await casino.client("di")
    assert late.show_table == "show" and (await next_of(late, ev.Notice, lambda n: n.kind == "gather")).show
    await ann.close(leave=False)
    await until(lambda: bob.view.seats["ann"].away)
    clock.advance(58)
    with pytest.raises(Refusal, match="when the host says so"):
        await bob.start_tournament()
    clock.advance(300)
    await bob.start_tournament()
    await until(lambda: bob.view.tournament and "ann" in bob.view.seats)


async def test_a_sealed_bet_reaches_only_its_bettor_and_outlasts_a_crash(casino, clock, party):
    ann, bob, cy = party
    await ann.start_tournament()
    await until(lambda: bob.can_bet)
    await bob.bet(23 * CHIP)
    await until(lambda: bob.sealed_bet == 23 * CHIP and ann.view.seats["bob"].sealed)
    assert {person.chips for person in (await ann.who()).people} == {100 * CHIP}
    assert (ann.view.seats["bob"].balance, ann.view.seats["bob"].bet, ann.sealed_bet) == (200 * CHIP, 0, 0)
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    await next_of(bob, LinkRestored)
    assert (await next_of(bob, ev.OwnBet)).amount == 23 * CHIP
    await play([ann, cy], lambda view: view.deal.order)
    assert ann.view.seats["bob"].hands[0].stake == 23 * CHIP


async def test_a_crash_among_tricks_loses_nothing_and_the_shoe_checks_out(casino, clock, party):
    ann = party[0]
    await ann.start_tournament()
    await play(party, lambda view: not view.tournament or view.tournament.tricks, tricks=True)
    await casino.crash()
    assert casino.faults() == []
    await casino.start(CONFIG, clock=clock)
    await play(party)
    assert ann.view == casino.table("show").view and casino.faults() == []
    checked = await next_of(ann, ShoeChecked)
    assert checked.verdict == "fair"


async def test_the_night_goes_to_the_most_points(casino, party):
    ann, bob, _ = party
    points, places = dict.fromkeys(("ann", "bob", "cy"), 0), {}
    for _ in range(2):
        await ann.request(cmd.CallShow())
        await ann.start_tournament()
        await play(party, bet=lambda c: min(c.seat.balance, c.view.settings.min_bet + party.index(c) * CHIP))
        places = {place.name: place.place for place in ann.view.podium}
        for name, place in places.items():
            points[name] += sum(other > place for other in places.values())
    await ann.request(cmd.LastHands("t", 0))
    recap = (await next_of(bob, ev.NightEnded)).recap
    scores = {name: (-points[name], places[name]) for name in points}
    assert [(row.points, scores[row.name]) for row in recap.ranking] == [
        (-s[0], s) for s in sorted(scores.values())
    ]
    first = [name for name in scores if scores[name] == min(scores.values())]
    assert (recap.winner and [recap.winner.name]) == (first if len(first) == 1 else None)
    assert first[0] in verdict(recap)[0]
    await casino.start(CONFIG)
    assert (await (await casino.client("cy")).recap()).ranking == recap.ranking


@pytest.mark.parametrize(
    "command",
    [cmd.Gather("t"), cmd.CallTournament(), cmd.LastHands("t", 0), cmd.NewNight(), cmd.CloseTable("show")],
)
async def test_what_calls_a_show_off_gives_no_points(party, command):
    ann, bob, _ = party
    await ann.start_tournament()
    await play(party, lambda view: view.tournament and view.tournament.played == 1)
    await ann.request(command)
    assert (await next_of(bob, ev.TournamentEnded)).cut_short
    assert (await bob.standings()).tonight == []


async def test_a_second_call_does_not_end_a_show_that_people_are_playing(party):
    await party[0].start_tournament()
    with pytest.raises(Refusal, match="show is still under way"):
        await party[0].request(cmd.CallShow())


def test_a_config_with_a_show_prints_as_one_that_loads():
    config = parse_config(
        b"max_bet = 5\n[tables.s]\nshow = true\nseats = 9\n[tables.t]\n[tables.u]\nshow = true"
    )
    assert parse_config(describe(config).encode()).tables == config.tables


async def test_one_who_goes_back_from_the_waiting_room_is_not_called_again(casino, clock, party):
    await party[1].request(cmd.DeclineCall())
    clock.advance(2)
    await party[1].join("t")
    assert casino.table("show").view.call.declined == ["bob"]


async def test_a_seat_is_not_kept_once_the_call_is_over(casino, clock, party):
    ann, bob, _ = party
    await bob.close(leave=False)
    await until(lambda: ann.view.seats["bob"].away)
    await ann.request(cmd.Gather("t"))
    clock.advance(3600)
    await until(lambda: "bob" not in ann.view.seats)


@pytest.mark.parametrize("host_deals", [False, True])
async def test_a_players_rematch_gives_points_only_if_a_host_deals_it(casino, party, host_deals):
    async def points():
        await play(party, bet=lambda c: min(c.seat.balance, c.view.settings.min_bet + party.index(c) * CHIP))
        return sum(row.points for row in (await bob.standings()).tonight)

    ann, bob, _ = party
    await ann.start_tournament()
    before = await points()
    if not host_deals:
        await party.pop(0).close()
    await bob.request(cmd.CallTournament(table="show"))
    await until(lambda: bob.view.call)
    show = format_of(bob.view)
    said = "Waiting for the host to deal" if host_deals else "2 players are here."
    assert show.start(bob.view, "cy", is_host=False).text == f"bob wants to play again. {said}"
    assert show.podium(bob.view)
    await (ann if host_deals else bob).start_tournament()
    await until(lambda: party[0].view.tournament)
    after = await points()
    places = [place.place for place in party[0].view.podium]
    assert after - before == host_deals * sum(other > place for place in places for other in places)


async def test_after_a_restart_bets_wait_for_one_who_had_already_lost_the_connection(casino, clock, party):
    ann, bob, cy = party
    await ann.start_tournament()
    await cy.close(leave=False)
    await until(lambda: ann.view.seats["cy"].away)
    await casino.crash()
    await casino.start(CONFIG, clock=clock)
    for client in (ann, bob):
        await next_of(client, LinkRestored)
        await until(lambda client=client: client.can_bet)
        await client.bet(10 * CHIP)
    assert casino.table("show").view.phase == Phase.BETTING
    clock.advance(11)
    await until(lambda: ann.view.deal.order)


async def test_a_guests_points_do_not_go_to_whoever_takes_the_name_next(casino, party):
    bank, standings = casino.parts.bank, casino.parts.tables.standings
    guest = await casino.wire("di", guest=True)
    standings.give_points([Place(1, "di", 300), Place(2, "ann", 100)])
    await guest.close()
    await until(lambda: not bank.find("di"))
    await casino.wire("di", token="another")
    standings.count_new_game(bank.named("di"))
    assert [(row.name, row.points) for row in standings.page("di").tonight] == [("di", 0)]


async def test_a_start_that_is_refused_leaves_a_players_rematch_without_points(casino, party):
    ann, bob, cy = party
    await ann.start_tournament()
    await play(party)
    await bob.request(cmd.CallTournament(table="show"))
    for client in (bob, cy):
        await client.leave()
    with pytest.raises(Refusal, match="at least two"):
        await ann.start_tournament()
    assert casino.table("show").view.call.friendly


async def test_a_call_to_a_show_that_is_under_way_is_refused_in_its_own_name(party):
    await party[0].start_tournament()
    with pytest.raises(Refusal, match=r"^A show is under way there\.$"):
        await party[0].request(cmd.Gather("show"))
