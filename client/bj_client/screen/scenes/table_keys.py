"""Which key at the table gives which of the prompt's answers."""

import unicodedata

from bj_client.present.bets.amounts import Stakes, preview, stepped
from bj_client.present.keys import OPEN_FIELD, QUIT, RESERVED, key_help
from bj_client.present.news import News
from bj_client.present.prompts.prompt import BETS_CLOSED, Prompt, Topic
from bj_client.present.prompts.trick_prompt import NOT_NOW
from bj_client.screen.key_guard import KeyGuard, is_foreign, is_text
from bj_client.session.session import Session
from bj_client.terminal.lines import clip
from bj_protocol.chips import format_chips
from bj_protocol.errors import Refusal
from bj_protocol.reactions import REACTIONS
from bj_protocol.text import clean

KEY_HELP = key_help(
    betting=[("← →", "The same, by one chip")],
    own=[
        ("T", "Chat. PgUp and PgDn scroll back"),
        ("E, 1 to 6", f"React: {', '.join(REACTIONS.values())}"),
        ("/", "Type a command; Tab completes it"),
        ("C", "Switch the colours"),
    ],
    skip="any key",
)

REACT = "e"
#: The reaction that each key picks, once `REACT` has been pressed.
PICKS = {str(number): emoji for number, emoji in enumerate(REACTIONS, 1)}

_CLEARS = ("escape", "c-u", "c-w")
_SIGNS = ("+", "-")
_LONGEST_ENTRY = 24
_ARROWS = {"up": 1, "down": -1, "right": 1, "left": -1}


class TableKeys:
    def __init__(self, session: Session, guard: KeyGuard) -> None:
        #: A bet, a count or an ace's value, as far as it is typed.
        self.entry = ""
        self.is_picking = False
        self._presenter, self._answers, self._guard = session.presenter, session.answers, guard
        self._run = session.commands.run
        #: The arrows made the entry, so typing starts another.
        self._stepped = False
        self._is_bet = False

    @property
    def can_react(self) -> bool:
        """Not within an amount, nor where digits are the answer: a stray E would turn an ace's 11 into 1."""
        return not (self._typed or self._answers.prompt.spelt)

    def drop_entry(self) -> None:
        """Forget what was typed, since the question that it was for has gone."""
        if self.entry:
            if self._is_bet:
                self._answers.front.tell(News(f"Your {self.entry} was not placed in time, so it is cleared."))
            self.entry = ""
            self._guard.note_lost_start()

    def put_back(self, amount: int) -> None:
        if not self.entry and self._answers.prompt.stakes:
            self._enter(format_chips(amount), stepped=True)

    def _enter(self, entry: str, *, stepped: bool = False) -> None:
        if not self.entry:
            self._is_bet = self._answers.prompt.stakes is not None
        self.entry, self._stepped = entry, stepped

    def press(self, key: str) -> bool:
        """Returns whether the table had a use for the key."""
        prompt = self._answers.prompt
        if self.is_picking and self._pick(unicodedata.normalize("NFKC", key).lower()):
            pass
        elif key.lower() == REACT and self.can_react and not self._guard.amount_lost_start:
            self.is_picking = True
        elif side := next((side for side in prompt.sides if side.key == key.lower()), None):
            self._answers.choose(prompt, side)
        elif self._guard.amount_lost_start and (prompt.topic != Topic.MOVE or prompt.spelt):
            self._presenter.skip()
            self._refuse_rest()
        elif prompt.targets and key.lower() == NOT_NOW.key:
            self.entry = ""
            self._answers.choose(prompt, NOT_NOW)
        elif self.entry and (is_text(key) or key in ("backspace", "enter", *_CLEARS)):
            self._type(key, prompt)
        elif key.lower() in (*OPEN_FIELD, "?"):
            return False
        elif prompt.targets and key in _ARROWS:
            keys = [choice.key for choice in prompt.choices if choice.number]
            step = 1 if key in ("down", "right") else -1
            at = keys.index(self.entry) + step if self.entry in keys else min(0, step)
            self._enter(keys[at % len(keys)], stepped=True)
        elif self._presenter.is_dealing and prompt.topic not in (Topic.MOVE, Topic.TRICK):
            self._presenter.skip()
            if key.isdecimal():
                self._refuse_rest()
            elif _begins_amount(key):
                self._guard.note_lost_start()
            elif key in _ARROWS:
                self._guard.note_stray()
            return key.lower() != QUIT
        elif prompt.stakes and key in _ARROWS:
            self._step(key, prompt.stakes)
        elif (prompt.stakes and _begins_amount(key)) or (prompt.spelt and (key.isdecimal() or key in _SIGNS)):
            self._type(key, prompt)
        elif key == "enter" and (prompt.stakes or prompt.spelt):
            self._answer("", prompt)
        else:
            if prompt.stakes and is_text(key):
                self._guard.note_stray()
            elif key.isdecimal() and prompt.topic != Topic.MOVE:
                self._refuse_rest()
            return self._choose(unicodedata.normalize("NFKC", key).lower(), prompt)
        return True

    def paste(self, text: str) -> None:
        """A paste goes into the amount, and never places a bet by itself."""
        text, self.is_picking = text.strip(), False
        self._presenter.skip()
        prompt = self._answers.prompt
        if (prompt.stakes or prompt.spelt) and len(text) <= _LONGEST_ENTRY and len(text.splitlines()) == 1:
            self._enter(self._typed + clean(text))
        else:
            self._guard.note_stray()
            self._answers.refuse("That paste is no answer here, so it was dropped. T opens the chat.")

    def _pick(self, key: str) -> bool:
        """Any key closes the picker. One that could be no part of a bet goes on to its usual work."""
        self.is_picking = False
        if key in PICKS:
            self._run(f"/react {PICKS[key]}")
        if key.isdecimal():
            self._guard.note_pick()
        return key.isdecimal() or key in (REACT, "escape", "enter")

    def _refuse_rest(self) -> None:
        if not self._guard.amount_lost_start:
            self._guard.note_lost_start()
        self._answers.refuse("Your first key only skipped ahead, or came too early. Type it again.")

    def _choose(self, key: str, prompt: Prompt) -> bool:
        if choice := next((c for c in (*prompt.choices, *prompt.barred) if key in (c.key, c.id)), None):
            self._answers.choose(prompt, choice)
        return choice is not None

    def _step(self, key: str, stakes: Stakes) -> None:
        seat = self._presenter.seat
        start = preview(self.entry, stakes)[0] or (seat.bet if seat else 0) or stakes.repeat
        if amount := stepped(start, _ARROWS[key], stakes, fine=key in ("left", "right")):
            self._enter(format_chips(amount), stepped=True)

    @property
    def _typed(self) -> str:
        return "" if self._stepped else self.entry

    def _type(self, key: str, prompt: Prompt) -> None:
        if key == "enter":
            entry, self.entry = self.entry, ""
            self._answer(entry, prompt)
        elif key in ("backspace", *_CLEARS):
            self.entry = self.entry[:-1] if key == "backspace" else ""
        else:
            self._enter(clip(self._typed + key, _LONGEST_ENTRY))
        self._stepped = False

    def _answer(self, entry: str, prompt: Prompt) -> None:
        if prompt.spelt:
            try:
                self._answers.choose(prompt, prompt.read(entry))
            except Refusal as refusal:
                self._answers.refuse(refusal.message)
        elif prompt.stakes is None:
            self._answers.refuse(BETS_CLOSED)
        elif not entry and prompt.stakes.repeat and self._guard.hasty_enter:
            self._answers.refuse("Nothing was bet. Type an amount, or press Enter again to repeat.")
        elif entry or prompt.question:
            self._answers.bet(prompt.stakes, entry)


def _begins_amount(key: str) -> bool:
    plain = unicodedata.normalize("NFKC", key).lower()
    return is_text(key) and not is_foreign(plain) and plain not in RESERVED
