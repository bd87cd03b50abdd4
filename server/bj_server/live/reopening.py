"""Reopening the hall at a start: the stored tables go on, and the config has its say after their rounds."""

from bj_protocol.text import name_key
from bj_server.live.seats import Hall
from bj_server.store.state import StoredTable


def reopen(hall: Hall, stored_tables: list[StoredTable]) -> None:
    _add_tables(hall, stored_tables)
    hall.outbox.checkpoint({room.id: room.view for room in hall.rooms.values()})
    for key, room in list(hall.rooms.items()):
        room.play(room.table.set_watchers, 0)
        room.play(room.table.pause, hall.paused)
        room.play(room.table.start)
        if key in hall.config.tables:
            room.play(room.table.change, *hall.config.tables[key])
        elif room.by_host:
            room.play(room.table.close)
    for player in hall.players.values():
        hall.expect(player)
    for account in list(hall.bank.accounts.values()):
        if account not in hall.players:
            hall.forget(account)


def _add_tables(hall: Hall, stored_tables: list[StoredTable]) -> None:
    """The config's tables in its order, then the rest. An open table outranks a closed one of its name."""
    stored = {name_key(t.view.table): t for t in sorted(stored_tables, key=lambda t: not t.closed)}
    for name, (settings, stack) in hall.config.tables.items():
        if table := stored.pop(name, None):
            room = hall.add(table._replace(by_host=True))
            if table.closed or not table.by_host:
                room.save()
        else:
            hall.open(name, settings, stack, by_host=True)
    for table in stored.values():
        if not table.closed:
            hall.add(table)
