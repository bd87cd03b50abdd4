"""What only a Mac can show, imitated."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.parse import unquote

import pytest

from bj_client.saved.private_file import write_private
from bj_server.net import machine
from bj_server.store import database
from bj_server.store.backup import back_up


async def test_apples_sqlite_starts_checks_and_backs_up(casino, monkeypatch, tmp_path):
    connect = sqlite3.connect

    def as_apple_does(name, **options):
        path, _, mode = name.removeprefix("file:").partition("?")
        if mode == "mode=ro" and not Path(f"{unquote(path)}-wal").exists():
            raise sqlite3.OperationalError("unable to open database file")
        return connect(name, **options)

    monkeypatch.setattr(sqlite3, "connect", as_apple_does)
    await casino.start()
    fox = await casino.wire("fox", "classic")
    await fox.play(1)
    assert len((await fox.do("get_history"))["rounds"]) == 1
    await casino.stop()
    assert casino.faults() == []
    back_up(casino.data / database.FILE_NAME, tmp_path / "copy.db")


@pytest.mark.full_cost
def test_a_commit_asks_for_the_sync_that_reaches_the_disk_and_a_reader_cannot_write(tmp_path):
    database.prepare(path := tmp_path / database.FILE_NAME)
    for write, pragma, value in ((True, "fullfsync", 1), (True, "synchronous", 2), (False, "query_only", 1)):
        with closing(database.connect(path, write=write)) as db:
            assert db.execute(f"PRAGMA {pragma}").fetchone() == (value,)


def test_so_does_a_saved_login(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", fcntl := Mock())
        patch.setattr(sys, "platform", "darwin")
        write_private(tmp_path / "login.json", b"{}")
    assert fcntl.fcntl.call_args_list[0].args[1] is fcntl.F_FULLFSYNC
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"{}"]


def test_the_open_file_limit_goes_as_high_as_macos_lets_it(monkeypatch):
    granted = []

    def set_limit(kind, limits):
        if limits[0] > 10_240:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    resource = SimpleNamespace(RLIMIT_NOFILE=8, getrlimit=lambda kind: (256, 2**63 - 1), setrlimit=set_limit)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "resource", resource)
        patch.setattr(sys, "platform", "darwin")
        machine.allow_open_files(12_000)
    assert granted == [10_240]
