"""The odds off a fresh shoe.

The `casino` figures were computed with Eric Farmer's exact calculator 7.6
(github.com/possibly-wrong/blackjack), and the `classic` ones by an exact enumeration.
"""

from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from bj_client.coach import odds
from bj_client.coach.solver.odds import dealt_hand, values_of
from bj_client.coach.solver.tree import Tree
from bj_client.coach.solver.unseen import off_the_top
from bj_protocol import PRESETS, parse_cards
from tests.client.coach.reference import reference_rows, value_of

CASINO = PRESETS["casino"]
TOLERANCE = {"stand": 1e-6, "hit": 1e-6, "double": 1e-6, "split": 2e-4}


def odds_of(rules, cards, up):
    return odds(rules, parse_cards(cards, default_suit="S"), up + "H")


@pytest.mark.parametrize(
    ("preset", "cards", "up", "figures"),
    [
        ("casino", "8 8", "T", (-0.536853299, -0.535361038, -1.070722077, -0.474893751)),
        ("casino", "8 8", "6", (-0.157495129, -0.425485510, -0.850971020, 0.405688593)),
        ("casino", "A A", "A", (-0.666458249, -0.022205704, -0.620238516, 0.127143796)),
        ("casino", "3 8", "8", (-0.514061669, 0.228560512, 0.347405273)),
        ("classic", "8 8", "A", (-0.759929637, -0.632623359)),
        ("classic", "A 8", "8", (0.607839996, 0.157746649)),
    ],
)
def test_values_match_quoted_figures(preset, cards, up, figures):
    ev = odds_of(PRESETS[preset], cards, up).ev
    for move, figure in zip(TOLERANCE, figures, strict=False):
        assert ev[move] == pytest.approx(figure, abs=TOLERANCE[move])


@pytest.mark.parametrize("preset", ["casino", "classic"])
def test_values_match_the_whole_reference(preset):
    rules = PRESETS[preset]
    rows = [row for row in reference_rows("hand_ev.csv", preset) if row["card1"] + row["card2"] != "AT"]
    assert len(rows) == 540
    # One tree for each up card gives the same figures as `odds`, in a third of the time.
    trees = {up: Tree(rules, value_of(up)) for up in "A23456789T"}
    for row in rows:
        cards, up = [row["card1"] + "S", row["card2"] + "H"], row["up"] + "D"
        moves = [move for move in TOLERANCE if row[move]]
        ev = values_of(trees[row["up"]], dealt_hand(rules, cards, up), off_the_top(rules, cards, up), moves)
        for move in moves:
            # The reference resplits even where that loses, which it can only where splitting is wrong.
            may_beat = move == "split" and ev[move] < max(ev.values())
            error = ev[move] - float(row[move])
            assert error >= -TOLERANCE[move] and (may_beat or error <= TOLERANCE[move]), (row, move)


def test_a_pair_that_should_not_be_split_is_not_valued_as_if_it_were_split_again():
    once = odds_of(replace(CASINO, split_hands=2), "T K", "6").ev["split"]
    assert odds_of(CASINO, "T K", "6").ev["split"] == pytest.approx(once)


def test_only_legal_moves_get_a_value():
    assert list(odds_of(CASINO, "K T", "7").ev) == ["hit", "stand", "double", "split", "surrender"]
    assert list(odds_of(CASINO, "K 2 4", "7").ev) == ["hit", "stand"]
    assert list(odds_of(PRESETS["european"], "A 8", "7").ev) == ["hit", "stand"]
    assert list(odds_of(PRESETS["five-card"], "A 8", "7").ev) == ["ace_1", "ace_11"]


def test_the_bust_chance_counts_the_cards_left():
    assert odds_of(PRESETS["classic"], "T 2", "K").bust == pytest.approx(14 / 49)
    assert odds_of(PRESETS["classic"], "A 9", "K").bust == 0
    assert odds_of(PRESETS["five-card"], "A 9", "K").bust is None


def test_a_peek_under_an_ace_makes_a_ten_likelier_to_come():
    assert odds_of(replace(CASINO, decks=1), "T 2", "A").bust == pytest.approx(15 / 48)


@pytest.mark.parametrize(
    ("preset", "up", "worth"),
    [("casino", "A", 1.5), ("european", "A", 1.5 * (1 - 95 / 309)), ("five-card", "5", 1)],
)
def test_an_ace_and_a_king_are_worth_what_they_pay(preset, up, worth):
    found = odds_of(PRESETS[preset], "A K", up)
    assert found.ev[found.best] == pytest.approx(worth)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [("8", "at least two"), ("K Q 5", "bust"), ("7 7 7 7", "only 4"), ("2 2 2 2 3 3", "wins at 5")],
)
def test_a_hand_that_cannot_be_held_is_refused(cards, reason):
    with pytest.raises(ValueError, match=reason):
        odds_of(PRESETS["five-card"], cards, "7")


def test_threads_get_the_same_answers_as_one_caller():
    def ask(cards):
        return odds_of(replace(CASINO, decks=3), cards, "9")

    hands = ["9 9", "4 5", "A 7", "T 2"]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, hands)) == [ask(cards) for cards in hands]
