"""`bj-server` as a process: signals, a kill, a disk that takes no more, and its other commands."""

import asyncio
import signal
import socket
import stat
import sys

import pytest
from click.testing import CliRunner

from bj_server.cli import main
from bj_server.store.database import FILE_NAME
from tests.server.wire import Wire
from tests.servers import PATIENCE, ServerProcess, stacked

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and file modes")

CONFIG = stacked("7C QH 8H 8D KS")


async def fox_at(server, **hello):
    fox = await Wire.dial(server.address)
    await fox.hello("fox", **hello)
    await fox.do("join", table="t")
    return fox


def run(*args):
    result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
    return result.exit_code, result.output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, getattr(signal, "SIGKILL", None)])
async def test_a_round_outlasts_any_way_of_stopping(casino, number):
    with ServerProcess(casino.data, CONFIG, "--password", "open-sesame") as server:
        fox = await fox_at(server, password="open-sesame")
        await fox.bet(30)
        server.process.send_signal(number)
        close_code = await fox.closed()
        status = server.process.wait(PATIENCE)
    assert (status, close_code) == ((-9, 1006) if number == signal.SIGKILL else (0, 1001))
    log = "".join(server.output)
    assert "fox sits at t" in log
    assert not any(word in log for word in ("Traceback", "token-of", "open-sesame"))
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    await fox.act("stand")
    assert await fox.chips() == 130


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_play_waits_for_a_disk_that_takes_no_more(tmp_path):
    import resource

    with ServerProcess(tmp_path / "data", CONFIG) as server:
        fox = await fox_at(server)
        await fox.bet(30)
        _, hard = usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, hard))
        await fox.send("act", turn=1, action="stand")
        await fox.wait_for("notice", kind="storage_failed")
        assert await fox.refused("leave") == "storage_failed"
        assert not fox.all("settled")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        await fox.wait_for("notice", kind="storage_restored")
        assert (len(fox.all("settled")), await fox.chips()) == (1, 130)
        await fox.close()
    assert "Cannot write the database" in "".join(server.output)
    assert run("check", "--data", tmp_path / "data")[0] == 0


async def test_a_backup_of_a_running_server_goes_on_with_its_round(casino, tmp_path):
    await casino.start(CONFIG)
    await (await casino.wire("fox", "t")).bet(30)
    (copy := tmp_path / "restored" / FILE_NAME).parent.mkdir()
    assert run("check", "--data", casino.data)[0] == 0
    assert run("--data", casino.data, "backup", copy)[0] == 0
    assert [
        stat.S_IMODE(folder.joinpath(FILE_NAME).stat().st_mode) for folder in (casino.data, copy.parent)
    ] == [0o600] * 2
    assert run("backup", copy, "--data", casino.data) == (
        1,
        f"{copy} already exists. Name a new file for the backup.\n",
    )
    casino.data = copy.parent
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    await fox.act("stand")
    assert await fox.chips() == 130


def test_check_without_a_database_makes_none(tmp_path):
    status, said = run("check", "--data", tmp_path)
    assert (status, "There is no database" in said, list(tmp_path.iterdir())) == (1, True, [])


async def refused_start(*args):
    command = [sys.executable, "-m", "bj_server", "--host", "127.0.0.1", *map(str, args)]
    process = await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.PIPE)
    said = (await process.communicate())[1].decode()
    assert process.returncode == 1
    return said


async def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = await refused_start("--port", port, "--data", tmp_path)
    assert said == f"Port {port} is in use. Try --port {port + 1}.\n"


async def test_a_held_folder_gets_one_sentence(casino):
    await casino.start()
    said = await refused_start("--port", 0, "--data", casino.data)
    assert said == f"Another bj-server is using {casino.data}. Stop it, or give this one another --data.\n"


def test_a_wrong_config_stops_the_server_before_it_makes_anything(tmp_path):
    (path := tmp_path / "bj.toml").write_text("[tables.a]\ndecks = 0")
    said = run("--host", "127.0.0.1", "--port", 0, "--config", path, "--data", tmp_path / "data")
    assert said == (1, f"{path}: [tables.a] decks must be a whole number from 1 to 8, not 0.\n")
    assert not (tmp_path / "data").exists()
