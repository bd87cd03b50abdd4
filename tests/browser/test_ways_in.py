"""The page over TLS, behind a proxy, and from an installed wheel."""

import asyncio
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import trustme

from bj_server.net import listener, machine, web
from tests.browsers import HOST
from tests.proxies import behind_nginx, needs_nginx, recipe
from tests.servers import ServerProcess, stacked

A_WIN = stacked("7C QH 8H 8D KS")


async def arrives(devices, url):
    """Both halves of the page have come, and its socket carries both ways."""
    ann = await devices.new(ignore_https_errors=True)
    await ann.page.goto(url)
    await ann.log_in("Ann")
    await ann.sees("YOUR BET")
    await ann.has_been_heard()
    return ann


async def test_over_tls(casino, devices, tmp_path):
    trustme.CA().issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "server.pem")
    await casino.start(A_WIN, tls=machine.load_certificate(pem, pem))
    await arrives(devices, f"https://{HOST}:{casino.port}/")


@needs_nginx
@pytest.mark.parametrize(
    ("location", "upstream", "typed"),
    [("/", "", "/"), ("/blackjack/", "", "/blackjack"), ("/blackjack/", "/", "/blackjack/")],
)
async def test_behind_the_documented_nginx(casino, devices, tmp_path, location, upstream, typed):
    await casino.start(recipe("toml") + "[tables.other]\n" + A_WIN)
    async with behind_nginx(casino, tmp_path, location, upstream) as port:
        await arrives(devices, f"https://night.test:{port}{typed}#t")


async def test_a_first_visitor_asks_again_until_a_slow_gateway_has_started(casino, devices, monkeypatch):
    assert web.START_SECONDS < listener.HELLO_SECONDS, "The listener would hang up before the answer."
    get_files, patience = web.Web._get_files, web.START_SECONDS

    async def stalls_once(self):
        monkeypatch.setattr(web.Web, "_get_files", get_files)
        monkeypatch.setattr(web, "START_SECONDS", patience)
        await asyncio.Future()

    monkeypatch.setattr(web.Web, "_get_files", stalls_once)
    monkeypatch.setattr(web, "START_SECONDS", 0)
    await casino.start("[tables.other]\n" + A_WIN)
    ann = await devices.new()
    assert (await ann.page.goto(f"http://{HOST}:{casino.port}/#t")).request.redirected_from
    await ann.log_in("Ann")
    await ann.sees("YOUR BET")


async def test_from_a_wheel(devices, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True)
    zipfile.ZipFile(*tmp_path.glob("*.whl")).extractall(site := tmp_path / "site")
    index = site / "bj_client/gateways/web/page/index.html"
    index.write_text(index.read_text("utf-8").replace(">Play<", ">Play from the wheel<"), "utf-8")
    with ServerProcess(tmp_path / "data", A_WIN, env={"PYTHONPATH": str(site)}) as server:
        ann = await arrives(devices, f"http://{HOST}:{server.port}/")
        await ann.sees("Play from the wheel", "#login")
