"""Real servers for tests, on loopback: one in the test's own loop, and one as a process."""

import asyncio
import http.client
import os
import re
import subprocess
import sys
import threading
from contextlib import AsyncExitStack
from http import HTTPStatus
from unittest.mock import patch

import psutil

from bj_client import Client
from bj_protocol.shuffle import Shuffle
from bj_server.app import running
from bj_server.config.reading import parse_config
from bj_server.config.settings import Setup
from bj_server.store.backup import back_up
from bj_server.store.check import check
from bj_server.store.database import FILE_NAME
from tests.gateways import GatewayInLoop
from tests.page_socket import PageSocket
from tests.server.wire import PATIENCE, Wire

SERVER = (sys.executable, "-m", "bj_server")

#: Cards still come one by one, as at the real pace, but nobody waits for them.
QUICK_CARD_SECONDS = 0.02


async def until(condition):
    """Wait for something that another task or process brings about, and return it."""
    pause = 0.002
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):
            await asyncio.sleep(pause)
            pause = min(1.2 * pause, 0.03)
    return value


async def next_of(client, kind, where=lambda event: True):
    """Read a client's events up to the next one of a kind."""
    async with asyncio.timeout(PATIENCE):
        async for event in client:
            if isinstance(event, kind) and where(event):
                return event
    raise AssertionError(f"The client ended before any {kind}.")


def has_ended(process):
    """Linux calls it a zombie as its first thread ends, while the others may still hold its sockets."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


async def get(server, path="/", **headers):
    """As a browser asks. The response has its `body`."""

    def fetch():
        link = http.client.HTTPConnection("127.0.0.1", server.port)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        link.request("GET", path, headers={"Accept": "text/html"} | named)
        response = link.getresponse()
        response.body = response.read()
        link.close()
        return response

    while (response := await asyncio.to_thread(fetch)).status == HTTPStatus.TEMPORARY_REDIRECT:
        pass
    return response


def stacked(cards, rules="classic", **options):
    """The config of a server with one table, `t`."""
    lines = [f"{key} = {value!r}" for key, value in {"rules": rules, "stack": cards, **options}.items()]
    return "\n".join(["[tables.t]", *lines, ""])


class Casino:
    """A server and its web gateway, in this event loop. Started again, it has the same data and port."""

    def __init__(self, data):
        self.data = data
        self.port = 0
        self.shuffle = Shuffle
        self._server = AsyncExitStack()
        self._clients = []
        #: Each shared link, as it was announced.
        self.links = []

    async def start(self, config="", **setup):
        await self.stop()
        setup = {"shuffle": self.shuffle, "card_seconds": QUICK_CARD_SECONDS} | setup
        self.setup = Setup(self.data, parse_config(config.encode()), "127.0.0.1", self.port, **setup)
        server = running(self.setup, lambda link, meaning: self.links.append(link))
        with patch("bj_server.app.Gateway", GatewayInLoop):
            self.parts, self.port, self.ssh_port = await self._server.enter_async_context(server)
        self.address = f"127.0.0.1:{self.port}"

    @property
    def host_key(self):
        """The key in the server's terminal, which is a fresh one once the last has been used."""
        return self.parts.hosts.key_to_print()

    def table(self, name):
        return self.parts.tables.named(name)

    async def stop(self):
        await self._server.aclose()

    async def client(self, name, table=None, **options):
        client = Client(self.address, name, **{"token": f"token-of-{name}"} | options)
        await client.connect()
        self._clients.append(client)
        if table:
            await client.join(table)
        return client

    async def wire(self, name=None, table=None, *, visitor=None, **hello):
        """A raw connection; with a name, logged in. `visitor` is the address that a proxy would pass on."""
        wire = await Wire.dial(self.address, visitor=visitor)
        self._clients.append(wire)
        if name:
            await wire.hello(name, **hello)
        if table:
            await wire.do("join", table=table)
        return wire

    async def page(self, name=None, *, visitor=None, **hello):
        """A page's socket; with a name, logged in."""
        page = await PageSocket.dial(self.address, visitor)
        self._clients.append(page)
        if name:
            assert (await page.hello(name, **hello))["type"] == "welcome"
        return page

    async def crash(self):
        """Stop, and leave on disk only what had been committed, as a kill would."""
        path, copy = self.data / FILE_NAME, self.data / "committed"
        await self.parts.outbox.committed()
        back_up(path, copy)
        await self.stop()
        for suffix in ("-wal", "-shm"):
            path.with_name(FILE_NAME + suffix).unlink(missing_ok=True)
        copy.replace(path)

    def faults(self):
        """What `bj-server check` would find wrong."""
        return check(self.data / FILE_NAME)[1]

    async def close(self):
        for client in self._clients:
            await client.close(leave=False)
        await self.stop()


class ServerProcess:
    """`bj-server` itself. `output` gathers all that it prints."""

    def __init__(self, data, config=None, *args, port=0, env=None, command=SERVER):
        command = [*command, "--host", "127.0.0.1", "--port", str(port)]
        command += ["--data", str(data), "--stop-with-stdin", *args]
        if config is not None:
            path = data.with_suffix(".toml")
            path.write_text(config, "utf-8")
            command += ["--config", str(path)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, encoding="utf-8", env=os.environ | (env or {}), **pipes)
        self.output = []
        for line in self.process.stdout:
            self.output.append(line)
            if "Ctrl-C stops" in line:
                break
        found = re.search(r"(?://|bj-client )(127\.0\.0\.1:(\d+))", "".join(self.output))
        assert found, "".join(self.output)
        self.address, self.port = found[1], int(found[2])
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.output.append(line)

    async def logs(self, text):
        """A thread writes the log, so a line may come after the play that it tells of."""
        await until(lambda: text in "".join(self.output))

    def stop(self, *, kill=False):
        """End it cleanly, or with a kill, and return its exit status."""
        self.process.kill() if kill else self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self.process.stdin.close()
        self._reader.join(PATIENCE)
        self.process.stdout.close()
        return status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
