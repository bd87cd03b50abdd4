"""The counting drill at the terminal: cards go by, and then it asks for both counts."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from bj_client.coach.cli.printing import bold, card_face, dim, rule_line, say, say_verdict, wrapped
from bj_client.coach.lessons.count_quiz import FIRST_PACE, TRUE_COUNT, Run, next_pace, runs
from bj_client.coach.lessons.counting import TAGS_IN_WORDS
from bj_client.present.answers import tidy
from bj_protocol import Card, Refusal, Rules
from bj_protocol.cards import DECK
from bj_protocol.numbers import read_number
from bj_protocol.text import clean


@dataclass
class Score:
    hands: int = 0
    running: int = 0
    true: int = 0
    pace: float = FIRST_PACE
    #: The quickest pace that was counted right.
    best_pace: float | None = None


def run_count_drill(
    rules: Rules, random: Random, hands: int | None, wait: Callable[[float], None] = time.sleep
) -> None:
    """Ask until the player quits, the input ends, or `hands` have been answered."""
    score, live = Score(), sys.stdin.isatty() and sys.stdout.isatty()
    say(f"\n{wrapped(TAGS_IN_WORDS)}")
    say(wrapped(f"{TRUE_COUNT} Q quits."))
    try:
        if live:
            say("Press Enter for the first cards. ", end="")
            _read_line()
        for run in takewhile(lambda _: score.hands != hands, runs(rules, random)):
            say("\n" + rule_line(f"Hand {score.hands + 1}", f"{score.pace:.2f} s a card" if live else ""))
            say(f"  {run.opening}")
            if live:
                _flash(run.cards, score.pace, wait)
            else:
                say(f"  {' '.join(map(card_face, run.cards))}")
            _ask(score, run)
    except (KeyboardInterrupt, EOFError):
        say()
    if score.hands:
        say(f"\n{bold(f'Running count: {score.running} of {score.hands} right.')}", end=" ")
        say(bold(f"True count: {score.true} of {score.hands}."))
    if live and score.best_pace:
        deck = score.best_pace * len(DECK)
        say(f"Your best pace was {score.best_pace:.2f} s a card, or a deck in {deck:.0f} s.")


def _flash(cards: list[Card], pace: float, wait: Callable[[float], None]) -> None:
    """Each card lies further along than the last, so that two alike are seen to be two."""
    wait(FIRST_PACE)
    for gone, card in enumerate(cards):
        say(f"\r  {dim(' ·  ' * gone)}{card_face(card)}", end="")
        wait(pace)
    say(f"\r  {dim(' ·  ' * len(cards))}")


def _ask(score: Score, run: Run) -> None:
    say_verdict(counted := run.mark_running(_read_count("Running count?")))
    say_verdict(divided := run.mark_true(_read_count(f"{run.decks_left} True count?")))
    score.hands += 1
    score.running += counted.is_right
    score.true += divided.is_right
    if counted.is_right:
        score.best_pace = min(score.best_pace or score.pace, score.pace)
    score.pace = next_pace(score.pace, was_right=counted.is_right)


def _read_count(question: str) -> float:
    while True:
        say(f"  {question} > ", end="")
        try:
            number = read_number(_read_line().replace("–", "-"))
        except Refusal:
            number = None
        if number is not None:
            return float(number)
        say("  Type a number, such as 3, -2 or 1.5, or Q to quit.")


def _read_line() -> str:
    """Raises `EOFError` when the player quits."""
    typed = sys.stdin.readline()
    line = tidy(clean(typed))
    if not typed or line in ("q", "quit"):
        raise EOFError
    if not sys.stdin.isatty():
        say(line)
    return line
