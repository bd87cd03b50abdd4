"""The client's folder, and the player's choices in it."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from bj_client.saved.logins import Logins
from bj_client.saved.private_file import write_private_json


def home_folder() -> Path:
    if chosen := os.environ.get("BJ_HOME"):
        with suppress(RuntimeError):
            return Path(chosen).expanduser()
        return Path(chosen)
    return platformdirs.user_data_path("blackjack-night", False) / "client"


class Home:
    """A home with no folder keeps choices for this run only, and never touches a file."""

    def __init__(self, folder: Path | None) -> None:
        self.folder, self.logins = folder, Logins(folder) if folder else None
        self._choices = self._read_choices()

    def recall(self, key: str) -> str | None:
        value = self._choices.get(key)
        return value if isinstance(value, str) else None

    def recall_all(self, prefix: str) -> dict[str, str]:
        """The choices whose keys start with `prefix`, by the rest of the key."""
        keys = [key for key in self._choices if key.startswith(prefix)]
        return {key.removeprefix(prefix): value for key in keys if (value := self.recall(key))}

    def remember(self, key: str, value: str) -> None:
        """A choice that cannot be saved is no reason to stop a game."""
        if self._choices.get(key) != value:
            # Another client may have saved its own choices since this one started.
            self._choices = self._choices | self._read_choices() | {key: value}
            if self.folder:
                with suppress(OSError, UnicodeError):
                    write_private_json(self.folder / "choices.json", self._choices)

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
