"""What the client keeps between runs: the player's choices, and a login for each server and name."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs
from msgspec import Struct

from bj_client.errors import ClientError
from bj_client.saved.private_file import write_private
from bj_protocol.text import name_key, spelling_key


class SavedLogin(Struct, omit_defaults=True):
    server_id: str
    name: str
    token: str
    #: The URLs that the player has agreed may be sent this token.
    addresses: list[str]
    #: Kept here so that it only ever goes where the token does.
    host_key: str = ""


def home_folder() -> Path:
    if chosen := os.environ.get("BJ_HOME"):
        with suppress(RuntimeError):
            return Path(chosen).expanduser()
        return Path(chosen)
    return platformdirs.user_data_path("blackjack-night", False) / "client"


class Home:
    """With no folder it keeps choices for this run only, and never touches a file."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._choices = self._read_choices()

    def recall(self, key: str) -> str | None:
        value = self._choices.get(key)
        return value if isinstance(value, str) else None

    def recall_all(self, prefix: str) -> dict[str, str]:
        """By what follows the prefix."""
        keys = [key for key in self._choices if key.startswith(prefix)]
        return {key.removeprefix(prefix): value for key in keys if (value := self.recall(key))}

    def remember(self, key: str, value: str) -> None:
        """A choice that cannot be saved is no reason to stop a game."""
        if self._choices.get(key) != value:
            # Another client may have saved its own choices since this one started.
            self._choices = self._choices | self._read_choices() | {key: value}
            if self.folder:
                with suppress(OSError, UnicodeError):
                    _write(self.folder / "choices.json", self._choices)

    def login(self, server_id: str, name: str) -> SavedLogin | None:
        path = self._login_path(server_id, name)
        try:
            return _read_login(path)
        except (FileNotFoundError, NotADirectoryError):
            return _login_spelt_otherwise(path.parent, server_id, name)
        except (OSError, ValueError) as error:
            problem = f"Your login in {path} cannot be read ({error}). Mend that file, or move it away."
            raise ClientError("bad_home", problem) from error

    def save_login(self, login: SavedLogin) -> None:
        self._save(login, replace=True)

    def first_login(self, login: SavedLogin) -> SavedLogin:
        """Save a new login, unless another client has just done so. Returns the one that counts."""
        self._save(login, replace=False)
        return self.login(login.server_id, login.name) or login

    def _save(self, login: SavedLogin, *, replace: bool) -> None:
        path = self._login_path(login.server_id, login.name)
        try:
            path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write(path, login, replace=replace)
        except OSError as error:
            problem = (
                f"Cannot save your login in {self.folder}: {error.strerror}. Set BJ_HOME to another folder."
            )
            raise ClientError("bad_home", problem) from error

    def _login_path(self, server_id: str, name: str) -> Path:
        """A file for each login, so that clients running side by side cannot lose each other's."""
        assert self.folder is not None
        key = hashlib.sha256(f"{server_id}\n{spelling_key(name)}".encode()).hexdigest()[:32]
        return self.folder / "logins" / f"{key}.json"

    def _read_choices(self) -> dict[str, object]:
        if self.folder is None:
            return {}
        path = self.folder / "choices.json"
        try:
            return msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, object])
        except ValueError:
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
        except OSError:
            pass
        return {}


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


def _write(path: Path, value: object, *, replace: bool = True) -> None:
    write_private(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n", replace=replace)
