"""What the client's commands and gateways need, to read, print and run alike on every system."""

import asyncio
import io
import os
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

import click

from bj_process.stdin import take_input

_T = TypeVar("_T")


class Command(click.Command):
    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A pipe on Windows would otherwise hold only Western European letters.
                stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
        if sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()
        # On Windows click would expand `$`, `%`, `~` and `*`, in a password too.
        options["windows_expand_args"] = False
        return super().main(*args, **options)


class Group(Command, click.Group):
    pass


def run(main: Coroutine[Any, Any, _T]) -> _T:
    """`asyncio.run`, for a program that may wait for its input on a thread."""
    if sys.platform != "win32":
        return asyncio.run(main)
    import winloop

    if sys.stdin is not None and not sys.stdin.isatty():
        sys.stdin = os.fdopen(take_input(), encoding=sys.stdin.encoding, closefd=False)
    # asyncio's own loop there stops listening after one reset connection, and prints a traceback for each.
    with asyncio.Runner(loop_factory=winloop.new_event_loop) as runner:
        return runner.run(main)
