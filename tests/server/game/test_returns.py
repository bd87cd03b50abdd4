"""A short, seeded part of `make prove`, and that its checks can tell a wrong game from a right one."""

from tests.benchmarks.exact import DEALER_TOTALS, ENDINGS, RETURNS
from tests.benchmarks.prove import DEALER_LIMIT, RETURN_LIMIT
from tests.benchmarks.rounds import count_endings, count_nets, hit_below_17, mean_and_error, widest_gap


def test_classic_returns_its_exact_figure():
    mean, error = mean_and_error(count_nets("classic", hit_below_17, rounds=5000, seed=1))
    assert abs(mean - RETURNS["classic"]) < RETURN_LIMIT * error < 0.045


def test_the_dealers_totals_are_those_of_her_own_rules():
    endings = count_endings(decks=1, hits_soft_17=False, rounds=4000, seed=1)
    assert widest_gap(endings, DEALER_TOTALS[1, False], ENDINGS) < DEALER_LIMIT
    assert widest_gap(endings, DEALER_TOTALS[6, True], ENDINGS) > DEALER_LIMIT
