"""Run a program until standard input closes, so that it cannot outlive even a killed server."""

import subprocess
import sys
from contextlib import suppress

from bj_process.stdin import ignore_signals, when_input_ends

_STOP_SECONDS = 2


def main() -> None:
    # Ctrl-C must not reach it, since the server has to freeze its tables before the tunnel's players go.
    child = subprocess.Popen(
        sys.argv[1:],
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )

    def stop() -> None:
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_STOP_SECONDS)
        child.kill()

    ignore_signals()
    when_input_ends(stop)
    sys.exit(child.wait())


if __name__ == "__main__":
    main()
