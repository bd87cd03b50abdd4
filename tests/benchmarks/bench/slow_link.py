"""A phone's link, as a TCP proxy on loopback. Chromium's own throttling passes over connects and frames."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

_PACKET_BYTES = 1460


class Direction:
    """One way along the link. All connections share it, so a packet waits for those before it."""

    def __init__(self, delay, bits_per_second):
        self._delay, self._bits_per_second = delay, bits_per_second
        self._free_at = 0

    def arrival_of(self, packet):
        self._free_at = max(self._free_at, time.monotonic()) + 8 * len(packet) / self._bits_per_second
        return self._free_at + self._delay


class Link:
    """A connect costs one round trip, and a packet half of one. Nothing is lost, and no window is kept."""

    def __init__(self, server_port, round_trip, bits_per_second):
        self.port = 0
        #: Those of HTTP, the one that opens a WebSocket among them.
        self.requests = 0
        self._server_port, self._round_trip = server_port, round_trip
        self._up, self._down = (Direction(round_trip / 2, bits_per_second) for _ in range(2))
        self._connections = set()

    def accept(self, reader, writer):
        self._connections.add(asyncio.create_task(self._connect(reader, writer)))

    async def hang_up(self):
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)
        self._connections.clear()

    async def _connect(self, from_browser, to_browser):
        try:
            await asyncio.sleep(self._round_trip)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            try:
                await asyncio.gather(
                    self._carry(from_browser, to_server, self._up),
                    self._carry(from_server, to_browser, self._down),
                )
            finally:
                to_server.close()
        finally:
            to_browser.close()

    async def _carry(self, reader, writer, direction):
        under_way = asyncio.Queue()

        async def send():
            with suppress(ConnectionError):
                while packet := await reader.read(_PACKET_BYTES):
                    self.requests += direction is self._up and packet.startswith(b"GET /")
                    under_way.put_nowait((direction.arrival_of(packet), packet))
            under_way.put_nowait((direction.arrival_of(b""), b""))

        async def deliver():
            while not writer.is_closing():
                arrival, packet = await under_way.get()
                await asyncio.sleep(arrival - time.monotonic())
                if not packet:
                    writer.close()
                elif not writer.is_closing():
                    writer.write(packet)

        await asyncio.gather(send(), deliver())


@asynccontextmanager
async def link_to(server_port, round_trip, bits_per_second):
    link = Link(server_port, round_trip, bits_per_second)
    async with await asyncio.start_server(link.accept, "127.0.0.1", 0) as listener:
        link.port = listener.sockets[0].getsockname()[1]
        try:
            yield link
        finally:
            await link.hang_up()
