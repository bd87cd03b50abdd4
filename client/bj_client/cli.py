"""The `bj-client` command."""

import os
import sys
from contextlib import ExitStack
from typing import Any

import click

from bj_client.connection.address import parse_address
from bj_client.errors import ClientError
from bj_client.portable import Command, run
from bj_client.saved.bug_report import report
from bj_client.saved.home import Home, home_folder
from bj_client.saved.known_servers import ask_where
from bj_client.session.front import THEMES
from bj_client.session.launch import Launch
from bj_client.session.session import SentAway
from bj_protocol import VERSION
from bj_protocol.errors import Refusal
from bj_protocol.rules import MOST_SEATS

_SHOW_BOTS = 5


@click.command(cls=Command, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("address", nargs=-1)
@click.option("--name", help="Your name at the table.")
@click.option("--table", help="Go straight to this table.")
@click.option("--password", envvar="BJ_PASSWORD", help="The server's password; or set BJ_PASSWORD.")
@click.option("--pin", help="Your name's PIN, the first time that you play as it from here.")
@click.option("--watch", is_flag=True, help="Watch without taking a seat.")
@click.option("--solo", is_flag=True, help="Play alone, with no server to set up.")
@click.option(
    "--bots", type=click.IntRange(0, MOST_SEATS - 1), default=0, metavar="N", help="With --solo, company."
)
@click.option("--show", is_flag=True, help="With --solo, play the show, against five bots or --bots.")
@click.option("--plain", is_flag=True, help="Play line by line.")
@click.option("--brief", is_flag=True, help="Line by line, in sentences, for screen readers.")
@click.option("--ascii", is_flag=True, help="Draw with ASCII only.")
@click.option("--theme", type=click.Choice(THEMES, case_sensitive=False), help="The colours; remembered.")
@click.version_option(VERSION, prog_name="bj-client")
def main(address: tuple[str, ...], solo: bool, plain: bool, theme: str | None, **flags: Any) -> None:
    """Play blackjack at the server at ADDRESS: the host's link, or host:port.

    With no ADDRESS, pick from the servers that you have played on.
    """
    interactive = sys.stdin is not None and sys.stdin.isatty()
    if (solo and address) or not (solo or address or interactive):
        raise click.UsageError("Give the address that the host sent you, or play alone with --solo.")
    if flags["bots"] and not solo:
        raise click.UsageError("--bots goes with --solo. For a friend's server, use bj-bot.")
    if flags["show"] and not solo:
        raise click.UsageError("--show goes with --solo. On a server, the host starts it with /show.")
    flags["bots"] = flags["bots"] or _SHOW_BOTS * flags["show"]
    flags["ascii"] |= not (sys.stdout.encoding or "").lower().startswith("utf")
    folder = home_folder()
    home = Home(folder)
    if theme:
        home.remember("theme", theme)
    place = None if solo or address else ask_where(home)
    solo = not (place or address)
    try:
        with ExitStack() as stack:
            if solo:
                from bj_client.solo import private_server

                place, flags["password"] = stack.enter_context(private_server(folder / "solo"))
            else:
                place = place or parse_address(" ".join(address))
            launch = Launch(place, interactive=interactive, solo=solo, **flags)
            if plain or launch.brief or not (interactive and _has_screen()):
                from bj_client.plain.run import play_plain

                run(play_plain(launch, home))
            else:
                from bj_client.screen.local import play_on_screen

                if farewell := run(play_on_screen(launch, home)):
                    click.echo(farewell)
    except Exception as error:
        known = isinstance(error, ClientError | Refusal) and error.code != "client_fault"
        click.echo(error if known else report(error, folder), err=True)
        if isinstance(error, SentAway):
            click.echo(error.farewell)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _has_screen() -> bool:
    if not sys.stdout.isatty() or os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return False
    from prompt_toolkit.output import create_output

    try:
        create_output()
    except Exception:
        # Git Bash and its like on Windows have no console, and the error's class exists only there.
        return False
    return True
