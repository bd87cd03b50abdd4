"""The baseline: websockets on uvloop, passing each frame on to a table, with no rules and no storage."""

import asyncio
import contextlib
import resource
import sys
from collections import defaultdict

import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

tables = defaultdict(list)


async def relay(link):
    table = tables[link.request.path]
    table.append(link)
    with contextlib.suppress(ConnectionClosed):
        async for frame in link:
            broadcast(table, frame)


async def main():
    async with serve(relay, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    uvloop.run(main())
