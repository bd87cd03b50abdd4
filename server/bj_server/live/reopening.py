"""The tables at a start: the stored ones go on, and the config has its say after their rounds."""

from bj_protocol.errors import Refusal
from bj_protocol.options import players_table
from bj_protocol.text import spelling_key
from bj_server.config.settings import Config
from bj_server.live.runner import Runner
from bj_server.live.tables import Tables
from bj_server.store.state import State, StoredTable

#: After a stop this long, nobody is on their way back to a seat.
LONG_STOP_SECONDS = 30 * 60


def reopen(tables: Tables, runner: Runner, config: Config, state: State) -> None:
    stopped_at = state.meta.get("running_at", max(state.last_round_at, state.night.began))
    is_long_stop = tables.clock.wall() > stopped_at + LONG_STOP_SECONDS
    runner.note_time()
    _add_tables(tables, config, state.tables)
    tables.outbox.checkpoint({table.id: table.view for table in tables.all})
    for table in tables.all:
        key = spelling_key(table.view.table)
        if is_long_stop:
            runner.run(table, table.game.clear)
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
        if kept := stored.pop(name, None):
            # The host's word closes a table of the config only until the next start.
            table = tables.add(kept._replace(by_host=True, opened_by=None, opener=None, shut=False))
            if kept.closed or kept.shut or not kept.by_host:
                table.save()
        else:
            tables.create(name, settings, stack)
    for kept in stored.values():
        if not kept.closed:
            tables.add(kept)
