"""Which hand a drill asks next: new ones that take some thought, and missed ones until they are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from bj_client.coach.solver.odds import CLOSE_ENOUGH, Odds, insurance_odds, odds_of_hand
from bj_client.coach.solver.situations import INSURANCE, Situation, hands_in
from bj_client.coach.solver.unseen import off_the_top
from bj_protocol.cards import DECK, VALUE, Card
from bj_protocol.hand import PLAYING, Hand
from bj_protocol.rules import Rules

#: A missed hand comes back after this many others, and once more after it has been got right.
GAPS = (2, 6)

# Where the best move leads by this much it is plain to see, so only a few such hands are asked.
_OBVIOUS, _OBVIOUS_SHARE = 0.15, 0.1

_PER_CARD = 1 / 13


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
        """Raises `ValueError`, with a sentence, if these rules never lead to one of `only`."""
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
