"""The lines that a server prints for the host to send on."""

import sys

import click

from bj_protocol import qr
from bj_server.config.settings import Setup
from bj_server.net import machine
from bj_server.net.link import own_links

_FIREWALL_ASKS = {
    "win32": "If Windows asks about Python, allow it on your kind of network. A new Wi-Fi counts as public.",
    "darwin": "If macOS asks whether Python may accept incoming connections, allow it.",
}


def invitation(setup: Setup, ssh_port: int | None, host_key: str, *, draws: bool) -> str:
    """`draws` says whether the terminal can show a QR code."""
    link, *others = own_links(setup)
    first = machine.addresses_for_friends(setup.host)[0]
    tables = list(setup.config.tables)
    named = ", ".join(tables) if len(tables) <= 8 else f"{len(tables)} tables"
    to = "friends on this network" if setup.share else "your friends"
    text = [f"Blackjack night is open: {named}.", "", *_ways_in(setup, link, to, draws and not setup.share)]
    if others:
        lines = others if setup.web else map(_command, others)
        text += ["If that does not reach you, one of these may:", *(f"    {line}" for line in lines)]
    if ssh_port is not None:
        text += ["Or, for a terminal with nothing installed:", f"    ssh -p {ssh_port} NAME@{first}"]
    if setup.password:
        text.append("They will be asked for the password.")
    if setup.tls:
        text.append("Put the name on your certificate in place of the address, if they differ.")
    if first in ("127.0.0.1", "::1", "localhost"):
        text.append(f"Only this machine can reach {first}; no firewall needs opening.")
    else:
        ports = f"port {setup.port}" if ssh_port is None else f"ports {setup.port} and {ssh_port}"
        text.append(f"If they cannot connect, allow TCP {ports} through this machine's firewall.")
        if asked := _FIREWALL_ASKS.get(sys.platform):
            text.append(asked)
    if setup.share:
        text.append("The link for friends anywhere follows in a moment.")
    elif not setup.public_url:
        text.append("For friends in another town, start with --share.")
    text += ["", host_line(host_key)]
    return "\n".join([*text, f"Chips are kept in {setup.data}. Ctrl-C stops the server.", ""])


def host_line(host_key: str) -> str:
    return f"For the host's commands, type this in your own client: /host {host_key}"


def shared_invitation(setup: Setup, link: str, meaning: str, *, draws: bool) -> str:
    who = "Anyone who has it and the password" if setup.password else "Anyone who has it"
    closing = f"{who} can join, until you type /new-link."
    return "\n".join(["", *_ways_in(setup, link, "friends anywhere", draws), meaning, closing, ""])


def _ways_in(setup: Setup, link: str, to: str, draws: bool) -> list[str]:
    if not setup.web:
        return [f"Send this to {to}:", f"    {_command(link)}"]
    text = [f"Send this to {to}, for a phone or any browser:", f"    {link}"]
    text += ["Or, for a terminal:", f"    {_command(link)}"]
    if draws:
        # Colours 0 and 15 are the terminal's theme's to change; these two are not.
        text += [f"    {click.style(line, fg=16, bg=231)}" for line in qr.half_blocks(qr.modules(link))]
    return text


def _command(link: str) -> str:
    scheme, _, place, path = link.split("/", 3)
    is_bare = scheme == "http:" and not path and place.rpartition(":")[2].isdigit()
    return f"bj-client {place if is_bare else link}"
