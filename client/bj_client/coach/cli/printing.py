"""Printing for `bj-coach`. Colour and symbols only decorate, so every terminal and pipe gets every fact."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import click

from bj_client.coach.lessons.counting import count_text
from bj_client.coach.lessons.quiz import Verdict
from bj_client.coach.solver.indices import Index
from bj_client.coach.solver.odds import Odds
from bj_client.coach.solver.openings import OnProgress
from bj_client.present.grammar import counted
from bj_client.present.pages.chart import Sheet
from bj_client.present.words.cards import card_text, move_name
from bj_client.terminal import chart
from bj_protocol import PRESETS, Rules, TableSettings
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


def say_verdict(verdict: Verdict) -> None:
    mark, colour = ("✓", "green") if verdict.is_right else ("✗", "red")
    say("  " + click.style(f"{mark} {verdict.headline}", fg=colour, bold=True))
    for sentence in verdict.why:
        say(wrapped(sentence, "  "))


def _text_width() -> int:
    return max(shutil.get_terminal_size().columns - 1, 30)


def wrapped(text: str, indent: str = "") -> str:
    """Wrap text for a terminal. A pipe gets each sentence on one line."""
    if not sys.stdout.isatty():
        return indent + text
    return textwrap.fill(text, _text_width(), initial_indent=indent, subsequent_indent=indent)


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


def hand_name(hand: Hand, up: Card, rules: Rules) -> str:
    """`A 7 (soft 18) against 9`, or `A 7 (ace to choose) against 9`."""
    total = f"soft {hand.total}" if hand.soft else hand.total
    note = "ace to choose" if rules.aces == "chosen" and hand.aces_to_choose else total
    return f"{' '.join(map(rank_name, hand.cards))} ({note}) against {rank_name(up)}"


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


def say_heading(title: str, settings: TableSettings) -> None:
    usual = PRESETS[settings.preset]
    changed = "" if settings.rules == usual else ", changed"
    say(f"{bold(title)} · {settings.preset}{changed}")
    # No-break spaces keep each rule on one line.
    summary = ", ".join(rule.replace(" ", "\xa0") for rule in _rules_that_sway(settings.rules, usual))
    for line in textwrap.wrap(summary, _text_width(), break_on_hyphens=False):
        say(dim(line.replace("\xa0", " ")))


def _rules_that_sway(rules: Rules, usual: Rules) -> list[str]:
    pays = rules.blackjack_pays
    splits, doubles = rules.split_hands > 1, rules.double != "none"
    phrases = {
        counted(rules.decks, "deck"): True,
        f"dealer {'hits soft' if rules.dealer_hits_soft_17 else 'stands on'} 17": True,
        {"peek": "peek", "none": "no hole card"}.get(rules.hole_card, "no peek"): True,
        "double" if rules.double == "any" else f"double on {rules.double}": doubles,
        f"split to {rules.split_hands} hands": splits,
        "double after split" if rules.double_after_split else "no double after split": splits and doubles,
        "resplit aces": splits and rules.resplit_aces,
        "hit split aces": splits and rules.hit_split_aces,
        "surrender": rules.surrender,
        "no blackjack bonus" if pays == "none" else f"blackjack pays {pays}": (
            pays not in ("3:2", "none") or pays != usual.blackjack_pays
        ),
        "chosen aces": rules.aces == "chosen",
        "21 wins": rules.twenty_one_wins,
        f"{rules.charlie} cards win{', for the dealer too' if rules.dealer_charlie else ''}": rules.charlie
        > 0,
    }
    return [phrase for phrase, applies in phrases.items() if applies]


def lay_out_chart(sheet: Sheet, width: int) -> list[str]:
    lines = ["".join(_styled(*span) for span in line) for line in chart.lay_out_chart(sheet, width)]
    measure = max(20, min(width - 1, chart.WIDEST))
    notes = (textwrap.fill(f"{n.mark} {n.text}", measure, subsequent_indent="  ") for n in sheet.footnotes)
    return [*lines, "", *"\n".join(notes).splitlines()]


def _styled(style: str, text: str) -> str:
    if colour := COLOURS.get(style.removeprefix("move-")):
        return click.style(text, fg="bright_white" if colour == "red" else "black", bg=colour)
    return bold(text) if style else text
