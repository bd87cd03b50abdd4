"""The drill of moves: asking its hands at the terminal."""

import sys

import click

from bj_client.coach.cli.printing import (
    COLOURS,
    bold,
    dim,
    hand_name,
    in_suit_colour,
    odds_lines,
    rule_line,
    say,
    say_verdict,
)
from bj_client.coach.lessons.questions import Questions
from bj_client.coach.lessons.quiz import Question, Quiz
from bj_client.present.answers import NO_WORDS, YES_WORDS, tidy
from bj_client.present.keys import KEYS
from bj_client.present.words.cards import move_name
from bj_protocol.cards import SUIT_SYMBOLS, Card, rank_name
from bj_protocol.rules import Rules
from bj_protocol.text import clean

# A drill takes single keys.
_KEYS = KEYS | {"ace_11": "e"}
_ALSO = {"insure": YES_WORDS, "decline": NO_WORDS}
_MOST_LISTED = 10
_DEALER_WIDTH = 18


def run_drill(questions: Questions, hands: int | None) -> None:
    """Ask until the player quits, the input ends, or `hands` have been answered."""
    quiz, rules = Quiz(), questions.rules
    try:
        while quiz.asked != hands:
            question = quiz.due or questions.deal()
            _show(quiz, question, rules)
            if (move := _read_move(list(question.verdicts))) is None:
                break
            say_verdict(verdict := quiz.answer(question, move))
            if not verdict.is_right:
                odds = questions.odds_of(
                    question.hand, question.up, is_insurance="insure" in question.verdicts
                )
                say("\n".join(odds_lines(odds)))
    except (KeyboardInterrupt, EOFError):
        say()
    _sum_up(quiz, rules)


def _show(quiz: Quiz, question: Question, rules: Rules) -> None:
    title = f"Hand {quiz.asked + 1}{' · you missed this before' if question.misses else ''}"
    score = f"{quiz.right} of {quiz.asked} right · streak {quiz.streak}" if quiz.asked else ""
    say("\n" + rule_line(title, score))
    if sys.stdout.isatty():
        dealer = _card_lines([question.up] if rules.hole_card == "none" else [question.up, None])
        own = _card_lines([*question.hand.cards])
        for hers, mine in zip([" Dealer", *dealer], [" You", *own], strict=True):
            say(f" {hers}{' ' * (_DEALER_WIDTH - len(click.unstyle(hers)))}{mine}")
    say(f"  {bold(hand_name(question.hand, question.up, rules))}")


def _card_lines(cards: list[Card | None]) -> list[str]:
    faces = []
    for card in cards:
        if card is None:
            inside = [click.style("░░░", fg="blue")] * 2
        else:
            marks = (f"{rank_name(card):>2} ", f" {SUIT_SYMBOLS[card[1]]} ")
            inside = [in_suit_colour(mark, card) for mark in marks]
        faces.append(["╭───╮", *(f"│{line}│" for line in inside), "╰───╯"])
    return [" ".join(line) for line in zip(*faces, strict=True)]


def _read_move(moves: list[str]) -> str | None:
    """One key at a terminal, or one line from a pipe. None means quit."""
    answers: dict[str, str | None] = {"q": None, "quit": None}
    for move in moves:
        words = (_KEYS[move], move, move_name(move), move.removeprefix("ace_"), *_ALSO.get(move, ()))
        answers |= dict.fromkeys(words, move)
    keys = [f"{click.style(_KEYS[m].upper(), fg=COLOURS[m], bold=True)} {move_name(m)}" for m in moves]
    prompt = f"  {'  '.join(keys)}  {dim('Q quit')} > "
    say(prompt, end="")
    at_terminal = sys.stdin.isatty()
    while True:
        typed = click.getchar() if at_terminal else sys.stdin.readline()
        if not typed:
            raise EOFError
        if (word := tidy(clean(typed))) in answers:
            say(move_name(answers[word] or "quit"))
            return answers[word]
        if not at_terminal:
            say(f"\n  That is not one of this hand's moves.\n{prompt}", end="")


def _sum_up(quiz: Quiz, rules: Rules) -> None:
    if not quiz.asked:
        return
    score = f"{quiz.right} of {quiz.asked} right ({quiz.right / quiz.asked:.0%})"
    say(f"\n{bold(score)}, with a best streak of {quiz.best_streak}.")
    if hard := sorted(quiz.to_revisit, key=lambda question: -question.misses):
        say("Still to learn:")
        for question in hard[:_MOST_LISTED]:
            say(f"  {hand_name(question.hand, question.up, rules)}: {bold(move_name(question.best))}")
        if len(hard) > _MOST_LISTED:
            say(f"  and {len(hard) - _MOST_LISTED} more")
