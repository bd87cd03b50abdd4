"""`/count`: the Hi-Lo count on show, or hidden and asked for now and then."""

import random

from bj_client.coach.lessons.counting import TAGS_IN_WORDS, count_text, why_counting_fails
from bj_client.coach.solver.count import counts_at
from bj_client.present.answers import Choice
from bj_client.present.news import News, Step
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.saved.home import Home
from bj_protocol.view import View

MODES = ("on", "quiz", "off")
#: A quiz asks again after this many rounds.
QUIZ_ROUNDS = (2, 5)
_ANSWERS = 4
_QUIZ = "What is the running count?"
_KEEP_IT = "The count shows until the next card. Then keep it yourself: you will be asked every few rounds."


class Counter:
    """One player's count. It is read from the view, so a reconnection loses none of it.

    Only `on_show` gives it, since a sentence stays on the screen after the next card has come.
    """

    def __init__(self, home: Home) -> None:
        self._home = home
        self._rounds_to_quiz = QUIZ_ROUNDS[0]
        #: The table and the count of the open question.
        self._asked: tuple[str, int] | None = None
        self._right = self._answers = 0
        #: In a quiz, the count is on show for as long as the shoe stays at this place.
        self._shown_at: object = None

    @property
    def mode(self) -> str:
        return mode if (mode := self._home.recall("count")) in MODES else "off"

    def on_show(self, view: View | None) -> str:
        if not (view and view.settings.coach) or self.mode == "off":
            return ""
        if self.mode == "quiz" and self._shown_at != _place(view):
            return ""
        running, true = counts_at(view)
        return f"count {count_text(running)}, true {count_text(true, 1)}"

    def switch(self, mode: str, view: View) -> News:
        """Change the mode, and return what to tell the player."""
        before = self.mode
        self._home.remember("count", mode)
        if mode == "off":
            return News("The count is off.")
        self._asked, self._shown_at = None, _place(view)
        said = [_KEEP_IT if mode == "quiz" else "The count is on."]
        if before == "off":
            said.append(TAGS_IN_WORDS)
        others = Step("/count quiz hides it and tests you, and /count off ends it.")
        text = " ".join(filter(None, [*said, self.caution(view)]))
        return News(text, step=others if before != mode == "on" else None)

    def caution(self, view: View) -> str | None:
        if self.mode == "off" or not view.settings.coach:
            return None
        return "Stacked cards are not counted." if view.settings.stacked else why_counting_fails(view.rules)

    def question(self, view: View) -> Prompt | None:
        """The quiz, if one is due. Call this once a round, as bets open."""
        if self.mode != "quiz" or not (view.settings.coach and view.shoe and view.shoe.cards):
            self._asked = None
            return None
        self._rounds_to_quiz -= 1
        if self._rounds_to_quiz > 0 or self.on_show(view):
            return None
        running = counts_at(view)[0]
        self._rounds_to_quiz, self._asked = random.randint(*QUIZ_ROUNDS), (view.table, running)
        return _quiz(view, count_choices(running))

    def mark(self, answer: int, view: View) -> str:
        """Mark an answer. The count as it stood at the question is right too, if cards have come since."""
        running = counts_at(view)[0]
        is_right, self._asked = answer == running or self._asked == (view.table, answer), None
        self._right, self._answers = self._right + is_right, self._answers + 1
        self._shown_at = _place(view)
        wrong = f"No: that was {abs(answer - running)} too {'high' if answer > running else 'low'}."
        return f"{'Right.' if is_right else wrong} That is {self._right} of {self._answers} right."


def _place(view: View) -> object:
    """It changes with every card that is shown, and with every shuffle."""
    return view.table, view.shoe and (view.shoe.number, sum(view.shoe.seen))


def count_choices(right: int) -> tuple[Choice, ...]:
    """A few counts around the right one, so that a tap will do. Each choice's id is its number."""
    lowest = right - random.randrange(_ANSWERS)
    return tuple(
        Choice(f"{count:+}", count_text(count), (str(count).replace("-", "\N{MINUS SIGN}"),))
        for count in range(lowest, lowest + _ANSWERS)
    )


def _quiz(view: View, choices: tuple[Choice, ...]) -> Prompt:
    *first, last = (choice.label for choice in choices)
    which = f"{', '.join(first)} or {last}"
    question, nudge = f"{_QUIZ} ({which})", f"First the running count: is it {which}?"
    return Prompt(Topic.COUNT, view.round, "QUIZ", _QUIZ, question, choices, spelt=True, nudge=nudge)
