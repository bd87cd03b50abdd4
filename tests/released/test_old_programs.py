"""Each release, built from the history, plays with this version: as its server, and as its client."""

import csv
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from filelock import FileLock

from bj_client.connection.address import parse_address
from bj_client.saved.home import Home
from bj_client.session.login import Launch, log_in
from bj_protocol import CHIP
from bj_server.store.check import check
from bj_server.store.database import FILE_NAME
from tests.client.plain.typist import assert_in_order, transcript, typist
from tests.server.wire import Wire
from tests.servers import ServerProcess, stacked, until

COMMITS = {
    "1.0.0": "a3595f97014e71ce3a92a8eb08b966dfb707c3f4",
    "1.1.0": "8acb887bb0b3f7cc47d0bd02d5a55f9001444d0c",
}
#: This has no number, but it has a database format of its own.
UNNUMBERED = {"schema-4": "cc7ec5588fdfb7f2490f757a767bdb48744b8e48"}
CHECKOUT = Path(__file__).parents[2]

CONFIG = stacked("8S AD 8H 7C 8D 3C KH TS AH", "casino")
TYPED = "5\ny\np\np\nd\nn\ns\n/say hello\n/history\n/standings\nn\n"
TOLD = (
    "into 3 hands",
    "won 12.5",
    "fox says: hello",
    "From your history",
    "Tonight",
    "leave with 112.5 chips.",
)


each_release = pytest.mark.parametrize("release", COMMITS, indirect=True)
first_release = pytest.mark.parametrize("release", ["1.0.0"], indirect=True)


@pytest.fixture
def release(request, tmp_path_factory):
    """The environment in which Python imports that release, and not this checkout."""
    if request.param == "1.0.0" and sys.platform == "win32":
        pytest.skip("release 1.0.0 blocks on its standard input on Windows")
    base = tmp_path_factory.getbasetemp()
    # The workers of one run share the folder above their own, so each release is built once.
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / request.param
    env = {"PYTHONPATH": str(folder / "site")}
    with FileLock(f"{folder}.lock"):
        if not (folder / "built").exists():
            build(request.param, folder, env)
            (folder / "built").touch()
    return env


def build(version, folder, env):
    folder.mkdir(exist_ok=True)
    commit = (COMMITS | UNNUMBERED)[version]
    archive = ["git", "-C", CHECKOUT, "archive", "--output", folder / "source.zip", commit]
    try:
        subprocess.run(archive, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"release {version} is built from commit {commit[:7]}, which needs git and the history")
    zipfile.ZipFile(folder / "source.zip").extractall(folder / "source")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(command, cwd=folder / "source", check=True, capture_output=True)
    (wheel,) = folder.glob("source/dist/*.whl")
    zipfile.ZipFile(wheel).extractall(folder / "site")
    where = [
        sys.executable,
        "-c",
        "import bj_client, bj_server; print(bj_client.__file__, bj_server.__file__)",
    ]
    assert subprocess.check_output(where, env=os.environ | env, text=True).count(str(folder)) == 2


@each_release
async def test_its_client_plays_on_this_server(release, tmp_path):
    with ServerProcess(tmp_path / "data", CONFIG) as server:
        assert_in_order(await transcript(server.address, "--name", "fox", typed=TYPED, env=release), *TOLD)


@each_release
async def test_this_client_plays_on_its_server(release, tmp_path):
    with ServerProcess(tmp_path / "data", CONFIG, env=release) as server:
        assert_in_order(await transcript(server.address, "--name", "fox", typed=TYPED), *TOLD)


async def seated(server, name, table):
    wire = await Wire.dial(server.address)
    await wire.hello(name, features=["side_bets"])
    await wire.do("join", table=table)
    return wire


@pytest.mark.parametrize(
    ("release", "typed", "lacks"),
    [
        (
            "1.0.0",
            "/pin\n/invite\n/new-link\n/who\n/recap\n",
            ["for PINs", "to give its link", "for /new-link", "for /who", "for /recap"],
        ),
        ("1.1.0", "", []),
    ],
    indirect=["release"],
    ids=COMMITS,
)
async def test_what_its_server_lacks_gets_one_sentence(release, typed, lacks, tmp_path):
    with ServerProcess(tmp_path / "data", CONFIG, env=release) as server:
        owl = await seated(server, "owl", "t")
        out = await transcript(server.address, typed=f"{typed}/back owl 5\n/react fire\n")
        await owl.close()
    assert_in_order(out, *(f"too old {what}" for what in (*lacks, "for /back", "for /react")))
    assert out.count("too old") == len(lacks) + 2


@first_release
async def test_its_client_is_told_to_upgrade_only_at_a_table_with_a_new_rule(release, casino):
    await casino.start(stacked("8H 9D 8S 8C", "party") + '[tables.u]\nrules = "european"\nsurrender = true')
    await transcript(casino.address, "--name", "fox", typed="/side 5\n10\nno\n")
    typed = "/tables\n/join t\n/history\n"
    out = await transcript(casino.address, "--name", "fox", "--table", "u", typed=typed, env=release)
    assert_in_order(out, "You have 115 chips", ". t (", "Upgrade blackjack-night", "you won 15")


@first_release
async def test_its_client_stops_coming_back_to_a_table_that_has_gained_one(release, casino):
    await casino.start('[tables.t]\nrules = "casino"')
    async with typist(casino.address, env=release) as fox:
        await fox.sees("do you bet?")
        await casino.start('[tables.t]\nrules = "party"')
        await fox.sees("Upgrade blackjack-night")
        await fox.sees("Tables:")
    assert not casino.table("t").view.seats


@each_release
async def test_a_round_that_its_server_left_goes_on_with_its_client_and_a_browser(release, tmp_path, devices):
    data, config = tmp_path / "data", stacked("8S 9D 8H TC 3C TS TH  KS 5H 9C KH 6H 8C 9H", "casino")
    with ServerProcess(data, config, env=release) as old:
        async with typist(old.address, "--name", "fox", env=release) as fox:
            await fox.sees("do you bet?")
            fox.type("10")
            await fox.sees("p to split")
            fox.type("p")
            await fox.sees("3 Clubs")
            old.stop(kill=True)
            with ServerProcess(data, config, port=old.port) as new:
                await fox.sees("The connection is back")
                owl = await devices.player(new, "owl")
                await owl.sees("fox", "#felt")
                fox.type("d")
                await fox.sees("10 Hearts")
                fox.type("s")
                await fox.answers("another round?", "y")
                await fox.sees("do you bet?")
                fox.type("10")
                await owl.bet(20)
                await fox.sees("Take another card?")
                fox.type("s")
                await owl.press("Double")
                await fox.sees("owl won 40")
                await fox.sees("120 chips")
                await owl.sees("140")
    assert check(data / FILE_NAME)[1] == []


@pytest.mark.parametrize(
    ("release", "table"), [("1.0.0", "casino"), ("1.1.0", "party")], indirect=["release"]
)
async def test_its_client_has_the_right_chips_and_history_among_backers_through_a_crash(
    release, table, casino, deal, tmp_path
):
    # Owl has 20 in every round and Fox 19, against 18.
    deal("TS TD KS 8D  " + "TS TH TD KS 9H 8D  " * 2)
    await casino.start()
    owl, eve = await casino.wire("owl", table, features=["side_bets"]), await casino.client("eve")
    await eve.join(table, watch=True)

    # From this version's client, Fox only backs, then backs and plays, and then leaves a bet behind down.
    newer = await log_in(Launch(parse_address(casino.address), "fox"), Home(tmp_path / "home"), None)
    await newer.join(table), await newer.sit_out(), await newer.back("owl", CHIP), await owl.play(5)
    await until(lambda: newer.view.round == 2)
    await newer.back("owl", 2 * CHIP), await newer.bet(4 * CHIP), await owl.play(5)
    await until(lambda: newer.decision)
    await newer.act("stand"), await until(lambda: newer.view.round == 3)
    await newer.back("owl", 8 * CHIP), await newer.close(leave=False)

    async with typist(casino.address, "--name", "fox", env=release) as fox:
        await fox.sees("99 chips")
        await fox.answers("do you bet?", "16")
        await eve.back("fox", 30 * CHIP), await eve.react("luck")
        await owl.do("back", round=3, name="fox", amount=CHIP), await owl.bet(5), await owl.act("stand")
        await fox.sees("Take another card?")
        await casino.crash()
        await casino.start()
        await fox.sees("The connection is back")
        await (await casino.wire("owl", table, features=["side_bets"])).do("react", emoji="gasp")
        fox.type("s")
        await fox.sees("131 chips")
        fox.type(f"/export {tmp_path / 'rounds.csv'}")
        await fox.sees("Saved 2 rounds")
    with (tmp_path / "rounds.csv").open(encoding="utf-8-sig") as file:
        rows = sorted((row["round"], row["net"], row["balance"]) for row in csv.DictReader(file))
    assert rows == [("2", "4", "107"), ("3", "16", "131")]
    assert casino.parts.bank.named("eve").balance == 130 * CHIP and casino.faults() == []


@pytest.mark.parametrize(
    ("release", "table", "turns"),
    [("1.0.0", "casino", "in-order"), ("1.1.0", "party", "together"), ("schema-4", "party", "together")],
    indirect=["release"],
)
async def test_its_round_finishes_in_order_and_the_table_then_plays_as_by_default(
    release, table, turns, casino
):
    config = stacked("TS TH TD KS 9H 8D", table).replace("[tables.t]", f"[tables.{table}]")
    with ServerProcess(casino.data, config, env=release) as old:
        async with typist(old.address, "--name", "fox", env=release) as fox:
            await fox.sees("do you bet?")
            owl = await seated(old, "owl", table)
            fox.type("10")
            await owl.bet(5), await fox.sees("Take another card?")
            old.stop(kill=True), await owl.close()

            casino.port = old.port
            await casino.start()
            await fox.sees("The connection is back")
            owl = await casino.wire("owl", table, features=["side_bets"])
            assert list(owl.view.turns) == ["fox"]
            assert [seat.colour for seat in owl.view.seats.values()] == [1, 2]
            fox.type("s")
            await owl.wait_for("turn", name="owl"), await owl.act("stand")
            await fox.sees("110 chips")
            assert owl.view.settings.turns == turns
            await owl.do("back", round=(next_round := owl.view.round), name="fox", amount=CHIP)
            await fox.answers("another round?", "y"), await fox.answers("do you bet?", "10")
            await owl.bet(5), await owl.wait_for("round_started", round=next_round)
            assert owl.all("behind_placed") and not owl.all("behind_returned")
    assert casino.faults() == []
