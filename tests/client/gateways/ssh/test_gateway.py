"""The gateway in the test's own loop: whom it takes, what it refuses, and its bounds."""

import asyncio
import ipaddress
import socket
from contextlib import AsyncExitStack, suppress
from tempfile import TemporaryDirectory

import asyncssh
import pytest

from bj_client.connection.address import parse_address
from bj_client.gateways.ssh import channel, gateway, login
from bj_client.gateways.ssh.channel import LARGEST
from bj_client.gateways.ssh.gateway import Setup, serving
from bj_client.screen.front import ScreenFront
from bj_client.screen.screen import Screen
from tests.client.gateways.ssh.openssh import Friends, needs_ssh
from tests.servers import PATIENCE, stacked, until

CONFIG = 'trusted_proxies = ["127.0.0.1"]\n' + stacked("2C 9H 3D 8S 2D 2H 2S")


class Night:
    """A gateway before a server. `dial` is for what the OpenSSH client cannot be made to do."""

    def __init__(self, casino, stack, friends):
        self.casino, self.stack, self.friends = casino, stack, friends

    async def open(self, per_address=0, **setup):
        await self.casino.start(CONFIG, **setup)
        setup = Setup(parse_address(self.casino.address), self.casino.data, "127.0.0.1", 0, per_address)
        setup = setup._replace(card_seconds=self.casino.setup.card_seconds)
        self.gateway = await self.stack.enter_async_context(serving(setup))

    def ssh(self, *args, **options):
        run = self.friends.ssh(self.gateway.port, *args, **options)
        self.stack.callback(run.process.kill)
        return run

    async def dial(self, name="fox"):
        alone = {"config": None, "known_hosts": None, "agent_path": None, "gss_host": None}
        keys = [self.friends.key(name)]
        dialled = asyncssh.connect("127.0.0.1", self.gateway.port, username=name, client_keys=keys, **alone)
        return await self.stack.enter_async_context(dialled)

    async def knock(self):
        """A bare socket, and the first line that it is sent."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.gateway.port)
        self.stack.callback(writer.close)
        return reader, writer, await reader.readline()

    @property
    def channels(self):
        return [each for one in self.gateway.logins.values() for each in one.channels]

    async def screen(self, connection, **options):
        process = await connection.create_process(term_type="xterm", encoding=None, **options)
        return process, await until(lambda: next((v for v in self.channels if v._screen), None))


@pytest.fixture
async def night(casino, tmp_path):
    with Friends(tmp_path) as friends:
        async with AsyncExitStack() as stack:
            yield Night(casino, stack, friends)


@pytest.fixture
def from_afar(monkeypatch):
    """Connections from loopback are labelled with an address kept for documentation."""
    monkeypatch.setattr(gateway, "ip_of", lambda host: ipaddress.ip_address("192.0.2.7"))


@pytest.fixture
def socket_path():
    """A Unix socket's path has at most 104 bytes on macOS, and `tmp_path` is longer there."""
    with TemporaryDirectory(dir="/tmp") as folder:
        yield f"{folder}/s"


# Who gets in


@needs_ssh
async def test_a_key_that_is_shown_but_does_not_sign_gets_nobodys_account(night, tmp_path):
    await night.open()
    await night.ssh("fox", key="fox").shows("YOUR BET")
    public = tmp_path / "borrowed.pub"
    asyncssh.read_private_key(night.friends.key("fox")).write_public_key(public)
    public.chmod(0o600)
    await night.ssh("fox", key=public).shows("The name fox is taken")


@needs_ssh
async def test_the_screen_asks_for_the_password_and_the_server_learns_the_address(night, from_afar):
    await night.open(password="sésame")
    await night.ssh("fox").answer("password?", "sésame\r")
    await until(lambda: list(night.casino.parts.bank.last_address.values()) == ["192.0.2.7"])


@needs_ssh
async def test_a_keys_choices_are_there_at_its_next_visit_and_at_nobody_elses(night):
    await night.open()
    await night.ssh("fox", key="fox").answer("YOUR BET", "/review\r")
    await until(lambda: night.channels[0]._home.recall("review"))
    for name, key, told in (
        ("fox", "fox", "off"),
        ("owl", "owl", "on"),
        ("elk", None, "on"),
        ("hen", None, "on"),
    ):
        visit = night.ssh(name, key=key)
        await visit.answer("YOUR BET", "/review\r")
        await visit.shows(f"Reviews are {told}")


async def test_connections_that_have_not_logged_in_count_against_their_address(night, from_afar):
    await night.open(per_address=2)
    knocks = [await night.knock() for _ in range(3)]
    assert [line[:8] for _, _, line in knocks] == [b"SSH-2.0-", b"SSH-2.0-", b"Too many"]
    knocks[0][1].close()
    await until(lambda: len(night.gateway.logins) == 1)
    assert (await night.knock())[2].startswith(b"SSH-2.0-")


async def test_loopback_is_bound_only_by_the_total(night, monkeypatch):
    monkeypatch.setattr(gateway, "MOST_CONNECTIONS", 2)
    await night.open(per_address=1)
    assert [(await night.knock())[2][:8] for _ in range(3)] == [b"SSH-2.0-", b"SSH-2.0-", b"Too many"]


async def test_a_connection_that_starts_no_game_is_closed(night, monkeypatch):
    monkeypatch.setattr(login, "LOGIN_SECONDS", 0.01)
    await night.open()
    reader, _, _ = await night.knock()
    assert b"No game was started" in await asyncio.wait_for(reader.read(), PATIENCE)


async def test_the_clock_on_logins_spares_a_game_but_not_an_idle_connection(night):
    await night.open()
    playing, idle = await night.dial(), await night.dial("owl")
    await night.screen(playing)
    for each in list(night.gateway.logins.values()):
        each._hang_up_if_idle()
    await idle.wait_closed()
    assert (await playing.run("date")).exit_status == 1


async def test_a_connection_has_only_so_many_sessions(night):
    await night.open(password="secret")
    connection = await night.dial()
    for _ in range(login.MOST_SESSIONS):
        await night.screen(connection)
    with pytest.raises(asyncssh.ChannelOpenError):
        await night.screen(connection)


# What is refused


@needs_ssh
async def test_without_a_terminal_or_with_a_command_there_is_one_sentence(night, tmp_path):
    await night.open()
    touch = ["touch", str(tmp_path / "made")]
    for run, sentence in [
        (night.ssh("fox", "-T"), channel.NO_TERMINAL),
        (night.ssh("fox", term="dumb"), channel.DUMB_TERMINAL),
        (night.ssh("fox", run=touch), channel.NO_COMMANDS),
        (night.ssh("fox", "-t", run=touch), channel.NO_COMMANDS),
    ]:
        assert await run.status() == 1
        assert sentence in run.raw.decode()
    assert not (tmp_path / "made").exists()


@needs_ssh
async def test_there_is_no_file_transfer_and_no_forwarding_of_ports_or_sockets(night, socket_path):
    await night.open()
    with socket.create_server(("127.0.0.1", 0)) as mock:
        target = f"127.0.0.1:{mock.getsockname()[1]}"
        strict = ("-N", "-oExitOnForwardFailure=yes")
        for run, refusal in [
            (night.ssh("fox", "-s", run=["sftp"]), "subsystem request failed"),
            (night.ssh("fox", "-W", target), "open failed"),
            (night.ssh("fox", *strict, "-R", f"127.0.0.1:0:{target}"), "forwarding failed"),
            (night.ssh("fox", *strict, "-R", f"{socket_path}:{target}"), "forwarding failed"),
        ]:
            assert await run.status() == 255
            assert refusal in run.raw.decode()
        mock.setblocking(False)
        with pytest.raises(BlockingIOError):
            mock.accept()


@needs_ssh
async def test_there_is_no_way_to_a_socket_a_tunnel_an_agent_or_a_display(night, socket_path):
    await night.open()
    connection = await night.dial()
    with socket.socket(socket.AF_UNIX) as mock:
        mock.bind(socket_path)
        mock.listen()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(socket_path)
    for tunnel in (connection.open_tun, connection.open_tap):
        with pytest.raises(asyncssh.ChannelOpenError, match="refused"):
            await tunnel()
    channel = (await night.screen(connection))[0].channel
    assert not await channel._make_request(b"auth-agent-req@openssh.com")
    assert not await channel._make_request(b"x11-req", b"\0", b"\0\0\0\1x", b"\0\0\0\x0200", b"\0\0\0\0")


# One visitor's excess


async def test_an_absurd_window_is_drawn_no_larger_than_the_largest(night):
    await night.open()
    _, seen = await night.screen(await night.dial(), term_size=(2**31, 2**31))
    window = seen._screen.app.toolkit.layout.container.content
    canvas = await until(lambda: window._canvas.width and window._canvas)
    assert (canvas.height, canvas.width) == LARGEST


@pytest.mark.parametrize("how", ["channel", "socket", "key exchange"])
async def test_a_visitor_who_stops_reading_is_cut_off(night, how):
    await night.open()
    connection = await night.dial()
    _, seen = await night.screen(connection, window=1024 if how == "channel" else 2**31)
    (far_end,) = night.gateway.logins
    connection._transport.pause_reading()
    if how == "key exchange":
        connection._send_kexinit()
        await until(lambda: not far_end._kex_complete)
    for _ in range(2000):
        seen._send("x" * 2**14)
        await asyncio.sleep(0)
    assert not night.gateway.logins
    await until(seen.playing.done)
    connection.abort()


async def test_a_visitor_cannot_fill_memory_with_environment_variables(night):
    await night.open()
    connection = await night.dial()
    with suppress(asyncssh.Error, ConnectionError):
        await connection.create_process(term_type="xterm", env={f"V{n}": "x" * 9000 for n in range(20)})
    await until(connection.is_closed)


async def test_a_dead_peer_is_noticed(night, monkeypatch):
    monkeypatch.setattr(gateway, "KEEPALIVE_SECONDS", 0.1)
    await night.open()
    connection = await night.dial()
    connection._transport.pause_reading()
    await until(lambda: not night.gateway.logins)
    connection.abort()


@needs_ssh
async def test_a_dropped_visitors_screen_ends_and_their_seat_is_held(night):
    await night.open()
    fox = night.ssh("fox", key="fox")
    await fox.shows("YOUR BET")
    (seen,) = night.channels
    fox.process.kill()
    await until(seen.playing.done)
    owl = await night.casino.client("owl", "t")
    await until(lambda: owl.view.seats["fox"].away)
    assert not owl.view.seats["fox"].left


@needs_ssh
@pytest.mark.parametrize("brackets", [("", ""), ("\x1b[200~", "\x1b[201~")])
async def test_a_huge_paste_plays_no_move_and_stops_nobody(night, monkeypatch, brackets):
    await night.open()
    fox, owl = night.ssh("fox"), night.ssh("owl")
    await fox.shows("YOUR BET", "owl")
    pressed, press = [], Screen.press
    monkeypatch.setattr(Screen, "press", lambda screen, key: (pressed.append(key), press(screen, key)))
    fed, feed = [], channel.Keyboard.feed
    monkeypatch.setattr(
        channel.Keyboard, "feed", lambda keys, data: (fed.append(len(data)), feed(keys, data))
    )
    paste = ("5\rh" * 100_000).join(brackets)
    await asyncio.gather(fox.type(paste), owl.answer("YOUR BET", "tstill here\r"))
    await fox.shows("still here")
    await until(lambda: sum(fed) == len(paste + "tstill here\r"))
    assert pressed == ["t"]


@needs_ssh
async def test_one_visitors_fault_ends_only_their_own_visit(night, monkeypatch):
    await night.open()
    on_error = asyncio.get_running_loop().get_exception_handler()
    fox, owl = night.ssh("fox"), night.ssh("owl")
    await fox.shows("YOUR BET", "owl")
    assert asyncio.get_running_loop().get_exception_handler() is on_error
    monkeypatch.setattr(ScreenFront, "set_theme", lambda *_: 1 / 0)
    await fox.type("c")
    assert await fox.status() == 1
    assert channel.FAULT in fox.afterwards
    await owl.answer("YOUR BET", "tstill here\r")
    await owl.shows("owl: still here")
