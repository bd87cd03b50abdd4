"""Printing for `bj-coach`. Colour and symbols only decorate, so every terminal and pipe gets every fact."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import click

from bj_client.coach.advice import Odds
from bj_client.coach.deals import OnProgress
from bj_client.coach.indices import Index
from bj_client.present.counting import count_text
from bj_client.present.words import card_text, move_name
from bj_protocol.cards import Card, rank_name
from bj_protocol.hand import Hand

#: Only the sixteen basic colours, which every console has.
COLOURS = {
    "hit": "green",
    "stand": "red",
    "double": "yellow",
    "split": "cyan",
    "surrender": "white",
    "insure": "yellow",
    "decline": "white",
    "ace_1": "cyan",
    "ace_11": "yellow",
}

_SYMBOLS = "╭╮╰╯─│░█▶·–✓✗♣♦♥♠"
_IN_ASCII = str.maketrans(_SYMBOLS, "++++-|.#>--+xcdhs")

# A bar this long stands for one whole bet.
_BAR = 12

_PROGRESS_BAR = 20
_DRILL_WIDTH = 72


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


def right(text: str = "Right.") -> str:
    return click.style(f"✓ {text}", fg="green", bold=True)


def wrong(text: str) -> str:
    return click.style(f"✗ {text}", fg="red", bold=True)


def text_width() -> int:
    return max(shutil.get_terminal_size().columns - 1, 30)


def wrapped(text: str, indent: str = "") -> str:
    """For a terminal. A pipe gets each sentence on one line."""
    if not sys.stdout.isatty():
        return indent + text
    return textwrap.fill(text, text_width(), initial_indent=indent, subsequent_indent=indent)


def rule_line(title: str, note: str) -> str:
    """The line above each hand of a drill."""
    start = f"── {title} "
    return dim(start + (f" {note} ──" if note else "").rjust(_DRILL_WIDTH - len(start), "─"))


def in_suit_colour(text: str, card: Card) -> str:
    return click.style(text, fg="red" if card[1] in "DH" else None, bold=True)


def card_face(card: Card) -> str:
    return in_suit_colour(f"{card_text(card):>3}", card)


@contextmanager
def progress(what: str) -> Iterator[OnProgress]:
    """A bar on a terminal's standard error, which is wiped however the work ends."""
    title = f"Working out {what} "

    def draw(line: str) -> None:
        if sys.stderr.isatty():
            say(f"\r{line}\r", end="", err=True)

    try:
        yield lambda done: draw(title + ("█" * round(done * _PROGRESS_BAR)).ljust(_PROGRESS_BAR, "░"))
    finally:
        draw(" " * (len(title) + _PROGRESS_BAR))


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
    names = max(10, *(len(move_name(move)) + 1 for move in odds.ev))
    for move, value in sorted(odds.ev.items(), key=lambda item: (item[0] != odds.best, -item[1])):
        length = min(round(abs(value) * _BAR), _BAR)
        loss, gain = (length, 0) if value < 0 else (0, length)
        bar = click.style(("█" * loss).rjust(_BAR), fg="red") + dim("│")
        bar += click.style(("█" * gain).ljust(_BAR), fg="green")
        figures = f"{move_name(move):<{names}}{value:+.4f}"
        if move == odds.best:
            lines.append(f"  {bold('▶ ' + figures)}  {bar}  {bold('best')}")
        else:
            lines.append(f"    {figures}  {bar}  {dim(f'{odds.ev[odds.best] - value:.4f} worse')}")
    return lines


def index_lines(indices: list[Index]) -> list[str]:
    def line(name: str, count: str, above: str, below: str) -> str:
        return f"  {name:<{names}}{count:>10}   {above:<14}{below}"

    names = max((len(index.situation.name) for index in indices), default=0)
    return [bold(line("", "true count", "at or above", "below"))] + [
        line(situation.name, count_text(count, 1), move_name(above), move_name(below))
        for situation, count, above, below, _ in indices
    ]
