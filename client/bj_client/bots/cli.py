"""The `bj-bot` command: several bots at one table, who all sit down before any bets, and leave together."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import click

from bj_client.bots.bot import Bot, Crowd
from bj_client.client import Client
from bj_client.errors import ClientError
from bj_client.portable import Command, run
from bj_client.present.grammar import counted
from bj_protocol import VERSION
from bj_protocol.chips import count_chips
from bj_protocol.errors import Refusal
from bj_protocol.rules import MOST_SEATS


async def run_bots(
    address: str,
    table: str | None,
    count: int,
    *,
    rounds: int | None = None,
    password: str | None = None,
    tell: Callable[[str], object] = lambda text: None,
) -> None:
    """Play until `rounds` are played, the table closes or this is cancelled.

    With no `table` it is the one in the address, or else the first. Raises `ClientError` or `Refusal`.
    """
    crowd = Crowd(address, password, rounds)
    bots = [Bot(crowd) for _ in range(count)]
    try:
        for seated, bot in enumerate(bots):
            await bot.log_in()
            table = table or bot.client.address.table or await _first_table(bot.client)
            try:
                await bot.sit(table)
            except Refusal as refusal:
                raise _no_room(refusal, table, seated) from None
        tell(f"Seated at {table}: {', '.join(bot.client.name for bot in bots)}.")
        async with asyncio.TaskGroup() as group:
            games = [group.create_task(_play(bot, tell)) for bot in bots]
        # The host may send one bot away to free its seat, and the others play on.
        faults = [fault for game in games if (fault := game.result())]
        if faults and len(faults) == count:
            raise faults[0]
    finally:
        await asyncio.gather(*(bot.client.close() for bot in bots))


async def _play(bot: Bot, tell: Callable[[str], object]) -> ClientError | Refusal | None:
    try:
        await bot.play()
    except (ClientError, Refusal) as fault:
        await bot.client.close()
        return fault
    why = "leaves" if bot.client.view else "has lost its seat, and leaves"
    if bot.gave_way:
        why = "gives its seat to a person, and leaves"
        await bot.client.close()
    tell(f"{bot.client.name} {why} with {count_chips(bot.client.balance)}.")
    return None


async def _first_table(client: Client) -> str:
    for listing in await client.list_tables():
        return listing.table
    raise Refusal("no_such_table", "That server lists no table. Name a private one with --table.")


def _no_room(refusal: Refusal, table: str, seated: int) -> Refusal:
    """Reword a refused seat, since the server's own words would tell a bot to watch."""
    if refusal.code == "table_full" and seated:
        problem = f"Table {table} has room for only {counted(seated, 'bot')}: lower --count."
    elif refusal.code == "table_full":
        problem = f"Table {table} is full: pick another with --table."
    elif refusal.code == "tournament_running":
        problem = f"It is too late to join the game at {table}: try again when it is over."
    else:
        return refusal
    return Refusal(refusal.code, problem)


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
