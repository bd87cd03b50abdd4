"""`--solo`: a private server on loopback that lives exactly as long as this client."""

import os
import secrets
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bj_client.connection.address import Address
from bj_client.errors import ClientError

_STOP_SECONDS = 8


@contextmanager
def private_server(data: Path) -> Iterator[tuple[Address, str]]:
    """Yield a server's address and password. It stops when its input closes, even if we are killed."""
    password = secrets.token_urlsafe(16)
    command = [sys.executable, "-P", "-m", "bj_server", "--host", "127.0.0.1", "--port", "0", "--no-web"]
    with subprocess.Popen(
        [*command, "--data", str(data), "--stop-with-stdin", "--print-port"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"BJ_PASSWORD": password, "PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
        errors="replace",
        # Ctrl-C is for the client, which still needs the server in order to leave the table.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as server:
        assert server.stdin is not None and server.stdout is not None
        try:
            line = ""
            for line in server.stdout:
                if line.startswith("listening "):
                    break
            else:
                if line.strip() == "busy":
                    line = "You are already playing solo in another terminal. Leave that game first."
                raise ClientError("solo_failed", line.strip() or "The solo server did not start.")
            # Its log is of no interest here, but a full pipe would stop it.
            threading.Thread(target=deque, args=(server.stdout, 0), daemon=True).start()
            yield Address("127.0.0.1", int(line.split()[1])), password
        finally:
            server.stdin.close()
            try:
                server.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.kill()
