"""From a data folder to the state that a server starts with, upgrading an older database on the way."""

import logging
from contextlib import closing
from pathlib import Path

from bj_server.store import database, schema
from bj_server.store.backup import back_up, unpack_keys
from bj_server.store.folder import dated
from bj_server.store.restore import finish_restore
from bj_server.store.state import State, load

log = logging.getLogger(__name__)


def open_data(path: Path) -> State:
    """The folder must be held. Raises `CannotRun`."""
    if kept := finish_restore(path):
        log.warning("Finished a restore that was cut short. What it replaced is in %s.", kept)
    database.prepare(path)
    _upgrade(path)
    with database.reading(path) as db:
        state = load(db)
    unpack_keys(path, state.meta)
    return state


def _upgrade(path: Path) -> None:
    with database.reading(path) as db:
        if (version := schema.version_of(db)) == len(schema.MIGRATIONS):
            return
    back_up(path, backup := dated(path.parent, "before-upgrade", ".db"))
    with database.writing(path), closing(database.connect(path, write=True)) as db:
        try:
            schema.migrate(db)
        except Exception:
            db.rollback()
            # A service that is started over and over would fill the disk with these.
            if schema.version_of(db) == version:
                backup.unlink()
            raise
    log.info("Upgraded the database. To go back to the earlier release, restore %s first.", backup)
