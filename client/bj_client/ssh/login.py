"""One SSH connection's login and sessions. Forwarding of every kind is refused by asyncssh's defaults."""

import asyncio
from collections.abc import Callable

import asyncssh

from bj_client.app.login import Wishes
from bj_client.link.address import Address
from bj_client.ssh.channel import Visit
from bj_client.ssh.keys import Keys

#: To get from connecting to a screen. It allows for reading a fingerprint and typing a passphrase.
LOGIN_SECONDS = 120.0
#: More than one, for people whose ssh shares a connection between terminals.
MOST_SESSIONS = 3


class Caller(asyncssh.SSHServer):
    """Anyone may log in. The server's password is asked for by the screen."""

    def __init__(self, server: Address, keys: Keys, ip: str, on_close: Callable[[], None]) -> None:
        self.visits: set[Visit] = set()
        self._server = server
        self._keys = keys
        self._ip = ip
        self._on_close = on_close
        self._offered: asyncssh.SSHKey | None = None
        self._wishes: Wishes | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._connection: asyncssh.SSHServerConnection | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._restart_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection = None
        if self._deadline:
            self._deadline.cancel()
        self._on_close()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called for a key that is only shown, too; and again just before its signature is checked."""
        self._offered = key
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest is asked nothing. Whichever key they showed before, they did not sign with it."""
        self._offered = None
        return True

    def auth_completed(self) -> None:
        assert self._connection is not None
        self._wishes = Wishes(
            self._server,
            # With no name at all, the screen would suggest the host's own login.
            self._connection.get_extra_info("username") or " ",
            token=self._keys.token_for(self._offered) if self._offered else None,
            headers={"X-Forwarded-For": self._ip},
        )

    def session_requested(self) -> Visit | bool:
        if self._wishes is None or len(self.visits) >= MOST_SESSIONS:
            return False
        visit = Visit(self._wishes, self._closed)
        self.visits.add(visit)
        return visit

    def _closed(self, visit: Visit) -> None:
        self.visits.discard(visit)
        if visit.playing:
            self._restart_clock()

    def _restart_clock(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._hang_up_if_idle)

    def _hang_up_if_idle(self) -> None:
        if self._connection and not any(visit.playing and not visit.playing.done() for visit in self.visits):
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, "No game was started in time.")
