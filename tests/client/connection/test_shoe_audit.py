"""An honest table never raises the alarm, whatever happens at it and however much the client misses."""

import copy
import random
from collections import Counter
from contextlib import suppress

import pytest

from bj_client import LinkLost, Verdict
from bj_client.connection.state import ClientState
from bj_protocol import CHIP
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.options import build_settings
from bj_protocol.rules import PRESETS
from tests.games import Game


class Checker(ClientState):
    """A client without a socket, which cuts only when told to."""

    def __init__(self, name, game):
        super().__init__(name)
        self.game, self.cut, self.online, self._read = game, None, False, 0
        self.verdicts = []

    def come(self):
        game = self.game
        self._follow(ev.Welcome(self.name, "", 0, "test" if self.name in game.view.seats else None))
        with suppress(Refusal):
            game.sit(self.name, 10_000)
        self.online, self._read = True, len(game.events)
        self._hear([ev.Snapshot("test", game.view), *game.table.open_events()])
        for revealed in game.said(ev.ShoeRevealed):
            self._audit.close(revealed.shoe, revealed.seed)
        assert not self._audit.unrevealed
        self._hear([])

    def go(self):
        self.online, self.cut = False, None
        self._follow(LinkLost())

    def catch_up(self):
        if self.online:
            events, self._read = self.game.events[self._read :], len(self.game.events)
            self._hear(events)

    def bet(self):
        self.game.bet(1, self.name, self._audit.pledge())

    def send_cut(self):
        cut, self.cut = self.cut, None
        self.game.do("cut", self.name, *cut)

    def _hear(self, events):
        for event in copy.deepcopy(events):
            self._follow(event)
            if isinstance(event, ev.CutRequested) and (entropy := self._audit.cut_for(event)):
                self.cut = event.shoe, entropy
        alarms = [report for report in self._audit.reports if report.verdict == Verdict.FAILED]
        assert not alarms
        self.verdicts += [report.verdict for report in self._audit.reports]
        self._audit.reports.clear()


def table_of(*names, preset="classic", **options):
    game = Game(preset, players=(), **options)
    checkers = [Checker(name, game) for name in names]
    for checker in checkers:
        checker.come()
    return game, *checkers


def play_out(game, *checkers):
    while game.view.turns or game.view.phase == "cutting":
        game.wait(100)
    for checker in checkers:
        checker.catch_up()


def mid_cut():
    game, ann, bob = table_of("ann", "bob")
    ann.bet(), bob.bet(), ann.catch_up(), bob.catch_up()
    assert game.view.phase == "cutting"
    return game, ann, bob


def test_a_bettor_who_leaves_during_the_cut_leaves_the_others_their_mark():
    game, ann, _ = mid_cut()
    game.do("leave", "bob")
    game.sit("cy")
    ann.send_cut()
    play_out(game, ann)
    assert ann.verdicts == [Verdict.FAIR]


def test_a_restart_during_the_cut_takes_the_same_cuts_again():
    game, ann, bob = mid_cut()
    ann.send_cut()
    ann.go(), bob.go(), game.restart(), ann.come(), bob.come()
    ann.send_cut(), bob.send_cut()
    play_out(game, ann, bob)
    assert ann.verdicts == bob.verdicts == [Verdict.FAIR]


def test_a_shoe_voided_before_its_first_card_warns_and_gets_no_mark():
    game, ann, _ = mid_cut()
    ann.send_cut()
    game.do("void_round")
    ann.catch_up()
    assert ann.verdicts == [Verdict.CUT_LEFT_OUT]


def test_a_shoe_whose_decks_changed_while_away_is_checked_with_the_new_decks():
    game, ann, bob = table_of("ann", "bob")
    ann.go()
    game.do("change", build_settings({"rules": "casino"}), [])
    game.do("drop", "ann")
    bob.catch_up(), bob.bet(), bob.catch_up(), bob.send_cut()
    ann.come()
    game.do("void_round")
    ann.catch_up()
    assert ann.verdicts == [Verdict.CONSISTENT]


def test_a_new_table_under_an_old_name_is_not_held_to_the_old_shoe():
    game, ann, bob = table_of("ann", "bob", preset="casino")
    ann.bet(), bob.bet()
    play_out(game, ann)
    ann.go()
    ann.game = Game("casino", players=(), randomness=random.Random(2).randbytes)
    ann.game.view.id = game.view.id + 1
    ann.come()
    assert ann.view.shoe.commitment != game.view.shoe.commitment


@pytest.mark.parametrize("options", [{"rules": preset} for preset in PRESETS] + [{"tournament_rounds": 4}])
def test_no_run_of_honest_mishaps_raises_the_alarm(options):
    rng = random.Random(7)
    game, *checkers = table_of("ann", "bob", "cy", **options)
    mishaps = [
        lambda who: who.go(),
        lambda who: (who.go(), game.do("drop", who.name)),
        lambda who: game.do("leave", who.name),
        lambda who: game.do("sit_out", who.name, True),
        lambda who: game.wait(rng.choice([3, 40, 200])),
        lambda who: game.do("void_round"),
        lambda who: ([checker.go() for checker in checkers], game.restart()),
        lambda who: game.do("change", build_settings(options | {"decks": rng.randint(1, 3)}), []),
    ]
    for step in range(2000):
        who = rng.choice(checkers)
        who.catch_up()
        with suppress(Refusal):
            if rng.random() < 0.08:
                rng.choice(mishaps)(who)
            elif not (who.online and who.seat):
                if rng.random() < 0.4:
                    who.come()
            elif who.cut:
                who.send_cut()
            elif who.decision:
                game.play(rng.choice(who.decision.options), who.name)
            elif who.can_bet and who.seat.balance >= CHIP:
                who.bet()
            else:
                game.do("start_tournament", who.name, step + 1)
        for checker in checkers:
            checker.catch_up()
    assert Counter(verdict for checker in checkers for verdict in checker.verdicts)[Verdict.FAIR] > 5


def test_a_bet_that_another_device_sealed_is_turned_over_with_that_ones_pledge():
    game, phone, bob = table_of("ann", "bob", preset="show")
    game.present.update(ann=False, bob=False)
    game.do("start_tournament", "ann", 1)
    phone.catch_up(), bob.catch_up()
    game.bet(10, "ann", phone._audit.pledge())
    laptop = Checker("ann", game)
    laptop.come()
    with pytest.raises(Refusal):
        game.bet(99, "ann", laptop._audit.pledge())
    game.bet(10, "bob", bob._audit.pledge())
    game.wait(20)
    laptop.catch_up()
    assert game.view.cards_are_out and laptop.verdicts == []
