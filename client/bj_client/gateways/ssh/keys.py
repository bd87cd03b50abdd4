"""The gateway's two private files, and the token that stands for a visitor's public key."""

import hmac
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import asyncssh

from bj_client.errors import ClientError
from bj_client.saved.private_file import write_private

HOST_KEY_FILE = "ssh_host_key"
SECRET_FILE = "ssh_login_secret"

_SECRET_BYTES = 32

_Kept = TypeVar("_Kept")


class KeyFiles:
    """Two files, so that replacing a leaked host key costs nobody their account."""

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
