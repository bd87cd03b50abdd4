"""What practice shows and asks at one step."""

from typing import NamedTuple

from bj_client.present.answers import Choice
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.words.cards import card_names
from bj_protocol.cards import Card

NEXT = Choice("next", "next", ("", "yes", "y"))
CHART = Choice("chart", "your chart")
COUNTING = Choice("counting", "counting")
HANDS = Choice("hands", "hands")
#: It ends any step. Where there is a way to close the lesson, it needs no button.
DONE = Choice("done", "done", ("stop", "off"))


class Pile(NamedTuple):
    label: str
    cards: list[Card | None]

    @property
    def said(self) -> str:
        return card_names([card for card in self.cards if card])


class Lesson(NamedTuple):
    #: How it is going.
    score: str
    piles: list[Pile]
    #: A question or a verdict, with the tone of that.
    headline: str
    tone: str = ""
    sentences: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    #: Cards that have gone by, for someone who could not see them.
    gone_by: tuple[Card, ...] = ()

    def prompt(self, number: int) -> Prompt:
        if not self.choices:
            return Prompt(Topic.PENDING)
        is_spelt = not all(choice.key.isalpha() for choice in self.choices)
        keys = (
            c.label if is_spelt else f"{c.key.replace('enter', 'Enter')} for {c.label}" for c in self.choices
        )
        options = f"({', '.join(keys)}; {DONE.key} to stop)"
        piles = [f"{pile.label}: {pile.said}." for pile in self.piles if not self.tone]
        cards = [f"The cards: {card_names(self.gone_by)}."] if self.gone_by else []
        said = (
            [self.headline, *self.sentences, self.score] if self.tone else [*self.sentences, *cards, *piles]
        )
        asked = self.headline if not self.tone else "Go on?" if NEXT in self.choices else "Which?"
        question = f"{' '.join(filter(None, said))}\n{asked} {options}"
        return Prompt(
            *(Topic.PRACTICE, number, "PRACTICE", self.headline, question, (*self.choices, DONE)),
            spelt=is_spelt,
            nudge=f"Please answer with one of these: {options[1:-1]}.",
        )
