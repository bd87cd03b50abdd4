"""The links that a server prints: those for the host to send on, and the host's own."""

import sys
from dataclasses import dataclass

import click

from bj_protocol import links, qr
from bj_server.accounts.hosts import Hosts
from bj_server.config.settings import Setup
from bj_server.net import machine
from bj_server.net.link import is_for_this_machine, own_links
from bj_server.output import Output

_FIREWALL_ASKS = {
    "win32": "If Windows asks about Python, allow it on your kind of network. A new Wi-Fi counts as public.",
    "darwin": "If macOS asks whether Python may accept incoming connections, allow it.",
}


_CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H"


@dataclass
class Printer:
    """The host's QR code takes the whole screen, so that it never stands beside the friends'."""

    setup: Setup
    ssh_port: int | None
    hosts: Hosts
    output: Output
    #: Enter calls `switch`.
    listens: bool
    _shared: tuple[str, str] | None = None
    _shows_hosts_code: bool = False

    @property
    def _link(self) -> str:
        return self._shared[0] if self._shared else own_links(self.setup)[0]

    def begin(self) -> None:
        self.hosts.key_to_print()
        self._show_invitation()

    def _show_invitation(self) -> None:
        draws, key = self.output.draws, self.hosts.printed_key
        self.output.print(invitation(self.setup, self.ssh_port, key, draws=draws, offers_code=self.listens))

    def show_shared(self, link: str, meaning: str) -> None:
        self._shared = link, meaning
        if not self._shows_hosts_code:
            key = self.hosts.printed_key
            self.output.print(shared_invitation(self.setup, link, meaning, key, draws=self.output.draws))

    def switch(self) -> None:
        self._shows_hosts_code = not self._shows_hosts_code
        self.output.print(_CLEAR_SCREEN)
        if self._shows_hosts_code:
            self.output.print(hosts_code(self._link, self.hosts.key_to_print()))
        else:
            self._show_invitation()
            if self._shared:
                self.show_shared(*self._shared)


def invitation(
    setup: Setup, ssh_port: int | None, host_key: str | None, *, draws: bool, offers_code: bool = False
) -> str:
    """The terminal can show a QR code if it `draws`, and Enter shows the host's if it `offers_code`."""
    link, *others = own_links(setup)
    first = machine.addresses_for_friends(setup.host)[0]
    tables, main = list(setup.config.tables), setup.config.main_table
    named = ", ".join(tables) if len(tables) <= 8 else f"{len(tables)} tables"
    to = "friends on this network" if setup.share else "your friends"
    text = [f"Blackjack night is open: {named}.", "", *_ways_in(setup, link, to, draws and not setup.share)]
    if others:
        lines = [links.to_table(other, main) if setup.web else _command(other) for other in others]
        text += ["If that does not reach you, one of these may:", *(f"    {line}" for line in lines)]
    if ssh_port is not None:
        text += ["Or, for a terminal with nothing installed:", f"    ssh -p {ssh_port} NAME@{first}"]
    if setup.password:
        text.append("They will be asked for the password.")
    if setup.tls:
        text.append("Put the name on your certificate in place of the address, if they differ.")
    if is_for_this_machine(setup):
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
    if setup.web:
        text += ["", "Put this on the television:", f"    {links.for_television(link)}"]
    if setup.web and not setup.tls and setup.host in (None, "0.0.0.0", "::", "127.0.0.1", "localhost"):
        # A browser keeps the screen awake for localhost, and not for any other address over http.
        here = links.for_television(f"http://localhost:{setup.port}")
        text += ["Or, with a cable from this machine to the television:", f"    {here}"]
    if host_key:
        text += ["", for_host(link, host_key, web=setup.web, offers_code=offers_code)]
    else:
        text += ["", "The host's link has been used. Press Enter here for a new one."]
    return "\n".join([*text, f"Chips are kept in {setup.data}. Ctrl-C stops the server.", ""])


def for_host(link: str, host_key: str, *, web: bool, offers_code: bool = False) -> str:
    text = []
    if web:
        text += ["PRIVATE: the host's link, for you alone. The first device to open it runs the night."]
        text += [f"    {links.for_host(link, host_key)}"]
        text += ["Press Enter here to show it as a QR code, for your phone."] if offers_code else []
    return "\n".join([*text, f"For the host's commands, type this in your own client: /host {host_key}"])


def hosts_code(link: str, host_key: str) -> str:
    warning = "PRIVATE: the host's link. Scan it with your own phone, and press Enter to hide it."
    private = links.for_host(link, host_key)
    return "\n".join([*_code(private), warning, f"    {private}"])


def shared_invitation(setup: Setup, link: str, meaning: str, host_key: str | None, *, draws: bool) -> str:
    who = "Anyone who has it and the password" if setup.password else "Anyone who has it"
    closing = f"{who} can join, until you type /new-link."
    text = ["", *_ways_in(setup, link, "friends anywhere", draws), meaning, closing, ""]
    return "\n".join([*text, for_host(link, host_key, web=True), ""] if setup.web and host_key else text)


def _ways_in(setup: Setup, link: str, to: str, draws: bool) -> list[str]:
    main = setup.config.main_table
    if not setup.web:
        return [f"Send this to {to}:", f"    {_command(link)}"]
    text = [f"Send this to {to}, for a phone or any browser:", f"    {links.to_table(link, main)}"]
    text += ["Or, for a terminal:", f"    {_command(link)}"]
    return [*text, *_code(links.to_table(link, main))] if draws else text


def _code(link: str) -> list[str]:
    # Colours 0 and 15 are the terminal's theme's to change; these two are not.
    return [f"    {click.style(line, fg=16, bg=231)}" for line in qr.half_blocks(qr.modules(link))]


def _command(link: str) -> str:
    scheme, _, place, path = link.split("/", 3)
    is_bare = scheme == "http:" and not path and place.rpartition(":")[2].isdigit()
    return f"bj-client {place if is_bare else link}"
