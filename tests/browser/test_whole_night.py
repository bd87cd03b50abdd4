"""An evening from the host's link to the recap, on a television, two phones and a terminal."""

import asyncio

from playwright.async_api import expect

from bj_protocol import Phase
from bj_server.commands import evening
from tests.browsers import HOST, SMALL_PHONE
from tests.servers import until
from tests.terminals import ENTER, terminal


class Party:
    """Each bets another amount, and stands on whatever comes. The terminal would expose a fixed shoe."""

    def __init__(self, casino, phones, tty):
        self.casino, self.phones, self.tty = casino, phones, tty

    async def play_round(self, table):
        view = self.casino.table(table).view
        number = view.round
        await asyncio.gather(
            *(self._by_taps(view, number, *player) for player in zip(self.phones.items(), TAPS, strict=True)),
            self._by_keys(view, number),
        )

    async def play_tournament(self):
        view = self.casino.table("tournament").view
        await until(lambda: view.tournament)
        while view.tournament:
            await self.play_round("tournament")

    async def _by_taps(self, view, number, player, taps):
        name, phone = player
        await expect(phone.page.locator("#title")).to_have_text(view.table)
        await expect(phone.page.locator(f'#choices[data-turn="{number}"]')).to_be_attached()
        await phone.sees("YOUR BET", "#dock")
        await phone.press(*taps, "Bet")
        while turn := await _next_turn(view, number, name):
            await expect(phone.page.locator(f'#choices[data-turn="{turn.turn}"]')).to_be_visible()
            refusal = "Try for" if view.seats[name].hands[0].total == 21 else "No insurance"
            await phone.press("Stand" if "stand" in turn.options else refusal)
            await until(lambda turn=turn: view.turns.get(name) != turn)

    async def _by_keys(self, view, number):
        shown = self.tty.session.presenter
        await until(lambda: shown.view.id == view.id and shown.prompt[:2] == ("bet", number))
        self.tty.type("7" + ENTER)
        while turn := await _next_turn(view, number, "Dee"):
            await until(lambda turn=turn: self.tty.session.answers.prompt.number == turn.turn)
            await self.tty.answer("YOUR TURN", "s" if "stand" in turn.options else "n")
            await until(lambda turn=turn: view.turns.get("Dee") != turn)


TAPS = [["Add 5"], ["Add 5", "×2"]]


async def _next_turn(view, number, name):
    await until(lambda: name in view.turns or view.round > number or view.phase == Phase.IDLE)
    return view.turns.get(name)


async def test_nobody_on_a_phone_types_anything_but_a_name(casino, devices, monkeypatch):
    monkeypatch.setattr(evening, "TOURNAMENT_ROUNDS", 1)
    await casino.start()
    link = f"http://{HOST}:{casino.port}/"
    tv = await devices.television(casino)
    await tv.sees(f"{link}#party", "#invitation")

    ann, bob = await devices.new(), await devices.new(SMALL_PHONE)
    phones = {"Ann": ann, "Bob": bob}
    for name, phone in phones.items():
        await phone.page.goto(f"{link}host#{casino.host_key}" if phone is ann else f"{link}#party")
        await phone.log_in(name)
        await phone.sees("YOUR BET")
    async with terminal(casino.address, name="Dee", table="party") as dee:
        party = Party(casino, phones, dee)
        await tv.sees("Dee", "#seats")
        await party.play_round("party")
        await tv.sees("Place your bets", "#heading")

        await ann.press("Run the night")
        await ann.sees("Dee", "#sheet")
        await ann.more("Start a tournament")
        await bob.sees("Ann calls you to a tournament", "#call")
        await tv.sees("Waiting for Bob, Dee to join")
        await bob.press("Join")
        await ann.sees("Waiting for Dee to join")
        await dee.answer("tournament", "j")
        await party.play_tournament()
        await tv.sees("1st", "#scene")
        await bob.sees("1st", ".podium")
        await ann.press("Play again")
        await tv.sees("Round 1 of 1", "#corner")
        await party.play_tournament()
        for phone in phones.values():
            await phone.press("Back to the table")
        await dee.answer("back to the table", "b")
        await expect(tv.page.locator("#corner")).to_have_text("party")
        await tv.sees("Dee", "#seats")

        await ann.press("Run the night")
        await ann.more("Last three hands")
        for countdown in ("The last 3 hands", "The last 2 hands", "The last hand"):
            for screen in (tv, *phones.values()):
                await screen.sees(countdown)
            await dee.shows(countdown.lower())
            await party.play_round("party")
        story = await (await casino.client("elk")).recap()
        verdict = f"{story.winner.name} wins the night!" if story.winner else "share the lead"
        await tv.sees(verdict, "#heading")
        for phone in phones.values():
            await phone.sees(verdict, ".headline")
        await dee.shows("Recap", verdict)
        assert len(story.podiums) == 2 and not story.tonight

        # It was seen, so a reload does not open it again; and the next deal ends the show.
        await bob.page.reload()
        await bob.sees("YOUR BET")
        await ann.press("Close")
        dee.type("q")
        await party.play_round("party")
        await tv.sees("Ann", "#seats")
    assert casino.faults() == []
