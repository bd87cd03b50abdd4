"""What the player is told of a bug in the client itself."""

import time
import traceback
from pathlib import Path

from bj_protocol import VERSION


def report(error: BaseException, folder: Path) -> str:
    """Save the traceback, and return a sentence on where it is."""
    lead = "bj-client has hit a bug of its own; the server is fine. Start it again to go on."
    text = "".join(traceback.format_exception(error))
    path = folder / "traceback.txt"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_text(f"bj-client {VERSION}, {time.ctime()}\n{text}", "utf-8", "backslashreplace")
    except OSError:
        return f"{text}{lead} Please report the traceback above."
    return f"{lead} Please report the client's traceback, saved in {path}"
