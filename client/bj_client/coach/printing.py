"""Printing for `bj-coach`. Colour and symbols only decorate, so every terminal and pipe gets every fact."""

import os
import sys

import click

from bj_client.coach.advice import Odds
from bj_client.present.words import move_name
from bj_protocol.cards import rank_name
from bj_protocol.hand import Hand

#: Only the sixteen basic colours, which every console has.
COLOURS = {
    "hit": "green",
    "stand": "red",
    "double": "yellow",
    "split": "cyan",
    "surrender": "white",
    "ace_1": "cyan",
    "ace_11": "yellow",
}

_SYMBOLS = "╭╮╰╯─│░█▶·–✓✗♣♦♥♠"
_IN_ASCII = str.maketrans(_SYMBOLS, "++++-|.#>--+xcdhs")

# A bar this long stands for one whole bet.
_BAR = 12


def say(text: str = "", *, end: str = "\n", err: bool = False) -> None:
    try:
        _SYMBOLS.encode((sys.stderr if err else sys.stdout).encoding or "ascii")
    except UnicodeEncodeError:
        text = text.translate(_IN_ASCII)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(text + end, nl=False, err=err, color=False if plain else None)


def bold(text: str) -> str:
    return click.style(text, bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def side_by_side(left: list[str], right: list[str], width: int) -> list[str]:
    """Two blocks of styled lines, the second starting at column `width`."""
    height = max(len(left), len(right))
    left, right = (block + [""] * (height - len(block)) for block in (left, right))
    pairs = zip(left, right, strict=True)
    return [(first + " " * (width - len(click.unstyle(first))) + second).rstrip() for first, second in pairs]


def hand_name(hand: Hand, chosen_aces: bool) -> str:
    """`A 7 (soft 18)`, or `A 7 (ace to choose)`."""
    total = "ace to choose" if chosen_aces and hand.aces_to_choose else f"{'soft ' * hand.soft}{hand.total}"
    return f"{' '.join(map(rank_name, hand.cards))} ({total})"


def odds_lines(odds: Odds) -> list[str]:
    """The moves from best to worst, with a bar to the left for a loss and to the right for a gain."""
    lines = []
    for move, value in sorted(odds.ev.items(), key=lambda item: (item[0] != odds.best, -item[1])):
        length = min(round(abs(value) * _BAR), _BAR)
        loss, gain = (length, 0) if value < 0 else (0, length)
        bar = click.style(("█" * loss).rjust(_BAR), fg="red") + dim("│")
        bar += click.style(("█" * gain).ljust(_BAR), fg="green")
        figures = f"{move_name(move):<10}{value:+.4f}"
        if move == odds.best:
            lines.append(f"  {bold('▶ ' + figures)}  {bar}  {bold('best')}")
        else:
            lines.append(f"    {figures}  {bar}  {dim(f'{odds.ev[odds.best] - value:.4f} worse')}")
    return lines
