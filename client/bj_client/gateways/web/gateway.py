"""The gateway's loopback port, to which the server relays each page's socket."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from bj_client.coach.worker import Worker
from bj_client.connection.address import Address
from bj_client.connection.dialling import greeting_of
from bj_client.gateways.web import files, to_page
from bj_client.gateways.web.visitor import Visitor
from bj_client.gateways.web.waiting_bots import WaitingBots
from bj_client.session.launch import Launch

# It would log each socket that closes abruptly, which a phone's often does.
_quiet = logging.getLogger(f"{__name__}.websockets")
_quiet.setLevel(logging.CRITICAL)


@asynccontextmanager
async def serving(server: Address, card_seconds: float) -> AsyncIterator[int]:
    version, page = files.load()
    launch = Launch(server, hosted=True, worker=Worker(), card_seconds=card_seconds)
    greeting = to_page.Greeting(version, (await greeting_of(server)).needs_password)
    waiting_bots = WaitingBots()

    async def handle(socket: ServerConnection) -> None:
        assert socket.request is not None
        with suppress(ConnectionClosed):
            if socket.request.path == "/files":
                await socket.send(msgspec.msgpack.encode(page))
            else:
                address = socket.request.headers["X-Forwarded-For"]
                await Visitor(socket, address, launch, waiting_bots).run(greeting)

    # No page may come here by itself: only the server has checked where one is from.
    options = {"origins": [None], "compression": None, "ping_interval": None, "close_timeout": 0.5}
    async with serve(handle, "127.0.0.1", 0, logger=_quiet, **options) as listener:  # type: ignore[arg-type]
        yield next(iter(listener.sockets)).getsockname()[1]
