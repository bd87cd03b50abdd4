"""Keeping a tunnel running, and telling the host its link."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Protocol

from bj_process.child import Child
from bj_protocol import events as ev
from bj_protocol.text import clean
from bj_server.config.settings import Setup, Share
from bj_server.errors import CannotRun
from bj_server.live.interruptions import Outage
from bj_server.live.outbox import Outbox
from bj_server.live.players import Players
from bj_server.net import machine
from bj_server.net.entrance import FromTunnel
from bj_server.net.link import Link
from bj_server.net.listener import Listener
from bj_server.share.cloudflare import Cloudflare
from bj_server.share.silence import Silence
from bj_server.share.ssh import SshTunnel
from bj_server.store.writer import SET_META

log = logging.getLogger(__name__)

_STOP_SECONDS = 4
#: After a tunnel that worked, and ran this long, the pauses begin again from the shortest.
_STEADY_SECONDS = 30


class Route(Protocol):
    """A way through to the internet."""

    #: What taking it means for the host.
    meaning: str
    #: A proxy in front says who each visitor is.
    behind_proxy: bool

    def command(self, port: int) -> list[str]:
        """Begin afresh, and name the program that will carry friends to this loopback port."""

    def hear(self, line: str) -> None:
        """Take a line that the program has printed."""

    async def address(self) -> str | None:
        """The URL where the tunnel begins, while it is up. Raises `CannotRun` if this run can never be."""

    def trouble(self) -> str:
        """A sentence on why the program ended, and what to do."""


def route_for(setup: Setup, share: Share) -> Route:
    """Raises `CannotRun` if its program is not installed."""
    return SshTunnel(share.via, setup.public_url) if share.via else Cloudflare(setup.data, share.settle)


@dataclass
class Sharing:
    route: Route
    share: Share
    link: Link
    outage: Outage
    players: Players
    outbox: Outbox
    #: This prints each new link, and what it means.
    announce: Callable[[str, str], None]
    _up: bool = False
    _announced: str | None = None

    @asynccontextmanager
    async def open(self, listener: Listener) -> AsyncIterator[None]:
        """The tunnel comes up in its own time, while local play goes on."""
        link, sock = self.link, machine.listen("127.0.0.1", 0)
        port, link.on_new_key = sock.getsockname()[1], lambda: self.outbox.then(self._tell_link)
        entrance = FromTunnel(link, behind_proxy=self.route.behind_proxy)
        async with await replace(listener, entrance=entrance, keyed_by=link).open(sock) as server:
            # Whoever had a seat when the server stopped cannot be back before the tunnel is.
            self.outage.begin()
            task = asyncio.create_task(self._keep_running(port, Silence(server, self.players, self.share)))
            try:
                yield
            finally:
                task.cancel()
                await asyncio.wait([task])

    async def _keep_running(self, port: int, silence: Silence) -> None:
        loop, pause = asyncio.get_running_loop(), self.share.first_pause
        while True:
            began = loop.time()
            try:
                async with _supervised(self.route.command(port), self.route.hear) as ended:
                    await self._watch(ended, silence)
                trouble = self.route.trouble()
            except (CannotRun, OSError) as error:
                trouble = str(error)
            self._go_down()
            if self.link.tunnel and loop.time() - began > _STEADY_SECONDS:
                pause = self.share.first_pause
            self.link.tunnel = None
            log.warning("Sharing: %s Trying again in %.0f s; play here goes on.", trouble, pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, self.share.longest_pause)

    async def _watch(self, ended: asyncio.Task[None], silence: Silence) -> None:
        """A restart may change the link, so a program that lives is given time to find its way back."""
        down_for = 0.0
        while not ended.done():
            if address := await self.route.address():
                down_for = 0.0
                # Silence is no reason for a restart, since everyone may just have put their phones away.
                if await silence.has_fallen():
                    self._go_down("nobody answers through the link")
                else:
                    self._come_up(address)
            else:
                silence.forget()
                self._go_down()
                # Time is counted in looks, so that a laptop's sleep is not taken for a long outage.
                if (down_for := down_for + self.share.look) > self.share.down:
                    raise CannotRun("The tunnel has stayed down. A firewall may be blocking it.")
            await asyncio.wait([ended], timeout=self.share.look)

    def _come_up(self, address: str) -> None:
        if not self._up:
            link = self.link
            self._up, link.tunnel = True, address
            self.outage.end(new_link=link.shared != self._announced)
            if link.shared == self._announced:
                log.info("Sharing: the link works again.")
            self.outbox.then(self._tell_link)

    def _go_down(self, why: str = "the link is down") -> None:
        if self._up:
            self._up = False
            waiting = " Its players' seats are held, and their tables wait." if self.outage.begin() else ""
            log.warning("Sharing: %s.%s", why, waiting)

    def _tell_link(self) -> None:
        if (link := self.link.shared) and link != self._announced:
            self._announced = link
            self.outbox.write(SET_META, "link", link)
            self.announce(link, self.route.meaning)
            self.players.tell_all(
                self.players.hosts, ev.Notice("link", f"The link for friends is now {link}")
            )


@asynccontextmanager
async def _supervised(command: list[str], hear: Callable[[str], None]) -> AsyncIterator[asyncio.Task[None]]:
    """Yields a task that ends when the program does."""
    child = Child("bj_server.share.supervisor", *command)

    async def listen() -> None:
        async for line in child:
            hear(clean(line).strip())

    ended = asyncio.create_task(listen())
    try:
        yield ended
    finally:
        await asyncio.to_thread(child.stop, _STOP_SECONDS)
        ended.cancel()
