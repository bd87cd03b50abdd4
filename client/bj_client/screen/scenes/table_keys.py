"""Which key at the table gives which of the prompt's answers."""

import unicodedata

from bj_client.present.bets.amounts import Stakes, preview, stepped
from bj_client.present.keys import key_help
from bj_client.present.prompts.prompt import BETS_CLOSED, Prompt, Topic
from bj_client.present.words.news import Tone
from bj_client.screen.key_guard import KeyGuard, is_foreign, is_text
from bj_client.session.session import Session
from bj_client.terminal.lines import clip
from bj_protocol.chips import format_chips
from bj_protocol.errors import Refusal
from bj_protocol.text import clean

KEY_HELP = key_help(
    betting=[("← →", "The same, by one chip")],
    own=[
        ("T", "Chat. PgUp and PgDn scroll back"),
        ("/", "Type a command; Tab completes it"),
        ("C", "Switch the colours"),
    ],
    skip="any key",
)

_SHORTCUT_KEYS = frozenset("hsdprynotuzglmcq/? ")
_CLEARS = ("escape", "c-u", "c-w")
_SIGNS = ("+", "-")
_LONGEST_ENTRY = 24
_ARROWS = {"up": 1, "down": -1, "right": 1, "left": -1}


class TableKeys:
    def __init__(self, session: Session, guard: KeyGuard) -> None:
        #: A bet, a count or an ace's value, as far as it is typed.
        self.entry = ""
        self._session, self._guard = session, guard
        #: The arrows made the entry, so typing starts another.
        self._stepped = False

    def drop_entry(self) -> None:
        """The question that it was for has gone."""
        if self.entry:
            self.entry = ""
            self._guard.note_tear()

    def put_back(self, amount: int) -> None:
        if not self.entry and self._session.prompt.stakes:
            self.entry, self._stepped = format_chips(amount), True

    def press(self, key: str) -> bool:
        """Whether it had a use for the key."""
        session, prompt = self._session, self._session.prompt
        if side := next((side for side in prompt.sides if side.key == key.lower()), None):
            session.choose(prompt, side)
        elif self._guard.torn_amount and (prompt.topic != Topic.MOVE or prompt.spelt):
            session.shown.paced.skip()
            self._tear()
        elif self.entry and (is_text(key) or key in ("backspace", "enter", *_CLEARS)):
            self._type(key, prompt)
        elif key.lower() in ("t", "/", "?"):
            return False
        elif session.shown.paced.busy and prompt.topic != Topic.MOVE:
            session.shown.paced.skip()
            if key.isdecimal():
                self._tear()
            elif _begins_amount(key):
                self._guard.note_tear()
            elif key in _ARROWS:
                self._guard.note_stray()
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
                self._tear()
            return self._press_shortcut(unicodedata.normalize("NFKC", key).lower(), prompt)
        return True

    def paste(self, text: str) -> None:
        """It goes into the amount, and never places a bet by itself."""
        session, text = self._session, text.strip()
        session.shown.paced.skip()
        prompt = session.prompt
        if (prompt.stakes or prompt.spelt) and len(text) <= _LONGEST_ENTRY and len(text.splitlines()) == 1:
            self.entry, self._stepped = self._typed + clean(text), False
        else:
            self._guard.note_stray()
            session.tell("That paste is no answer here, so it was dropped. T opens the chat.", Tone.REFUSAL)

    def _tear(self) -> None:
        if not self._guard.torn_amount:
            self._guard.note_tear()
        self._session.tell(
            "Your first key only skipped ahead, or came too early. Type it again.", Tone.REFUSAL
        )

    def _press_shortcut(self, key: str, prompt: Prompt) -> bool:
        session, seat = self._session, self._session.shown.seat
        if choice := next((c for c in (*prompt.choices, *prompt.barred) if key in (c.key, c.id)), None):
            session.choose(prompt, choice)
        elif key == "o":
            session.do(session.show_odds())
        elif key == "z" and seat:
            session.do(session.client.sit_out(not seat.sitting_out))
        elif key == "escape":
            session.leave_table()
        else:
            return False
        return True

    def _step(self, key: str, stakes: Stakes) -> None:
        seat = self._session.shown.seat
        start = preview(self.entry, stakes)[0] or (seat.bet if seat else 0) or stakes.repeat
        if amount := stepped(start, _ARROWS[key], stakes, fine=key in ("left", "right")):
            self.entry, self._stepped = format_chips(amount), True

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
            self.entry = clip(self._typed + key, _LONGEST_ENTRY)
        self._stepped = False

    def _answer(self, entry: str, prompt: Prompt) -> None:
        session = self._session
        if prompt.spelt:
            try:
                session.choose(prompt, prompt.read(entry))
            except Refusal as refusal:
                session.tell(refusal.message, Tone.REFUSAL)
        elif prompt.stakes is None:
            session.tell(BETS_CLOSED, Tone.REFUSAL)
        elif not entry and prompt.stakes.repeat and self._guard.hasty_enter:
            session.tell("Nothing was bet. Type an amount, or press Enter again to repeat.", Tone.REFUSAL)
        elif entry or prompt.question:
            session.bet(prompt.stakes, entry)


def _begins_amount(key: str) -> bool:
    """Any key does that has no other use at a table, so that nothing typed before Enter is passed over."""
    plain = unicodedata.normalize("NFKC", key).lower()
    return is_text(key) and not is_foreign(plain) and plain not in _SHORTCUT_KEYS
