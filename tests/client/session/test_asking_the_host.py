"""Asking the host for a name, and signing out, in the terminals."""

import re

import pytest

from bj_client import ClientError
from bj_client.saved.home import Home, home_folder
from bj_protocol import commands as cmd
from tests.client.plain.typist import CLIENT, transcript, typist
from tests.ptys import needs_pty
from tests.servers import stacked, until
from tests.terminals import ENTER, terminal


async def test_a_screen_asks_beside_the_pin_and_the_hosts_key_lets_it_in_without_touching_a_bet(casino):
    await casino.start(stacked("", bet_seconds=300))
    await (await casino.client("owl")).set_pin("1234")
    async with terminal(casino.address, (100, 30), name="hal") as hal:
        await hal.answer("YOUR BET", f"/host {casino.host_key}" + ENTER)
        await hal.answer("You are a host", "2")
        async with terminal(casino.address, name="owl") as owl:
            await owl.answer("? asks the host", "?" + ENTER)
            await owl.shows("Your code is")
            code = re.search(r"code is\s+(\w{4})", owl.text)[1]
            await hal.answer(f"{code} as owl, who is playing now!", "f")
            await hal.answer("2f_", "\x7f\x7f")
            await hal.answer(" _ ", "f")
            await owl.shows("YOUR BET")


@needs_pty
async def test_plain_mode_asks_at_the_name_and_is_admitted_by_its_code(casino):
    await casino.start(stacked(""))
    await (await casino.client("Mary Ann")).close()
    async with typist(casino.address, "--plain", terminal=True) as ann:
        await ann.answers("What is your name?", "mary ann")
        await ann.answers("asks the host to let you in as mary ann", "?")
        await ann.sees("No host is connected")
        code = re.search(r"code is (\w{4})", ann.output)[1]
        typed = f"/host {casino.host_key}\n/admit Mary Ann {code.lower()}\n"
        assert f"/admit Mary Ann {code} lets them in" in await transcript(
            casino.address, "--name", "hal", typed=typed, program=CLIENT
        )
        await ann.sees("Welcome to blackjack, Mary Ann!")


async def test_signing_out_asks_first_and_then_forgets_the_login_on_both_sides(casino):
    await casino.start(stacked(""))
    async with terminal(casino.address, name="fox") as fox:
        await fox.answer("YOUR BET", "/logout" + ENTER)
        await fox.shows("You have no PIN")
        saved = Home(home_folder()).logins.find(fox.client.server_id, "fox")
        fox.type("y")
        await until(fox.playing.done)
        assert fox.playing.result().startswith("You have signed out. With no PIN, only the host")
    home = Home(home_folder())
    assert home.logins.find(saved.server_id, "fox") is None and not home.recall(f"name@{saved.server_id}")
    with pytest.raises(ClientError, match="taken"):
        await casino.client("fox", token=saved.token)


async def test_a_host_who_signs_the_others_out_stays_one_and_so_do_the_other_hosts(casino):
    await casino.start(stacked(""))
    await (other := await casino.client("owl")).unlock_host(casino.host_key)
    out = await transcript(
        casino.address, "--name", "hal", typed=f"/host {casino.host_key}\n/logout others\n"
    )
    assert "Every other device is signed out. You have no PIN." in out
    assert (await other.request(cmd.Pause())).kind == "host"
    assert "The clocks run again" in await transcript(casino.address, "--name", "hal", typed="/resume\n")
