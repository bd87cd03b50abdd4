"""How far the coach's splits are from a brute force that plays all the split hands out of one shoe.

Run it as `python -m tests.benchmarks.split_error`.
"""

import random
from unittest.mock import patch

import click

from bj_client.coach import advise
from tests.client.coach.brute import brute_values
from tests.client.coach.decisions import facing, fresh_less, random_deal, random_options

# Off a full deck, lower pairs or more hands than these take the brute force gigabytes.
FULL_SHOE_SPLITS = [
    ({"rules": "downtown", "resplit_aces": True}, 1, 6),
    ({"rules": "downtown", "resplit_aces": True}, 1, 1),
    ({"rules": "european"}, 1, 10),
    ({"rules": "european"}, 9, 8),
    ({"rules": "european", "double": "any", "double_after_split": False}, 9, 9),
]


def split_error(options, pair, up, unseen=None, stakes=7):
    view = facing(options, [pair, pair], up, unseen, stakes)
    left = unseen or fresh_less(view.rules.decks, [pair, pair, up])
    return advise(view, "ann").ev["split"] - brute_values(view.rules, (pair, pair), up, left, stakes)["split"]


def straight_line_error(decks, pair, up):
    """What is lost by not playing a low pair's deep resplits out."""
    view = facing({"rules": "downtown", "decks": decks}, [pair, pair], up)
    quick = advise(view, "ann").ev["split"]
    with patch("bj_client.coach.solver.splits._SLOW_PAIRS", ()):
        return quick - advise(view, "ann").ev["split"]


def last_cards_error(chance):
    """A split under any options, with sixteen cards left."""
    options = random_options(chance)
    while options.get("split_hands", 1) == 1:
        options = random_options(chance)
    pair, up = chance.choice([2, 3, 6, 7, 8, 9]), chance.choice([8, 9, 10])
    _, _, left = random_deal(chance, 1, [pair, pair, up], 16)
    return split_error(options | {"decks": 1, "split_hands": 2}, pair, up, left, chance.choice([1, 2, 7]))


def report(name, errors):
    errors = [abs(error) for error in errors]
    click.echo(f"{name}: at most {max(errors):.6f} in {len(errors)} splits")


@click.command(help=__doc__)
def main():
    errors = [split_error(options | {"decks": 1}, *hand) for options, *hand in FULL_SHOE_SPLITS]
    report("One deck, against the brute force", errors)
    errors = [straight_line_error(1, pair, up) for pair in range(2, 8) for up in (2, 6, 7, 10)]
    report("One deck, the straight line for low pairs", errors)
    chance = random.Random(1)
    report("16 cards left, against the brute force", [last_cards_error(chance) for _ in range(20)])


if __name__ == "__main__":
    main()
