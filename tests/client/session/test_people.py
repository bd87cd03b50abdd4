"""Telling people apart, and hiding some: the host's words, `/mute`, and a server of another version."""

import pytest

from bj_protocol import VERSION
from tests.client.plain.typist import transcript, typist
from tests.server.wire import host_of


async def test_a_guest_named_host_cannot_pass_for_an_announcement(casino):
    await casino.start("[tables.t]")
    host, guest = await host_of(casino, "ann"), await casino.wire("Host", "t")
    async with typist(casino.address, "--name", "fox", "--brief") as fox:
        await fox.sees("How many do you bet?")
        await guest.do("chat", text="pizza"), await host.do("announce", text="pizza")
        await fox.sees("Announcement from ann: pizza")
        assert fox.output.count("Announcement") == 1 and fox.output.count("pizza") == 2


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Zoe", "Zoë is muted"),
        ("@zoë", "Zoë is muted"),
        ("fox", "That is you."),
        ("Nobody", "Nobody called Nobody is here"),
    ],
)
async def test_mute_finds_who_was_meant_or_says_that_it_cannot(casino, typed, told):
    await casino.start("[tables.t]")
    await casino.client("Zoë")
    page = await casino.page("fox", table="t")
    await page.asked("bet")
    assert told in await page.told(f"/mute {typed}")


async def test_a_server_of_another_version_is_said_in_one_line(casino, monkeypatch):
    await casino.start("[tables.t]")
    assert "Upgrade" not in await transcript(casino.address, "--name", "fox")
    monkeypatch.setattr("bj_server.parts.VERSION", "9.9.9")
    await casino.start("[tables.t]")
    out = await transcript(casino.address, "--name", "fox")
    assert out.count(f"This client is {VERSION}, and the server 9.9.9.") == 1
