"""The gateway's process, as `bj-server --ssh` starts it."""

import os
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import click

from bj_client.connection.address import parse_address
from bj_client.gateways.process import run_as_child
from bj_client.portable import Command

# These describe the host's terminal, and would override what each visitor's can show.
_HOST_COLOURS = ("NO_COLOR", "COLORTERM", "PROMPT_TOOLKIT_COLOR_DEPTH")


@click.command(cls=Command)
@click.option("--server", required=True, help="The address of the server's listener for the gateway.")
@click.option("--data", required=True, type=click.Path(path_type=Path), help="Where its keys are kept.")
@click.option("--host", help="The interface to listen on; all of them by default.")
@click.option("--port", required=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--per-address", default=0, type=click.IntRange(0), help="Connections from one address.")
@click.option("--card-seconds", required=True, type=float, help="About how long a card is shown for.")
def main(server: str, data: Path, host: str | None, port: int, per_address: int, card_seconds: float) -> None:
    """Serve the game over SSH until standard input closes."""
    for name in _HOST_COLOURS:
        os.environ.pop(name, None)
    # Importing asyncssh warns of its own old ciphers.
    warnings.filterwarnings("ignore", module="asyncssh")
    from bj_client.gateways.ssh.gateway import Setup, serving

    @asynccontextmanager
    async def on_port() -> AsyncIterator[int]:
        setup = Setup(parse_address(server), data, host or None, port, per_address, card_seconds)
        async with serving(setup) as gateway:
            yield gateway.port

    run_as_child(on_port)


if __name__ == "__main__":
    main()
