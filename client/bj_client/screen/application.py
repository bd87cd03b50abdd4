"""The prompt_toolkit application: one canvas, one text field, and the keys and clicks that reach them."""

import asyncio
import os
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    ConditionalContainer,
    Float,
    FloatContainer,
    FormattedTextControl,
    Layout,
    Window,
)
from prompt_toolkit.layout.controls import BufferControl
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.processors import AfterInput, ConditionalProcessor, PasswordProcessor
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import DynamicStyle

from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.keyboard import LONGEST_PASTE
from bj_client.screen.themes import style_of
from bj_client.terminal.lines import width_of
from bj_protocol.text import clean_so_far

_KEY_NAMES: dict[str, str] = {
    **{Keys.ControlM: "enter", Keys.ControlJ: "enter", Keys.ControlH: "backspace", Keys.ControlI: "tab"},
    **{Keys.ScrollUp: "pageup", Keys.ScrollDown: "pagedown"},
}
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}


class Field(NamedTuple):
    """A line being typed. While one is open, no letter reaches the scene."""

    label: str
    #: Gets the text on Enter, or None on Escape.
    done: Callable[[str | None], None]
    placeholder: str = ""
    secret: bool = False
    complete: Callable[[str], list[str]] | None = None


class Owner(Protocol):
    @property
    def theme(self) -> str: ...

    def draw(self, canvas: Canvas) -> None: ...

    def press(self, key: str) -> None:
        """Take a key: a character as typed, or a name such as `enter`, `escape`, `up` or `c-c`."""

    def paste(self, text: str) -> None: ...


class ScreenApp:
    def __init__(self, owner: Owner, *, ascii_only: bool) -> None:
        self.field: Field | None = None
        #: What Ctrl-Z does, where there is a shell to go back to.
        self.suspend: Callable[[], None] = lambda: None
        self._owner = owner
        self._ascii_only = ascii_only
        self._choices: list[str] = []
        self._tick: asyncio.TimerHandle | None = None
        self._buffer = Buffer(multiline=False, on_text_changed=self._tidy)
        self._scene_window = CanvasWindow(self._draw, self._click)
        secret = Condition(lambda: bool(self.field and self.field.secret))
        processors = [
            ConditionalProcessor(PasswordProcessor(), secret),
            AfterInput(lambda: self.field.placeholder if self.field and not self.typed else "", "class:dim"),
        ]
        self._field_window = Window(BufferControl(self._buffer, list(processors)), style="class:bar")
        typing = Condition(lambda: self.field is not None)
        while_typing = ConditionalContainer(self._field_window, typing)
        self._float = Float(while_typing, left=0, top=0, width=1, height=1)
        self.toolkit: Application[None] = Application(
            Layout(FloatContainer(self._scene_window, [self._float]), self._scene_window),
            style=DynamicStyle(lambda: style_of(owner.theme)),
            include_default_pygments_style=False,
            key_bindings=self._bindings(typing),
            full_screen=True,
            mouse_support=True,
            color_depth=_colour_depth(),
        )
        # A lone Escape is told from the start of an arrow key by this much silence.
        self.toolkit.ttimeoutlen = 0.05

    async def run(self, on_start: Callable[[], None]) -> None:
        await self.toolkit.run_async(on_start, set_exception_handler=False, handle_sigint=False)

    def stop(self, error: BaseException | None = None) -> None:
        if self.toolkit.future and not self.toolkit.future.done():
            self.toolkit.exit(exception=error) if error else self.toolkit.exit()

    def redraw(self) -> None:
        self.toolkit.invalidate()

    def repaint(self) -> None:
        """Draw every cell again, whatever else has written over them."""
        if self.toolkit.is_running:
            self.toolkit.renderer.clear()
            self.redraw()

    def redraw_in(self, seconds: float | None) -> None:
        if self._tick:
            self._tick.cancel()
        self._tick = None if seconds is None else asyncio.get_running_loop().call_later(seconds, self.redraw)

    @property
    def typed(self) -> str:
        return self._buffer.text

    def open_field(self, field: Field, text: str = "") -> None:
        self.field = field
        self._buffer.reset(Document(text))
        self.toolkit.layout.focus(self._field_window)
        self.toolkit.invalidate()

    def close_field(self, text: str | None) -> None:
        field, self.field = self.field, None
        self.toolkit.layout.focus(self._scene_window)
        if field:
            field.done(text)

    def ring(self) -> None:
        self.toolkit.output.bell()

    def _draw(self, width: int, height: int) -> Canvas:
        colour = self.toolkit.color_depth != ColorDepth.DEPTH_1_BIT
        canvas = Canvas(width, height, ascii_only=self._ascii_only, colour=colour)
        # Linux's own console has the suits and the lines, but no emoji.
        canvas.emoji &= getattr(self.toolkit.output, "term", None) != "linux"
        self._owner.draw(canvas)
        box = canvas.field or Box(0, height - 1, width)
        self._float.left, self._float.top, self._float.width = box.x, max(0, box.y), max(1, box.width)
        return canvas

    def _click(self, key: str) -> None:
        if not self.field or key.startswith("wheel"):
            self._owner.press(key)

    def _bindings(self, typing: Condition) -> KeyBindings:
        bindings = KeyBindings()

        def pass_on(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            if key == Keys.BracketedPaste:
                self._owner.paste(event.data)
            elif key != Keys.Ignore:
                self._owner.press(_KEY_NAMES.get(key, key.value) if isinstance(key, Keys) else key)

        bindings.add(Keys.Any, filter=~typing)(pass_on)
        for key in ("c-c", "pageup", "pagedown"):
            bindings.add(key)(pass_on)
        bindings.add("c-l")(lambda _: self.repaint())
        bindings.add("c-z")(lambda _: self.suspend())
        for key in ("c-m", "c-j"):
            bindings.add(key, filter=typing)(lambda _: self.close_field(self.typed))
        bindings.add("escape", filter=typing, eager=True)(lambda _: self.close_field(None))
        bindings.add("tab", filter=typing)(lambda _: self._complete())
        return bindings

    def _complete(self) -> None:
        """Each further Tab offers the next choice."""
        if not (self.field and self.field.complete):
            return
        if self.typed in self._choices and len(self._choices) > 1:
            self._choices.append(self._choices.pop(0))
        else:
            self._choices = self.field.complete(self.typed)
        if self._choices:
            self._buffer.document = Document(self._choices[0])

    def _tidy(self, buffer: Buffer) -> None:
        """A paste may hold anything, and any amount of it."""
        text = clean_so_far(buffer.text[:LONGEST_PASTE])
        if text != buffer.text:
            buffer.document = Document(text, min(buffer.cursor_position, len(text)))


def _colour_depth() -> ColorDepth | None:
    """The terminal's colours, or None to leave them to prompt_toolkit, which never finds true colour."""
    if ColorDepth.from_env() is None and os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return ColorDepth.DEPTH_24_BIT
    return ColorDepth.from_env()


@lru_cache(maxsize=4096)
def _char(glyph: str, style: str) -> Char:
    """prompt_toolkit would add up an emoji's parts, and skip the cells behind it."""
    char = Char(glyph, style)
    char.width = width_of(glyph)
    return char


class CanvasWindow(Window):
    """A window that fills the terminal. It copies cells itself, since laying out text is far slower."""

    def __init__(self, draw: Callable[[int, int], Canvas], press: Callable[[str], None]) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._draw, self._press = draw, press
        self._canvas = Canvas(0, 0)
        self._rows: dict[int, dict[int, Char]] = {}

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        before, canvas = self._canvas, self._draw(width, height)
        self._canvas = canvas
        for y in range(height):
            if y >= before.height or canvas.row(y) != before.row(y):
                self._rows[y] = dict(enumerate(map(_char, *canvas.row(y))))
            screen.data_buffer[y].update(self._rows[y])
        screen.height, screen.show_cursor = height, False
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._click)

    def _click(self, event: MouseEvent) -> object:
        key = _WHEEL.get(event.event_type)
        if key and self._canvas.dial and self._canvas.dial.holds(*event.position):
            key = key.removeprefix("wheel-")
        if event.event_type == MouseEventType.MOUSE_UP and event.button != MouseButton.RIGHT:
            key = self._canvas.key_at(*event.position)
        if key is None:
            # This spares a redraw for every move of the mouse.
            return NotImplemented
        self._press(key)
        return None
