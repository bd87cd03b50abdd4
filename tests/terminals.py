"""The real full-screen client on a pretend terminal: pyte shows what is drawn."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from bj_client.connection.address import parse_address
from bj_client.saved.home import Home, home_folder
from bj_client.screen.keyboard import Keyboard
from bj_client.screen.screen import Screen
from bj_client.session.launch import Launch
from tests.servers import until

ENTER, ESCAPE, TAB, CTRL_C = "\r", "\x1b", "\t", "\x03"
UP, DOWN, RIGHT, LEFT, PAGE_UP = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[5~"
_STYLE = re.compile(r"\x1b\[[\d;]*m")


class Terminal:
    encoding = "utf-8"

    def __init__(self, keyboard, width, height, colours):
        self.glass = pyte.Screen(width, height)
        #: All that was written, and the text of each frame.
        self.raw = ""
        self.frames = []
        self._lines = {}
        self._stream = pyte.Stream(self.glass)
        self._keyboard, self._colours = keyboard, colours

    def write(self, data):
        self.raw += data
        self._stream.feed(data if self._colours else _STYLE.sub("", data))

    def flush(self):
        self.frames.append(self.text)

    def isatty(self):
        return True

    @property
    def text(self):
        """As pyte's `display`, but only the lines that changed are read again."""
        glass = self.glass
        for y in glass.dirty:
            line = glass.buffer[y]
            self._lines[y] = "".join([line[x].data for x in range(glass.columns)])
        glass.dirty.clear()
        return "\n".join(self._lines[y] for y in range(glass.lines))

    @property
    def session(self):
        return self.screen.front.session

    @property
    def client(self):
        return self.screen.front._client

    def type(self, keys):
        self._keyboard.feed(keys.encode())

    async def shows(self, *texts):
        def showing():
            if self.playing.done():
                raise AssertionError(f"The client ended with {self.playing.result()!r}.")
            return self.frames and all(text in self.frames[-1] for text in texts)

        try:
            await until(showing)
        except TimeoutError:
            raise AssertionError(f"{texts} never showed on:\n{self.text}") from None

    async def answer(self, prompt, keys):
        await self.shows(prompt)
        self.type(keys)

    def find(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.glass.display) if text in line)

    def click(self, text):
        x, y = self.find(text)
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, width, height):
        self.glass.resize(height, width)
        self.screen.app.redraw()


@asynccontextmanager
async def terminal(address, size=(80, 24), card_seconds=0, now=time.monotonic, colours=False, **launch):
    """It deals at once, unless the test is about the pace. `colours` make pyte much slower."""
    keyboard = Keyboard(lambda error: tty.screen.app.stop(error), at_once=500)
    tty = Terminal(keyboard, *size, colours)
    output = Vt100_Output(
        tty,
        lambda: Size(tty.glass.lines, tty.glass.columns),
        default_color_depth=ColorDepth.DEPTH_24_BIT,
        enable_cpr=False,
    )
    with create_app_session(keyboard, output):
        launch = Launch(parse_address(address), card_seconds=card_seconds, **launch)
        tty.screen = Screen(launch, Home(home_folder()), now)
        tty.playing = asyncio.create_task(tty.screen.run())
    try:
        yield tty
    finally:
        tty.playing.cancel()
        await asyncio.wait([tty.playing])
