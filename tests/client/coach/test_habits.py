"""The mistakes that recur, and the drill of just those."""

import re
from random import Random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from bj_client.coach import assess, drill_command, review
from bj_client.coach.cli.commands import main
from bj_client.coach.lessons import hints
from bj_client.coach.lessons.habits import rule_flags
from bj_client.coach.lessons.questions import Questions
from bj_client.coach.solver.situations import read_situations, situation_of
from bj_protocol import PRESETS
from bj_protocol import events as ev
from bj_protocol.options import build_settings
from tests.client.coach.decisions import random_options
from tests.games import Game

CASINO = PRESETS["casino"]


def record(cards, moves, preset="casino"):
    game = Game(preset, cards)
    game.bet(10)
    game.play(moves)
    return game.records[-1]


def test_mistakes_that_recur_come_dearest_first_with_their_drill():
    records = [
        record("TS AD 9H 7C", "insure stand"),
        record("9S AD 9H 7C", "insure stand"),
        record("6S 6D 5H TC 2S", "stand"),
        record("7S 6D 4H TC 2S", "stand"),
        record("8S 7D 8H TC", "stand"),
        record("TS 4D 2H TC 5S", "stand"),
        record("6S 5H 6D TC 2S", "stand", "classic"),
    ]
    skill = assess(records, "ann")
    assert (skill.decisions, skill.right) == (9, 3)
    assert skill.mistakes == [mistake for each in records for mistake in review(each, "ann")]
    assert [(habit.name, habit.played, habit.best, habit.times) for habit in skill.habits] == [
        ("hard 11 against 6", "stand", "double", 2),
        ("insurance", "insure", "decline", 2),
    ]
    assert skill.habits[1].cost == skill.mistakes[0].cost + skill.mistakes[1].cost
    command = drill_command(skill.habits)
    assert command == "bj-coach drill --rules casino --only 11v6,ins"
    drilled = (
        CliRunner().invoke(main, [*command.split()[1:], "--hands=2", "--seed=1"], input="no\nd\nno\n").stdout
    )
    assert "2 of 2 right" in drilled


def test_a_player_who_sat_the_rounds_out_made_no_decisions():
    skill = assess([record("TS 7D 9H TC", "stand")], "bob")
    assert (skill.decisions, skill.mistakes, skill.habits) == (0, [], [])


def test_the_flags_give_the_same_rules_back_and_need_no_quotes():
    chance = Random(1)
    for _ in range(50):
        rules = build_settings(random_options(chance) | {"penetration": chance.choice([0, 0.5])}).rules
        _, preset, *flags = rule_flags(rules)
        assert (
            build_settings({"rules": preset} | dict(flag.split("=") for flag in flags[1::2])).rules == rules
        )
        assert re.fullmatch(r"[\w =:.-]*", " ".join(flags))


@pytest.mark.parametrize(
    ("typed", "tokens"),
    [
        ("16vT,s18v9,8-8vA", "16vT s18v9 8-8vA"),
        ("Hard 16 vs 10; soft 18 against 9, 16vK,", "16vT s18v9"),
        ("A7v9 8,8vA 88v2 AAv6 10-10v6 KQv5 22v3 11vA", "s18v9 8-8vA 8-8v2 A-Av6 T-Tv6 T-Tv5 2-2v3 11vA"),
        ("12v2,2,2v3,10v10,T6v9,p9v7,INSURANCE", "12v2 2-2v3 10vT 16v9 9-9v7 ins"),
    ],
)
def test_situations_are_read_as_people_write_them(typed, tokens):
    assert [situation.token for situation in read_situations(typed, CASINO)] == tokens.split()


@pytest.mark.parametrize(
    ("preset", "tokens"),
    [
        ("casino", "16vT,s18v9,9-9vA,20v6,ins"),
        ("five-card", "13v3x4,A-7v9x2,A-Av5x2,A-Tv4x3,A-15v2x5,2v2x2,18vTx2"),
    ],
)
def test_the_drill_deals_only_what_was_asked_for_and_all_of_it(preset, tokens):
    rules = PRESETS[preset]
    questions = Questions(rules, Random(1), read_situations(tokens, rules))
    dealt = [questions.deal() for _ in range(2 * len(tokens.split(",")))]
    asked = [situation_of(each.hand, each.up, list(each.verdicts), rules).token for each in dealt]
    assert sorted(asked) == sorted(tokens.split(",") * 2)


def test_a_move_that_the_table_made_is_not_judged():
    game = Game("classic", "5S 3H TS 9C TD 9D", ("ann", "bob"))
    game.bet(10)
    game.bet(10, "bob")
    game.idle(lambda: game.said(ev.Settled))
    records = game.records
    assert [assess(records, name).decisions for name in ("ann", "bob")] == [0, 0]
    assert review(records[0], "ann") == hints.review(records[0], "bob") == []


def test_the_total_has_every_part_of_a_round():
    game = Game("classic", "TS 7S TH 7H TD 9D", ("ann", "bob"))
    game.back(25, "bob", "ann")
    game.bet(5)
    game.bet(1, "bob")
    game.play("stand")
    game.play("stand", "bob")
    (both,), uncoached = game.records, replace(record("TS 9D TH 9C", "stand"), coach=False)
    (page,) = hints.assessment([both, uncoached], "ann", ev.Tally(-3000, rounds=1))
    assert page.paragraphs == [
        "Your last 2 rounds came to -20: +5 on your own hands and -25 on 1 bet behind.",
        "Of that, +10 is from 1 round that the standings leave out.",
        "You played 1 of 1 decision right (100%).",
        "Skill: 0, against the best move every time.",
        "Luck: -30, the fall of the cards and the house's edge.",
        "Not judged: +10, at tables without the coach.",
    ]
