"""A table under any options, joins, leaves, bets, backers, moves, time-outs and restarts. It shrinks."""

import copy
import random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from bj_protocol import CHIP, PRESETS, Phase, Refusal
from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.codec import decode_events, encode_events
from bj_protocol.hand import MOVES
from bj_protocol.options import OPTIONS, RULE_KEYS, rule_options, rules_from
from bj_protocol.record import views_of
from bj_protocol.rules import conflict
from bj_protocol.show import TRICKS
from bj_protocol.shuffle import Shuffle, digest
from tests.games import Game

NAMES = [f"p{number}" for number in range(8)]
BOTS = NAMES[1::2]
SPANS = {"decks": range(1, 9), "penetration": (0, 0.3, 0.85), "split_hands": range(1, 5)}
CHANGES = [(key, value) for key in RULE_KEYS for value in SPANS.get(key) or OPTIONS[key].choices]

names = st.sampled_from(NAMES)
stakes = st.sampled_from([5, 1, 7, 20, 33, 90])


@st.composite
def table_options(draw):
    """A preset, then a walk that changes one rule at a time and stays among the allowed mixes."""
    preset = PRESETS[draw(st.sampled_from(list(PRESETS)))]
    if draw(st.integers(0, 3)) == 0:
        return {"preset": "show", "seats": draw(st.integers(2, 7))}
    rules = rule_options(preset)
    for key, value in draw(st.lists(st.sampled_from(CHANGES), max_size=30)):
        if not conflict(rules_from(rules | {key: value})):
            rules[key] = value
    return rules | {
        "seats": draw(st.integers(2, 7)),
        "min_bet": draw(st.sampled_from([1, 5])),
        "turns": draw(st.sampled_from(["in-order", "together"])),
        "tournament_rounds": draw(st.sampled_from([0, 0, 3])),
    }


def entropy_of(name):
    return name.encode().ljust(16)


class BankedGame(Game):
    """It keeps accounts of its own from the events alone, and holds each balance against them."""

    def __init__(self, **options):
        self.own, self.stacks, self.behind = dict.fromkeys([*NAMES, "newcomer"], 100 * CHIP), {}, {}
        self.last_bets = {}
        super().__init__(players=(), **options)
        # A show waits for people, so one is always watching.
        self.present["watcher"] = False

    def do(self, command, *args):
        if command != "bet":
            return super().do(command, *args)
        before, self.last_bets[args[0]] = self.last_bets.get(args[0]), args[2]
        try:
            return super().do(command, *args)
        except Refusal:
            self.last_bets[args[0]] = before
            raise

    def unstaked(self, name):
        """As of the event in hand, for someone with no bet of their own."""
        return self.own[name] - (self.behind[name].amount if name in self.behind else 0)

    def check(self, event):
        view = self.spectator
        match event:
            case ev.TournamentStarted():
                self.stacks = dict.fromkeys(view.seats, event.chips)
            case ev.Seated() if not view.settings.tournament_rounds:
                assert event.balance == self.unstaked(event.name)
            case ev.Seated() if view.tournament:
                self.stacks[event.name] = event.balance
            case ev.ChipsChanged(reason="bailout"):
                self.stacks[event.name] += event.amount
                assert self.stacks[event.name] == event.balance == view.settings.min_bet
            case ev.BetPlaced(absent=False) if view.settings.show:
                assert event.amount == self.last_bets[event.name]
            case ev.Settled():
                for result in event.results:
                    (self.stacks if view.tournament else self.own)[result.name] += result.net
                    held = self.stacks[result.name] if view.tournament else self.unstaked(result.name)
                    assert result.balance == held >= 0
                    assert result.net == result.insurance + sum(
                        part.net for part in result.hands + result.side_bets
                    )
            case ev.BehindPlaced(bet=bet):
                assert bet.backer != bet.name and not (view.tournament and bet.backer in view.seats)
                self.behind[bet.backer] = bet
            case ev.BehindReturned():
                assert not view.cards_are_out
                del self.behind[event.backer]
            case ev.BehindSettled():
                for result in event.results:
                    bet = self.behind.pop(result.backer)
                    seat = view.seats[bet.name]
                    assert result.net * seat.hands[0].stake == seat.result.hands[0].net * bet.amount
                    self.own[bet.backer] += result.net
                    assert result.balance == self.own[bet.backer] >= 0
            case ev.Betting():
                assert not self.behind


class AnyTable(RuleBasedStateMachine):
    game = None

    @initialize(options=table_options(), seed=st.integers(0, 2**16), players=st.integers(1, 7))
    def open(self, options, seed, players):
        self.game = BankedGame(randomness=random.Random(seed).randbytes, **options)
        self.checked = 0
        self.turns = {}
        for name in NAMES[:players]:
            self.sit(name, False)

    @property
    def view(self):
        return self.game.view

    def attempt(self, *command):
        try:
            self.game.do(*command)
        except Refusal:
            assert self.game.table.take_events() == []

    # What players and the house do

    @rule(name=names, watching=st.booleans())
    def sit(self, name, watching):
        self.attempt("sit", name, name in BOTS)
        if name not in self.view.seats and name not in BOTS and not self.view.tournament:
            self.attempt("wait_for_seat", name, watching)

    @rule(name=names, way=st.sampled_from([("leave",), ("drop",), ("sit_out", True), ("sit_out", False)]))
    def step_away(self, name, way):
        self.attempt(way[0], name, *way[1:])

    @precondition(lambda self: self.view.settings.tournament_rounds and self.view.seats)
    @rule()
    def start_tournament(self):
        self.attempt("start_tournament", next(iter(self.view.seats)), 1)

    @precondition(lambda self: self.view.phase == Phase.BETTING)
    @rule(
        bets=st.lists(stakes, min_size=1, max_size=7), pledged=st.booleans(), side=st.sampled_from([0, 1, 5])
    )
    def bet(self, bets, pledged, side):
        for seat, chips in zip(self.view.awaited or list(self.view.seats.values()), bets, strict=False):
            pledge = digest(entropy_of(seat.name)) if pledged else None
            self.attempt(
                "bet",
                seat.name,
                self.view.round,
                chips * CHIP,
                pledge,
                dict.fromkeys(self.view.rules.side_bets, side * CHIP),
            )

    @precondition(lambda self: self.view.phase == Phase.BETTING and self.view.seats)
    @rule(first=st.integers(0, 7), chips=st.sampled_from([5, 0, 1, 33, 100]), waits=st.booleans())
    def back(self, first, chips, waits):
        """Everyone from the `first` on, whether seated, watching or knocked out."""
        for number, backer in enumerate(NAMES[first:]):
            seats = list(self.view.seats) or ["nobody"]
            self.attempt("back", backer, self.view.round, seats[number % len(seats)], chips * CHIP)
            if waits and backer not in self.view.seats and self.view.is_full:
                self.sit(backer, True)

    @rule(seed=st.integers(0, 2**16))
    def play_whole_rounds_with_backers(self, seed):
        """Single steps seldom get as far as a split, a knock-out or a freed seat with a bet behind down."""
        rng = random.Random(seed)
        if self.view.seats:
            self.start_tournament()
        for _ in range(4 if self.view.settings.show else 2):
            self.back(rng.randrange(4), rng.choice([5, 33]), waits=True)
            self.bet([rng.choice([5, 7, 100]) for _ in range(7)], pledged=False, side=0)
            if self.view.settings.show:
                self.bet([self.view.settings.min_bet // CHIP] * 7, pledged=False, side=0)
            if self.view.turns and rng.random() < 0.3:
                self.game.do("leave", rng.choice(self.view.deal.order))
            while self.view.turns:
                name, turn = next(iter(self.view.turns.items()))
                move = "split" if "split" in turn.options else rng.choice(turn.options)
                self.game.do("act", name, turn.turn, move, rng.choice(turn.targets or [None]))

    @rule(name=names, way=st.sampled_from(["stop_backing", "drop_backer"]))
    def step_away_from_backing(self, name, way):
        self.attempt(way, name)

    @precondition(lambda self: self.view.behind)
    @rule(way=st.sampled_from(["void_round", "change", "leave"]))
    def upset_the_round(self, way):
        if way == "change":
            self.game.do(way, replace(self.view.settings, min_bet=6 * CHIP - self.view.settings.min_bet), ())
        elif way == "leave":
            for name in list(self.view.seats):
                self.game.do(way, name)
        else:
            self.game.do(way)

    @precondition(lambda self: self.view.phase == Phase.CUTTING)
    @rule(count=st.integers(1, 7))
    def cut(self, count):
        for pledge in self.view.shoe.pledges[:count]:
            self.attempt("cut", pledge.name, self.view.last_shoe, entropy_of(pledge.name))

    @precondition(lambda self: self.view.turns)
    @rule(picks=st.lists(st.integers(0, 59), min_size=1, max_size=12))
    def play(self, picks):
        for pick in picks:
            if turns := list(self.view.turns.items()):
                name, turn = turns[pick % len(turns)]
                target = turn.targets[pick % len(turn.targets)] if turn.targets else None
                self.game.do("act", name, turn.turn, turn.options[pick % len(turn.options)], target)

    @rule(
        name=names,
        amount=st.sampled_from([-100, 0, 150, 10**9]),
        move=st.sampled_from(MOVES + TRICKS),
        ago=st.integers(0, 1),
    )
    def blunder(self, name, amount, move, ago):
        self.attempt("bet", name, self.view.round - ago, amount)
        self.attempt("act", name, self.view.last_turn - ago, move)

    @rule(seconds=st.sampled_from([1, 21, 45, 130, 700]))
    def wait(self, seconds):
        self.game.wait(seconds)

    @rule()
    def restart(self):
        self.game.restart()

    # What always holds

    @invariant()
    def a_spectator_sees_the_same_table(self):
        assert self.game.spectator == self.view

    @invariant()
    def every_chip_is_accounted_for(self):
        game, view = self.game, self.view
        assert {bet.backer: bet for bet in view.behind} == game.behind
        assert all(game.free(name) >= 0 and game.purses[name] == game.own[name] for name in NAMES)
        for seat in view.seats.values():
            if view.tournament:
                assert seat.balance >= 0 and seat.balance + seat.staked == game.stacks[seat.name]
            elif not view.settings.tournament_rounds:
                assert seat.balance == game.free(seat.name) == game.unstaked(seat.name) - seat.staked

    @invariant()
    def a_bet_behind_is_on_a_seat_that_may_yet_win_it(self):
        view = self.view
        seats = view.deal.order if view.cards_are_out else view.seats
        assert all(bet.name in seats and view.phase != Phase.IDLE for bet in view.behind)

    @invariant()
    def a_record_with_backers_replays_to_its_balances(self):
        records, self.game.records = self.game.records, []
        for record in records:
            if record.behind:
                *_, view = views_of(record)
                assert all(view.seats[bettor.name].balance == bettor.balance for bettor in record.bettors)

    @invariant()
    def a_turns_number_means_one_decision(self):
        for event in self.game.events[self.checked :]:
            if isinstance(event, ev.Turn):
                decision = (event.name, event.hand, event.options)
                assert self.turns.setdefault(event.turn, decision) == decision
        self.checked = len(self.game.events)

    @invariant()
    def nothing_hidden_is_sent(self):
        view = self.view
        snapshot = encode_events([ev.Snapshot("test", view), *self.game.table.open_events()])
        assert decode_events(snapshot)[0].view == view
        if view.shoe:
            assert self.game.table.seed not in snapshot
        if view.turns and view.rules.hole_card != "none":
            assert len(view.deal.dealer.cards) == 1
            assert view.shoe.cards[view.deal.hole_position] is None
            assert sum(view.shoe.seen) == len(view.shoe.cards) - 1

    @invariant()
    def a_sealed_bet_moves_no_chips_and_no_card_is_lost_to_a_trick(self):
        view = self.view
        assert not any(seat.sealed and (seat.bet or seat.staked) for seat in view.seats.values())
        if view.phase == Phase.TRICKS:
            held = [card for seat in view.seats.values() for hand in seat.hands for card in hand.cards]
            dealt = [what for number, _, what in view.deal.steps if number and what in VALUE]
            assert sorted(held + view.deal.aside) == sorted(dealt)

    @invariant()
    def a_stake_never_waits_on_nobody(self):
        view = self.view
        if view.cards_are_out:
            assert view.turns and not any(view.seats[name].left for name in view.turns)
        people = [seat for seat in view.seats.values() if not seat.bot]
        if len(people) > 1 and any(seat.has_bet for seat in view.seats.values()):
            assert self.game.table.deadline is not None

    # What happens, from any state, if players do nothing and time passes

    def branch(self):
        events, self.game.events = self.game.events, []
        branch = copy.deepcopy(self.game)
        self.game.events = events
        return branch

    @rule()
    def a_tournament_ends_and_a_newcomer_gets_a_seat(self):
        game = self.branch()
        game.idle(lambda: not game.view.tournament)

        def sits():
            try:
                game.sit("newcomer")
            except Refusal:
                game.do("wait_for_seat", "newcomer", False)
            return "newcomer" in game.view.seats

        game.idle(sits)

    @rule()
    def a_closing_table_closes(self):
        game = self.branch()
        game.do("close")
        game.idle(lambda: game.table.closed)
        assert not game.behind

    def teardown(self):
        if self.game:
            self.a_tournament_ends_and_a_newcomer_gets_a_seat()
            self.a_closing_table_closes()
            for name in NAMES:
                self.game.do("stop_waiting", name)
            for name in NAMES:
                self.game.do("leave", name)
            self.game.wait(10)
            self.every_chip_is_accounted_for()
            assert not self.view.seats and not self.view.behind
            check_every_card_came_from_its_shoe(self.game.events, self.view.rules.decks)


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(
    max_examples=100, stateful_step_count=60, derandomize=True, deadline=None, database=None
)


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
            # The hole card of a round that was called off is never shown.
            assert all(card in (None, shuffle.card(position)) for position, card in enumerate(cards))
            cuts = None
    assert cuts is None
