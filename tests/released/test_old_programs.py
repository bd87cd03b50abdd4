"""Each release, built from the history, plays with this version: as its server, and as its client."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from filelock import FileLock

from bj_server.store.check import check
from bj_server.store.database import FILE_NAME
from tests.client.plain.typist import assert_in_order, transcript, typist
from tests.servers import ServerProcess, stacked

COMMITS = {
    "1.0.0": "a3595f97014e71ce3a92a8eb08b966dfb707c3f4",
    "1.1.0": "8acb887bb0b3f7cc47d0bd02d5a55f9001444d0c",
}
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
    commit = COMMITS[version]
    archive = ["git", "-C", CHECKOUT, "archive", "--output", folder / "source.zip", commit]
    try:
        subprocess.run(archive, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"release {version} is built from commit {commit[:7]}, which needs git and the history")
    zipfile.ZipFile(folder / "source.zip").extractall(folder / "source")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=folder / "source", check=True
    )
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


@first_release
async def test_what_its_server_lacks_gets_a_sentence(release, tmp_path):
    with ServerProcess(tmp_path / "data", CONFIG, env=release) as server:
        out = await transcript(server.address, typed="/pin\n/invite\n/new-link\n/who\n/recap\n")
    assert_in_order(
        out, "too old for PINs", "too old to give its link", "too old for /new-link", "for /who", "for /recap"
    )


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
