"""Waiting at the start for a disk that is too full even to open the database."""

import asyncio
import logging
import shutil
import socket
import ssl
from collections.abc import Callable
from contextlib import AsyncExitStack
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

from websockets.asyncio.server import serve

from bj_server.errors import CannotUseDisk
from bj_server.net.listener import QUIET_LOG

log = logging.getLogger(__name__)

_T = TypeVar("_T")

_FULL_BELOW_BYTES = 2**20
_RETRY_SECONDS = 1.0
_SENTENCE = "The server's disk is full. It starts once its host has freed some space.\n"


async def when_there_is_room(
    open_data: Callable[[], _T], data: Path, sock: socket.socket, tls: ssl.SSLContext | None
) -> _T:
    """Until `open_data` works, whoever calls is told why with a 503."""
    async with AsyncExitStack() as stack:
        waiting = False
        while True:
            try:
                return open_data()
            except CannotUseDisk:
                if shutil.disk_usage(data).free >= _FULL_BELOW_BYTES:
                    raise
            if not waiting:
                waiting = True
                log.error("The disk of %s is full. Free some space, and the server will start.", data)
                refusing = serve(
                    lambda connection: connection.close(),
                    sock=sock.dup(),
                    ssl=tls,
                    process_request=lambda connection, _: connection.respond(
                        HTTPStatus.SERVICE_UNAVAILABLE, _SENTENCE
                    ),
                    open_timeout=2,
                    logger=QUIET_LOG,
                )
                await stack.enter_async_context(refusing)
            await asyncio.sleep(_RETRY_SECONDS)
