"""One SSH session: the full-screen client on a visitor's terminal, or a sentence on why not."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from bj_client.errors import ClientError
from bj_client.saved.home import Home
from bj_client.screen.keyboard import Keyboard
from bj_client.screen.screen import Screen
from bj_client.session.launch import Launch
from bj_client.session.session import SentAway
from bj_protocol.errors import Refusal
from bj_protocol.text import clean

log = logging.getLogger(__name__)

#: A visitor who is this far behind has stopped reading. They are cut off, and their seat is held.
UNSENT_BYTES = 2**20
#: However fast a visitor types or resizes, they get no more frames than this.
FRAMES_PER_SECOND = 30

NO_COMMANDS = "This is a blackjack table, and runs no commands. Connect again with nothing after the address."
NO_TERMINAL = "The game needs a terminal. Connect again from one, with ssh -t."
DUMB_TERMINAL = "The game needs a terminal that can move its cursor. Try again with TERM=xterm."
INPUT_ENDED = "Your input ended, so the game has too."
FAULT = "Something went wrong on the host's side. Connect again, and tell the host."
#: Every cell costs the one process that draws for all visitors.
LARGEST = Size(rows=100, columns=300)
USUAL = Size(rows=24, columns=80)

_RICH_TERMINALS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(self, launch: Launch, home: Home, on_close: Callable[["Channel"], None]) -> None:
        #: The screen's task. It outlasts the channel by as long as it takes to leave the server.
        self.playing: asyncio.Task[str | None] | None = None
        self._launch, self._home = launch, home
        self._on_close = on_close
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._keyboard = Keyboard(self._fail)
        self._screen: Screen | None = None
        self._why_ended = ""

    @property
    def environment_bytes(self) -> int:
        variables = self._channel.get_environment_bytes() if self._channel else {}
        return sum(len(name) + len(value) for name, value in variables.items())

    def end(self, why: str) -> None:
        """Restore the terminal and stop the screen. The seat is held, as for a dropped connection."""
        if self.playing is None:
            self.part(why, 1)
        elif not self._why_ended:
            self._why_ended = why
            self.playing.cancel()

    def part(self, line: str | None, status: int) -> None:
        """Print the last line and close. Only the first call counts."""
        if channel := self._channel:
            if line:
                newline = "\n" if channel.get_terminal_type() is None else "\r\n"
                self._send(clean(line) + newline, asyncssh.EXTENDED_DATA_STDERR if newline == "\n" else None)
            channel.exit(status)

    # What asyncssh tells us. A subsystem, such as sftp, is refused by its default.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(UNSENT_BYTES)

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        self.end(INPUT_ENDED)
        self._on_close(self)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """A command is accepted only so that the refusal can be a sentence."""
        return True

    def session_started(self) -> None:
        assert self._channel is not None
        term = self._channel.get_terminal_type()
        if self._channel.get_command() is not None:
            self.part(NO_COMMANDS, 1)
        elif term is None:
            self.part(NO_TERMINAL, 1)
        elif term.lower() in ("dumb", "unknown"):
            self.part(DUMB_TERMINAL, 1)
        else:
            self.playing = asyncio.create_task(self._play(self._channel, term.lower()))
            self.playing.add_done_callback(self._played)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._keyboard.feed(data)

    def eof_received(self) -> bool:
        self.end(INPUT_ENDED)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._screen:
            self._screen.app.redraw()

    def pause_writing(self) -> None:
        assert self._channel is not None
        cast(asyncssh.SSHServerConnection, self._channel.get_extra_info("connection")).abort()

    # The screen

    async def _play(self, channel: asyncssh.SSHServerChannel[bytes], term: str) -> str | None:
        def size() -> Size:
            return size_of(*channel.get_terminal_size()[:2])

        colours = colours_of(term, channel.get_environment_bytes())
        output = Vt100_Output(cast(TextIO, _Stream(self._send)), size, term, colours, enable_cpr=False)
        with create_app_session(self._keyboard, output):
            self._screen = Screen(self._launch, self._home)
            app = self._screen.app.toolkit
            app.min_redraw_interval = 1 / FRAMES_PER_SECOND
            app.terminal_size_polling_interval = None
            return await self._screen.run()

    def _played(self, playing: asyncio.Task[str | None]) -> None:
        clear_typeahead(self._keyboard)
        if playing.cancelled():
            self.part(self._why_ended, 1)
        elif (error := playing.exception()) is None:
            self.part(playing.result(), 0)
        elif isinstance(error, SentAway):
            self.part(f"{error.message} {error.farewell}", 1)
        elif isinstance(error, ClientError | Refusal) and error.code != "client_fault":
            self.part(error.message, 1)
        else:
            log.error("A visitor's screen failed.", exc_info=error)
            self.part(FAULT, 1)

    def _fail(self, error: Exception) -> None:
        if not self._why_ended:
            log.error("A visitor's key failed.", exc_info=error)
            self.end(FAULT)

    def _send(self, text: str, stream: int | None = None) -> None:
        if self._channel:
            # A screen draws once more as it ends, when its visitor may have gone.
            with suppress(BrokenPipeError):
                self._channel.write(text.encode(errors="replace"), stream)


def size_of(columns: int, rows: int) -> Size:
    """The size to draw at. A client that does not know its own says 0."""
    return Size(min(rows or USUAL.rows, LARGEST.rows), min(columns or USUAL.columns, LARGEST.columns))


def colours_of(term: str, environment: Mapping[bytes, bytes]) -> ColorDepth:
    """`environment` is what the visitor's ssh chose to send."""
    if environment.get(b"NO_COLOR") or (term.startswith("vt") and term[2:3].isdigit()) or "mono" in term:
        return ColorDepth.DEPTH_1_BIT
    if environment.get(b"COLORTERM") in (b"truecolor", b"24bit") or any(t in term for t in _RICH_TERMINALS):
        return ColorDepth.DEPTH_24_BIT
    return ColorDepth.DEPTH_8_BIT if "256" in term else ColorDepth.DEPTH_4_BIT


class _Stream:
    encoding = "utf-8"

    def __init__(self, send: Callable[[str], None]) -> None:
        self.write = send

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True
