"""Which hand a drill asks next: new ones that take some thought, and missed ones until they are known."""

from dataclasses import dataclass
from random import Random

from bj_client.coach.advice import Odds, odds_of_hand
from bj_protocol.cards import DECK, VALUE, Card
from bj_protocol.hand import PLAYING, Hand
from bj_protocol.rules import Rules

#: A move that costs less than this share of the bet counts as right: nobody could tell it at a table.
CLOSE_ENOUGH = 0.005

#: A missed hand comes back after this many others, and once more after it has been got right.
GAPS = (2, 6)

# Where the best move leads by this much it is plain to see, so only a few such hands are asked.
_OBVIOUS, _OBVIOUS_SHARE = 0.15, 0.1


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
    def __init__(self, rules: Rules, random: Random) -> None:
        self.rules = rules
        self.asked = self.right = self.streak = self.best_streak = 0
        self.missed: list[Question] = []
        self._random = random

    @property
    def to_revisit(self) -> list[Question]:
        return [question for question in self.missed if question.owed]

    def next_question(self) -> Question:
        due = [question for question in self.to_revisit if question.due <= self.asked]
        return min(due, key=lambda question: question.due) if due else self._new_question()

    def answer(self, question: Question, move: str) -> bool:
        """Mark the move, and return whether it was right."""
        right = question.odds.ev[question.odds.best] - question.odds.ev[move] < CLOSE_ENOUGH
        self.asked += 1
        self.right += right
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)
        if not right and not question.misses:
            self.missed.append(question)
        question.misses += not right
        question.owed = max(question.owed - 1, 0) if right else len(GAPS)
        question.due = self.asked + GAPS[-question.owed]
        return right

    def _new_question(self) -> Question:
        # Soft hands and pairs are rare in play and easy to misplay, so they get more than their share.
        kind = self._random.choice(
            ["any", "any", "longer", "ace", "pair" if self.rules.split_hands > 1 else "longer"]
        )
        while True:
            hand, up = self._deal(kind)
            if hand.state != PLAYING:
                continue
            odds = odds_of_hand(self.rules, hand, up)
            best, second, *_ = sorted(odds.ev.values(), reverse=True)
            if best - second < _OBVIOUS or self._random.random() < _OBVIOUS_SHARE:
                return Question(hand, up, odds)

    def _deal(self, kind: str) -> tuple[Hand, Card]:
        shoe = list(DECK * self.rules.decks)
        self._random.shuffle(shoe)

        def take(value: int) -> Card:
            return shoe.pop(next(place for place, card in enumerate(shoe) if VALUE[card] == value))

        if kind == "pair":
            value = self._random.randint(1, 10)
            cards = [take(value), take(value)]
        else:
            cards = [take(1) if kind == "ace" else shoe.pop(), shoe.pop()]
        hand = Hand(1, cards)
        hand.judge(self.rules)
        for _ in range(self._random.randint(1, max(self.rules.charlie - 3, 1)) if kind == "longer" else 0):
            if hand.state == PLAYING and not (self.rules.aces == "chosen" and hand.aces_to_choose):
                hand.cards.append(shoe.pop())
                hand.judge(self.rules)
        return hand, shoe.pop()
