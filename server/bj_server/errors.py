"""The server's own refusals, and the faults that stop it with one sentence for the host."""

from bj_protocol.errors import Refusal

BANNED = "The host has banned you from this server."


def storage_failed(cause: str) -> Refusal:
    text = f"The server cannot save to its disk ({cause}). Play is paused until it can."
    return Refusal("storage_failed", text)


class NameHasPin(Refusal):
    """A `name_taken` that the right PIN would get past."""


class CannotRun(Exception):
    """Something about the config, the data folder or the port needs the host's attention."""


class FolderInUse(CannotRun):
    """Another server has the data folder."""


class CannotUseDisk(CannotRun):
    """The database could not be read or written, though it may well be sound."""
