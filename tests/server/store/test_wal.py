"""A database's own log is always replayed, and another's never."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bj_server.errors import CannotRun
from bj_server.store import database, wal, writer
from bj_server.store.backup import back_up
from bj_server.store.database import FILE_NAME
from tests.server.store.crashes import contents, kill, kill_an_earlier_release
from tests.server.wire import UNPACED
from tests.servers import stacked

CONFIG = stacked("7C QH 8H 8D KS") + UNPACED
RELEASED = sorted((Path(__file__).parents[2] / "released").glob(f"*/{FILE_NAME}"))
MORE_PLAY = "INSERT INTO rounds VALUES (999, 0, zeroblob(20000)); UPDATE accounts SET banned = 1"

each_release = pytest.mark.parametrize("stored", RELEASED, ids=lambda stored: stored.parent.name)


async def assert_refused(casino, cause):
    before, path = contents(casino.data), casino.data / FILE_NAME
    with pytest.raises(CannotRun, match=cause) as caught:
        await casino.start(CONFIG)
    assert str(caught.value).startswith(f"{path}-wal ")
    for command in (casino.faults, lambda: back_up(path, casino.data / "copy.db")):
        with pytest.raises(CannotRun, match=cause):
            command()
    assert contents(casino.data) == before


def checkpoints_cut_short(path):
    """Put the file in each such state: a kill leaves the first pages moved, and a power cut any."""
    log, before, pages = wal.beside(path).read_bytes(), path.read_bytes(), {}
    for at in range(32, len(log) - 4119, 4120):
        if log[at + 8 : at + 16] == log[16:24]:
            pages[int.from_bytes(log[at : at + 4])] = log[at + 24 : at + 4120]
    assert pages
    chance = random.Random(1)
    in_order = [sorted(pages)[:count] for count in range(len(pages) + 1)]
    for moved in in_order + [chance.sample(sorted(pages), len(pages) // 2) for _ in range(20)]:
        path.write_bytes(before)
        with path.open("r+b") as file:
            for number in moved:
                file.seek((number - 1) * 4096)
                file.write(pages[number])
        yield


def dump(path):
    with database.reading(path) as db:
        database.check_pages(db)
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("accounts", "ledger", "rounds")]


@pytest.mark.parametrize("log_pages", [1000, 30])
async def test_its_own_log_is_replayed_wherever_a_checkpoint_was_cut_short(casino, monkeypatch, log_pages):
    monkeypatch.setattr(writer, "_LOG_PAGES", log_pages)
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    for _ in range(20):
        await fox.play(1)
    live = casino.data / FILE_NAME
    # A reader keeps the writer from beginning another log while the files are copied.
    with database.reading(live):
        await fox.play(1)
        chips, whole = await fox.chips(), dump(live)
        path = await kill(casino)
    for _ in checkpoints_cut_short(path):
        assert dump(path) == whole
    await casino.start(CONFIG)
    assert await (await casino.wire("fox")).chips() == chips


@each_release
def test_so_is_that_of_an_earlier_release(stored, tmp_path):
    path = kill_an_earlier_release(stored, tmp_path / "data", MORE_PLAY)
    for _ in checkpoints_cut_short(path):
        assert dump(path)[-1][-1] == (999, 0, bytes(20000))


@each_release
def test_and_that_of_an_earlier_release_which_was_given_a_backup_of_todays(stored, tmp_path):
    back_up(Path(shutil.copy(stored, tmp_path)), backup := tmp_path / "before-upgrade.db")
    path = kill_an_earlier_release(backup, tmp_path / "data", MORE_PLAY)
    for _ in checkpoints_cut_short(path):
        assert dump(path)[-1][-1] == (999, 0, bytes(20000))


@pytest.mark.parametrize("copy", ["stopped", "running", "backup", "1.0.0", "1.2.0"])
async def test_a_log_is_not_replayed_over_a_copy_that_was_put_in_by_hand(casino, tmp_path, copy):
    path, copies = casino.data / FILE_NAME, {stored.parent.name: stored for stored in RELEASED}
    await casino.start(CONFIG)
    await casino.wire("fox", "t")
    copies["running"] = shutil.copy(path, tmp_path / "running")
    await casino.stop()
    copies["stopped"] = shutil.copy(path, tmp_path / "stopped")
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    back_up(path, copies.setdefault("backup", tmp_path / "backup"))
    await fox.play(30)
    shutil.copy(copies[copy], await kill(casino))
    await assert_refused(casino, "belongs to another database")
    wal.beside(casino.data / FILE_NAME).unlink()
    await casino.start(CONFIG)
    assert await (await casino.wire("fox")).chips() == 100


async def test_each_new_log_knows_the_file_from_a_copy_made_during_an_earlier_one(
    casino, monkeypatch, tmp_path
):
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    copy = shutil.copy(casino.data / FILE_NAME, tmp_path)
    monkeypatch.setattr(writer, "_LOG_PAGES", 30)
    for _ in range(20):
        await fox.play(1)
    with database.reading(casino.data / FILE_NAME):
        await fox.play(1)
        shutil.copy(copy, await kill(casino))
    await assert_refused(casino, "belongs to another database")


@each_release
@pytest.mark.parametrize("backup_by", ["that release", "this one", "another server"])
async def test_nor_is_an_earlier_releases_log(casino, tmp_path, stored, backup_by):
    # What a release stored is a backup, and a database that was made by a server has changed more often.
    made = Path(shutil.copy(stored, tmp_path / "made.db"))
    with closing(sqlite3.connect(made)) as db:
        db.executescript("CREATE TABLE passing (a); DROP TABLE passing")
    path = kill_an_earlier_release(made, casino.data, f"{MORE_PLAY}; UPDATE ledger SET balance = balance + 1")
    if backup_by == "this one":
        back_up(made, stored := tmp_path / "backup.db")
    elif backup_by == "another server":
        with closing(sqlite3.connect(stored := made)) as db:
            db.executescript("UPDATE ledger SET at = at + 1")
    shutil.copy(stored, path)
    await assert_refused(casino, "belongs to another database")


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["missing", "empty"])
async def test_a_log_without_its_database_is_kept_until_that_is_back(casino, lose):
    await casino.start(CONFIG)
    await (await casino.wire("fox", "t")).play(30)
    file = (path := await kill(casino)).read_bytes()
    lose(path)
    await assert_refused(casino, "missing or empty")
    path.write_bytes(file)
    await casino.start(CONFIG)
    assert await (await casino.wire("fox")).chips() == 130
