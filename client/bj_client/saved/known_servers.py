"""The servers played on before, for a `bj-client` that is given no address."""

import time
from contextlib import suppress
from typing import NamedTuple

import click

from bj_client.connection.address import Address, parse_address
from bj_client.errors import ClientError
from bj_client.saved.home import Home
from bj_protocol.text import clean

_MOST_SHOWN = 8
_SOLO = "solo"


class Known(NamedTuple):
    address: Address
    name: str


def note_visit(home: Home, server_id: str, address: Address | None) -> None:
    """An `address` of None stands for the player's own solo server."""
    home.remember(f"address@{server_id}", address.url if address else _SOLO)
    home.remember(f"played@{server_id}", f"{time.time():015.3f}")


def known_servers(home: Home) -> list[Known]:
    """The servers that the player has been to, the latest first."""
    names, known = home.recall_all("name@"), []
    for server in sorted(names, key=lambda server: home.recall(f"played@{server}") or "", reverse=True):
        with suppress(ClientError):
            login = home.logins and home.logins.find(server, names[server])
            url = home.recall(f"address@{server}") or (login and login.addresses and login.addresses[-1])
            if url and url != _SOLO:
                known.append(Known(parse_address(url), clean(names[server])))
    return known[:_MOST_SHOWN]


def ask_where(home: Home) -> Address | None:
    """Ask which server to go to. None means a game alone. Raises `click.Abort`."""
    known = known_servers(home)
    places: dict[str, Address | None] = {str(n): each.address for n, each in enumerate(known, 1)}
    for number, (address, name) in enumerate(known, 1):
        click.echo(f"  {number}  {address.link}  as {name}")
    click.echo(f"  {len(known) + 1}  Solo: just you and the dealer")
    places |= {str(len(known) + 1): None, "s": None, _SOLO: None}
    while True:
        answer = click.prompt("Where to? Type a number, or paste the host's link", default="1").strip()
        if (choice := answer.lower().removesuffix(".")) in places:
            return places[choice]
        if choice in ("q", "quit"):
            raise click.exceptions.Exit
        try:
            if not choice.isdigit():
                return parse_address(answer)
            click.echo(f"The numbers go from 1 to {len(known) + 1}.")
        except ClientError as error:
            click.echo(error.message)
