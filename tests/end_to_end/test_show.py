"""The show by its controls: on a phone, in the full screen, line by line, and alone."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from bj_client.bots.cli import run_bots
from bj_protocol import Phase
from bj_protocol import commands as cmd
from tests.browsers import HOST, SMALL_PHONE
from tests.client.plain.typist import transcript, typist
from tests.servers import until
from tests.terminals import DOWN, ENTER, terminal

#: Three players: Ann loses 30 and Cy wins 30 in the first hand, so that each gets another trick.
FIRST_LEVEL = "TS TS TS TD 8S 9S TS 9D " + "TS " * 16
TRICKS = "TS AS TS TD 6S KS 9H 9S 2C TC "


def show(cards, **options):
    lines = [
        f"{key} = {value}" for key, value in {"bet_seconds": 300, "turn_seconds": 300, **options}.items()
    ]
    return "\n".join(["[tables.t]", "show = true", "trick_seconds = 300", f'stack = "{cards}"', *lines])


async def play_first_level(clients):
    await clients[0].start_tournament()
    while not (clients[0].view.tournament and clients[0].view.tournament.level == 2):
        for client in clients:
            if client.can_bet and client.view.tournament.level == 1:
                await client.bet(3000)
            await client.act("stand")
        await asyncio.sleep(0.002)


async def at_level_two(casino):
    """Ann holds swap, Bob extra and Cy undo. Ann's seat is left for another device to take."""
    await casino.start(show(FIRST_LEVEL + TRICKS))
    clients = [
        await casino.client(name, "t", token=f"the-long-token-of-{name}") for name in ("Ann", "Bob", "Cy")
    ]
    await play_first_level(clients)
    await clients[0].set_pin("2468")
    for client in clients[1:]:
        await until(lambda client=client: client.can_bet)
        await client.bet(6000)
    return clients[1:]


async def test_a_choice_whose_hands_change_is_shown_again_and_one_that_holds_is_sent_again(casino):
    bob, cy = await at_level_two(casino)
    page = await casino.page("Ann")
    prompt = await page.asked("bet")
    assert [chips for chips, _ in prompt["stakes"]["offers"]] == [20, 40, 60]
    await page.answer(prompt, amount="20")
    await page.answer(await page.asked("move"), choice="hit")
    prompt = await page.asked("trick")
    assert [(t["name"], t["total"], t["stake"], t["is_barred"]) for t in prompt["targets"]] == [
        *[("yourself", "25 bust", "20", True), ("Bob", "blackjack", "60", False), ("Cy", "19", "60", False)]
    ]
    await page.answer(prompt, choice=prompt["targets"][2]["id"])
    assert (await page.asked("waiting"))["text"] == "Next, you swap hands with Cy."
    await cy.act("hit")
    again = await page.asked("trick")
    assert (again["text"], again["targets"][2]["is_marked"]) == ("Those hands changed. Choose again.", True)
    # A tap that was made on the old cards is not played on the new ones.
    await page.answer(prompt, choice=prompt["targets"][2]["id"])
    await until(lambda: cy.decision and cy.decision.targets)
    await cy.act("undo", target="Cy")
    await until(lambda: len(bob.view.tournament.tricks) == 2)
    assert bob.view.seats["Ann"].hands[0].cards == ["TS", "9H"]
    await bob.act("decline")
    await until(lambda: bob.can_bet)
    await page.send("line", text="/export jsonl")
    text = ""
    while not (piece := await page.next("download"))["name"]:
        text += piece["text"] or ""
    rows = [json.loads(line) for line in text.splitlines()]
    assert ("TS 9H", "hit", "swap by Ann on Cy") in [
        (row["cards"], row["moves"], row["tricks"]) for row in rows
    ]


async def test_not_now_is_repeated_until_the_players_own_hand_is_tricked(casino):
    bob, cy = await at_level_two(casino)
    async with terminal(casino.address, name="Ann", pin="2468") as tty:
        await tty.shows("Level 2", "Swap trades your hand", "1st", "undo")
        await tty.answer("YOUR BET", "20" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.answer("Swap hands with whom?", "n")
        await tty.shows("You keep your trick for now.")
        await cy.act("stand")
        await until(lambda: bob.decision and "Ann" not in bob.view.turns)
        await bob.act("extra", target="Ann")
        await tty.shows("Bob deals you an extra card! Now you have 25 bust.", "You were tricked.")
        tty.type(DOWN + ENTER)
        await tty.shows("You swap hands with Bob! Now you have blackjack, and Bob has 25 bust.")
        await until(lambda: cy.decision and cy.decision.targets == ["Bob"])
        await cy.act("decline")
        await tty.shows("blackjack, you won 40")


async def bet_and_stand(ann, cy):
    await ann.answers("do you bet?", "20")
    await until(lambda: cy.decision)
    await cy.act("stand")
    await ann.answers("Take another card?", "no")


async def test_line_by_line_a_trick_is_asked_for_once_the_hands_are_done(casino):
    bob, cy = await at_level_two(casino)
    async with typist(casino.address, "--name", "Ann", "--pin", "2468", "--brief") as ann:
        await bet_and_stand(ann, cy)
        await ann.answers("Swap hands with whom?", "/trick bob")
        await until(lambda: bob.view.tournament.tricks)
    assert bob.view.seats["Bob"].hands[0].cards == ["TS", "6S"]


@pytest.mark.parametrize(("tricked", "is_asked_again"), [("Cy", False), ("Bob", True)])
async def test_line_by_line_the_question_outlasts_anothers_trick(casino, tricked, is_asked_again):
    bob, cy = await at_level_two(casino)
    async with typist(casino.address, "--name", "Ann", "--pin", "2468", "--brief") as ann:
        await bet_and_stand(ann, cy)
        await ann.sees("3 for Cy, the leader, with 19, betting 60")
        await until(lambda: bob.decision)
        await bob.act("extra", target=tricked)
        await ann.answers("an extra card!", "bob")
        if is_asked_again:
            await ann.answers("Those hands changed", "bob")
        await until(lambda: len(bob.view.tournament.tricks) == 2)
        assert "lapsed" not in ann.output


async def test_one_who_is_taken_to_the_show_is_not_invited_to_it(casino):
    await casino.start()
    host, bob = await casino.client("Ann"), await casino.client("Bob", "party")
    await host.unlock_host(casino.host_key)
    await host.request(cmd.CallShow())
    assert "calls you" not in await transcript(casino.address, "--name", "Cy")
    for client in (host, bob):
        await client.join("show")
    await host.start_tournament()
    assert "you can join it" not in await transcript(casino.address, "--name", "Di")
    assert "you can join it" in await transcript(casino.address, "--name", "Eve", "--table", "casino")


async def test_a_host_starts_it_with_two_taps_and_everyone_is_there(casino, devices):
    await casino.start()
    ann = await devices.new(SMALL_PHONE)
    await ann.page.goto(f"http://{HOST}:{casino.port}/host#{casino.host_key}")
    await ann.log_in("Ann")
    bob, tv = await casino.page("Bob", table="party"), await devices.television(casino, lively=True)
    await bob.asked("bet")
    await ann.press("Run the night", "Start the show")
    assert (await bob.asked("before_start"))["text"].startswith("Waiting for")
    late = await casino.page("Cy", table="party")
    await late.until(lambda state: state["table"] and state["table"]["name"] == "show")
    await expect(tv.page.locator("#seats bdi")).to_have_count(3)
    await ann.press("Deal", "Bet 30")
    await ann.sees("You bet 30, in secret.")
    await bob.until(lambda state: any(seat["stake"] == "?" for seat in state["felt"]["seats"]))
    for page in (bob, late):
        await page.answer(await page.asked("bet"), amount="10")
    await expect(tv.page.locator(".seat[data-name=Ann]")).to_contain_text("30")


async def test_bots_play_a_whole_show_with_tricks_and_so_does_a_rematch(casino):
    await casino.start("[tables.t]\nshow = true\n[limits]\ncommands_per_second = 0")
    host = await casino.client("Ann", "t", bot=True)

    async def play_as_the_manuals_bot():
        async for _ in host:
            if host.can_bet:
                await host.bet(host.view.settings.min_bet)
            elif host.decision:
                await host.act(next(move for move in ("stand", "decline") if move in host.decision.options))

    playing = asyncio.create_task(play_as_the_manuals_bot())
    bots, view = asyncio.create_task(run_bots(casino.address, "t", 5, rounds=24)), casino.table("t").view
    await until(lambda: len(view.seats) == 6)
    for _ in range(2):
        await host.start_tournament()
        await until(lambda: view.podium)
        assert len({place.award for place in view.podium}) == 6
    await bots
    playing.cancel()
    records = [past.record for past in (await host.history()).rounds]
    assert len(records) == 24 and any(":" in what for record in records for _, _, what in record.steps)
    assert view.phase == Phase.IDLE and casino.faults() == []


async def test_a_player_who_is_reading_is_reminded_while_the_table_waits_for_their_trick(casino):
    _, cy = await at_level_two(casino)
    async with terminal(casino.address, name="Ann", pin="2468") as tty:
        await tty.answer("YOUR BET", "20" + ENTER)
        await tty.answer("YOUR TURN", "s")
        await tty.answer("Swap hands with whom?", "?")
        await cy.act("stand")
        await tty.shows("Esc takes you back to it.")
