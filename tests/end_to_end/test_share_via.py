"""`--share-via`, through a real sshd."""

import re
import socket
from types import SimpleNamespace

import pytest

from bj_client import Client
from bj_server.config.settings import Share, Via
from bj_server.net.addresses import is_unknown
from tests.proxies import behind_nginx, free_port, needs_nginx
from tests.servers import ServerProcess, stacked, until
from tests.sshd import faraway, needs_sshd
from tests.terminals import ENTER, terminal

pytestmark = needs_sshd


@pytest.fixture
async def far(tmp_path, monkeypatch):
    async with faraway(tmp_path / "far", monkeypatch) as far:
        yield far


def via(login, port):
    return Share(Via(login, port), look=0.02, first_pause=0.1)


@needs_nginx
async def test_a_browser_and_a_terminal_join_by_one_link_and_play_on_after_a_cut(
    far, devices, tmp_path, monkeypatch
):
    config, port = stacked("KC 9S 7D QH 7C TD 5H", "casino") + "[tables.other]", free_port()
    async with behind_nginx(SimpleNamespace(address=f"127.0.0.1:{port}"), tmp_path) as public:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        flags = "--share-via", f"{far.login}:{port}", "--public-url", f"https://127.0.0.1:{public}"
        with ServerProcess(tmp_path / "data", config, *flags) as server:
            printed = await until(lambda: re.search(r"bj-client (https://\S+)", "".join(server.output)))
            link = f"{printed[1]}#t"
            ann = await devices.new(ignore_https_errors=True)
            await ann.page.goto(link)
            await ann.log_in("Ann")
            await ann.sees("YOUR BET")
            async with terminal(link, name="fox") as fox:
                await fox.answer("YOUR BET", "10" + ENTER)
                await ann.bet(30)
                await ann.sees("YOUR TURN")
                far.cut()
                await ann.sees("Reconnecting", "#trouble")
                await ann.press("Stand")
                await fox.answer("YOUR TURN", "h")
                await fox.answer("of 110 chips", "/invite" + ENTER)
                await fox.shows(link)
                await ann.sees("You have 130 chips")
            await server.logs("their tables wait")
            await server.logs("works again")
            assert "Traceback" not in "".join(server.output)


async def test_with_no_proxy_in_front_nobody_is_believed_or_taken_for_loopback(casino, far):
    await casino.start(share=via(far.login, port := free_port()))
    (link,) = await until(lambda: casino.links)
    assert link == f"http://127.0.0.1:{port}/{casino.parts.link.key}/"
    async with Client(link, "fox", headers={"X-Forwarded-For": "192.0.2.1"}):
        assert is_unknown(casino.parts.players["fox"].login.connection.address)


async def test_a_busy_port_gets_a_sentence_and_is_taken_once_it_is_free(casino, far, caplog):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        await casino.start(share=via(far.login, port))
        await until(lambda: f"is busy or barred. Try --share-via {far.login}:{port + 1}." in caplog.text)
    await until(lambda: casino.links)


@pytest.mark.parametrize(
    ("emptied", "host", "told"),
    [
        ("user.pub", "faraway", "faraway refused the login."),
        ("known_hosts", "faraway", "ssh does not know faraway by that key."),
        ("nothing", "walled", "Put `GatewayPorts clientspecified`"),
    ],
)
async def test_each_other_failure_gets_its_sentence_and_no_link(casino, far, caplog, emptied, host, told):
    (far.folder / emptied).write_text("")
    await casino.start(share=via(far.login.replace("faraway", host), free_port()))
    await until(lambda: told in caplog.text)
    assert casino.links == []
