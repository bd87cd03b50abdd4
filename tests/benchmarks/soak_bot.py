"""A player for the soak: it plays at random, and notes all that it was told."""

import asyncio
from contextlib import suppress

from bj_client import Client, LinkLost, ShoeChecked, Verdict
from bj_protocol import CHIP
from bj_protocol import events as ev
from bj_protocol.errors import Refusal


class Bot:
    def __init__(self, address, name, table, rng, think_seconds, tally, faults):
        self.client = Client(address, name, token=f"token-of-{name}", bot=True)
        self.name, self.table = name, table
        self.betting = True
        #: (table, round, name) to (net, balance), for everyone at its table.
        self.results = {}
        self._rng, self._think_seconds, self._tally, self._faults = rng, think_seconds, tally, faults
        self._view = self._lost_at = None
        self._stirred = asyncio.Event()

    @property
    def is_back(self):
        return self.client.connected and self.client._in_step

    def drop(self):
        self.client._connection.link.transport.abort()

    async def listen(self):
        async for event in self.client:
            self._stirred.set()
            match event:
                case ev.Settled():
                    for result in event.results:
                        self.results[self.table, event.round, result.name] = result.net, result.balance
                case ev.RoundVoided():
                    self._faults.append(f"Round {event.round} at {self.table} was called off.")
                case ev.Error(code="server_fault"):
                    self._faults.append(f"{self.name} met a bug in the server.")
                case ShoeChecked():
                    self._tally[f"shoe checks: {event.verdict}"] += 1
                    if event.verdict == Verdict.FAILED:
                        self._faults.append(f"{self.name}: {event.text}")
                case LinkLost():
                    # A snapshot replaces the view, so this one stays as it was last seen.
                    self._lost_at = self._lost_at or self._view
                case ev.Snapshot():
                    if self._lost_at:
                        self._compare(self._lost_at, event.view)
                    self._view, self._lost_at = self.client.view, None

    async def play(self):
        client, rng = self.client, self._rng
        while await self._stirred.wait():
            await asyncio.sleep(rng.uniform(0, 2 * self._think_seconds))
            self._stirred.clear()
            view = client.view
            if decision := client.decision:
                await client.act(rng.choice(decision.options))
            elif client.can_bet and (self.betting or view.tournament):
                await client.bet(min(rng.randint(1, 5), client.seat.balance // CHIP) * CHIP)
            elif self.betting and view.settings.tournament_rounds and not view.tournament:
                with suppress(Refusal):
                    await (client.start_tournament() if client.seat else client.join(self.table))

    def _compare(self, before, after):
        """Others may have played on, but nothing that was seen may be undone."""
        holds = after.round >= before.round
        if after.round == before.round and before.cards_are_out and after.phase != "idle":
            steps = before.deal.steps
            self._tally["open rounds resumed"] += 1
            holds = after.deal.steps[: len(steps)] == steps
            for name in before.deal.order:
                old, new = before.seats[name], after.seats[name]
                holds &= old.bet == new.bet and old.balance + old.staked == new.balance + new.staked
                if after.deal.steps == steps:
                    holds &= (old.hands, old.staked) == (new.hands, new.staked)
        elif after.round == before.round and before.phase != "idle" and after.phase != "idle":
            holds = all(after.seats[name].bet == s.bet for name, s in before.seats.items() if s.bet)
        elif before.cards_are_out:
            # It ended meanwhile, so the ledger must hold it.
            for name in before.deal.order:
                self.results.setdefault((self.table, before.round, name), None)
        if not holds:
            self._faults.append(f"Round {before.round} at {self.table} came back changed for {self.name}.")
