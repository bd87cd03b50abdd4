"""Playing through the documented reverse proxy."""

import asyncio
import ssl
import urllib.request

from tests.client.plain.typist import CLIENT, transcript
from tests.proxies import behind_nginx, needs_nginx, recipe
from tests.server.wire import Wire
from tests.servers import stacked

pytestmark = needs_nginx

CONFIG = recipe("toml") + stacked("7C QH 8H 8D KS")


async def test_a_round_is_played_over_tls(casino, tmp_path):
    await casino.start(CONFIG)
    async with behind_nginx(casino, tmp_path) as port:
        trusting = ssl.create_default_context(cafile=tmp_path / "ca.pem")
        fox = await Wire.dial(f"wss://127.0.0.1:{port}", ssl=trusting, visitor="192.0.2.66")
        await fox.hello("fox")
        await fox.do("join", table="t")
        await fox.play(30)
        assert await fox.chips() == 130
        # The proxy passes on the address it saw, and not the one that the visitor claimed.
        (connection,) = [login.connection for login in casino.parts.players.logins]
        assert (connection.request.headers["X-Forwarded-For"], connection.address) == (
            "127.0.0.1",
            "loopback",
        )
        await fox.close()


async def test_under_a_sub_path_the_front_page_keeps_it_and_its_slash_may_be_left_out(casino, tmp_path):
    await casino.start("[tables.other]\n" + stacked("7C QH 8H 8D KS"))
    async with behind_nginx(casino, tmp_path, "/blackjack/") as port:
        trusting = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=tmp_path / "ca.pem"))
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), trusting)
        with await asyncio.to_thread(opener.open, f"https://127.0.0.1:{port}/blackjack/") as page:
            assert f"bj-client wss://127.0.0.1:{port}/blackjack/\n" in page.read().decode()
        env = {"SSL_CERT_FILE": str(tmp_path / "ca.pem")}
        out = await transcript(
            f"wss://127.0.0.1:{port}/blackjack#t", typed="30\nno\n", program=CLIENT, env=env
        )
    assert out.endswith("You leave with 130 chips.\n")
