"""Failed writes, bad databases and migrations."""

import logging
import shutil
import sqlite3
import threading
from contextlib import closing, suppress

import pytest

from bj_server.errors import CannotRun, CannotUseDisk
from bj_server.live import outbox
from bj_server.store import database, opening, schema, writer
from bj_server.store.restore import restore
from tests.servers import stacked, until

CONFIG = stacked("7C QH 8H 8D KS")


@pytest.fixture
async def path(casino):
    """The database of a stopped server, at which Fox has won 30."""
    await casino.start(CONFIG)
    await (await casino.wire("fox", "t")).play(30)
    await casino.stop()
    sql(casino.data / database.FILE_NAME, "PRAGMA wal_checkpoint(TRUNCATE)")
    return casino.data / database.FILE_NAME


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@pytest.mark.parametrize("reaches_the_disk", [False, True])
async def test_a_failed_write_announces_nothing_until_it_works(casino, monkeypatch, caplog, reaches_the_disk):
    monkeypatch.setattr(outbox, "RETRY_SECONDS", 0.01)
    await casino.start(CONFIG)
    fox, owl = await casino.wire("fox", "t"), await casino.wire("owl")
    await fox.bet(30)
    commit = writer.commit

    def fail(db, batch):
        if reaches_the_disk:
            commit(db, batch)
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(writer, "commit", fail)
        await fox.send("act", turn=1, action="stand")
        for wire in (fox, owl):
            assert "disk is full" in (await wire.wait_for("notice", kind="storage_failed"))["text"]
            assert await wire.refused("join", table="t") == "storage_failed"
        assert not fox.all("acted")
        assert "Cannot write the database: database or disk is full" in caplog.text
    await fox.wait_for("notice", kind="storage_restored")
    assert len(fox.all("settled")) == 1
    assert await fox.chips() == 130
    assert casino.faults() == []


async def test_a_stop_while_writes_fail_goes_back_to_what_was_announced(casino, monkeypatch):
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    await fox.bet(30)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "commit", lambda db, batch: db.execute("not a statement"))
        await fox.send("act", turn=1, action="stand")
        await fox.wait_for("notice", kind="storage_failed")
        await casino.stop()
    await casino.start(CONFIG)
    assert (await casino.wire("fox", "t")).view == fox.view


DAMAGE = {
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "text": (lambda path: path.write_bytes(b"my notes\n" * 99), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
    "scribbled": (lambda p: p.write_bytes(p.read_bytes()[:8192].ljust(p.stat().st_size, b"U")), "damaged"),
    "foreign": (lambda path: sql(path, "PRAGMA application_id = 1"), "not a blackjack-night database"),
    "view": (lambda path: sql(path, "UPDATE tables SET view = x'c1'"), "damaged"),
    "journal": (lambda path: sql(path, "INSERT INTO journal VALUES (9, x'919201c401c1')"), "journal"),
    "seed": (lambda path: sql(path, "DELETE FROM shoes"), "seed is missing"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer blackjack-night"),
}


@pytest.mark.parametrize("kind", DAMAGE)
async def test_a_bad_database_is_refused_with_its_cause_and_left_untouched(casino, path, kind):
    damage, cause = DAMAGE[kind]
    damage(path)
    before = path.read_bytes()
    with pytest.raises(CannotRun, match=f"{cause}.*left untouched"):
        await casino.start(CONFIG)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["SQLITE_FULL", "SQLITE_BUSY", "SQLITE_IOERR_SHMSIZE"])
async def test_a_full_or_busy_disk_is_not_called_damage(path, name):
    error = sqlite3.OperationalError("no luck")
    error.sqlite_errorname = name
    with pytest.raises(CannotRun, match=r"^Cannot read"), database.reading(path):
        raise error


@pytest.fixture
def migrations():
    released = schema.MIGRATIONS.copy()
    yield schema.MIGRATIONS
    schema.MIGRATIONS[:] = released


async def test_an_added_migration_runs_once_and_keeps_the_chips(casino, path, migrations):
    migrations.append("CREATE TABLE mottos (text); INSERT INTO mottos VALUES ('never split tens');")
    with pytest.raises(CannotRun, match="older format"):
        casino.faults()
    await casino.start(CONFIG)
    await casino.start(CONFIG)
    assert await (await casino.wire("fox")).chips() == 130
    assert sql(path, "SELECT count(*) FROM mottos") == [(1,)]
    assert casino.faults() == []


async def test_a_migration_that_fails_changes_nothing(casino, path, migrations):
    before = path.read_bytes()
    migrations.append("DELETE FROM accounts; INSERT INTO nowhere VALUES (1)")
    with pytest.raises(CannotRun, match="nowhere"):
        await casino.start(CONFIG)
    assert path.read_bytes() == before
    assert not list(casino.data.glob("before-upgrade*"))


async def test_a_backup_is_taken_before_a_migration_and_named(casino, path, migrations, caplog):
    caplog.set_level(logging.INFO)
    migrations.append("CREATE TABLE mottos (text)")
    await casino.start(CONFIG)
    await casino.start(CONFIG)
    (backup,) = casino.data.glob("before-upgrade-*")
    assert f"restore {backup}" in caplog.text
    await casino.stop()
    restore(backup, path)
    # Now it is the earlier release.
    migrations.pop()
    await casino.start(CONFIG)
    assert await (await casino.wire("fox")).chips() == 130


async def test_without_room_for_that_backup_nothing_is_migrated(casino, path, migrations, monkeypatch):
    monkeypatch.setattr(opening, "dated", lambda data, *_: data / "nowhere" / "backup.db")
    before = path.read_bytes()
    migrations.append("CREATE TABLE mottos (text)")
    with pytest.raises(CannotUseDisk, match="Cannot write"):
        await casino.start(CONFIG)
    assert path.read_bytes() == before


async def test_damage_in_a_large_database_is_found_after_the_start(casino, path, monkeypatch, caplog):
    monkeypatch.setattr(database, "_CHECK_WHOLE_BELOW", 0)
    sql(path, "CREATE TABLE old_rounds AS SELECT zeroblob(20000)")
    path.write_bytes(path.read_bytes()[:-8192] + b"U" * 8192)
    await casino.start(CONFIG)
    await until(lambda: f"{path} is damaged" in caplog.text)
    assert "bj-server restore" in caplog.text
    assert await (await casino.wire("fox")).chips() == 130


async def test_a_scan_holds_up_neither_play_nor_the_stop(casino, path, monkeypatch, caplog):
    began = threading.Event()

    def for_ever(db):
        began.set()
        db.execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n, meta")

    monkeypatch.setattr(database, "_CHECK_WHOLE_BELOW", 0)
    monkeypatch.setattr(database, "check_pages", for_ever)
    await casino.start(CONFIG)
    await until(began.is_set)
    await (await casino.wire("fox", "t")).play(1)
    await casino.stop()
    assert "damaged" not in caplog.text


async def test_when_play_pauses_the_file_alone_has_it_all(casino, monkeypatch, tmp_path):
    monkeypatch.setattr(writer, "_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(writer, "_SECONDS_BETWEEN_MOVES", 0.05)
    await casino.start(CONFIG)
    await (await casino.wire("fox", "t")).play(30)

    def balances_in_a_copy():
        with suppress(sqlite3.DatabaseError):
            copy = shutil.copy(casino.data / database.FILE_NAME, tmp_path)
            return sql(copy, "SELECT balance FROM accounts")

    await until(lambda: balances_in_a_copy() == [(13000,)])


async def test_a_large_damaged_database_is_not_migrated(casino, path, migrations, monkeypatch):
    monkeypatch.setattr(database, "_CHECK_WHOLE_BELOW", 0)
    path.write_bytes(before := path.read_bytes()[:-4096] + b"U" * 4096)
    migrations.append("CREATE TABLE mottos (text)")
    with pytest.raises(CannotRun, match="damaged"):
        await casino.start(CONFIG)
    assert path.read_bytes() == before


async def test_check_names_a_balance_that_differs_from_its_ledger(casino, path):
    sql(path, "UPDATE accounts SET balance = 99950")
    assert casino.faults() == ["fox is at 999.5 chips, but the ledger adds up to 130."]
