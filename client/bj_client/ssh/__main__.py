"""The gateway's process, as `bj-server --ssh` starts it. Its first line is `listening PORT`, or why not."""

import asyncio
import logging
import os
import signal
import sys
import threading
import warnings
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import click

from bj_client.errors import ClientError
from bj_client.link.address import parse_address

# These describe the host's terminal, and would override what each visitor's can show.
_HOST_COLOURS = ("NO_COLOR", "COLORTERM", "PROMPT_TOOLKIT_COLOR_DEPTH")


@click.command()
@click.option("--server", required=True, help="The address of the server's listener for the gateway.")
@click.option("--data", required=True, type=click.Path(path_type=Path), help="Where its keys are kept.")
@click.option("--host", help="The interface to listen on; all of them by default.")
@click.option("--port", required=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--per-address", default=0, type=click.IntRange(0), help="Connections from one address.")
def main(server: str, data: Path, host: str | None, port: int, per_address: int) -> None:
    """Serve the game over SSH until standard input closes."""
    stopped = Future[None]()

    def stop(*_: object) -> None:
        with suppress(InvalidStateError):
            stopped.set_result(None)

    def stop_at_end_of_input() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        stop()

    # The server's terminal signals both processes, and the server must freeze its tables before we go.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    for name in _HOST_COLOURS:
        os.environ.pop(name, None)
    logging.basicConfig(format="%(asctime)s SSH gateway: %(message)s", datefmt="%H:%M:%S")
    # Importing asyncssh warns of its own old ciphers, which would land above the host's invitation.
    warnings.filterwarnings("ignore", module="asyncssh")
    from bj_client.ssh.gateway import Setup, serving

    async def serve() -> None:
        async with serving(Setup(parse_address(server), data, host, port, per_address)) as gateway:
            click.echo(f"listening {gateway.port}")
            await asyncio.wrap_future(stopped)

    try:
        # On the main thread every visitor's application would take the host's SIGWINCH for its own.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, serve()).result()
    except ClientError as error:
        click.echo(error.message)
        sys.exit(1)


if __name__ == "__main__":
    main()
