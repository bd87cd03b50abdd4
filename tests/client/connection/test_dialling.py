"""Opening a link: directly, with certificates verified, and with a plain reason when it fails."""

import asyncio
import socket
import ssl
import sys

import pytest
import trustme

from bj_client import Client, ClientError
from bj_client.connection import dialling
from bj_client.connection.address import parse_address
from bj_client.connection.dialling import greeting_of, open_socket
from tests.client.relay import Relay
from tests.proxies import free_port


async def problem_with(address):
    with pytest.raises(ClientError) as failed:
        await greeting_of(parse_address(address))
    return failed.value.message


async def test_proxy_variables_are_ignored(casino, monkeypatch):
    await casino.start()
    async with Relay(casino.port) as proxy:
        for name in ("http_proxy", "https_proxy", "ws_proxy", "all_proxy"):
            for spelling in (name, name.upper()):
                monkeypatch.setenv(spelling, f"http://{proxy.address}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert (
            await greeting_of(parse_address(casino.address))
        ).server_id == casino.parts.dispatcher.greeting.server_id
        assert proxy.attempts == 0


async def test_a_link_is_uncompressed_and_drops_unsent_moves_when_it_closes(casino):
    await casino.start()
    opened, _ = await open_socket(parse_address(casino.address))
    linger = opened.transport.get_extra_info("socket").getsockopt(socket.SOL_SOCKET, socket.SO_LINGER, 8)
    await opened.close()
    assert "Sec-WebSocket-Extensions" not in opened.request.headers
    assert (any(linger[:2]), any(linger[2:])) == (True, False)


@pytest.mark.parametrize(
    ("named", "trusted", "works"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("den", True, False)],
)
async def test_wss_needs_a_trusted_certificate_for_that_host(
    casino, tmp_path, monkeypatch, named, trusted, works
):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(named).configure_cert(tls)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    await casino.start(tls=tls)
    if works:
        async with Client(f"wss://{casino.address}", "ann") as ann:
            assert await ann.list_tables()
        assert "wss://" in await problem_with(casino.address)
    else:
        assert "cannot be trusted" in await problem_with(f"wss://{casino.address}")


@pytest.mark.skipif(sys.platform == "win32", reason="imitates macOS")
async def test_wss_asks_the_system_whom_to_trust(casino, monkeypatch):
    """As under python.org's build for macOS, where only the keychain knows the authority."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    await casino.start(tls=tls)
    authority.configure_trust(keychain := ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    monkeypatch.setattr("truststore.SSLContext", lambda protocol: keychain)
    assert await greeting_of(parse_address(f"wss://{casino.address}"))


async def test_a_closed_port_is_explained():
    assert "Nothing answers" in await problem_with(f"127.0.0.1:{free_port()}")


@pytest.mark.skipif(
    sys.platform == "win32", reason="its loop would pass the mock by, and really look the name up"
)
async def test_an_unknown_host_is_explained(monkeypatch):
    def unknown(*args, **options):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "no machine called den" in await problem_with("den")


@pytest.mark.parametrize(
    ("scheme", "banner", "words"),
    [
        ("ws", None, "does not answer"),
        ("ws", b"SSH-2.0-\x1b[2J\r\n", "not a blackjack server"),
        ("ws", b"HTTP/1.1 503 x\r\nContent-Length: nine\r\n\r\n", "not a blackjack server"),
        ("wss", b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak TLS"),
    ],
)
async def test_another_kind_of_server_is_explained(monkeypatch, scheme, banner, words):
    async def answer(reader, writer):
        await reader.read(1)
        writer.write(banner or b"")
        await (writer.drain() if banner else reader.read())
        writer.close()

    if banner is None:
        monkeypatch.setattr(dialling, "OPEN_SECONDS", 0.05)
    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        assert words in await problem_with(f"{scheme}://127.0.0.1:{server.sockets[0].getsockname()[1]}")


async def test_a_password_that_cannot_be_sent_is_explained(casino):
    await casino.start(password="sesame")
    with pytest.raises(ClientError, match="password"):
        await casino.client("ann", password="\udcff")
