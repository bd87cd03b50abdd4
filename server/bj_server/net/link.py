"""The link that friends are given: this machine's own, or a tunnel's with the key that opens it."""

import hmac
import secrets
from collections.abc import Callable
from urllib.parse import unquote

from bj_protocol.events import Invite
from bj_protocol.text import PUNCTUATION
from bj_server.config.settings import Setup
from bj_server.net import machine

# No letter that is easily misread, and none that a chat program would drop from the end. 60 bits in all.
_LETTERS, _KEY_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 12


def own_links(setup: Setup) -> list[str]:
    """This machine's links, the likeliest first."""
    hosts = [f"[{host}]" if ":" in host else host for host in machine.addresses_for_friends(setup.host)[:4]]
    links = [f"{'https' if setup.tls else 'http'}://{host}:{setup.port}/" for host in hosts]
    return [setup.public_url, *links] if setup.public_url and not setup.share else links


def is_for_this_machine(setup: Setup) -> bool:
    return machine.addresses_for_friends(setup.host)[0] in ("127.0.0.1", "::1", "localhost")


def parts_of(path: str) -> list[str]:
    """A request's path between its slashes, less any punctuation that a sentence left on the link's end."""
    *folders, name = path.partition("?")[0].split("/")
    return [*folders, unquote(name).rstrip(PUNCTUATION)]


class Link:
    def __init__(self, setup: Setup, key: str | None, save_key: Callable[[str], None]) -> None:
        self.key = key or ""
        self.is_shared = setup.share is not None
        #: Where the tunnel begins, for as long as it runs.
        self.tunnel: str | None = None
        self.on_new_key: Callable[[], None] = lambda: None
        self._setup, self._save_key = setup, save_key
        if self.is_shared and not key:
            self.renew()

    @property
    def shared(self) -> str | None:
        return self.tunnel and f"{self.tunnel}{self.key}/"

    @property
    def invite(self) -> Invite:
        setup, own = self._setup, own_links(self._setup)[0]
        return Invite(
            self.shared or own,
            public=bool(self.shared if self.is_shared else setup.public_url),
            pending=self.is_shared and not self.shared,
            no_web=not setup.web,
            needs_password=bool(setup.password),
            home=own if self.is_shared and not is_for_this_machine(setup) else "",
        )

    def renew(self) -> None:
        self.key = "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))
        self._save_key(self.key)
        self.on_new_key()

    def opens(self, path: str) -> bool:
        """A proxy may have put any path before the key."""
        return any(
            hmac.compare_digest(part.encode(errors="replace"), self.key.encode()) for part in parts_of(path)
        )
