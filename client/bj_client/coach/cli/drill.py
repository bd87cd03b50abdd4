"""The drill of moves: which hand to ask next, and asking it at the terminal."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import click
from msgspec.structs import replace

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
    wrapped,
    wrong,
)
from bj_client.coach.lessons.advice import reason
from bj_client.coach.lessons.phrases import departure
from bj_client.coach.solver.chart import chart_move
from bj_client.coach.solver.odds import CLOSE_ENOUGH, Odds, insurance_odds, odds_of_hand
from bj_client.coach.solver.situations import INSURANCE, Situation, hands_in
from bj_client.coach.solver.unseen import off_the_top
from bj_client.present.answers import NO_WORDS, YES_WORDS, tidy
from bj_client.present.keys import KEYS
from bj_client.present.words.cards import move_name
from bj_protocol.cards import DECK, SUIT_SYMBOLS, VALUE, Card, rank_name
from bj_protocol.hand import PLAYING, Hand
from bj_protocol.rules import Rules
from bj_protocol.text import clean

#: A missed hand comes back after this many others, and once more after it has been got right.
GAPS = (2, 6)

# Where the best move leads by this much it is plain to see, so only a few such hands are asked.
_OBVIOUS, _OBVIOUS_SHARE = 0.15, 0.1

_PER_CARD = 1 / 13
# A drill takes single keys.
_KEYS = KEYS | {"ace_11": "e"}
_ALSO = {"insure": YES_WORDS, "decline": NO_WORDS}
_MOST_LISTED = 10
_DEALER_WIDTH = 18


@dataclass
class Question:
    hand: Hand
    up: Card
    odds: Odds
    misses: int = 0
    #: How many right answers it still needs before it is let go.
    owed: int = 0
    due: int = 0


class Quiz:
    def __init__(self, rules: Rules, random: Random, only: Sequence[Situation] = ()) -> None:
        """Raises `ValueError`, with a sentence, if these rules never lead to a situation in `only`."""
        self.rules = rules
        self.asked = self.right = self.streak = self.best_streak = 0
        self.missed: list[Question] = []
        self._random = random
        self._only = {situation: hands_in(situation, rules) for situation in only}
        self._still_to_ask: list[Situation] = []

    @property
    def to_revisit(self) -> list[Question]:
        return [question for question in self.missed if question.owed]

    def next_question(self) -> Question:
        due = [question for question in self.to_revisit if question.due <= self.asked]
        if due:
            return min(due, key=lambda question: question.due)
        return self._chosen_question() if self._only else self._new_question()

    def answer(self, question: Question, move: str) -> bool:
        """Mark the move, and return whether it was right."""
        is_right = question.odds.ev[question.odds.best] - question.odds.ev[move] < CLOSE_ENOUGH
        self.asked += 1
        self.right += is_right
        self.streak = self.streak + 1 if is_right else 0
        self.best_streak = max(self.best_streak, self.streak)
        if not is_right and not question.misses:
            self.missed.append(question)
        question.misses += not is_right
        question.owed = max(question.owed - 1, 0) if is_right else len(GAPS)
        question.due = self.asked + GAPS[-question.owed]
        return is_right

    def _chosen_question(self) -> Question:
        """Each situation has its turn before any comes again."""
        self._still_to_ask = self._still_to_ask or self._random.sample(list(self._only), len(self._only))
        situation = self._still_to_ask.pop()
        hands, shoe = self._only[situation], self._shuffled()
        # There are many more long hands than short ones, and each is much rarer.
        (like,) = self._random.choices(hands, [_PER_CARD ** len(hand.cards) for hand in hands])
        hand = replace(like, cards=[_take(shoe, VALUE[card]) for card in like.cards])
        up = _take(shoe, situation.up)
        if situation == INSURANCE:
            return Question(hand, up, insurance_odds(off_the_top(self.rules, hand.cards, up)))
        return Question(hand, up, odds_of_hand(self.rules, hand, up))

    def _new_question(self) -> Question:
        # Soft hands and pairs are rare in play and easy to misplay, so they get more than their share.
        can_split = self.rules.split_hands > 1
        kind = self._random.choice(["any", "any", "longer", "ace", "pair" if can_split else "longer"])
        while True:
            hand, up = self._deal(kind)
            if hand.state != PLAYING:
                continue
            odds = odds_of_hand(self.rules, hand, up)
            best, second, *_ = sorted(odds.ev.values(), reverse=True)
            if best - second < _OBVIOUS or self._random.random() < _OBVIOUS_SHARE:
                return Question(hand, up, odds)

    def _deal(self, kind: str) -> tuple[Hand, Card]:
        shoe = self._shuffled()
        if kind == "pair":
            value = self._random.randint(1, 10)
            cards = [_take(shoe, value), _take(shoe, value)]
        else:
            cards = [_take(shoe, 1) if kind == "ace" else shoe.pop(), shoe.pop()]
        hand = Hand(1, cards)
        hand.judge(self.rules)
        for _ in range(self._random.randint(1, max(self.rules.charlie - 3, 1)) if kind == "longer" else 0):
            if hand.state == PLAYING and not (self.rules.aces == "chosen" and hand.aces_to_choose):
                hand.cards.append(shoe.pop())
                hand.judge(self.rules)
        return hand, shoe.pop()

    def _shuffled(self) -> list[Card]:
        shoe = list(DECK * self.rules.decks)
        self._random.shuffle(shoe)
        return shoe


def _take(shoe: list[Card], value: int) -> Card:
    return shoe.pop(next(place for place, card in enumerate(shoe) if VALUE[card] == value))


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
        own = _card_lines([*question.hand.cards])
        for hers, mine in zip([" Dealer", *dealer], [" You", *own], strict=True):
            say(f" {hers}{' ' * (_DEALER_WIDTH - len(click.unstyle(hers)))}{mine}")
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
    for sentence in departure(chart_move(quiz.rules, question.hand, question.up, list(odds.ev)), odds.best):
        say(wrapped(sentence, "  "))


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
