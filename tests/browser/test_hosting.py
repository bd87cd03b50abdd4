"""Hosting from a phone: the host's link, and the host's page."""

import importlib
import re

import pytest
from playwright.async_api import expect

from bj_client.present.pages import host_pages
from bj_client.present.pages.blocks import Commands
from bj_client.session.commands import COMMANDS
from bj_protocol import CHIP, TableSettings, View
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from tests.browsers import HOST, SMALL_PHONE
from tests.servers import get, until


async def by_the_hosts_link(casino, devices, name, key=None):
    tab = await devices.new(SMALL_PHONE)
    await tab.page.goto(f"http://{HOST}:{casino.port}/host#{key or casino.host_key}")
    await expect(tab.field("Name")).to_be_visible()
    assert tab.page.url == f"http://{HOST}:{casino.port}/"
    await tab.page.reload()
    await tab.log_in(name)
    return tab


async def test_the_link_lets_a_known_name_in_after_a_yes_and_leaves_no_key_in_the_history(casino, devices):
    await casino.start()
    await (await casino.client("Ann")).close()
    ann = await by_the_hosts_link(casino, devices, "ann", key := casino.host_key)
    await ann.sees("ann has played here before", "#door-text")
    assert "Ann" not in casino.parts.players
    await ann.press("Yes, that is me")
    await ann.sees("party", "#title")
    await until(lambda: casino.parts.players.hosts)
    devtools = await ann.page.context.new_cdp_session(ann.page)
    visited = (await devtools.send("Page.getNavigationHistory"))["entries"]
    assert not any(key in entry["url"] for entry in visited)
    await ann.page.reload()
    await ann.press("Run the night")
    await expect(ann.field("For the television")).to_have_value(f"http://{HOST}:{casino.port}/tv")
    await ann.more("Host's link")
    await expect(ann.field("Link")).to_have_value(re.compile(r"/host#\w{16}$"))
    assert (await casino.client("Bob", host_key=(await ann.field("Link").input_value())[-16:])).is_host


async def test_a_wrong_key_opens_no_name_and_makes_no_host(casino, devices):
    await casino.start()
    await casino.client("Ann")
    tab = await by_the_hosts_link(casino, devices, "Ann", key="guess")
    await tab.press("Yes, that is me")
    await tab.sees("not a host key", "#door-text")
    await tab.press("Play")
    await expect(tab.button("Ask the host to let me in")).to_be_visible()
    await tab.page.goto(f"http://{HOST}:{casino.port}/host#guess")
    await tab.log_in("Bob")
    await tab.sees("not a host key", "#toast")
    assert not casino.parts.players.hosts


async def test_a_tap_on_a_person_moves_their_chips_and_what_cannot_be_undone_asks_first(casino, devices):
    await casino.start()
    ann, bob = await by_the_hosts_link(casino, devices, "Ann"), await devices.player(casino, "Bob 2", "party")
    await ann.press("Run the night", "Bob 2", "Give 50")
    await bob.sees("You have 150 chips")
    await ann.press("Take chips")
    await ann.enter("How many from Bob 2?", "1 000")
    await bob.sees("The host, Ann, took 150 chips back from Bob 2.", "#toast")
    await ann.press("Give 50", "Ban", "Cancel")
    assert casino.parts.bank.named("Bob 2").balance == 50 * CHIP and "Bob 2" in casino.parts.players
    await ann.press("Ban", "Ban")
    await bob.sees("You leave with 50 chips.", "#door-text")
    await expect(bob.button("Play here")).to_have_count(0)
    await ann.press("Bob 2 banned", "Unban")
    await until(lambda: not casino.parts.bank.named("Bob 2").banned)
    await ann.more("Announce")
    await ann.enter("What should everyone be told?", "/kick <b>Ann</b>")
    await ann.sees("Announcement from Ann: /kick <b>Ann</b>", "#toast")

    # The controls close on a host who is removed.
    await ann.command("/host")
    await expect(ann.page.get_by_role("dialog", name="Host")).to_be_visible()
    await (cy := await casino.client("Cy")).unlock_host(casino.host_key)
    await cy.request(cmd.Unhost("Ann"))
    await expect(ann.page.get_by_role("dialog")).to_have_count(0)


def test_every_host_command_has_a_button():
    importlib.import_module("bj_client.session.session")
    pages = []
    for stands in (False, True):
        bob = ev.Person("Bob", host=stands, silenced=stands)
        who = ev.Who([bob], banned=["Pest"], paused=stands, calling=stands, ending=stands)
        pages.append(host_pages.controls(who, View("t", TableSettings()), "t", "http://den.test/"))
        pages += [host_pages.person(who, name, "Ann", (), None, is_host=True) for name in ("Bob", "Pest")]
    blocks = [block for page in pages for block in page.blocks if isinstance(block, Commands)]
    placed = {button.line.split()[0][1:] for block in blocks for button in block.entries}
    assert {name for name, command in COMMANDS.items() if command.group == "host"} <= placed <= set(COMMANDS)


@pytest.mark.parametrize(
    ("public_url", "path", "answer"),
    [
        (None, "/tv", "tv/main.js"),
        (None, "/games/TV.", "tv/main.js"),
        (None, "/games/host", "/main.js"),
        (None, "/tv/", "../tv"),
        ("http://den.test/tv/", "/tv", "tv/"),
        ("http://den.test/tv/", "/tv/", 'id="name"'),
        ("http://den.test/tv/", "/tv/tv", "tv/main.js"),
    ],
)
async def test_the_two_paths_work_under_any_sub_path(casino, public_url, path, answer):
    await casino.start(public_url=public_url)
    response = await get(casino, path)
    assert answer == response.getheader("Location") or answer in response.body.decode()
