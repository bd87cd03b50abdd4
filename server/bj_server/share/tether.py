"""Run a program until standard input closes, so that it cannot outlive even a killed server."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_STOP_SECONDS = 2


def main() -> None:
    # In a session of its own: at Ctrl-C the server must freeze its tables before the tunnel's players go.
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)

    def stop_at_end_of_input() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_STOP_SECONDS)
        child.kill()

    for name in ("SIGINT", "SIGHUP", "SIGQUIT", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    sys.exit(child.wait())


if __name__ == "__main__":
    main()
