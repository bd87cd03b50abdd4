"""Being a gateway: a child of `bj-server`, whose first line is `listening PORT`, or why not."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, suppress

from bj_client.errors import ClientError
from bj_client.portable import run
from bj_process.stdin import ignore_signals, when_input_ends


def run_as_child(serving: Callable[[], AbstractAsyncContextManager[int]]) -> None:
    """Serve, on the port that `serving` yields, until standard input closes."""
    stopped = Future[None]()

    def stop(*_: object) -> None:
        with suppress(InvalidStateError):
            stopped.set_result(None)

    async def serve() -> None:
        async with serving() as port:
            print(f"listening {port}", flush=True)
            await asyncio.wrap_future(stopped)

    # The server must freeze its tables before we go.
    ignore_signals()
    signal.signal(signal.SIGTERM, stop)
    when_input_ends(stop)
    logging.basicConfig(format="%(message)s")
    try:
        # On the main thread every visitor's screen would take the host's SIGWINCH for its own.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(run, serve()).result()
    except ClientError as error:
        sys.exit(error.message)
