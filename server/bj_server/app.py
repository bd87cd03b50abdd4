"""A whole server: opening it, the lines that invite friends, and a clean stop."""

import asyncio
import gc
import ipaddress
import logging
import os
import signal
import ssl
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from websockets.asyncio.server import Server

from bj_server.config.reading import Config
from bj_server.errors import CannotRun
from bj_server.live.outbox import Outbox
from bj_server.live.reopening import reopen
from bj_server.live.seats import Hall
from bj_server.net import gateway, machine
from bj_server.net.listener import Door
from bj_server.store import database
from bj_server.store.reader import Reader
from bj_server.store.state import load

log = logging.getLogger(__name__)

_STOP_SECONDS = 5


class Setup(NamedTuple):
    data: Path
    config: Config
    host: str | None
    port: int
    password: str | None = None
    tls: ssl.SSLContext | None = None
    ssh_port: int | None = None


class Running(NamedTuple):
    hall: Hall
    port: int
    ssh_port: int | None


@asynccontextmanager
async def running(setup: Setup) -> AsyncIterator[Running]:
    """A server that takes players for as long as the block lasts."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(machine.listen(setup.host, setup.port))
        port = listener.getsockname()[1]
        stack.enter_context(_holding(setup.data))
        path = setup.data / database.FILE_NAME
        database.prepare(path)
        with database.reading(path) as db:
            state = load(db)
        outbox = Outbox(path, state.last_id["journal"])
        stack.callback(outbox.close)
        reader = Reader(path)
        stack.callback(reader.close)
        hall = Hall(setup.config, state, outbox, reader)
        doors: list[Server] = []
        stack.push_async_callback(_stop, hall, doors)
        reopen(hall, state.tables)
        await outbox.committed()
        doors.append(await Door(hall, setup.password, setup.config.trusted_proxies).open(listener, setup.tls))
        ssh_port = None
        if setup.ssh_port is not None:
            # The gateway has a door of its own, where the addresses it passes on are believed.
            side = stack.enter_context(machine.listen("127.0.0.1", 0))
            side_port = side.getsockname()[1]
            doors.append(
                await Door(hall, setup.password, [ipaddress.ip_network("127.0.0.1")]).open(side.dup())
            )
            per_address = setup.config.limits.connections_per_address
            ssh_port = await stack.enter_async_context(
                gateway.ssh_gateway(setup.host, setup.ssh_port, side_port, setup.data, per_address)
            )
            # Freeze the tables first, or the gateway's players would seem to walk away from them.
            stack.callback(hall.stop)
        yield Running(hall, port, ssh_port)


async def serve_until_stopped(setup: Setup, *, stop_with_stdin: bool) -> None:
    """Run until Ctrl-C or SIGTERM, or for a server that another program started, until that one ends."""
    loop = asyncio.get_running_loop()
    task = asyncio.current_task()
    assert task is not None

    def stop(*_: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(lambda: task.cancelling() or task.cancel())

    def stop_at_end_of_input() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:
            signal.signal(number, stop)
    if stop_with_stdin:
        threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    machine.allow_open_files(setup.config.limits.connections)
    with suppress(asyncio.CancelledError):
        async with running(setup) as server:
            # A move makes no cycles, and a full collection stops every table: keep those rare.
            gc.freeze()
            gc.set_threshold(30_000, 1, 20)
            print(invitation(setup, server), flush=True)
            await loop.create_future()
    log.info("Stopped. Open rounds go on at the next start.")


def invitation(setup: Setup, server: Running) -> str:
    first, *others = hosts = machine.addresses_for_friends(setup.host)
    scheme = "wss://" if setup.tls else ""
    lines = [f"bj-client {scheme}{f'[{host}]' if ':' in host else host}:{server.port}" for host in hosts]
    tables = list(setup.config.tables)
    named = ", ".join(tables) if len(tables) <= 8 else f"{len(tables)} tables"
    text = [f"Blackjack night is open: {named}.", "", "Send this to your friends:", f"    {lines[0]}"]
    if others:
        text += ["If that does not reach you, one of these may:", *(f"    {line}" for line in lines[1:4])]
    if server.ssh_port is not None:
        text += ["Or, with nothing to install:", f"    ssh -p {server.ssh_port} NAME@{first}"]
    if setup.password:
        text.append("They will be asked for the password.")
    if setup.tls:
        text.append("Put the name on your certificate in place of the address, if they differ.")
    if first in ("127.0.0.1", "::1", "localhost"):
        text.append("Only this machine can reach that address; no firewall needs opening.")
    else:
        ports = (
            f"port {server.port}" if server.ssh_port is None else f"ports {server.port} and {server.ssh_port}"
        )
        text.append(f"If they cannot connect, allow TCP {ports} through this machine's firewall.")
    text += ["", f"For the host's commands, type this in your own client: /host {server.hall.host_key}"]
    return "\n".join([*text, f"Chips are kept in {setup.data}. Ctrl-C stops the server.", ""])


@contextmanager
def _holding(data: Path) -> Iterator[None]:
    lock = FileLock(data / "server.lock")
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise CannotRun(
            f"Another bj-server is using {data}. Stop it, or give this one another --data."
        ) from None
    except OSError as error:
        raise CannotRun(f"Cannot use the folder {data}: {error.strerror}. Try another --data.") from error
    try:
        yield
    finally:
        lock.release()


async def _stop(hall: Hall, doors: list[Server]) -> None:
    hall.stop()
    with suppress(TimeoutError):
        async with asyncio.timeout(0 if hall.outbox.failure else _STOP_SECONDS):
            await hall.outbox.committed()
    for door in doors:
        door.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(2):
            for door in doors:
                await door.wait_closed()
