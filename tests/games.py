"""A table with a clock that the test turns, a bank, and a spectator who folds all that it says."""

import copy
import random
from collections import defaultdict

from msgspec.structs import replace

from bj_protocol import CHIP, View, parse_cards
from bj_protocol import events as ev
from bj_protocol.codec import decode_events, encode_events
from bj_protocol.fold import fold
from bj_protocol.options import build_settings
from bj_protocol.record import record_of
from bj_protocol.shuffle import Shuffle
from bj_server.game.table import Table


class Game:
    """Amounts here are chips, not hundredths."""

    def __init__(
        self,
        preset="classic",
        cards="",
        players=("ann",),
        chips=100,
        randomness=None,
        shuffle=Shuffle,
        **options,
    ):
        self.shuffle = shuffle
        self.time = 0.0
        #: What the bank holds for each player, in hundredths, and who is connected.
        self.purses, self.present = defaultdict(lambda: 100 * CHIP), {}
        self.records = []
        self.randomness = randomness or random.Random(1).randbytes
        stack = parse_cards(cards)
        written = {"show": True} if preset == "show" else {"rules": preset}
        settings = replace(build_settings(written | options), stacked=bool(stack))
        self.table = self.open(View("test", settings), b"", stack)
        self.spectator = copy.deepcopy(self.view)
        self.events = []
        self.do("start")
        for name in players:
            self.sit(name, chips)

    def open(self, view, seed, stack, sealed=None):
        return Table(
            view,
            self,
            now=self.now,
            randomness=self.randomness,
            shuffle=self.shuffle,
            present=self.present,
            seed=seed,
            stack=stack,
            sealed=sealed,
        )

    def now(self):
        return self.time

    def chips_of(self, name):
        return self.purses[name]

    def post_round(self):
        self.records.append(record := record_of(self.view))
        for bettor in [] if record.tournament else record.bettors:
            self.purses[bettor.name] += bettor.net
        for bet in record.behind:
            self.purses[bet.backer] += bet.net

    def post_start(self):
        pass

    def post_stack(self, name, amount, reason):
        pass

    def post_podium(self, ended, winners, scorers):
        pass

    def free(self, name):
        """Their own chips that are not at stake, in hundredths."""
        return self.purses[name] - self.table.stake_of(name)

    def check(self, event):
        """The spectator has just folded it."""

    @property
    def view(self):
        return self.table.view

    def do(self, command, *args):
        """Give the table a command, and return the events of that step as a client would read them."""
        getattr(self.table, command)(*args)
        events = decode_events(encode_events(self.table.take_events()))
        for event in events:
            fold(self.spectator, event)
            self.check(event)
        self.events += events
        return events

    def sit(self, name, chips=100, bot=False):
        self.purses[name] = round(chips * CHIP) + self.table.stake_of(name)
        return self.do("sit", name, bot)

    def bet(self, chips, name="ann", pledge=None, **side_bets):
        stakes = {bet: round(stake * CHIP) for bet, stake in side_bets.items()}
        return self.do("bet", name, self.view.round, round(chips * CHIP), pledge, stakes)

    def back(self, chips, name="ann", backer="eve"):
        return self.do("back", backer, self.view.round, name, round(chips * CHIP))

    def play(self, moves, name="ann"):
        for move in moves.split():
            self.do("act", name, self.view.turns[name].turn, move)

    def wait(self, seconds):
        self.time += seconds
        return self.do("tick")

    def idle(self, until, most=10_000):
        """Nobody does anything, and each clock runs out in its turn, until `until()` holds."""
        for _ in range(most):
            if until():
                return
            assert self.table.deadline is not None, "The table is stuck."
            self.wait(max(0, self.table.deadline - self.time))
        raise AssertionError("The table goes on for ever.")

    def restart(self):
        """Go on from nothing but what a server would have stored."""
        self.table = self.open(
            copy.deepcopy(self.spectator), self.table.seed, self.table.stack, self.table.sealed
        )
        return self.do("start")

    def chips(self, name="ann"):
        return self.view.seats[name].balance / CHIP

    def options(self, name="ann"):
        return self.view.turns[name].options

    def hands(self, name="ann"):
        return [" ".join(hand.cards) for hand in self.view.seats[name].hands]

    def outcomes(self, name="ann"):
        return [hand.outcome for hand in self.view.seats[name].result.hands]

    def said(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind=ev.Turn):
        return self.said(kind)[-1]
