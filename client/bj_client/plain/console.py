"""Standard input and output: lines out, one open prompt, and a line in only when one is wanted."""

import asyncio
import getpass
import io
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import click

from bj_client.present.words.bidi import isolate_names
from bj_client.terminal.lines import CODE, WHOLE, Line, is_said, to_ascii, wrap
from bj_protocol.text import clean

if sys.platform != "win32":
    import termios

_WIDEST, _NARROWEST = 100, 20
# More than any command can carry, so a line that is cut here is refused all the same.
_LONGEST_LINE = 8192


class Leaving(Exception):
    """The player has had enough, or their input has ended."""


class Console:
    """`person` is whether someone types at a terminal, which then echoes for itself."""

    def __init__(self, *, person: bool, brief: bool) -> None:
        self.person = person
        self.brief = brief
        #: The cursor stands after a prompt.
        self.prompting = False
        #: How many lines have been written since the last prompt.
        self.lines_since_prompt = 0
        self._on_terminal = sys.stdout.isatty()
        self._after_blank = True
        self._unheard = False
        self._line: asyncio.Future[str | None] | None = None

    @property
    def draws_codes(self) -> bool:
        return self._on_terminal and not (self.brief or os.environ.get("NO_COLOR"))

    @property
    def width(self) -> int:
        columns = shutil.get_terminal_size().columns if self._on_terminal else 80
        return max(_NARROWEST, min(_WIDEST, columns - 1))

    def say(self, *lines: str, is_chat: bool = False) -> None:
        """Write lines as they are. An empty line is a gap, which is never doubled."""
        for line in lines:
            self.end_prompt()
            if line or not self._after_blank:
                text = "".join(f"{part}\n" for part in self._wrapped(line))
                self._write(text if is_chat else isolate_names(text))
            self._after_blank = not line

    def show(self, page: Iterable[Line]) -> None:
        for line in page:
            match line:
                case [(style, text)] if style in (CODE, WHOLE):
                    shown = click.style(text, fg=16, bg=231) if style == CODE else isolate_names(text)
                    self._write(f"{shown}\n")
                    self._after_blank = False
                case _:
                    spans = (
                        text if is_said(style) or style == "me" else to_ascii(text) for style, text in line
                    )
                    self.say("".join(spans).rstrip())

    def ring(self) -> None:
        if self._on_terminal:
            self._write("\a")

    def prompt(self, text: str) -> None:
        """The answer is typed after the last line of `text`."""
        *lead, last = text.split("\n")
        self.say(*lead)
        self.end_prompt()
        self._write("\n".join(self._wrapped(last)) + " ")
        self.prompting, self._after_blank, self.lines_since_prompt = True, False, 0

    def end_prompt(self) -> None:
        if self.prompting:
            self.prompting = False
            self._write("\n")

    def next_line(self) -> asyncio.Future[str | None]:
        """Start to read, unless a line is already on its way. It is None at the end of input."""
        if self._unheard:
            raise Leaving
        if self._line is None:
            self._line = _on_thread(_read_line)
        return self._line

    @property
    def has_line(self) -> bool:
        return self._line is not None and self._line.done()

    def take_line(self, *, secret: bool = False) -> str:
        """The line that has arrived. Raises `Leaving` at the end of input."""
        assert self._line is not None
        line, self._line = self._line.result(), None
        if line is None:
            self.end_prompt()
            raise Leaving
        if not self.person:
            command = "".join(line.lower().split()[:1])
            echo = "..." if secret else f"{command} ..." if command in ("/host", "/pin") else line
            self._write(f"{'' if self.prompting else '> '}{echo}\n")
        self.prompting = self._after_blank = False
        return line

    async def read(self, prompt: str, *, secret: bool = False) -> str:
        if secret and self.person and sys.platform == "win32":
            self._line = _on_thread(lambda: getpass.getpass(""))
        with _echo(off=secret and self.person):
            self.prompt(prompt)
            await asyncio.wait([self.next_line()])
            return self.take_line(secret=secret)

    def drop_typed_ahead(self) -> None:
        if not self.person:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def _wrapped(self, text: str) -> list[str]:
        """A pipe or a screen reader is better served by whole sentences."""
        text = clean(text)
        if self.brief or not self._on_terminal:
            return [text]
        lines = wrap([("", text)], self.width, indent=2)
        return ["".join(part for _, part in line).rstrip() for line in lines]

    def _write(self, text: str) -> None:
        self.lines_since_prompt += text.count("\n")
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError:
            # The reader has gone, as `head` does. Python would complain again as it exits.
            self._unheard = True
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _read_line() -> str | None:
    """Read unbuffered, to take no more than one line and hold no lock that stops Python from exiting."""
    if sys.stdin is None:
        return None
    buffer = sys.stdin.buffer
    line = (buffer.raw if isinstance(buffer, io.BufferedReader) else buffer).readline()
    return clean(line[:_LONGEST_LINE].decode(sys.stdin.encoding, "replace").rstrip("\r\n")) if line else None


def _on_thread(read: Callable[[], str | None]) -> asyncio.Future[str | None]:
    """Read on a daemon thread: a read cannot be cancelled, and an executor would wait for it at exit."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()

    def run() -> None:
        try:
            text = read()
        except (OSError, EOFError, KeyboardInterrupt):
            text = None
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(line.set_result, text)

    threading.Thread(target=run, daemon=True).start()
    return line


@contextmanager
def _echo(*, off: bool) -> Iterator[None]:
    if sys.platform == "win32" or not off:
        yield
    else:
        before = termios.tcgetattr(sys.stdin)
        quiet = [*before[:3], before[3] & ~termios.ECHO | termios.ECHONL, *before[4:]]
        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
