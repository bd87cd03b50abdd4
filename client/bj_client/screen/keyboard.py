"""A terminal's bytes as key presses, at no more than a person's pace.

prompt_toolkit's own parser trusts its terminal: it keeps any paste whole, at a cost that grows with its
square, caches every prefix it has seen, and spells out a sequence that it does not know as keys.
"""

import asyncio
import codecs
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from prompt_toolkit.input import Input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

#: More keys than this at once, or faster than this for long, were not typed.
KEYS_AT_ONCE, KEYS_PER_SECOND = 64, 100
#: A paste without brackets is over after this much silence.
QUIET_SECONDS = 0.5
#: The silence after which we stop waiting for a paste's closing bracket.
BRACKET_SECONDS = 5.0
#: No field holds more.
LONGEST_PASTE = 400

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(?:\[M...|\[\[[A-E]|\[[0-?]{0,24}[$@-~]|O.)", re.DOTALL)
_KEY = re.compile(f"{_SEQUENCE.pattern}|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]{0,24}|O)?\Z", re.DOTALL)
# prompt_toolkit raises on any other shape of mouse report.
_MOUSE = re.compile(r"\x1b\[(?:<?[0-9]{1,3};[0-9]{1,3};[0-9]{1,3}[mM]|M[ #`a]..)", re.DOTALL)
_MOUSE_MOVE = re.compile(r"\x1b\[<3[2-5];[0-9]{1,4};[0-9]{1,4}M")
# It starts keyboard macros, and a macro that replays the last one twice doubles the work each time.
_CONTROL_X = "\x18"
# What the keypad sends in a terminal that an earlier program has left in application mode.
_KEYPAD = {f"\x1bO{code}": key for code, key in zip("pqrstuvwxyMjklmnoX", "0123456789\r*+,-./=", strict=True)}


class Keyboard(Input):
    """A paste, with brackets or without, becomes one short paste key."""

    def __init__(
        self,
        on_fault: Callable[[Exception], None],
        clock: Callable[[], float] = time.monotonic,
        at_once: int = KEYS_AT_ONCE,
        encoding: str = "utf-8",
    ) -> None:
        self._at_once = at_once
        self._on_fault = on_fault
        self._clock = clock
        self._name = secrets.token_hex(8)
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._keys: list[KeyPress] = []
        self._on_keys: Callable[[], None] | None = None
        self._unfinished = ""
        #: The start of the bracketed paste that is arriving.
        self._paste: str | None = None
        self._flooded = False
        self._allowance = float(at_once)
        self._last_heard = clock()

    def feed(self, data: bytes) -> None:
        self._note_silence()
        text, self._unfinished = self._unfinished + self._decoder.decode(data), ""
        if tail := _UNFINISHED.search(text, max(0, len(text) - 32)):
            text, self._unfinished = text[: tail.start()], tail[0]
        while text and not self._flooded:
            if self._paste is None:
                typed, opened, text = text.partition(_PASTE_START)
                self._type(typed)
                if opened and self._afford(1):
                    self._paste = ""
            else:
                pasted, closed, text = text.partition(_PASTE_END)
                self._paste = (self._paste + pasted)[:LONGEST_PASTE]
                if closed:
                    self._press_paste(self._paste)
                    self._paste = None
        self._announce()

    def _note_silence(self) -> None:
        now = self._clock()
        silence, self._last_heard = now - self._last_heard, now
        self._allowance = min(self._at_once, self._allowance + silence * KEYS_PER_SECOND)
        if self._flooded and silence >= QUIET_SECONDS:
            self._flooded, self._unfinished = False, ""
        if silence >= BRACKET_SECONDS:
            self._paste = None

    def _afford(self, keys: int) -> bool:
        if keys > self._allowance:
            self._flooded = True
        if not self._flooded:
            self._allowance -= keys
        return not self._flooded

    def _type(self, text: str) -> None:
        text = _MOUSE_MOVE.sub("", text)
        keys = [found[0] for found, _ in zip(_KEY.finditer(text), range(self._at_once + 1), strict=False)]
        if not self._afford(len(keys)):
            self._press_paste(_SEQUENCE.sub("", text)[:LONGEST_PASTE])
            return
        for key in keys:
            self._keys += _presses(key)

    def _press_paste(self, text: str) -> None:
        self._keys.append(KeyPress(Keys.BracketedPaste, text))

    def _announce(self) -> None:
        if self._on_keys is None:
            del self._keys[self._at_once :]
        elif self._keys or self._unfinished:
            try:
                self._on_keys()
            except Exception as error:
                self._on_fault(error)

    # As prompt_toolkit's input

    def read_keys(self) -> list[KeyPress]:
        keys, self._keys = self._keys, []
        return keys

    def flush_keys(self) -> list[KeyPress]:
        """A short silence has passed, which tells Escape from the start of a sequence."""
        if self._unfinished != "\x1b" or self._flooded or self._paste is not None:
            return []
        self._unfinished = ""
        return _presses("\x1b")

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self._on_keys = input_ready_callback
        asyncio.get_running_loop().call_soon(self._announce)
        try:
            yield
        finally:
            self._on_keys = None

    def typeahead_hash(self) -> str:
        """Keys that an application leaves unread go to the next one with this name, so it is never reused."""
        return self._name

    @property
    def closed(self) -> bool:
        return False

    def fileno(self) -> int:
        raise NotImplementedError

    def detach(self) -> AbstractContextManager[None]:
        return nullcontext()

    raw_mode = cooked_mode = detach


def _presses(key: str) -> list[KeyPress]:
    key = _KEYPAD.get(key, key)
    if _MOUSE.fullmatch(key):
        return [KeyPress(Keys.Vt100MouseEvent, key)]
    known = ANSI_SEQUENCES.get(key)
    if key == _CONTROL_X or (known is None and len(key) > 1):
        return []
    return [KeyPress(name, key) for name in (known if isinstance(known, tuple) else [known or key])]
