"""`bj-server` as a process: signals, a kill, a disk that takes no more, and its other commands."""

import asyncio
import re
import shutil
import signal
import socket
import sqlite3
import stat
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bj_client import Client, ClientError
from bj_server.cli import main
from bj_server.store import writer
from bj_server.store.database import FILE_NAME
from tests.proxies import free_port
from tests.ptys import Pty, needs_pty
from tests.server.wire import UNPACED, Wire
from tests.servers import PATIENCE, ServerProcess, stacked, until

# Windows keeps a file private by its folder, and has no modes.
PRIVATE = 0o666 if sys.platform == "win32" else 0o600

CONFIG = stacked("7C QH 8H 8D KS")


async def fox_at(server, **hello):
    fox = await Wire.dial(server.address)
    await fox.hello("fox", **hello)
    await fox.do("join", table="t")
    return fox


def run(*args):
    result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
    return result.exit_code, result.output


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, getattr(signal, "SIGKILL", None)])
async def test_a_round_outlasts_any_way_of_stopping(casino, number):
    with ServerProcess(casino.data, CONFIG, "--password", "open-sesame") as server:
        fox = await fox_at(server, password="open-sesame")
        await fox.bet(30)
        await server.logs("fox sits at t")
        server.process.send_signal(number)
        close_code = await fox.closed()
        status = server.process.wait(PATIENCE)
    assert (status, close_code) == ((-9, 1006) if number == signal.SIGKILL else (0, 1001))
    log = "".join(server.output)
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
    ] == [PRIVATE] * 2
    assert run("backup", copy, "--data", casino.data) == (
        1,
        f"{copy} already exists. Name a new file for the backup.\n",
    )
    casino.data = copy.parent
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    await fox.act("stand")
    assert await fox.chips() == 130


async def test_after_a_kill_a_backup_goes_back_by_restore_and_not_by_hand(casino, tmp_path):
    backup, data = tmp_path / "saturday.db", ("--data", casino.data)
    with ServerProcess(casino.data, CONFIG) as server:
        fox = await fox_at(server)
        assert "`bj-server restore`" in run("backup", backup, *data)[1]
        await fox.play(30)
        assert run("restore", backup, *data) == (
            1,
            f"Another bj-server is using {casino.data}. Stop it, and then restore.\n",
        )
        server.stop(kill=True)
    shutil.copy(backup, casino.data / FILE_NAME)
    assert f"{casino.data / FILE_NAME}-wal belongs to another" in await refused_start("--port", 0, *data)
    said = run("restore", backup, *data)
    (kept,) = casino.data.glob("replaced-*")
    assert said == (0, f"Restored {backup} into {casino.data}.\nWhat it replaced is in {kept}.\n")
    await casino.start(CONFIG)
    assert await (await casino.wire("fox")).chips() == 100


def test_check_without_a_database_makes_none(tmp_path):
    status, said = run("check", "--data", tmp_path)
    assert (status, "There is no database" in said, list(tmp_path.iterdir())) == (1, True, [])


async def refused_start(*args):
    command = [sys.executable, "-m", "bj_server", "--host", "127.0.0.1", *map(str, args)]
    process = await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.PIPE)
    said = (await process.communicate())[1].decode().replace("\r", "")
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


@needs_pty
async def test_play_goes_on_while_the_servers_terminal_is_stopped(tmp_path):
    command = [
        sys.executable,
        "-m",
        "bj_server",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--data",
        str(tmp_path),
    ]
    # The line that is waited for holds the folder's path, and must not wrap.
    with closing(Pty(command, size=(len(str(tmp_path)) + 80, 24))) as tty:
        await tty.answer("Ctrl-C stops", "\x13")
        fox = await Wire.dial(re.search(r"127\.0\.0\.1:\d+", tty.text)[0])
        await fox.hello("fox")
        await fox.do("join", table="classic")
        await fox.play(1)
        assert "fox" not in tty.text
        await tty.type("\x11")
        await tty.answer("fox sits at classic", "\x13")
        await fox.do("leave")
        tty.process.terminate()
        await until(lambda: tty.process.poll() == 0)


async def test_a_server_that_starts_unable_to_save_says_so(casino, monkeypatch):
    def full(db, batch):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(writer, "commit", full)
        await casino.start(CONFIG)
        reader, request = await asyncio.open_connection("127.0.0.1", casino.port)
        request.write(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert re.match(rb"HTTP/1.1 503.*disk is full", await reader.read(), re.DOTALL)
        request.close()
        with pytest.raises(ClientError, match="disk is full"):
            await casino.client("fox")
    await until(lambda: not casino.parts.trouble())
    await casino.client("fox", "t")


async def test_the_log_of_writes_leaves_a_nearly_full_disk_room(casino, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
    await casino.start("[tables.t]" + UNPACED)
    fox = await casino.wire("fox", "t")
    for _ in range(90):
        await fox.play(1)
    assert (casino.data / f"{FILE_NAME}-wal").stat().st_size < 2**19


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_log_of_writes_that_can_grow_no_more_is_emptied_and_play_goes_on(tmp_path):
    import resource

    with ServerProcess(tmp_path / "data", "[tables.t]" + UNPACED) as server:
        fox = await fox_at(server)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2**19, 2**19))
        for _ in range(90):
            await fox.play(1)
        assert not fox.all("notice", kind="storage_failed")


async def test_a_backup_carries_the_ssh_keys_and_a_restore_unpacks_them_once(casino, tmp_path):
    await casino.start(CONFIG)
    keys = {"ssh_host_key": b"one", "ssh_login_secret": b"two"}
    for name, content in keys.items():
        (casino.data / name).write_bytes(content)
    (restored := tmp_path / "restored").mkdir()
    assert run("--data", casino.data, "backup", restored / FILE_NAME)[0] == 0
    casino.data = restored
    await casino.start(CONFIG)
    assert {name: (restored / name).read_bytes() for name in keys} == keys
    assert stat.S_IMODE((restored / "ssh_host_key").stat().st_mode) == PRIVATE
    (restored / "ssh_host_key").unlink()
    await casino.start(CONFIG)
    assert not (restored / "ssh_host_key").exists()


async def test_a_disk_too_full_to_open_the_database_gets_a_503_until_there_is_room(
    casino, monkeypatch, caplog
):
    def no_room(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    casino.port = free_port()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", no_room)
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
        starting = asyncio.create_task(casino.start(CONFIG))
        await until(lambda: "is full" in caplog.text)
        with pytest.raises(ClientError, match="disk is full"):
            await Client(f"127.0.0.1:{casino.port}", "fox").connect()
    await starting
    await casino.client("fox", "t")
