"""The night's tournament and its last hands, typed in a terminal."""

import pytest

from bj_client.present.pages import host_pages
from bj_client.present.words.evening import verdict
from bj_protocol import CHIP
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.view import Place
from tests.client.plain.typist import typist
from tests.server.wire import host_of
from tests.servers import until
from tests.terminals import ENTER, terminal

WIN = "TS TH TD 7S " * 4
CONFIG = f'[tables.t]\n[tables.u]\nstack = "{WIN}"\n'


async def test_plain_mode_counts_the_last_hands_down_and_prints_the_recap(casino, deal):
    deal(WIN)
    await casino.start(CONFIG)
    async with typist(casino.address, "--name", "fox", "--table", "t", "--brief") as fox:
        await fox.answers("How many do you bet?", f"/host {casino.host_key}")
        await fox.answers("You are a host.", "/last-hands many")
        await fox.answers("Type it as: /last-hands [N [at TABLE]|off]", "/LAST_HANDS 2 hands")
        await fox.answers("The night ends after 2 more hands at t, says fox.", "10")
        await fox.answers("Take another card?", "n")
        await fox.sees("The last hand of the night.")
        await fox.answers("Play another round?", "y")
        await fox.answers("How many do you bet?", "10")
        await fox.answers("Take another card?", "n")
        await fox.sees("you won 10")
        await fox.sees("fox finished ahead")


async def test_someone_in_a_hand_elsewhere_gets_the_recap_once_that_is_over(casino, deal):
    deal(WIN)
    await casino.start(CONFIG)
    host = await host_of(casino, table="t")
    await host.play(10)
    async with terminal(casino.address, name="fox", table="u") as fox:
        await fox.answer("YOUR BET", "10" + ENTER)
        await fox.shows("YOUR TURN")
        await host.do("last_hands", table="t", rounds=0)
        await host.wait_for("night_ended")
        await host.do("announce", text="that was that")
        await fox.shows("that was that", "YOUR TURN")
        assert not any("Recap" in frame for frame in fox.frames)
        fox.type("s")
        await fox.shows("Recap", "host finished ahead")


async def test_the_host_goes_to_their_own_tournament_and_a_hand_in_play_is_waited_for(casino, clock):
    await casino.start(CONFIG, clock=clock)
    owl, elk = await casino.client("owl", "t"), await casino.client("elk")
    async with terminal(casino.address, name="fox", table="u") as fox:
        await fox.answer("YOUR BET", f"/host {casino.host_key}{ENTER}")
        await fox.answer("You are a host", "10" + ENTER)
        await fox.answer("YOUR TURN", "/tournament 3" + ENTER)
        await fox.shows("You go to the tournament after this hand.")
        for friend in (owl, elk):
            await friend.join("tournament")
        await fox.client.who()
        clock.advance(60)
        assert owl.view.call.awaited == ["fox"]
        fox.type("s")
        await fox.shows("round 1 of 3")
    assert len(owl.view.seats) == 3


async def test_ignoring_the_call_lets_the_others_start(casino):
    await casino.start(CONFIG)
    host, owl = await host_of(casino), await casino.client("owl")
    async with terminal(casino.address, name="fox", table="u") as fox:
        await fox.shows("YOUR BET")
        await host.do("call_tournament")
        await host.do("join", table="tournament")
        await owl.join("tournament")
        await fox.answer("host calls you to a tournament of 10 rounds", "i")
        await until(lambda: owl.view.tournament)


@pytest.mark.parametrize("typed", ["-5", "- 5", "−5", "–5"])
async def test_chips_are_taken_with_any_minus(casino, typed):
    await casino.start(CONFIG)
    bob = await casino.client("Bob 2", "t")
    page = await casino.page("fox", link_key=casino.host_key)
    await page.until(lambda state: state["me"]["is_host"])
    assert await page.told(f"/grant bob 2 {typed}") == "The host, fox, took 5 chips back from Bob 2."
    await bob.request(cmd.GetWho())
    assert bob.balance == 95 * CHIP


def night(*nets, **fields):
    ranking = [
        ev.Standing(1 + sum(other > net for other in nets), name, ev.Tally(net * CHIP, rounds=6))
        for name, net in zip(["Ann", "Bob"], nets, strict=False)
    ]
    return ev.Recap(0, 0, ranking, {}, **{"podiums": []} | fields)


@pytest.mark.parametrize(
    ("recap", "words"),
    [
        (night(30, 5, winner=ev.Feat("Ann", 1)), "Ann wins the night! 30 chips up in 6 rounds."),
        (
            night(-1, -5, winner=ev.Feat("Ann", 3)),
            "Ann wins the night! 1 chip down in 6 rounds. That is a 3rd",
        ),
        (night(30, 5, tonight=True), "Ann leads 30 chips up in 6 rounds."),
        (night(0, 0), "Ann and Bob share the lead They broke even. Nobody wins the night."),
        (night(30), "Ann finished ahead 30 chips up in 6 rounds. It takes five rounds, and company"),
        (night(podiums=[ev.Podium(0, False, [Place(1, "Cy", 0)])]), "Cy won the tournament"),
    ],
)
def test_a_recap_leads_with_who_won(recap, words):
    assert " ".join(verdict(recap)).startswith(words)


async def test_a_page_that_said_yes_in_a_hand_still_goes_after_a_reload(casino):
    await casino.start(CONFIG)
    host = await host_of(casino)
    fox = await casino.wire("fox", "u", token="the-long-token-of-fox")
    await fox.bet(10)
    await host.do("call_tournament")
    await fox.do("accept_call")
    page = await casino.page("fox")
    await page.answer(await page.asked("move"), choice="stand")
    await until(lambda: "fox" in casino.table("tournament").view.seats)


async def test_from_the_lobby_the_last_hands_are_played_at_the_main_table(casino):
    await casino.start(CONFIG)
    owl = await casino.wire("owl", "u")
    page = await casino.page("fox")
    await page.told(f"/host {casino.host_key}")
    await page.asked("lobby")
    [button] = [
        entry
        for entry in host_pages.controls(ev.Who([]), None, "t", "").blocks[-1].entries
        if entry.label == "Last three hands"
    ]
    await page.told(button.line)
    await owl.wait_for("notice", kind="gather", table="t")
    await page.asked("bet")
    assert casino.table("t").view.last_hands == 3 and "fox" in casino.table("t").view.seats
