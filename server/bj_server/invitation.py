"""The lines that a server prints for the host to send on."""

from bj_server.config.settings import Setup
from bj_server.net import machine


def invitation(setup: Setup, port: int, ssh_port: int | None, host_key: str) -> str:
    first, *_ = hosts = machine.addresses_for_friends(setup.host)
    places = [f"{f'[{host}]' if ':' in host else host}:{port}" for host in hosts[:4]]
    links = [f"{'https' if setup.tls else 'http'}://{place}/" for place in places]
    commands = [f"bj-client {'wss://' if setup.tls else ''}{place}" for place in places]
    if setup.public_url:
        links.insert(0, setup.public_url)
        commands.insert(0, f"bj-client {setup.public_url}")
    tables = list(setup.config.tables)
    named = ", ".join(tables) if len(tables) <= 8 else f"{len(tables)} tables"
    text = [f"Blackjack night is open: {named}.", ""]
    if setup.web:
        text += ["Send this to your friends, for a phone or any browser:", f"    {links[0]}"]
    text += ["Or, for a terminal:" if setup.web else "Send this to your friends:", f"    {commands[0]}"]
    if others := (links if setup.web else commands)[1:]:
        text += ["If that does not reach you, one of these may:", *(f"    {line}" for line in others)]
    if ssh_port is not None:
        text += ["Or, for a terminal with nothing installed:", f"    ssh -p {ssh_port} NAME@{first}"]
    if setup.password:
        text.append("They will be asked for the password.")
    if setup.tls:
        text.append("Put the name on your certificate in place of the address, if they differ.")
    if first in ("127.0.0.1", "::1", "localhost"):
        text.append(f"Only this machine can reach {first}; no firewall needs opening.")
    else:
        ports = f"port {port}" if ssh_port is None else f"ports {port} and {ssh_port}"
        text.append(f"If they cannot connect, allow TCP {ports} through this machine's firewall.")
    text += ["", f"For the host's commands, type this in your own client: /host {host_key}"]
    return "\n".join([*text, f"Chips are kept in {setup.data}. Ctrl-C stops the server.", ""])
