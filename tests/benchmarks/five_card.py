"""The coach's `five-card` odds against what the server's engine really pays, when every move is the coach's.

Run it as `python -m tests.benchmarks.five_card`. It exits non-zero if they differ by three standard errors.
"""

import sys
from collections import Counter
from functools import cache

import click

from bj_client.coach.solver.odds import best_of, values_of
from bj_client.coach.solver.tree import Tree
from bj_client.coach.solver.unseen import unseen_at
from bj_protocol import CHIP, PRESETS
from bj_protocol.cards import VALUE
from tests.benchmarks.rounds import PLAYER, hand_in_play, mean_and_error, settled_rounds


def count_surprises(rounds, seed):
    """How far each round's net was from the value that the coach gave its first decision."""
    # As `advise`, but keeping the trees, since every round starts from the same shoe.
    tree_for = cache(lambda up: Tree(PRESETS["five-card"], up))
    foretold = []

    def follow_the_coach(view):
        tree = tree_for(VALUE[view.deal.dealer.cards[0]])
        ev = values_of(tree, hand_in_play(view), unseen_at(view), view.turns[PLAYER].options)
        foretold.append(max(ev.values()))
        return best_of(ev)

    surprises = Counter()
    for view in settled_rounds({"rules": "five-card"}, follow_the_coach, rounds, seed):
        surprises[view.seats[PLAYER].result.net / CHIP - foretold[0]] += 1
        foretold.clear()
    return surprises


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(100), default=1_000_000, show_default=True)
def main(rounds):
    mean, error = mean_and_error(count_surprises(rounds, seed=1))
    click.echo(f"{rounds:,} rounds: paid less foretold is {mean:+.5f}, with a standard error of {error:.5f}.")
    sys.exit(abs(mean) > 3 * error)


if __name__ == "__main__":
    main()
