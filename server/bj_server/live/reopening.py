"""The tables at a start: the stored ones go on, and the config has its say after their rounds."""

import logging

from bj_protocol.errors import Refusal
from bj_protocol.options import players_table
from bj_protocol.text import spelling_key
from bj_server.config.settings import Config
from bj_server.live.runner import Runner
from bj_server.live.tables import Tables
from bj_server.store.state import StoredTable

log = logging.getLogger(__name__)


def reopen(tables: Tables, runner: Runner, config: Config, stored: list[StoredTable]) -> None:
    _add_tables(tables, config, stored)
    tables.outbox.checkpoint({table.id: table.view for table in tables.all})
    for table in tables.all:
        key = spelling_key(table.view.table)
        table.count_watchers()
        runner.run(table, table.game.pause, tables.paused)
        runner.run(table, table.game.start)
        if table.shut or (table.by_host and key not in config.tables):
            runner.run(table, table.game.close)
        elif table.by_host:
            runner.run(table, table.game.change, *config.tables[key])
        elif not table.view.settings.called:
            try:
                runner.run(table, table.game.change, players_table(table.view.settings, config.house), ())
            except Refusal:
                runner.run(table, table.game.close)


def _add_tables(tables: Tables, config: Config, stored_tables: list[StoredTable]) -> None:
    """Add the config's tables in order, then the rest. An open table outranks a closed one of its name."""
    stored = {spelling_key(t.view.table): t for t in sorted(stored_tables, key=lambda t: not t.closed)}
    for name, (settings, stack) in config.tables.items():
        kept = stored.pop(name, None)
        if kept and kept.closed and kept.shut:
            log.info(
                "Table %s stays closed, as the host left it. Stop and start the server to reopen it.", name
            )
        elif kept:
            table = tables.add(kept._replace(by_host=True, opened_by=None, opener=None))
            if kept.closed or not kept.by_host:
                table.save()
        else:
            tables.create(name, settings, stack)
    for kept in stored.values():
        if not kept.closed:
            tables.add(kept)
