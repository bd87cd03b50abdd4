"""Being a gateway: a child of `bj-server`, whose first line is `listening PORT`, or why not."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, suppress

from bj_client.errors import ClientError
from bj_client.portable import run


def run_as_child(serving: Callable[[], AbstractAsyncContextManager[int]]) -> None:
    """Serve, on the port that `serving` yields, until standard input closes."""
    stopped = Future[None]()

    def stop(*_: object) -> None:
        with suppress(InvalidStateError):
            stopped.set_result(None)

    def stop_at_end_of_input() -> None:
        with suppress(OSError):
            while os.read(sys.stdin.fileno(), 4096):
                pass
        stop()

    async def serve() -> None:
        threading.Thread(target=stop_at_end_of_input, daemon=True).start()
        async with serving() as port:
            print(f"listening {port}", flush=True)
            await asyncio.wrap_future(stopped)

    # The server's terminal signals both processes, and the server must freeze its tables before we go.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
    logging.basicConfig(format="%(message)s")
    try:
        # On the main thread every visitor's screen would take the host's SIGWINCH for its own.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(run, serve()).result()
    except ClientError as error:
        sys.exit(error.message)
