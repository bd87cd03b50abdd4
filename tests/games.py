"""A table with a clock that the test turns, and a spectator who folds all that it says."""

import copy
import random
from collections import defaultdict

from msgspec.structs import replace

from bj_protocol import CHIP, View, parse_cards
from bj_protocol import events as ev
from bj_protocol.codec import decode_events, encode_events
from bj_protocol.fold import fold
from bj_protocol.options import build_settings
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
        #: What the bank would hold for each watcher, in hundredths, and who is connected.
        self.purses, self.present = defaultdict(lambda: 100 * CHIP), {}
        self.randomness = randomness or random.Random(1).randbytes
        stack = parse_cards(cards)
        settings = replace(build_settings({"rules": preset, **options}), stacked=bool(stack))
        self.table = self.open(View("test", settings), b"", stack)
        self.spectator = copy.deepcopy(self.view)
        self.events = []
        self.do("start")
        for name in players:
            self.sit(name, chips)

    def open(self, view, seed, stack):
        return Table(
            view,
            now=self.now,
            randomness=self.randomness,
            shuffle=self.shuffle,
            chips_of=self.chips_of,
            present=self.present,
            seed=seed,
            stack=stack,
        )

    def now(self):
        return self.time

    def chips_of(self, name):
        seat = self.view.seats.get(name)
        return seat.balance if seat else self.purses[name] - self.view.staked_behind(name)

    def post(self, event):
        """As on a server, the bank hears of a result only once the command is over."""
        if isinstance(event, ev.BehindSettled):
            for result in event.results:
                self.purses[result.backer] += result.net

    @property
    def view(self):
        return self.table.view

    def do(self, command, *args):
        """Give the table a command, and return the events of that step as a client would read them."""
        getattr(self.table, command)(*args)
        events = decode_events(encode_events(self.table.take_events()))
        for event in events:
            fold(self.spectator, event)
            self.post(event)
        self.events += events
        return events

    def sit(self, name, chips=100, bot=False):
        return self.do("sit", name, round(chips * CHIP), bot)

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
        self.table = self.open(copy.deepcopy(self.spectator), self.table.seed, self.table.stack)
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
