"""Putting a backup back, over whatever is in the folder."""

import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bj_server.errors import CannotRun
from bj_server.store import database, schema
from bj_server.store.backup import back_up
from bj_server.store.database import FILE_NAME
from bj_server.store.restore import restore
from tests.server.store.crashes import contents, kill
from tests.server.store.test_storage import CONFIG, DAMAGE, sql
from tests.server.store.test_wal import each_release


@pytest.fixture
async def backup(casino, tmp_path):
    """From when Fox had 100 and the SSH key was `old`. The server was killed at 130, with the key `new`."""
    await casino.start(CONFIG)
    fox = await casino.wire("fox", "t")
    (key := casino.data / "ssh_host_key").write_text("old")
    back_up(casino.data / FILE_NAME, backup := tmp_path / "saturday.db")
    key.write_text("new")
    await fox.play(30)
    await kill(casino)
    return backup


async def chips_and_key(casino):
    await casino.start(CONFIG)
    chips = await (await casino.wire("fox")).chips()
    await casino.stop()
    return chips, (casino.data / "ssh_host_key").read_text()


async def test_a_restore_after_a_crash_keeps_what_it_replaces_and_can_be_undone(casino, backup):
    before, saved = contents(casino.data), backup.read_bytes()
    kept = restore(backup, casino.data / FILE_NAME)
    assert (contents(kept), backup.read_bytes()) == (before, saved)
    assert await chips_and_key(casino) == (100, "old")
    assert restore(kept / FILE_NAME, casino.data / FILE_NAME) != kept
    assert await chips_and_key(casino) == (130, "new")


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"my notes\n" * 999)])
async def test_it_goes_over_a_lost_or_damaged_database(casino, backup, damage):
    damage(path := casino.data / FILE_NAME)
    before = contents(casino.data)
    assert contents(restore(backup, path)) == before
    assert await chips_and_key(casino) == (100, "old")


async def test_it_makes_a_folder_that_is_missing(casino, backup, tmp_path):
    casino.data = tmp_path / "new" / "data"
    assert restore(backup, casino.data / FILE_NAME) is None
    assert await chips_and_key(casino) == (100, "old")


UNSOUND = DAMAGE | {
    "missing": (Path.unlink, "no file"),
    "balance": (lambda path: sql(path, "UPDATE accounts SET balance = 1"), "ledger adds up to 100"),
    "seed": (lambda path: sql(path, "DELETE FROM meta"), "server id is missing"),
}


async def test_what_is_no_sound_backup_is_refused_and_nothing_is_touched(casino, backup, tmp_path):
    sound = backup.read_bytes()
    for damage, cause in UNSOUND.values():
        backup.write_bytes(sound)
        damage(backup)
        before = contents(tmp_path)
        for folder in (casino.data, tmp_path / "new"):
            with pytest.raises(CannotRun, match=cause):
                restore(backup, folder / FILE_NAME)
        assert contents(tmp_path) == before and not (tmp_path / "new").exists()


@each_release
async def test_an_earlier_releases_backup_stays_in_its_format_until_a_start(casino, tmp_path, stored):
    backup = Path(shutil.copy(stored, tmp_path))
    restore(backup, path := casino.data / FILE_NAME)
    with closing(sqlite3.connect(backup)) as old, database.reading(path) as db:
        assert schema.version_of(db) == schema.version_of(old)
    await casino.start()
    assert await (await casino.wire("elk")).chips() > 100


class Killed(BaseException):
    pass


@pytest.mark.parametrize("then", ["start", "restore"])
async def test_a_restore_that_is_killed_at_any_step_loses_nothing(
    casino, backup, monkeypatch, tmp_path, then
):
    crashed, replace, outcomes = casino.data, Path.replace, []
    for steps in itertools.count():
        casino.data = shutil.copytree(crashed, tmp_path / f"after-{steps}")
        taken = itertools.count()

        def replace_or_die(file, target, steps=steps, taken=taken):
            if next(taken) == steps:
                raise Killed
            return replace(file, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace_or_die)
            try:
                restore(backup, casino.data / FILE_NAME)
                break
            except Killed:
                pass
        if then == "restore":
            restore(backup, casino.data / FILE_NAME)
        outcomes.append(await chips_and_key(casino))
        if outcomes[-1] != (130, "new"):
            assert contents(min(casino.data.glob("replaced-*"))) == contents(crashed)
    assert outcomes == [(130, "new") if then == "start" else (100, "old"), *[(100, "old")] * 5]
