"""Where a login is saved: a private file for each server and name, with its token."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from bj_client.errors import ClientError
from bj_client.saved.private_file import write_private_json
from bj_protocol.text import name_key, spelling_key


class SavedLogin(Struct, omit_defaults=True):
    server_id: str
    name: str
    token: str
    #: The URLs that the player has agreed may be sent this token.
    addresses: list[str]


class Logins:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, server_id: str, name: str) -> SavedLogin | None:
        path = self._path(server_id, name)
        try:
            return _read_login(path)
        except (FileNotFoundError, NotADirectoryError):
            return _login_spelt_otherwise(path.parent, server_id, name)
        except (OSError, ValueError) as error:
            problem = f"Your login in {path} cannot be read ({error}). Mend that file, or move it away."
            raise ClientError("bad_home", problem) from error

    def save_first(self, login: SavedLogin) -> SavedLogin:
        """Save a new login, unless another client has just done so. Returns the one that counts."""
        self.save(login, replace=False)
        return self.find(login.server_id, login.name) or login

    def save(self, login: SavedLogin, *, replace: bool = True) -> None:
        path = self._path(login.server_id, login.name)
        try:
            path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private_json(path, login, replace=replace)
        except OSError as error:
            problem = (
                f"Cannot save your login in {self._folder}: {error.strerror}. Set BJ_HOME to another folder."
            )
            raise ClientError("bad_home", problem) from error

    def forget(self, login: SavedLogin) -> None:
        """The server has revoked its token, so a file that cannot be removed does no harm."""
        with suppress(OSError):
            self._path(login.server_id, login.name).unlink()

    def _path(self, server_id: str, name: str) -> Path:
        """A file for each login, so that clients running side by side cannot lose each other's."""
        key = hashlib.sha256(f"{server_id}\n{spelling_key(name)}".encode()).hexdigest()[:32]
        return self._folder / "logins" / f"{key}.json"


def _read_login(path: Path) -> SavedLogin:
    return msgspec.json.decode(path.read_text("utf-8-sig"), type=SavedLogin)


def _login_spelt_otherwise(folder: Path, server_id: str, name: str) -> SavedLogin | None:
    """Files are named by spelling, since a server may hold an account for `O’Neil` and one for `O'Neil`."""
    for path in sorted(folder.glob("*.json")):
        with suppress(OSError, ValueError):
            login = _read_login(path)
            if (login.server_id, name_key(login.name)) == (server_id, name_key(name)):
                return login
    return None
