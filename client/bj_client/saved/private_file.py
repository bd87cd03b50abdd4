"""Writing a secret: whole or not at all, readable by its owner alone, and safe from a power cut."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

import msgspec


def write_private(path: Path, content: bytes, *, replace: bool = True) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(4)}.draft")
    try:
        draft.touch(0o600, exist_ok=False)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
        if replace or not _link_unless_there(draft, path):
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # The new name must last too. Windows cannot open a folder, and has no need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def write_private_json(path: Path, value: object, *, replace: bool = True) -> None:
    write_private(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n", replace=replace)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` stops at the drive's cache. A network folder cannot do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _link_unless_there(draft: Path, path: Path) -> bool:
    """Whether `path` exists afterwards; some file systems have no hard links."""
    with suppress(OSError):
        path.hardlink_to(draft)
    return path.exists()
