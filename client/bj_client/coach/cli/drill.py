"""The drill at the terminal: show a hand, take a move, and say how good it was."""

import sys

import click

from bj_client.coach.cli.printing import (
    COLOURS,
    bold,
    dim,
    hand_name,
    in_suit_colour,
    odds_lines,
    right,
    rule_line,
    say,
    side_by_side,
    wrapped,
    wrong,
)
from bj_client.coach.cli.quiz import Question, Quiz
from bj_client.coach.lessons.advice import reason
from bj_client.present.answers import NO_WORDS, YES_WORDS, tidy
from bj_client.present.keys import KEYS
from bj_client.present.words.cards import move_name
from bj_protocol.cards import SUIT_SYMBOLS, Card, rank_name
from bj_protocol.text import clean

# A drill takes single keys.
_KEYS = KEYS | {"ace_11": "e"}
_ALSO = {"insure": YES_WORDS, "decline": NO_WORDS}
_MOST_LISTED = 10


def run_drill(quiz: Quiz, hands: int | None) -> None:
    """Ask until the player quits, the input ends, or `hands` have been answered."""
    try:
        while quiz.asked != hands:
            question = quiz.next_question()
            _show(quiz, question)
            if (move := _read_move(list(question.odds.ev))) is None:
                break
            _mark(quiz, question, move)
    except (KeyboardInterrupt, EOFError):
        say()
    _sum_up(quiz)


def _name(quiz: Quiz, question: Question) -> str:
    return f"{hand_name(question.hand, quiz.rules.aces == 'chosen')} against {rank_name(question.up)}"


def _show(quiz: Quiz, question: Question) -> None:
    title = f"Hand {quiz.asked + 1}{' · you missed this before' if question.misses else ''}"
    score = f"{quiz.right} of {quiz.asked} right · streak {quiz.streak}" if quiz.asked else ""
    say("\n" + rule_line(title, score))
    if sys.stdout.isatty():
        dealer = _card_lines([question.up] if quiz.rules.hole_card == "none" else [question.up, None])
        for line in side_by_side([" Dealer", *dealer], [" You", *_card_lines([*question.hand.cards])], 18):
            say(f" {line}")
    say(f"  {bold(_name(quiz, question))}")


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


def _mark(quiz: Quiz, question: Question, move: str) -> None:
    odds = question.odds
    cost = 100 * (odds.ev[odds.best] - odds.ev[move])
    if not quiz.answer(question, move):
        say(f"  {wrong(wrapped(reason(odds, question.hand, quiz.rules), '    ').lstrip())}")
        say(f"  The best move is {move_name(odds.best)}. Yours costs {cost:.1f} chips in every 100 bet.")
        say("\n".join(odds_lines(odds)))
    elif move != odds.best and cost >= 0.005:
        better = f"{move_name(odds.best).capitalize()} is better by {cost:.2f} chips in every 100 bet."
        say(f"  {right('Close enough.')} {better}")
    else:
        learnt = " You know that one now." if question.misses and not question.owed else ""
        say(f"  {right()}{learnt}")


def _sum_up(quiz: Quiz) -> None:
    if not quiz.asked:
        return
    score = f"{quiz.right} of {quiz.asked} right ({quiz.right / quiz.asked:.0%})"
    say(f"\n{bold(score)}, with a best streak of {quiz.best_streak}.")
    if hard := sorted(quiz.to_revisit, key=lambda question: -question.misses):
        say("Still to learn:")
        for question in hard[:_MOST_LISTED]:
            say(f"  {_name(quiz, question)}: {bold(move_name(question.odds.best))}")
        if len(hard) > _MOST_LISTED:
            say(f"  and {len(hard) - _MOST_LISTED} more")
