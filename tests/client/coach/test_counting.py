"""The Hi-Lo count, its drill, and the counts at which plays change."""

import json
import re
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bj_client.coach import explain
from bj_client.coach.cli.commands import main
from bj_client.coach.cli.count_drill import run_count_drill
from bj_client.coach.lessons import hints
from bj_client.coach.lessons.counting import why_counting_fails
from bj_client.coach.solver.count import running_count, true_count
from bj_client.coach.solver.indices import work_out_indices
from bj_protocol import PRESETS, Rules
from tests.client.coach.decisions import facing, fresh_less, full_shoe

# Don Schlesinger's Illustrious 18, for six decks where the dealer stands on soft 17, read second-hand.
PUBLISHED = {
    "insure": {"ins": 3},
    "stand": {"16vT": 0, "15vT": 4, "16v9": 5, "12v2": 3, "12v3": 2}
    | {"12v4": 0, "12v5": -2, "12v6": -1, "13v2": -1, "13v3": -2},
    "double": {"10vT": 4, "10vA": 4, "11vA": 1, "9v2": 1, "9v7": 3},
    "split": {"T-Tv5": 5, "T-Tv6": 4},
}


def run(line, typed=None):
    return CliRunner().invoke(main, line.split(), input=typed).stdout


def test_the_true_count_is_over_the_decks_not_yet_seen():
    printed = json.loads(run("count 2 3,4 5 6 6 7 8 9 K A --rules downtown --json"))
    assert printed == {"running": 4, "true": pytest.approx(4 / (93 / 52))}


def test_a_dry_shoe_is_counted_on_into_its_further_decks():
    seen = full_shoe(1)
    assert (running_count(seen), true_count(seen, Rules())) == (0, 0)
    seen[4] += 2
    assert true_count(seen, Rules()) == pytest.approx(2 / (50 / 52))


@pytest.mark.parametrize(
    ("decks", "penetration", "said"),
    [(1, 0, "before every round"), (1, 0.1, "nearly every round"), (8, 0.25, "once 25% is dealt")],
)
def test_a_table_may_shuffle_too_often_for_counting(decks, penetration, said):
    assert said in why_counting_fails(Rules(decks, penetration))


def test_the_casino_games_deal_deep_enough():
    assert [name for name, rules in PRESETS.items() if why_counting_fails(rules)] == ["classic", "five-card"]


def test_the_indices_are_within_one_of_the_published_18_and_those_worth_most_lead_the_list(monkeypatch):
    """One test holds both, because the indices take seconds to work out."""
    found = []

    def keeping(*arguments):
        found.extend(work_out_indices(*arguments))
        return found

    monkeypatch.setattr("bj_client.coach.cli.commands.work_out_indices", keeping)
    rows = run("indices --rules casino --set surrender=false").partition("below\n")[2].splitlines()
    plays = [row.strip().partition("  ")[0] for row in rows]
    assert plays[0] == "insurance"
    assert {"hard 16 against 10", "hard 15 against 10"} <= set(plays[:10])

    counts = {(index.above, index.situation.token): index.true_count for index in found}
    published = {(move, token): count for move, plays in PUBLISHED.items() for token, count in plays.items()}
    assert len(published) == 18
    assert {play: counts[play] for play in published} == pytest.approx(published, abs=1)


def test_the_indices_say_when_they_cannot_help_and_as_json_have_four_fields(monkeypatch):
    found = {PRESETS["five-card"]: work_out_indices(PRESETS["five-card"])}
    monkeypatch.setattr("bj_client.coach.cli.commands.work_out_indices", lambda rules, _: found[rules])
    page = json.loads(run("indices --rules five-card --json"))
    assert {tuple(row) for row in page["indices"]} == {("situation", "true_count", "above", "below")}
    assert "counting cannot help" in page["warning"]
    printed = run("indices --rules five-card")
    assert re.search(r"hard 12 in 2 cards against 4 +-\d\.\d +stand +hit", printed)
    note, command, *_ = printed.splitlines()
    assert "counting cannot help" in note and command.endswith("bj-coach indices --rules casino")


@pytest.mark.parametrize(
    ("earlier", "best", "fresh_best"),
    [([], "hit", None), ([10, 10, 1], "hit", None), ([4, 4, 5, 5, 6, 6, 2], "stand", "hit")],
)
def test_a_hint_says_when_earlier_rounds_have_changed_the_best_move(earlier, best, fresh_best):
    advice = explain(facing({}, [10, 2], 2, fresh_less(1, [10, 2, 2, *earlier])), "ann")
    assert (advice.odds.best, advice.fresh_best) == (best, fresh_best)


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        ([4, 4, 5, 5, 6, 6, 2], "The count changes"),
        ([7, 7, 7, 8, 8, 8, 8, 9, 9, 9, 9], "The cards already dealt, not their count, change"),
    ],
)
def test_the_count_is_named_only_where_it_is_the_cause(earlier, cause):
    view = facing({}, [10, 2], 2, fresh_less(1, [10, 2, 2, *earlier]))
    hint = hints.hint(view, "ann", explain(view, "ann"), gives_count=True)
    assert hint.sentences[1] == f"{cause} this play: off a fresh shoe you would hit, as the chart says."


def test_this_rounds_cards_are_not_put_down_to_the_count():
    view = facing({}, [10, 2], 2, fresh_less(1, [10, 2, 2, 4, 4, 5, 5, 6, 6, 2, 8]))
    view.seats["bob"] = facing({}, [4, 4, 5, 5, 6, 6, 2], 2).seats["ann"]
    view.deal.seen_before = [int(value == 8) for value in range(1, 11)]
    advice = explain(view, "ann")
    assert (advice.odds.best, advice.fresh_best) == ("stand", None)


DRILL = "drill --count --rules casino --seed 4 --hands 6"


def right_answers():
    """Worked out from what a drill shows, which its seed fixes."""
    hands = re.findall(r"count is (\S+)\.\n(.*)\n(?:.*\n)+?  About (\S+) deck", run(DRILL, "99\n" * 12))
    for start, cards, decks in hands:
        ranks = [card[:-1] for card in cards.split()]
        running = int(start) + sum((rank in "23456") - (rank in ("10", *"JQKA")) for rank in ranks)
        yield running, running / float(decks)


def test_the_count_drill_reads_numbers_as_people_type_them():
    typed = "".join(f"what\n{running:+}\n {true:.1f}\n" for running, true in right_answers())
    printed = run(DRILL, typed.replace("-", "−").replace(".", ","))
    assert "Running count: 6 of 6 right. True count: 6 of 6." in printed
    assert printed.count("Type a number") == 6


def test_the_count_drill_corrects_and_quits():
    running, true = next(right_answers())
    printed = run(DRILL, f"{running + 1}\n{true + 1.1:.2f}\nQ\n")
    assert printed.count("✗ It is") == 2
    assert "Running count: 0 of 1 right. True count: 0 of 1." in printed


def test_at_a_terminal_cards_come_faster_after_a_right_count(monkeypatch, capsys):
    (first, _), (second, _), *_ = right_answers()
    lines = iter(["\n", f"{first}\n", "0\n", f"{second + 1}\n", "0\n", "q\n"])
    keyboard = SimpleNamespace(isatty=lambda: True, readline=lambda: next(lines))
    monkeypatch.setattr("sys.stdin", keyboard)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    waits = []
    run_count_drill(PRESETS["casino"], Random(4), None, waits.append)
    assert re.findall(r"(\S+) s a card ─", capsys.readouterr().out) == ["1.00", "0.85", "1.00"]
    assert min(waits) == pytest.approx(0.85)
