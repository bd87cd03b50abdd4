"""A whole server: opening it, and a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import replace
from typing import NamedTuple

from websockets.asyncio.server import Server

from bj_process.stdin import when_enter_is_pressed, when_input_ends
from bj_server.config.settings import Limits, Setup
from bj_server.invitation import Printer
from bj_server.live.outbox import Outbox
from bj_server.net import machine
from bj_server.net.awake import Awake
from bj_server.net.entrance import Entrance, FromGateway
from bj_server.net.full_disk import when_there_is_room
from bj_server.net.gateway import Gateway
from bj_server.net.listener import Listener
from bj_server.net.quotas import Quotas
from bj_server.net.web import Web
from bj_server.output import Output
from bj_server.parts import Parts
from bj_server.store import database
from bj_server.store.folder import holding
from bj_server.store.opening import open_data
from bj_server.store.reader import Reader
from bj_server.store.scan import scanning

log = logging.getLogger(__name__)

_STOP_SECONDS = 5


class Running(NamedTuple):
    parts: Parts
    port: int
    ssh_port: int | None


@asynccontextmanager
async def running(setup: Setup, announce: Callable[[str, str], None]) -> AsyncIterator[Running]:
    """A server that takes players for as long as the block lasts. `announce` is as in `Sharing`."""
    if setup.share:
        # Imported here, so that a server which shares nothing does not pay for it.
        from bj_server.share.sharing import Sharing, route_for

        route = route_for(setup, setup.share)
    async with AsyncExitStack() as stack:
        sock = stack.enter_context(machine.listen(setup.host, setup.port))
        setup = setup._replace(port=sock.getsockname()[1])
        stack.enter_context(holding(setup.data, "Stop it, or give this one another --data."))
        path = setup.data / database.FILE_NAME
        state = await when_there_is_room(lambda: open_data(path), setup.data, sock, setup.tls)
        outbox = Outbox(path, state.last_id["journal"])
        stack.callback(outbox.close)
        reader = Reader(path)
        stack.callback(reader.close)
        parts = Parts(setup, state, outbox, reader)
        servers: list[Server] = []
        stack.push_async_callback(_stop, parts, servers)
        await outbox.tried()
        stack.enter_context(scanning(path))
        if setup.keeps_awake:
            stack.enter_context(closing(Awake(lambda: _has_people(parts), setup.clock)))
        entrance = Entrance(setup.config.trusted_proxies)
        listener = Listener(parts.quotas, entrance, parts.dispatcher.serve, parts.trouble)
        ssh, web = _gateways(setup, listener)
        for gateway in (ssh, web.gateway):
            stack.push_async_callback(gateway.close)
        listener = replace(listener, web=web if setup.web else None)
        if setup.share:
            sharing = Sharing(route, setup.share, parts.link, parts.outage, parts.players, outbox, announce)
            await stack.enter_async_context(sharing.open(listener))
        # Freeze the tables first, or the players behind a gateway or tunnel would seem to walk away.
        stack.callback(parts.runner.stop)
        servers.append(await replace(listener, tls=setup.tls).open(sock))
        yield Running(parts, setup.port, None if setup.ssh_port is None else await ssh.port())


def _gateways(setup: Setup, listener: Listener) -> tuple[Gateway, Web]:
    """A gateway is not started until its port is asked for."""
    limits = setup.config.limits
    inner = replace(listener, entrance=FromGateway())

    def ssh_arguments(port: int | None) -> list[str]:
        flags: dict[str, object] = {
            "port": port or setup.ssh_port,
            "data": setup.data,
            "host": setup.host or "",
        }
        flags |= {"per-address": limits.connections_per_address, "card-seconds": setup.card_seconds}
        return ["bj_client.gateways.ssh", *(f"--{flag}={value}" for flag, value in flags.items())]

    # A page's own socket has been counted already.
    uncounted = replace(inner, quotas=Quotas(Limits(connections=0, connections_per_address=0), setup.clock))
    web_arguments = ["bj_client.gateways.web", f"--card-seconds={setup.card_seconds}"]
    web = Gateway("web gateway", lambda port: web_arguments, uncounted.open)
    return (
        Gateway("SSH gateway", ssh_arguments, inner.open),
        Web(web, setup.public_url, limits.commands_per_second, setup.clock),
    )


async def serve_until_stopped(
    setup: Setup, output: Output, *, stop_with_stdin: bool, print_port: bool
) -> None:
    """Run until Ctrl-C or SIGTERM, or for a server that another program started, until that one ends."""
    loop = asyncio.get_running_loop()
    task = asyncio.current_task()
    assert task is not None

    def stop(*_: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(lambda: task.cancelling() or task.cancel())

    def announce(link: str, meaning: str) -> None:
        printer.show_shared(link, meaning)

    signals = [signal.SIGINT, signal.SIGTERM]
    # Closing the terminal is a stop too, except under nohup.
    if sys.platform == "win32":
        signals.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    for number in signals:
        signal.signal(number, stop)
    if stop_with_stdin:
        when_input_ends(stop)
    machine.allow_open_files(setup.config.limits.connections)
    with suppress(asyncio.CancelledError):
        async with running(setup, announce) as server:
            # A move makes no cycles, and a full collection stops every table: keep those rare.
            gc.freeze()
            gc.set_threshold(30_000, 1, 20)
            listens = output.draws and setup.web and not stop_with_stdin and os.isatty(0)
            printer = Printer(
                setup._replace(port=server.port), server.ssh_port, server.parts.hosts, output, listens
            )
            if print_port:
                output.print(f"listening {server.port}")
            else:
                printer.begin()
            if listens:
                when_enter_is_pressed(lambda: loop.call_soon_threadsafe(printer.switch))
            await loop.create_future()
    log.info("Stopped. Open rounds go on at the next start.")


def _has_people(parts: Parts) -> bool:
    return any(not login.player.account.bot for login in parts.players.logins)


async def _stop(parts: Parts, servers: list[Server]) -> None:
    parts.runner.stop()
    with suppress(TimeoutError):
        async with asyncio.timeout(0 if parts.outbox.failure else _STOP_SECONDS):
            await parts.outbox.committed()
    for server in servers:
        server.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(2):
            for server in servers:
                await server.wait_closed()
