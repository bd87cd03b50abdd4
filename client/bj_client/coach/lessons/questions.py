"""Dealing the drill's hands, each with a verdict ready for every move."""

from collections.abc import Container, Sequence
from random import Random

from msgspec.structs import replace

from bj_client.coach.lessons.advice import reason
from bj_client.coach.lessons.phrases import departure
from bj_client.coach.lessons.quiz import Question, Verdict
from bj_client.coach.solver.chart import chart_move
from bj_client.coach.solver.odds import CLOSE_ENOUGH, Odds, insurance_odds, odds_of_hand
from bj_client.coach.solver.situations import hands_in, read_situations, situation_of
from bj_client.coach.solver.unseen import off_the_top
from bj_client.present.pages.chart import INSURANCE, Situation
from bj_client.present.words.cards import move_name
from bj_protocol.cards import DECK, VALUE, Card
from bj_protocol.hand import PLAYING, Hand, legal_moves
from bj_protocol.rules import Rules

# Where the best move leads by this much it is plain to see, so only a few such hands are asked.
_OBVIOUS, _OBVIOUS_SHARE = 0.15, 0.1
#: Hands that are mastered are passed over this many times, before one is asked for want of others.
_MOST_PASSED = 40
_PER_CARD = 1 / 13


def question_for(rules: Rules, token: str, mastered: Container[str]) -> Question | None:
    """The shortest hand of this situation, if these rules lead to it; or with no token, a new one."""
    try:
        questions = Questions(rules, Random(), read_situations(token, rules) if token else (), shortest=True)
    except ValueError:
        return None
    question = questions.deal(mastered)
    question.token = token or question.token
    return question


class Questions:
    def __init__(
        self, rules: Rules, random: Random, only: Sequence[Situation] = (), *, shortest: bool = False
    ) -> None:
        """Raises `ValueError`, with a sentence, if these rules never lead to a situation in `only`."""
        self.rules, self._random = rules, random
        self._only = {situation: hands_in(situation, rules) for situation in only}
        for hands in self._only.values() if shortest else ():
            hands[:] = [hand for hand in hands if len(hand.cards) == len(hands[0].cards)]
        self._still_to_ask: list[Situation] = []

    def deal(self, mastered: Container[str] = ()) -> Question:
        hand, up, odds = self._chosen_hand() if self._only else self._new_hand(mastered)
        usual = chart_move(self.rules, hand, up, list(odds.ev))
        why = [reason(odds, hand, self.rules), *departure(usual, odds.best)]
        verdicts = {move: _verdict(odds, move, why) for move in odds.ev}
        return Question(
            hand, up, self._token_of(hand, up, list(odds.ev)), odds.best, usual or odds.best, verdicts
        )

    def _token_of(self, hand: Hand, up: Card, moves: list[str]) -> str:
        """A longer hand cannot double or surrender, so it is a lesson of its own."""
        row, value = situation_of(hand, up, moves, self.rules)
        is_longer = hand.cards[2:] and "insure" not in moves
        return Situation(row._replace(cards=len(hand.cards)) if is_longer else row, value).token

    def odds_of(self, hand: Hand, up: Card, *, is_insurance: bool) -> Odds:
        if is_insurance:
            return insurance_odds(off_the_top(self.rules, hand.cards, up))
        return odds_of_hand(self.rules, hand, up)

    def _chosen_hand(self) -> tuple[Hand, Card, Odds]:
        """Each situation has its turn before any comes again."""
        self._still_to_ask = self._still_to_ask or self._random.sample(list(self._only), len(self._only))
        situation = self._still_to_ask.pop()
        hands, shoe = self._only[situation], self._shuffled()
        # There are many more long hands than short ones, and each is much rarer.
        (like,) = self._random.choices(hands, [_PER_CARD ** len(hand.cards) for hand in hands])
        hand = replace(like, cards=[_take(shoe, VALUE[card]) for card in like.cards])
        up = _take(shoe, situation.up)
        return hand, up, self.odds_of(hand, up, is_insurance=situation == INSURANCE)

    def _new_hand(self, mastered: Container[str]) -> tuple[Hand, Card, Odds]:
        # Soft hands and pairs are rare in play and easy to misplay, so they get more than their share.
        can_split, passed = self.rules.split_hands > 1, 0
        kind = self._random.choice(["any", "any", "longer", "ace", "pair" if can_split else "longer"])
        while True:
            hand, up = self._deal(kind)
            if hand.state != PLAYING:
                continue
            token = self._token_of(hand, up, legal_moves(hand, self.rules, 1, hand.stake))
            if token in mastered and (passed := passed + 1) <= _MOST_PASSED:
                continue
            odds = odds_of_hand(self.rules, hand, up)
            best, second, *_ = sorted(odds.ev.values(), reverse=True)
            if best - second < _OBVIOUS or self._random.random() < _OBVIOUS_SHARE:
                return hand, up, odds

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


def _verdict(odds: Odds, move: str, why: list[str]) -> Verdict:
    loss, best = odds.ev[odds.best] - odds.ev[move], move_name(odds.best)
    if loss >= CLOSE_ENOUGH:
        cost = f"Yours costs {100 * loss:.1f} chips in every 100 bet."
        return Verdict(False, f"The best move is {best}.", [*why, cost])
    if move != odds.best and 100 * loss >= 0.005:
        better = f"{best.capitalize()} is better by {100 * loss:.2f} chips in every 100 bet."
        return Verdict(True, "Close enough.", [better, *why[1:]])
    return Verdict(True, "Right.", why)
