"""A network between a client and a server on loopback, which a test can cut or silence."""

import asyncio
from contextlib import suppress


class Relay:
    """While it is not `up`, new connections are dropped at once."""

    def __init__(self, port):
        self.port = port
        self.up = True
        self.attempts = 0
        self._ends = []
        self._silent = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._server.close()

    def cut(self):
        self.up = False
        for end in self._ends:
            end.transport.abort()

    def silence(self):
        """The open connections stay open, and carry nothing ever again."""
        self.up = False
        self._silent.update(self._ends)

    async def _carry(self, from_client, to_client):
        self.attempts += 1
        with suppress(OSError):
            if self.up:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
                self._ends += to_client, to_server
                await asyncio.gather(self._pump(from_client, to_server), self._pump(from_server, to_client))
        to_client.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if writer not in self._silent and not writer.is_closing():
                    writer.write(data)
        if writer not in self._silent:
            writer.close()
