"""The link that each front end gives, and its QR code as a camera would see it."""

import re
import sys
from contextlib import closing

import pytest
import zxingcpp
from PIL import Image, ImageDraw

from bj_client import Client
from bj_protocol.errors import Refusal
from tests.client.plain.typist import transcript
from tests.ptys import Pty, needs_pty
from tests.terminals import ENTER, terminal

LONG_LINK = "https://seasonal-harbour-lantern-evening.test/abcdefghijkm/"


def photographed(glass, paper, ink):
    """The terminal's cells in their colours, where its own are `paper` and `ink`."""
    picture = Image.new("RGB", (8 * glass.columns, 16 * glass.lines))
    pen = ImageDraw.Draw(picture)
    for y in range(glass.lines):
        for x in range(glass.columns):
            cell = glass.buffer[y][x]
            front, back = ink if cell.fg == "default" else cell.fg, paper if cell.bg == "default" else cell.bg
            for half, blocks in enumerate(("▀█", "▄█")):
                top = 16 * y + 8 * half
                pen.rectangle((8 * x, top, 8 * x + 7, top + 7), f"#{front if cell.data in blocks else back}")
    return picture


def scanned(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


@needs_pty
async def test_the_servers_code_scans_on_a_light_and_a_dark_terminal(tmp_path):
    flags = "--host", "127.0.0.1", "--port", "0", "--data", tmp_path, "--public-url", "http://den.test:7021"
    with closing(Pty([sys.executable, "-m", "bj_server", *flags], size=(100, 50))) as tty:
        await tty.shows("Chips are kept")
    for colours in (("000000", "ffffff"), ("ffffff", "000000")):
        assert scanned(photographed(tty.glass, *colours)) == ["http://den.test:7021/#party"]


@needs_pty
async def test_the_hosts_code_is_shown_on_request_and_never_beside_the_friends(tmp_path):
    flags = "--host", "127.0.0.1", "--port", "0", "--data", tmp_path, "--public-url", "http://den.test:7021"
    with closing(Pty([sys.executable, "-m", "bj_server", *flags], size=(100, 50))) as tty:
        await tty.shows("Chips are kept")
        key = re.search(r"/host (\w+)", tty.text)[1]
        for shown, link in (("press Enter to hide it", f"host#{key}"), ("Chips are kept", "#party")):
            await tty.type(ENTER)
            await tty.shows(shown)
            assert scanned(photographed(tty.glass, "000000", "ffffff")) == [f"http://den.test:7021/{link}"]


@needs_pty
async def test_once_the_key_is_used_enter_shows_a_fresh_one(tmp_path):
    flags = "--host", "127.0.0.1", "--port", "0", "--data", tmp_path
    with closing(Pty([sys.executable, "-m", "bj_server", *flags], size=(100, 50))) as tty:
        await tty.shows("Chips are kept")
        address, key = re.search(r"127\.0\.0\.1:\d+", tty.text)[0], re.search(r"/host (\w+)", tty.text)[1]
        async with Client(address, "Ann") as ann, Client(address, "Bob") as bob:
            await ann.unlock_host(key)
            await tty.type(ENTER)
            await tty.shows("press Enter to hide it")
            (link,) = scanned(photographed(tty.glass, "000000", "ffffff"))
            with pytest.raises(Refusal, match="Ann has used"):
                await bob.unlock_host(key)
            await bob.unlock_host(link.partition("#")[2])
            assert bob.is_host


@pytest.mark.parametrize("theme", ["felt", "paper"])
async def test_the_screen_gives_a_host_on_localhost_the_public_link_and_its_code(casino, theme):
    await casino.start('[tables."friday night"]', public_url=LONG_LINK)
    async with terminal(casino.address, name="fox", colours=True) as tty:
        await tty.answer("YOUR BET", f"/theme {theme}{ENTER}/invite{ENTER}")
        await tty.shows(f"{LONG_LINK}#friday%20night", "more")
        assert scanned(photographed(tty.glass, "000000", "ffffff")) == [f"{LONG_LINK}#friday%20night"]


async def test_a_pipe_gets_the_lan_address_on_one_line_and_no_code(casino, monkeypatch):
    monkeypatch.setattr("bj_server.net.machine.addresses_for_friends", lambda host: ["192.168.1.20"])
    await casino.start("[tables.t]", password="sesame")
    out = await transcript(casino.address, "--password", "sesame", typed="/invite\n")
    assert f"\nbj-client http://192.168.1.20:{casino.port}/#t\n" in out
    assert "--share" in out and "asked for the server's password" in out and "█" not in out
