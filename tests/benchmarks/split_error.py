"""How far the coach's splits are from a brute force that plays all the split hands out of one shoe.

Run it as `python -m tests.benchmarks.split_error`.
"""

from unittest.mock import patch

import click

from bj_client.coach import advise
from tests.client.coach.brute import brute_values
from tests.client.coach.decisions import facing, fresh_less

# The brute force grows too fast to take low pairs, low up cards and many hands all at once.
SPLITS = [
    ({"rules": "downtown", "resplit_aces": True}, 1, 6),
    ({"rules": "downtown", "resplit_aces": True}, 1, 1),
    ({"rules": "european"}, 1, 10),
    ({"rules": "european"}, 9, 8),
    ({"rules": "european"}, 8, 10),
    ({"rules": "european", "split_hands": 3}, 9, 10),
    ({"rules": "european", "hole_card": "peek", "double": "any", "double_after_split": False}, 9, 10),
    ({"rules": "european", "blackjack_pays": "none", "insurance": False, "twenty_one_wins": True}, 9, 9),
]


def split_error(options, pair, up, unseen=None, stakes=7):
    view = facing(options, [pair, pair], up, unseen, stakes)
    left = unseen or fresh_less(view.rules.decks, [pair, pair, up])
    return advise(view, "ann").ev["split"] - brute_values(view.rules, (pair, pair), up, left, stakes)["split"]


def straight_line_error(decks, pair, up):
    """What is lost by not playing a low pair's deep resplits out."""
    view = facing({"rules": "downtown", "decks": decks}, [pair, pair], up)
    quick = advise(view, "ann").ev["split"]
    with patch("bj_client.coach.splits._SLOW_PAIRS", ()):
        return quick - advise(view, "ann").ev["split"]


@click.command(help=__doc__)
@click.option("--decks", type=click.IntRange(1, 8), multiple=True, default=(1, 2, 6), show_default=True)
def main(decks):
    for number in decks:
        errors = []
        for options, pair, up in SPLITS:
            errors.append(split_error(options | {"decks": number}, pair, up))
            click.echo(f"{errors[-1]:+.6f}  {pair},{pair} against {up}  {options}")
        line = max(abs(straight_line_error(number, pair, up)) for pair in range(2, 8) for up in (2, 6, 7, 10))
        click.echo(f"{number}-deck shoe: at most {max(map(abs, errors)):.6f} from the brute force.")
        click.echo(f"The straight line for low pairs moves a value by at most {line:.6f}.\n")


if __name__ == "__main__":
    main()
