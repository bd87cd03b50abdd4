"""One name from a browser, a terminal and SSH; and what `bj-client` remembers."""

import pytest
from playwright.async_api import expect

from bj_client.errors import ClientError
from bj_protocol import commands as cmd
from bj_protocol.errors import Refusal
from tests.client.gateways.ssh.openssh import Friends, needs_ssh
from tests.client.plain.typist import CLIENT, transcript, typist
from tests.ptys import needs_pty
from tests.servers import stacked, until
from tests.terminals import ENTER, terminal

A_WIN = "7C QH 8H 8D KS"
TWO_WINS = stacked(f"{A_WIN} {A_WIN}")


async def test_chips_are_carried_to_a_new_origin_and_a_terminal_with_the_pin_that_the_night_offers(
    casino, devices
):
    await casino.start(TWO_WINS)
    ann = await devices.player(casino, "Ann")
    await ann.bet(30)
    await ann.press("Stand")
    await ann.sees("you won 30", ".result")
    await expect(ann.page.locator("#toast")).to_be_empty()
    await (bob := await casino.client("Bob")).unlock_host(casino.host_key)
    await bob.request(cmd.LastHands("t", 0))
    await ann.sees("A PIN keeps your name and chips", "#toast")
    await ann.press("Set a PIN")
    await ann.enter("New PIN", "24")
    await ann.enter("A PIN is 4 to 64 characters. New PIN", "2468")
    await ann.enter("The same PIN again", "2468")
    await ann.sees("Your PIN is set", "#toast")

    await ann.page.goto(f"http://next-week.local:{casino.port}/")
    await expect(ann.field("PIN")).to_be_hidden()
    await ann.log_in("ann")
    # A double tap spends one try.
    for pin, left in (("9999", 4), ("8888", 3)):
        await ann.field("PIN").fill(pin)
        await ann.button("Play").evaluate("button => [1, 2].forEach(() => button.form.requestSubmit())")
        await ann.sees(f"Tries left: {left}.", "#door-text")
    await ann.enter("PIN", "2468")
    await ann.sees("You have 130 chips")
    await ann.page.reload()
    await ann.sees("You have 130 chips")

    async with terminal(casino.address) as tty:
        await tty.answer("What is your name?", "Ann" + ENTER)
        await tty.answer("What is the PIN for Ann?", "2468")
        await tty.answer("****", ENTER)
        await tty.shows("of 130 chips")
        assert "2468" not in tty.raw


@needs_ssh
async def test_an_ssh_guest_is_told_so_and_a_pin_keeps_their_hand_through_a_dropped_link(casino, tmp_path):
    await casino.start(TWO_WINS, ssh_port=0)
    with Friends(tmp_path) as friends:
        guest = friends.ssh(casino.ssh_port, "fox")
        await guest.answer("You are a guest", "/pin\r")
        await guest.answer("New PIN", "2486\r")
        await guest.answer("The same PIN again", "2468\r")
        await guest.answer("Those two differ. New PIN", "2468\r")
        await guest.answer("The same PIN again", "2468\r")
        await guest.answer("Your PIN is set", "30\r")
        await guest.shows("YOUR TURN")
        guest.process.kill()
        back = friends.ssh(casino.ssh_port, "fox")
        await back.answer("What is the PIN for fox?", "2468\r")
        await back.answer("YOUR TURN", "s")
        await back.shows("of 130 chips")
        assert "guest" not in back.text


async def test_a_pipe_gives_its_pin_by_flag_once_and_never_echoes_one(casino, tmp_path, monkeypatch):
    await casino.start(TWO_WINS)
    out = await transcript(casino.address, "--name", "fox", typed="/pin 2468\n/pin\n8642\n8642\n30\nno\n")
    assert out.count("Your PIN is set") == 2 and not any(pin in out for pin in ("2468", "8642"))
    monkeypatch.setenv("BJ_HOME", str(tmp_path / "elsewhere"))
    for flags, told in [((), "--pin gives it"), (("--pin", "2468"), "That is not the PIN")]:
        with pytest.raises((ClientError, Refusal), match=told):
            await transcript(casino.address, "--name", "fox", *flags)
    for flags in (("--pin", "8642"), ()):
        assert "130 chips" in await transcript(casino.address, "--name", "fox", *flags)


async def test_someone_else_with_the_same_name_picks_another(casino):
    await casino.start(TWO_WINS)
    await (await casino.client("fox")).set_pin("2468")
    async with terminal(casino.address) as tty:
        await tty.answer("What is your name?", "fox" + ENTER)
        await tty.answer("What is the PIN", ENTER)
        await tty.answer("Pick another name.", "owl" + ENTER)
        await tty.shows("owl (you)")


async def test_the_recap_offers_a_pin_to_whoever_has_none(casino):
    await casino.start("[tables.t]")
    await (host := await casino.client("owl", "t")).unlock_host(casino.host_key)
    await host.bet(100)
    await until(lambda: host.decision or host.view.round > 1)
    await host.act("stand")
    async with terminal(casino.address, name="fox") as tty:
        await tty.shows("YOUR BET")
        await host.request(cmd.LastHands("t", 0))
        await tty.shows("Recap", "A PIN keeps your name", "/pin")


async def test_the_host_key_is_remembered_with_its_login_alone(casino):
    await casino.start(TWO_WINS)
    await transcript(casino.address, "--name", "fox", typed=f"/host {casino.host_key}\n")
    assert "fox is given 5 chips" in await transcript(casino.address, "--name", "fox", typed="/grant fox 5\n")
    assert "Only the host" in await transcript(casino.address, "--name", "owl", typed="/grant fox 5\n")


@needs_pty
async def test_with_no_address_the_servers_played_on_are_offered_and_solo(casino):
    await casino.start(TWO_WINS)
    await transcript(casino.address, "--name", "fox", typed="30\nno\n")
    await transcript("--solo", "--name", "fox", program=CLIENT)
    async with typist("--plain", terminal=True, program=CLIENT) as player:
        await player.answers(f"  1  http://{casino.address}/  as fox\n  2  Solo", "7")
        await player.answers("The numbers go from 1 to 2.", "")
        await player.answers("You have 130 chips.", "q")
    async with typist("--plain", terminal=True, program=CLIENT) as player:
        await player.answers("Where to?", "2")
        await player.answers("Which table?", "/invite")
        await player.answers("A solo game is yours alone.", "q")
