"""One SSH connection's login and sessions. Forwarding of every kind is refused by asyncssh's defaults."""

import asyncio
from collections.abc import Callable

import asyncssh

from bj_client.gateways.ssh.channel import Channel
from bj_client.gateways.ssh.keys import KeyFiles
from bj_client.saved.home import Home
from bj_client.session.login import Launch

#: To get from connecting to a screen. It allows for reading a fingerprint and typing a passphrase.
LOGIN_SECONDS = 120.0
#: More than one, for people whose ssh shares a connection between terminals.
MOST_SESSIONS = 3


class SshLogin(asyncssh.SSHServer):
    """Anyone may log in. The server's password is asked for by the screen."""

    def __init__(
        self,
        anyones: Launch,
        keys: KeyFiles,
        home_of: Callable[[str], Home],
        ip: str,
        on_close: Callable[[], None],
    ) -> None:
        self.channels: set[Channel] = set()
        self._anyones = anyones
        self._keys = keys
        self._home_of = home_of
        self._ip = ip
        self._on_close = on_close
        self._offered: asyncssh.SSHKey | None = None
        self._launch: Launch | None = None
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
        self._launch = self._anyones._replace(
            # With no name at all, the screen would suggest the host's own login.
            name=self._connection.get_extra_info("username") or " ",
            token=self._keys.token_for(self._offered) if self._offered else None,
            headers={"X-Forwarded-For": self._ip},
        )

    def session_requested(self) -> Channel | bool:
        if self._launch is None or len(self.channels) >= MOST_SESSIONS:
            return False
        token = self._launch.token
        channel = Channel(self._launch, self._home_of(token) if token else Home(None), self._closed)
        self.channels.add(channel)
        return channel

    def _closed(self, channel: Channel) -> None:
        self.channels.discard(channel)
        if channel.playing:
            self._restart_clock()

    def _restart_clock(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._hang_up_if_idle)

    def _hang_up_if_idle(self) -> None:
        if self._connection and not any(
            channel.playing and not channel.playing.done() for channel in self.channels
        ):
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, "No game was started in time.")
