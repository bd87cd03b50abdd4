"""A player for the soak: it plays and wanders at random, and notes all that it is told."""

import asyncio
import random
from contextlib import suppress
from functools import partial

from bj_client import ClientError, LinkLost, ShoeChecked, Verdict
from bj_client.client import NO_SEAT
from bj_protocol import CHIP, Phase
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.fold import fold
from bj_protocol.rules import PRESETS
from tests.benchmarks.soak.night import CLOCKS

THINK_SECONDS = 0.2
WHIM_CHANCE = 0.01
BACKING_CHANCE = 0.2
_SENT_AWAY = ("kicked", "banned", "taken_over")


class Player:
    """`kind` is `regular`, `guest` or `bot`."""

    def __init__(self, night, kind):
        self.night, self.kind = night, kind
        self.name = f"{kind}{next(night.numbers)}"
        self.client = None
        self.playing = True
        self._logging_in = False
        self._rng = random.Random(night.rng.random())
        self._view = self._lost_at = None
        #: Its last two, since the later may have been lost on its way.
        self._bets = []

    @property
    def is_back(self):
        return self.client is not None and self.client.connected

    def drop(self):
        self.client._connection.socket.transport.abort()

    async def live(self):
        while True:
            options = {"token": None} if self.kind == "guest" else {"bot": self.kind == "bot"}
            try:
                if self.client is None:
                    if self.kind == "guest":
                        self.name = f"guest{next(self.night.numbers)}"
                    self.client = await self.night.log_in(self.name, **options)
                await self._visit(self.client)
            except ClientError as error:
                # A guest whose first hello was cut off has a name that nobody can claim.
                expected = error.code in _SENT_AWAY or (self.kind, error.code) == ("guest", "name_taken")
                self.night.require(expected, f"{self.name} was told: {error.message}")
                self.client = None
                await asyncio.sleep(0.3)

    async def _visit(self, client):
        self._view = self._lost_at = None
        playing = asyncio.create_task(self._play(client))
        try:
            async for event in client:
                self._note(event)
        except ClientError:
            # Its own second login may have taken over.
            if playing.done() or not self._logging_in:
                raise
            await playing
        finally:
            playing.cancel()
            await client.close(leave=False)
            with suppress(asyncio.CancelledError):
                await playing

    def _note(self, event):
        night = self.night
        match event:
            case ev.Settled() if self._view:
                for result in event.results:
                    night.results[self._view.table, event.round, result.name] = result.net
            case ev.BetPlaced(name=self.name, absent=False) if (
                self._view and self._view.seats[self.name].sealed
            ):
                night.tally["sealed bets turned over"] += 1
                night.require(event.amount in self._bets, f"{self.name}'s sealed bet came back changed.")
            case ev.Acted(name=self.name, target=str()):
                night.tally["tricks played"] += 1
            case ev.RoundStarted() if self._view:
                self._note_backers(self._view)
            case ev.BehindSettled() if self._view:
                for bet in event.results:
                    night.behind[self._view.table, self._view.deal.round, bet.backer] = bet.net
            case ev.BehindReturned(backer=self.name):
                night.tally[f"bets behind returned: {event.reason}"] += 1
            case ev.Error(code="server_fault"):
                night.faults.append(f"{self.name} met a bug in the server.")
            case ev.Unseated(name=self.name, reason="idle" | "gave_way"):
                night.tally["seats given up"] += 1
            case ShoeChecked():
                night.tally[f"shoe checks: {event.verdict}"] += 1
                night.require(event.verdict != Verdict.FAILED, f"{self.name}: {event.text}")
            case LinkLost():
                self._lost_at = self._lost_at or self._view
            case ev.Left():
                self._view = self._lost_at = None
            case ev.Snapshot():
                if self._lost_at and self._lost_at.id == event.view.id:
                    self._compare(self._lost_at, event.view)
                self._view, self._lost_at = event.view, None
        if self._view and isinstance(event, ev.TableEvent):
            fold(self._view, event)

    def _note_backers(self, view):
        """A bet behind that is there at the deal must come to be in the ledger."""
        for bet in view.behind:
            self.night.behind.setdefault((view.table, view.round, bet.backer), None)
        if view.behind_of(self.name):
            is_out = view.tournament and any(name == self.name for name, _, _ in view.tournament.out)
            who = "seated" if self.name in view.seats else "knocked out" if is_out else "watching"
            self.night.tally[f"bets behind by the {who}"] += 1

    def _compare(self, before, after):
        """Others may have played on, but nothing that was seen may be undone."""
        holds = after.round >= before.round
        if before.cards_are_out and after.round == before.round and after.phase != Phase.IDLE:
            steps = before.deal.steps
            self.night.tally["open rounds resumed"] += 1
            holds = after.deal.steps[: len(steps)] == steps and after.behind == before.behind
            for name in before.deal.order:
                old, new = before.seats[name], after.seats[name]
                holds &= (old.bet, old.side_bets) == (new.bet, new.side_bets)
                if after.deal.steps == steps:
                    holds &= (old.hands, old.staked) == (new.hands, new.staked)
        elif before.cards_are_out and not _may_be_called_off(before, after):
            # It ended meanwhile, so the ledger must hold it.
            for name in before.deal.order:
                self.night.results.setdefault((before.table, before.round, name), None)
        self.night.require(
            holds, f"Round {before.round} at {before.table} came back changed for {self.name}."
        )

    async def _play(self, client):
        rng = self._rng
        while self.client is client:
            await asyncio.sleep(rng.uniform(0, THINK_SECONDS))
            if not (self.playing and client.connected):
                continue
            try:
                await self._act(client, client.view, client.seat)
            except Refusal as refusal:
                self.night.require(refusal.code != "server_fault", f"{self.name} met a bug in the server.")

    async def _act(self, client, view, seat):
        rng = self._rng
        if view is None or rng.random() < WHIM_CHANCE * (1 if seat else 5):
            whim = rng.choice(WHIMS) if view else Player._move
            await whim(self, client)
            self.night.tally[whim.__doc__] += 1
        elif decision := client.decision:
            await client.act(rng.choice(decision.options), target=rng.choice(decision.targets or [None]))
        elif seat and seat.has_bet and view.phase == Phase.BETTING and rng.random() < 0.05:
            await client.request(cmd.TakeBack(view.round))
            self.night.tally["bets taken back"] += 1
        elif self._may_back(view) and rng.random() < BACKING_CHANCE * (1 if seat else 4):
            amount = max(view.settings.min_bet, rng.choice([1, 5, 20, 150]) * CHIP)
            await client.back(rng.choice(list(view.seats)), amount if rng.random() < 0.9 else 0)
        elif client.game_over:
            await client.new_game()
            self.night.tally["new games"] += 1
        elif client.can_bet and not (seat.sitting_out and rng.random() < 0.95):
            most = min(seat.balance, view.settings.max_bet or seat.balance) // CHIP
            bet = max(view.settings.min_bet, min(most, rng.choice([1, 5, 20, 150])) * CHIP)
            sides = {name: rng.choice([0, CHIP, bet]) for name in view.rules.side_bets}
            self._bets = [*self._bets[-1:], bet]
            await client.bet(bet, side_bets=sides if bet + sum(sides.values()) <= seat.balance else None)
        elif seat and view.settings.tournament_rounds and not view.tournament and rng.random() < 0.2:
            await client.start_tournament()

    def _may_back(self, view):
        """Now and then one who has a bet behind changes it."""
        is_open = view.phase == Phase.BETTING and view.settings.bet_behind and view.seats.keys() - {self.name}
        return is_open and (not view.behind_of(self.name) or self._rng.random() < 0.1)

    # Whims. Each one's line is what the tally calls it.

    async def _move(self, client):
        """moves between tables"""
        # The host's errands keep their own tables to themselves.
        names = [table.table for table in await client.list_tables() if not table.table.startswith("lab")]
        table, staked = self._rng.choice(names or self.night.tables), client.staked
        try:
            await client.join(table, watch=self._rng.random() < 0.1)
        except Refusal as refusal:
            if refusal.code not in NO_SEAT:
                raise
            await client.join(table, watch=True)
        self.night.tally["moves with a stake left behind"] += bool(staked)

    async def _open(self, client):
        """own tables opened"""
        rng = self._rng
        options = CLOCKS | {"rules": rng.choice(list(PRESETS)), "tournament_rounds": rng.choice([0, 0, 2])}
        name = f"own{next(self.night.numbers)}"
        await client.join(await client.open_table(name, private=rng.random() < 0.2, **options))

    async def _sit_out(self, client):
        """sittings out"""
        await client.sit_out()

    async def _read(self, client):
        """chat lines, reactions and pages"""
        talk = partial(client.say, "hi"), partial(client.react, "fire")
        await self._rng.choice(
            [client.standings, client.profile, partial(client.history, behind=True), *talk]
        )()

    async def _log_in_again(self, client):
        """second logins, and guests who left"""
        if self.kind == "guest":
            self.client = None
            await client.close()
            return
        self._logging_in = True
        try:
            self.client = await self.night.log_in(self.name, bot=self.kind == "bot")
        finally:
            self._logging_in = False


WHIMS = [*[Player._move] * 12, Player._open, *[Player._sit_out, Player._read, Player._log_in_again] * 2]


def _may_be_called_off(before, after):
    """A show takes its open hand with it, so only one that is seen to go on must have settled it."""
    if not before.settings.show:
        return False
    return not (after.tournament and after.tournament.number == before.tournament.number)
