"""A show on the test's own table, played up to a given hand."""

import random

from bj_client.bots import show_play
from bj_client.coach import quick_move
from bj_protocol import CHIP, parse_cards
from bj_protocol.show import LEVEL_OF_HAND
from tests.games import Game


class Show(Game):
    def __init__(self, players=("ann", "bob"), seed=1, **options):
        super().__init__("show", players=(), randomness=random.Random(seed).randbytes, **options)
        self.chance = random.Random(seed)
        for name in players:
            self.come(name)
        self.do("start_tournament", players[0], 1)

    def come(self, name, bot=False):
        self.present[name] = bot
        return self.sit(name, bot=bot)

    def stack(self, cards):
        """These are dealt next."""
        self.table._shoe.stack = [*self.table.stack[: self.view.stack_dealt], *parse_cards(cards)]

    def bet_least(self):
        for seat in self.view.awaited:
            self.bet(self.view.settings.min_bet / CHIP, seat.name)

    def tie_until(self, level):
        """Everyone has 20, as the dealer has, and keeps their trick."""
        while self.view.tournament and self.view.tournament.played < LEVEL_OF_HAND.index(level):
            self.stack("TS " * (2 * len(self.view.seats) + 2))
            self.bet_least()
            while self.view.turns:
                name, turn = next(iter(self.view.turns.items()))
                self.play("decline" if turn.targets else "stand", name)

    def hand_out(self, **tricks):
        for view in (self.view, self.spectator):
            for name, seat in view.seats.items():
                seat.trick = tricks.get(name, "")

    def trick(self, name, target):
        turn = self.view.turns[name]
        return self.do("act", name, turn.turn, turn.options[0], target)

    def bots_play_a_hand(self):
        view = self.view
        for seat in view.awaited:
            self.bet(show_play.bet(view, seat, self.chance) / CHIP, seat.name)
        while view.turns:
            name = self.chance.choice(list(view.turns))
            if not view.turns[name].targets:
                self.play(quick_move(view, name), name)
            elif target := show_play.target(view, name):
                self.trick(name, target)
            else:
                self.play("decline", name)

    def nets(self):
        return {name: seat.result.net / CHIP for name, seat in self.view.seats.items()}
