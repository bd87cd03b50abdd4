"""The web gateway's process, as `bj-server` starts it at the first browser's visit."""

import click

from bj_client.connection.address import parse_address
from bj_client.gateways.process import run_as_child
from bj_client.gateways.web.gateway import serving
from bj_client.portable import Command


@click.command(cls=Command)
@click.option("--server", required=True, help="The address of the server's listener for the gateway.")
@click.option("--card-seconds", required=True, type=float, help="About how long a card is shown for.")
def main(server: str, card_seconds: float) -> None:
    """Play for browsers until standard input closes."""
    run_as_child(lambda: serving(parse_address(server), card_seconds))


if __name__ == "__main__":
    main()
