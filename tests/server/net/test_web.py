"""What the server gives a browser, and which pages it lets play."""

import gzip
import re
import socket
import sys
from urllib.parse import urljoin

import psutil
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from bj_client.gateways.web import files
from bj_protocol.codec import COMMAND_BYTES
from tests.page_socket import PageSocket
from tests.server.wire import BEHIND_PROXY
from tests.servers import ServerProcess, get, has_ended, until


async def dial_as(casino, host, origin, **options):
    """The status of a socket that came to this server under another name."""
    with socket.create_connection(("127.0.0.1", casino.port)) as sock:
        try:
            page = await PageSocket.dial(host, origin=origin, sock=sock, **options)
        except InvalidStatus as error:
            return error.response.status_code
        await page.close()
    return 101


def test_all_that_a_phone_loads_is_within_70_kb_compressed():
    assert sum(len(body) for name, (_, body) in files.load()[1].items() if "tv" not in name) <= 70_000


async def test_the_page_comes_under_a_strict_policy_and_cannot_be_framed(casino):
    await casino.start()
    index = await get(casino, Accept_Encoding="gzip")
    policy = index.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert (index.headers["X-Frame-Options"], index.headers["Cache-Control"]) == ("DENY", "no-cache")
    assert gzip.decompress(index.body) == (await get(casino)).body
    assert b"bj-client 127.0.0.1" in (await get(casino, Accept="*/*")).body


async def test_only_the_listed_files_are_served(casino):
    await casino.start()
    script = re.search(r'src="(page/(\w+)/main\.js)"', (await get(casino)).body.decode())
    assert (await get(casino, f"/{script[1]}")).headers["Content-Type"].startswith("text/javascript")
    folder = f"/page/{script[2]}"
    for path in (
        "/front.py",
        f"{folder}/types.js",
        f"{folder}/../front.py",
        f"{folder}/%2e%2e",
        "/page/0/main.js",
    ):
        assert (await get(casino, path)).status == 404, path


@pytest.mark.parametrize(
    "host",
    ["192.168.1.20:7021", "[fd00::1]:7021", "localhost", "Den.local:7021", socket.gethostname(), "bj.test"],
)
async def test_a_page_may_play_under_a_name_that_is_ours(casino, host):
    await casino.start(public_url="https://bj.test/night/")
    assert (await get(casino, Host=host)).status == 200
    assert await dial_as(casino, host, f"http://{host}") == 101


async def test_another_name_is_told_of_public_url_unless_a_trusted_proxy_passed_it_on(casino):
    await casino.start()
    for headers in ({}, {"X_Forwarded_For": "192.0.2.1"}):
        refusal = await get(casino, Host="rebound.test", **headers)
        assert (refusal.status, b"--public-url http://rebound.test" in refusal.body) == (421, True)
    assert await dial_as(casino, "rebound.test", "http://rebound.test", visitor="192.0.2.1") == 403
    await casino.start(BEHIND_PROXY)
    assert await dial_as(casino, "rebound.test", "http://rebound.test") == 403
    assert await dial_as(casino, "rebound.test", "https://rebound.test", visitor="192.0.2.1") == 101


async def test_a_socket_needs_the_pages_own_origin_and_bj_v1_still_takes_none(casino):
    await casino.start()
    host = casino.address
    for origin in (None, "null", "http://other.test", "http://127.0.0.1:1", f"http://{host}.other.test"):
        assert await dial_as(casino, host, origin) == 403, origin
    for offered in (["bj.v1"], ["bj.v1", "bj.page"]):
        assert await dial_as(casino, host, f"http://{host}", subprotocols=offered) == 403


async def test_the_gateway_waits_for_the_first_browser_and_ends_with_a_killed_server(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        parent = psutil.Process(server.process.pid)
        await get(server, "/healthz")
        assert parent.children() == []
        await get(server)
        (child,) = parent.children()
        # Wine does not say whose a socket is.
        if sys.platform != "win32":
            assert {each.laddr.ip for each in child.net_connections()} == {"127.0.0.1"}
        server.stop(kill=True)
        await until(lambda: has_ended(child))


async def test_no_web_serves_no_page(tmp_path):
    with ServerProcess(tmp_path / "data", None, "--no-web") as server:
        assert "http://" not in "".join(server.output)
        assert (await get(server)).headers["Content-Type"].startswith("text/plain")
        assert await dial_as(server, server.address, f"http://{server.address}") == 403


async def test_the_limits_by_address_count_each_visitor_once_and_apart(casino):
    await casino.start(f"{BEHIND_PROXY}\n[limits]\nconnections_per_address = 2\nnew_accounts_per_address = 1")
    await casino.page("fox", visitor="192.0.2.1")
    second = await casino.page(visitor="192.0.2.1")
    assert "Too many new names" in (await second.hello("owl"))["text"]
    with pytest.raises(InvalidStatus, match="429"):
        await casino.page(visitor="192.0.2.1")
    assert b"Too many connections" in (await get(casino, X_Forwarded_For="192.0.2.1")).body
    await casino.page("owl", visitor="192.0.2.2")


async def test_a_ban_falls_on_one_visitors_address(casino):
    await casino.start(BEHIND_PROXY)
    fox, host = await casino.page("fox", visitor="192.0.2.1"), await casino.wire("ann")
    await host.do("host", key=casino.host_key)
    await host.do("ban", name="fox")
    assert (await fox.next("ended"))["code"] == "banned"
    assert (await (await casino.page(visitor="192.0.2.1")).hello("wolf"))["code"] == "banned"
    await casino.page("owl", visitor="192.0.2.2")


async def test_a_wrong_password_slows_that_visitor_alone(casino, clock):
    await casino.start(BEHIND_PROXY, password="café", clock=clock)
    fox = await casino.page(visitor="192.0.2.1")
    assert (await fox.hello("fox", password="tea"))["field"] == "password"
    await casino.page("owl", password="café", visitor="192.0.2.2")
    assert clock.waits == []
    assert (await fox.hello("fox", password="café"))["type"] == "welcome"
    assert len(clock.waits) == 1


async def test_a_page_is_held_to_the_rate_and_size_of_a_command(casino, clock):
    await casino.start("[limits]\ncommands_per_second = 5", clock=clock)
    page = await casino.page()
    for _ in range(8):
        await page.send("ping")
        await page.next("pong")
    assert clock.waits == pytest.approx([0.2] * 3)
    await page.send("line", text="x" * COMMAND_BYTES)
    with pytest.raises(ConnectionClosedError, match="1009"):
        await page.next("pong")


@pytest.mark.parametrize(
    "path", ["/,", "/bj/).", "/index.html", "/bj/index.html.", "/bj/%E2%80%A6?from=chat"]
)
async def test_the_page_is_behind_a_sentences_punctuation_and_its_own_name(casino, path):
    await casino.start()
    script = re.search(r'src="(page/\w+/main\.js)"', (await get(casino, path)).body.decode())
    assert (await get(casino, urljoin(path, script[1]))).status == 200


async def test_a_browser_is_sent_on_to_a_sub_paths_last_slash(casino):
    await casino.start(public_url="https://bj.test/v1.2/")
    for path, folder in (
        ("/games/bj", "/games/bj/"),
        ("/bj).", "/bj/"),
        ("/v1.2", "/v1.2/"),
        ("/a:b", "/a%3Ab/"),
    ):
        response = await get(casino, path)
        assert (response.status, urljoin(path, response.headers["Location"])) == (302, folder)


async def test_a_links_preview_gets_the_page_and_a_terminal_the_text(casino):
    await casino.start()
    for agent in ("WhatsApp/2.23.20.0", "facebookexternalhit/1.1", "Slackbot-LinkExpanding 1.0"):
        assert b"<title>Blackjack night" in (await get(casino, Accept="*/*", User_Agent=agent)).body
    for agent in ("curl/8.5.0", "Wget/1.21.4"):
        assert b"bj-client 127.0.0.1" in (await get(casino, Accept="*/*", User_Agent=agent)).body
