"""Holding the database against all that the soak's players were told."""

import subprocess
import sys
from collections import Counter

import msgspec

from bj_protocol import events as ev
from bj_protocol.record import side_results
from bj_server.store.database import FILE_NAME, reading


def check_books(night, balances_told):
    tally, require = night.tally, night.require
    with reading(night.data / FILE_NAME) as db:
        balances = dict(db.execute("SELECT name, balance FROM accounts"))
        records = {
            n: msgspec.msgpack.decode(r, type=ev.Record)
            for n, r in db.execute("SELECT id, record FROM rounds")
        }
        (tally["tournaments started"],) = db.execute("SELECT count(*) FROM tournaments").fetchone()
        ledger = db.execute(
            "SELECT reason, round, name, amount FROM ledger JOIN accounts ON accounts.id = account"
        )
        ledger = ledger.fetchall()
        (lowest,) = db.execute("SELECT min(balance) FROM ledger").fetchone()
    tally["rounds settled"] = len(records)
    tally["results announced"] = sum(net is not None for net in night.results.values())

    def check_paid(reason, owed, announced):
        paid = [
            ((records[n].table, records[n].round, name), net) for why, n, name, net in ledger if why == reason
        ]
        nets = dict(paid)
        is_once = sorted(paid) == sorted(owed) and len(nets) == len(paid)
        require(is_once, f"The ledger does not have each {reason!r} once.")
        for key, told in announced.items():
            holds = key in nets and told in (None, nets[key])
            require(holds, f"{key} won {told} by {reason!r}; the ledger has {nets.get(key)}.")

    played = [((r.table, r.round, bettor.name), bettor.net) for r in records.values() for bettor in r.bettors]
    backed = [((r.table, r.round, bet.backer), bet.net) for r in records.values() for bet in r.behind]
    check_paid("round", played, night.results)
    check_paid("behind", backed, night.behind)
    tally["bets behind settled"] = len(backed)
    require(lowest >= 0, "Somebody has staked chips that they did not have.")
    for record in records.values():
        for bettor in record.bettors:
            sides = [side.net for side in side_results(record, bettor)]
            tally["side bets settled"] += len(sides)
            parts = bettor.insurance + sum(net for _, net in bettor.hands) + sum(sides)
            require(parts == bettor.net, f"Round {record.round} at {record.table} does not add up.")
    granted = Counter()
    for why, _, name, amount in ledger:
        granted[name] += amount if why == "grant" else 0
    require(granted == night.grants, "The ledger's grants are not those that were confirmed.")
    for name, told in balances_told.items():
        require(told == balances[name], f"{name} was told a balance of {told}, and has {balances[name]}.")
    command = [sys.executable, "-m", "bj_server", "check", "--data", str(night.data)]
    check = subprocess.run(command, capture_output=True, text=True, timeout=120)
    require(check.returncode == 0, f"bj-server check failed: {check.stdout}{check.stderr}")
