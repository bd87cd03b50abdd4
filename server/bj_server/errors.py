"""The server's own refusals, and the faults that stop it with one sentence for the host."""

from typing import Any

from bj_protocol.errors import Refusal

BANNED = "The host has banned you from this server."


def storage_failed(cause: str) -> Refusal:
    text = f"The server cannot save to its disk ({cause}). Play is paused until it can."
    return Refusal("storage_failed", text)


class LoginRefusal(Refusal):
    """A refusal of a known name, with the ways in that are left. `details` are fields of the `error`."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(code, message)
        self.details = details


class CannotRun(Exception):
    """Something about the config, the data folder or the port needs the host's attention."""


class FolderInUse(CannotRun):
    """Another server has the data folder."""


class CannotUseDisk(CannotRun):
    """The database could not be read or written, though it may well be sound."""
