"""The counting drill: cards go by, faster as they are counted right, and then it asks for both counts."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from bj_client.coach.cli.printing import bold, card_face, dim, right, rule_line, say, wrapped, wrong
from bj_client.coach.lessons.counting import TAGS_IN_WORDS, count_text
from bj_client.coach.solver.count import decks_unseen, running_count
from bj_client.coach.solver.unseen import count_cards
from bj_client.present.answers import tidy
from bj_protocol import Card, Refusal, Rules
from bj_protocol.cards import DECK, rank_name
from bj_protocol.numbers import read_number
from bj_protocol.text import clean

_FEWEST_CARDS, _MOST_CARDS = 6, 12

# The start of a big shoe leaves nothing to divide, so the drill moves through it in strides.
_SKIPPED_A_DECK = 12

# The drill shuffles here whatever the table does, or a table with no depth would leave nothing to practise.
_DEPTH = 0.75

# Seconds for a card, and what a right count multiplies them by.
_FIRST_PACE, _FASTEST, _SLOWEST, _SPEED_UP = 1.0, 0.2, 2.0, 0.85


@dataclass
class Score:
    hands: int = 0
    running: int = 0
    true: int = 0
    pace: float = _FIRST_PACE
    #: The quickest pace that was counted right.
    best_pace: float | None = None


def run_count_drill(
    rules: Rules, random: Random, hands: int | None, wait: Callable[[float], None] = time.sleep
) -> None:
    """Ask until the player quits, the input ends, or `hands` have been answered."""
    score, live = Score(), sys.stdin.isatty() and sys.stdout.isatty()
    say(f"\n{wrapped(TAGS_IN_WORDS)}")
    say(wrapped("The true count is the running count divided by the decks left. Q quits."))
    try:
        if live:
            say("Press Enter for the first cards. ", end="")
            _read_line()
        for before, cards in takewhile(lambda _: score.hands != hands, _deals(rules, random)):
            say("\n" + rule_line(f"Hand {score.hands + 1}", f"{score.pace:.2f} s a card" if live else ""))
            start = count_text(running_count(count_cards(before)))
            opening = f"Later in the shoe, the count is {start}" if before else "A fresh shoe: the count is 0"
            say(f"  {opening}.")
            if live:
                _flash(cards, score.pace, wait)
            else:
                say(f"  {' '.join(map(card_face, cards))}")
            _ask(score, rules, before, cards)
    except (KeyboardInterrupt, EOFError):
        say()
    if score.hands:
        say(f"\n{bold(f'Running count: {score.running} of {score.hands} right.')}", end=" ")
        say(bold(f"True count: {score.true} of {score.hands}."))
    if live and score.best_pace:
        deck = score.best_pace * len(DECK)
        say(f"Your best pace was {score.best_pace:.2f} s a card, or a deck in {deck:.0f} s.")


def _deals(rules: Rules, random: Random) -> Iterator[tuple[list[Card], list[Card]]]:
    """The cards seen so far of the shoe, and the next few."""
    while True:
        shoe = random.sample(DECK * rules.decks, rules.decks * len(DECK))
        dealt = 0
        while (until := dealt + random.randint(_FEWEST_CARDS, _MOST_CARDS)) <= _DEPTH * len(shoe):
            yield shoe[:dealt], shoe[dealt:until]
            dealt = until + random.randint(0, _SKIPPED_A_DECK * max(rules.decks - 2, 0))


def _flash(cards: list[Card], pace: float, wait: Callable[[float], None]) -> None:
    """Each card lies further along than the last, so that two alike are seen to be two."""
    wait(_FIRST_PACE)
    for gone, card in enumerate(cards):
        say(f"\r  {dim(' ·  ' * gone)}{card_face(card)}", end="")
        wait(pace)
    say(f"\r  {dim(' ·  ' * len(cards))}")


def _ask(score: Score, rules: Rules, before: list[Card], cards: list[Card]) -> None:
    seen = count_cards(before + cards)
    running = running_count(seen)
    counted_right = _read_count("Running count?") == running
    if counted_right:
        say(f"  {right()}")
    else:
        tags = (f"{rank_name(card)} ({count_text(running_count(count_cards([card])))})" for card in cards)
        say(f"  {wrong(f'It is {count_text(running)}.')}\n{wrapped(', '.join(tags), '  ')}")

    # A player judges what is left by eye: in half decks, or quarters in a small shoe.
    unit = 0.5 if rules.decks > 2 else 0.25
    decks = unit * round(decks_unseen(seen, rules) / unit)
    true = running / decks
    left = "1 deck is" if decks == 1 else f"{decks:g} decks are"
    # Some round a true count and some cut it short, so either whole number beside it will do.
    divided_right = abs(_read_count(f"About {left} left. True count?") - true) < 1
    working = f"{count_text(running)} / {decks:g} = {count_text(true, 1)}"
    say(f"  {right()} {dim(working)}" if divided_right else f"  {wrong(f'It is {working}.')}")

    score.hands += 1
    score.running += counted_right
    score.true += divided_right
    if counted_right:
        score.best_pace = min(score.best_pace or _SLOWEST, score.pace)
    score.pace = min(max(score.pace * (_SPEED_UP if counted_right else 1 / _SPEED_UP), _FASTEST), _SLOWEST)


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
