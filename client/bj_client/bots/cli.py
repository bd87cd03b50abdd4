"""The `bj-bot` command."""

import asyncio
import signal
import sys
from contextlib import suppress

import click

from bj_client.bots.crowd import run_bots
from bj_client.errors import ClientError
from bj_client.portable import Command, run
from bj_protocol import VERSION
from bj_protocol.errors import Refusal
from bj_protocol.rules import MOST_SEATS


@click.command(cls=Command, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("address")
@click.option("--table", help="The table to sit at.  [default: the first]")
@click.option(
    "--count", type=click.IntRange(1, MOST_SEATS), default=1, metavar="N", help="How many bots; 1 by default."
)
@click.option(
    "--rounds", type=click.IntRange(1), metavar="N", help="Play this many rounds, even alone, then leave."
)
@click.option("--password", envvar="BJ_PASSWORD", help="The server's password; or set BJ_PASSWORD.")
@click.version_option(VERSION, prog_name="bj-bot")
def main(address: str, table: str | None, count: int, rounds: int | None, password: str | None) -> None:
    """Seat bots at the server at ADDRESS. They play while a person is there; Ctrl-C sends them home."""

    async def play() -> None:
        if sys.platform != "win32" and (task := asyncio.current_task()):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await run_bots(address, table, count, rounds=rounds, password=password, tell=click.echo)

    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            run(play())
    except (ClientError, Refusal) as error:
        hint = " (--password sets it.)" if error.code == "password_needed" else ""
        click.echo(error.message + hint, err=True)
        sys.exit(1)
