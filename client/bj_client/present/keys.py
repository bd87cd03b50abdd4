"""The help on keys, for a front end that takes single ones."""

from collections.abc import Sequence

Row = tuple[str, str]


def key_help(*, betting: Sequence[Row] = (), own: Sequence[Row], skip: str) -> list[Row]:
    """The keys that all of them share, among a front end's `own` and those that it has for `betting`."""
    return [
        ("digits, Enter", "Bet: 25, 1k, 50% or all. Enter alone repeats your last bet"),
        ("↑ ↓", "Raise or lower the amount"),
        *betting,
        ("U", "Take your bet back, until the deal"),
        ("X V", "Step the side bets, where the table has them"),
        ("H S D P R", "Hit, stand, double, split, surrender"),
        ("Y N", "Take or decline insurance, or even money"),
        ("1 or 11, Enter", "Pick an ace's value, where the table lets you"),
        ("O", "The odds of each move"),
        ("Z", "Sit out, or come back"),
        ("J I", "Join the table that the host has called you to; ignore the call"),
        ("L M", "The standings; your own page"),
        *own,
        ("Esc Q", "Back to the lobby; leave the game"),
        (skip, "Skip ahead while cards are dealt"),
    ]
