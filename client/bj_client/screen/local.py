"""The full screen in the player's own terminal: its input, and the signals that take it away."""

import asyncio
import errno
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from prompt_toolkit.application import create_app_session, in_terminal

from bj_client.saved.home import Home
from bj_client.screen.application import ScreenApp
from bj_client.screen.keyboard import Keyboard
from bj_client.screen.screen import Screen
from bj_client.session.launch import Launch

#: More than anyone types or a script sends, and less than one read of a paste.
_KEYS_AT_ONCE = 500


async def play_on_screen(launch: Launch, home: Home) -> str | None:
    """Play, and return the line to print afterwards. Raises `ClientError`, `Refusal`, or a client's bug."""

    def stop(error: BaseException | None) -> None:
        screen.app.stop(error)

    def on_loop_error(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """Stop, since a printed error would land on the table. A lost socket is the connection's to mend."""
        if isinstance(error := context.get("exception"), Exception) and not isinstance(error, OSError):
            stop(error)

    asyncio.get_running_loop().set_exception_handler(on_loop_error)
    with create_app_session(_keyboard(stop)):
        screen = Screen(launch, home)
        _handle_signals(screen.app)
        try:
            return await screen.run()
        except OSError as error:
            # A terminal that has hung up cannot be restored.
            if error.errno != errno.EIO:
                raise
            return None


if sys.platform == "win32":

    def _handle_signals(app: ScreenApp) -> None:
        """Windows sends no signal that a console program can act on."""

    def _keyboard(stop: Callable[[BaseException], None]) -> Keyboard | None:
        """A console has no stream of bytes, so prompt_toolkit reads it in its own way."""
        return None

else:
    from prompt_toolkit.input.vt100 import cooked_mode, raw_mode

    def _handle_signals(app: ScreenApp) -> None:
        loop = asyncio.get_running_loop()

        async def suspend() -> None:
            async with in_terminal():
                loop.remove_signal_handler(signal.SIGTSTP)
                os.kill(0, signal.SIGTSTP)
                loop.add_signal_handler(signal.SIGTSTP, app.suspend)

        def start_suspending() -> None:
            app.toolkit.create_background_task(suspend())

        app.suspend = start_suspending
        loop.add_signal_handler(signal.SIGTSTP, app.suspend)
        loop.add_signal_handler(signal.SIGCONT, app.repaint)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            loop.add_signal_handler(number, app.stop)
        # As when a connection drops, the seat is held.
        loop.add_signal_handler(signal.SIGHUP, lambda: app.stop(EOFError()))

    def _keyboard(stop: Callable[[BaseException], None]) -> Keyboard | None:
        return _TerminalKeyboard(stop)

    class _TerminalKeyboard(Keyboard):
        def __init__(self, stop: Callable[[BaseException], None]) -> None:
            super().__init__(stop, at_once=_KEYS_AT_ONCE, encoding=sys.stdin.encoding)
            self._stop = stop

        def fileno(self) -> int:
            return sys.stdin.fileno()

        def raw_mode(self) -> AbstractContextManager[None]:
            return raw_mode(self.fileno())

        def cooked_mode(self) -> AbstractContextManager[None]:
            return cooked_mode(self.fileno())

        @contextmanager
        def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
            loop = asyncio.get_running_loop()
            loop.add_reader(self.fileno(), self._read)
            try:
                with super().attach(input_ready_callback):
                    yield
            finally:
                loop.remove_reader(self.fileno())

        def _read(self) -> None:
            data = b""
            with suppress(OSError):
                data = os.read(self.fileno(), 2**16)
            self.feed(data) if data else self._stop(EOFError())
