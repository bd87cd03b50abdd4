"""`--solo`: a private server on loopback that lives exactly as long as this client."""

import secrets
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bj_client.connection.address import Address
from bj_client.errors import ClientError
from bj_process.child import Child

_STOP_SECONDS = 8


@contextmanager
def private_server(data: Path) -> Iterator[tuple[Address, str]]:
    """Yield a server's address and password. It stops when its input closes, even if we are killed."""
    password = secrets.token_urlsafe(16)
    flags = ["--host", "127.0.0.1", "--port", "0", "--no-web", "--stop-with-stdin", "--print-port"]
    # Ctrl-C is for the client, which still needs the server in order to leave the table.
    server = Child("bj_server", *flags, "--data", str(data), apart=True, BJ_PASSWORD=password)
    try:
        line, lines = "", iter(server)
        for line in lines:
            if line.startswith("listening "):
                break
        else:
            if line == "busy":
                line = "You are already playing solo in another terminal. Leave that game first."
            raise ClientError("solo_failed", line or "The solo server did not start.")
        # Its log is of no interest here, but a full pipe would stop it.
        threading.Thread(target=deque, args=(lines, 0), daemon=True).start()
        yield Address("127.0.0.1", int(line.split()[1])), password
    finally:
        server.stop(_STOP_SECONDS)
