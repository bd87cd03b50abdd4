"""Tables under random options, joins, leaves, bets, moves, time-outs and restarts."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bj_protocol import CHIP, PRESETS, Refusal, Rules
from bj_protocol import events as ev
from bj_protocol.codec import decode_events, encode_events
from bj_protocol.hand import MOVES
from bj_protocol.options import OPTIONS
from bj_protocol.rules import conflict
from bj_protocol.shuffle import Shuffle, digest
from tests.games import Game

NAMES = [f"p{number}" for number in range(8)]
SPANS = {"decks": range(1, 9), "penetration": (0, 0.3, 0.85), "split_hands": range(1, 5)}


def random_options(rng):
    """A preset, then a walk that changes one rule at a time and stays among the allowed mixes."""
    preset = rng.choice(list(PRESETS))
    rules = {key: getattr(PRESETS[preset], key) for key in Rules.__struct_fields__}
    for _ in range(rng.choice([0, 4, 30])):
        key = rng.choice(Rules.__struct_fields__)
        changed = rules | {key: rng.choice(SPANS.get(key) or OPTIONS[key].choices)}
        if not conflict(Rules(**changed)):
            rules = changed
    return rules | {
        "seats": rng.randint(2, 7),
        "min_bet": rng.choice([1, 5]),
        "turns": rng.choice(["in-order", "together"]),
        "tournament_rounds": rng.choice([0, 0, 0, 3]),
    }


class Crowd:
    def __init__(self, rng):
        self.rng = rng
        self.game = Game(players=(), randomness=rng.randbytes, **random_options(rng))
        self.chips = dict.fromkeys(NAMES, 100 * CHIP)
        self.checked = 0
        self.turns = {}

    def step(self):
        rng, game = self.rng, self.game
        view = game.view
        name = rng.choice(list(view.turns) or list(view.seats) or NAMES) if rng.random() < 0.8 else None
        name = name or rng.choice(NAMES)
        entropy = name.encode().ljust(16)
        staked = view.seats[name].staked if name in view.seats else 0
        turn = view.turns.get(name)
        choices = [
            (6, "sit", name, self.chips[name] - staked),
            (1, "leave", name),
            (1, "drop", name),
            (1, "sit_out", name, rng.random() < 0.5),
            (1, "start_tournament", name, 1),
            (12, "bet", name, view.round, rng.choice([1, 5, 7, 33, 90]) * CHIP, digest(entropy)),
            (1, "bet", name, view.round - 1, rng.choice([-100, 0, 150, 10**9])),
            (30 * (view.phase == "cutting"), "cut", name, view.last_shoe, entropy),
            (40 * bool(turn), "act", name, turn and turn.turn, turn and rng.choice(turn.options)),
            (1, "act", name, view.last_turn - rng.randrange(2), rng.choice(MOVES)),
            (2, "wait", rng.choice([1, 21, 45, 130, 700])),
            (1, "restart"),
        ]
        ((_, command, *args),) = rng.choices(choices, [choice[0] for choice in choices])
        try:
            getattr(game, command)(*args) if command in ("wait", "restart") else game.do(command, *args)
        except Refusal:
            assert game.table.take_events() == []

    def check(self):
        game, view = self.game, self.game.view
        assert game.spectator == view
        for event in game.events[self.checked :]:
            if isinstance(event, ev.TournamentStarted):
                self.chips = dict.fromkeys(NAMES, event.chips)
            elif isinstance(event, ev.Settled):
                for result in event.results:
                    self.chips[result.name] += result.net
                    assert result.balance == self.chips[result.name] >= 0
                    assert result.net == result.insurance + sum(hand.net for hand in result.hands)
            elif isinstance(event, ev.Turn):
                decision = (event.name, event.hand, event.options)
                assert self.turns.setdefault(event.turn, decision) == decision
        self.checked = len(game.events)
        if view.tournament or not view.settings.tournament_rounds:
            for seat in view.seats.values():
                assert seat.balance >= 0 and seat.balance + seat.staked == self.chips[seat.name]
        self.check_nothing_hidden_is_sent()
        self.check_it_is_not_stuck()

    def check_nothing_hidden_is_sent(self):
        view = self.game.view
        snapshot = encode_events([ev.Snapshot("test", view), *self.game.table.open_events()])
        assert decode_events(snapshot)[0].view == view
        if view.shoe:
            assert self.game.table.seed not in snapshot
        if view.turns and view.rules.hole_card != "none":
            assert len(view.deal.dealer.cards) == 1
            assert view.shoe.cards[view.deal.hole_position] is None
            assert sum(view.shoe.seen) == len(view.shoe.cards) - 1

    def check_it_is_not_stuck(self):
        view = self.game.view
        if view.cards_are_out:
            assert view.turns and not any(view.seats[name].left for name in view.turns)
        if len(view.seats) > 1 and any(seat.bet for seat in view.seats.values()):
            assert self.game.table.deadline is not None


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_any_table_keeps_its_promises(seed):
    crowd = Crowd(random.Random(seed))
    game = crowd.game
    for _ in range(300):
        crowd.step()
        crowd.check()
    for name in NAMES:
        game.do("leave", name)
    game.wait(10)
    crowd.check()
    assert not game.view.seats
    check_every_card_came_from_its_shoe(game.events, game.view.rules.decks)


def check_every_card_came_from_its_shoe(events, decks):
    cuts, cards = None, []
    for event in events:
        if isinstance(event, ev.ShoeShuffled):
            cuts, cards = [cut.entropy for cut in event.cuts], []
        elif isinstance(event, ev.CardDealt):
            cards.append(event.card)
        elif isinstance(event, ev.HoleRevealed):
            cards[cards.index(None)] = event.card
        elif isinstance(event, ev.ShoeRevealed):
            shuffle = Shuffle(event.seed, cuts, decks)
            assert cards == [shuffle.card(position) for position in range(len(cards))]
            cuts = None
    assert cuts is None
