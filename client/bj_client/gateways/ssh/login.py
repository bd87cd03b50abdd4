"""An SSH login, its sessions, and the keys behind it. asyncssh's defaults refuse all forwarding."""

import asyncio
import hmac
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import asyncssh

from bj_client.errors import ClientError
from bj_client.gateways.ssh.channel import Channel
from bj_client.saved.home import Home
from bj_client.saved.private_file import write_private
from bj_client.session.launch import Launch

HOST_KEY_FILE = "ssh_host_key"
SECRET_FILE = "ssh_login_secret"

_SECRET_BYTES = 32

_Kept = TypeVar("_Kept")
#: The time from connecting to a screen. It allows for reading a fingerprint and typing a passphrase.
LOGIN_SECONDS = 120.0
#: A login may have several sessions, since ssh can share a connection between terminals.
MOST_SESSIONS = 3


class KeyFiles:
    """The host key and the login secret are apart, so that replacing a leaked key costs no account."""

    def __init__(self, data: Path) -> None:
        self.host_key = _kept(data / HOST_KEY_FILE, _new_host_key, asyncssh.import_private_key)
        self._secret = _kept(data / SECRET_FILE, _new_secret, _parse_secret)

    def token_for(self, key: asyncssh.SSHKey) -> str:
        """A public key is no secret, so the token must not follow from it alone."""
        return hmac.new(self._secret, key.public_data, "sha256").hexdigest()


def _new_host_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()


def _new_secret() -> bytes:
    return f"{secrets.token_hex(_SECRET_BYTES)}\n".encode()


def _parse_secret(text: bytes) -> bytes:
    secret = bytes.fromhex(text.decode())
    if len(secret) != _SECRET_BYTES:
        raise ValueError("The secret has the wrong length.")
    return secret


def _kept(path: Path, make: Callable[[], bytes], parse: Callable[[bytes], _Kept]) -> _Kept:
    """A damaged file is never replaced: a new one would lock out, or alarm, every visitor."""
    try:
        if not path.exists():
            write_private(path, make())
        elif path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return parse(path.read_bytes())
    except OSError as error:
        raise ClientError("bad_data", f"Cannot use {path}: {error.strerror}.") from error
    except ValueError as error:
        problem = f"{path} is damaged. Restore your copy of it, or move it away to have a new one made."
        raise ClientError("bad_data", problem) from error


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
        """asyncssh calls this for a key that is only shown, and again before it checks a signature."""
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
        is_playing = any(channel.playing and not channel.playing.done() for channel in self.channels)
        if self._connection and not is_playing:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, "No game was started in time.")
