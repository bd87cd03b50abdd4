"""`bj-server check`: read the whole database, and hold every balance against the ledger."""

import sqlite3
from pathlib import Path

from bj_protocol.chips import format_chips
from bj_server.errors import CannotRun
from bj_server.store.database import check_pages, reading
from bj_server.store.schema import MIGRATIONS, version_of
from bj_server.store.state import load


def check(path: Path) -> tuple[int, list[str]]:
    """How many balances were checked, and a sentence for each that is wrong."""
    with reading(path) as db:
        check_pages(db)
        if version_of(db) < len(MIGRATIONS):
            raise CannotRun(f"{path} is in an older format. Start bj-server once to upgrade it, then check.")
        return check_balances(db)


def check_balances(db: sqlite3.Connection) -> tuple[int, list[str]]:
    state = load(db)
    sums = db.execute("SELECT account, tournament, sum(amount) FROM ledger GROUP BY 1, 2")
    ledger = {(account, tournament): total for account, tournament, total in sums}
    balances = [
        (name, balance, ledger.get((account, None), 0))
        for account, name, balance in db.execute("SELECT id, name, balance FROM accounts")
    ]
    ids = {account.name: account.id for account in state.accounts}
    for table in state.tables:
        if tournament := table.view.tournament:
            balances += [
                (
                    f"{name}'s tournament stack",
                    s.balance + s.staked,
                    ledger.get((ids[name], tournament.number), 0),
                )
                for name, s in table.view.seats.items()
            ]
    return len(balances), [
        f"{name} is at {format_chips(balance)} chips, but the ledger adds up to {format_chips(total)}."
        for name, balance, total in balances
        if balance != total
    ]
