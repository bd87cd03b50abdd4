"""What goes wrong on Windows unless it is seen to. These run on every system."""

import asyncio
import re
import socket
import struct
import sys
from subprocess import PIPE, STDOUT

import psutil
import pytest

from bj_server.store.database import FILE_NAME
from tests.client.plain.typist import CLIENT, assert_in_order, run, transcript, typist
from tests.page_socket import PageSocket
from tests.server.wire import UNPACED, Wire
from tests.servers import SERVER, ServerProcess, get, has_ended, stacked, until

A_WIN = stacked("7C QH 8H 8D KS")
PASSWORD = "~pa$$word%PATH%*"
BJ_SERVER, BJ_BOT, BJ_COACH = (
    ("-c", f"from {module} import main; main()")
    for module in ("bj_server.cli", "bj_client.bots.cli", "bj_client.coach.cli.commands")
)


def reset_at_once(port, times=50):
    for _ in range(times):
        with socket.create_connection(("127.0.0.1", port)) as link:
            no_linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)


async def test_a_burst_of_reset_connections_leaves_the_server_and_its_gateways_listening(tmp_path):
    with ServerProcess(tmp_path / "data", A_WIN, "--ssh", "0") as server:
        ssh_port = int(re.search(r"ssh -p (\d+)", "".join(server.output))[1])
        for port in (server.port, ssh_port):
            reset_at_once(port)
        reader, writer = await asyncio.open_connection("127.0.0.1", ssh_port)
        assert (await reader.readline()).startswith(b"SSH-2.0-blackjack-night")
        writer.close()
        assert (await get(server)).status == 200
        assert "You leave with 130 chips." in await transcript(server.address, typed="30\nno\n")
    assert "Traceback" not in "".join(server.output)


async def test_a_password_and_a_name_arrive_as_typed_and_come_out_of_a_pipe_whole(tmp_path):
    with ServerProcess(tmp_path / "мои фишки", A_WIN, "--password", PASSWORD) as server:
        owl = await Wire.dial(server.address)
        await owl.hello("owl", password=PASSWORD)
        await owl.close()
        typed = "\ufeff30\r\n/say привет\r\nno\r\n"
        out = await transcript(
            server.address, "--name", "Даша", "--password", PASSWORD, typed=typed, program=CLIENT
        )
        await transcript(server.address, "--rounds", "1", "--password", PASSWORD, program=BJ_BOT)
    assert_in_order(out, "blackjack, Даша!", "Даша says: привет", "You leave with 130 chips.")
    assert_in_order("".join(server.output), "мои фишки", "Даша sits at t")


async def test_a_drill_reads_past_a_byte_order_mark():
    out = await transcript("drill", "--hands", "1", typed="\ufeffs\r\n", program=BJ_COACH)
    assert "of 1 right" in out and "not one of" not in out


async def test_the_coach_loads_while_a_thread_waits_on_the_input(casino):
    await casino.start(A_WIN)
    async with typist(casino.address, program=CLIENT) as fox:
        await fox.answers("do you bet?", "/review on")
        await fox.answers("do you bet?", "30")
        await fox.answers("another card?", "no")
        await fox.sees("Well played")
    async with typist("--solo", "--bots", "1", "--table", "five-card", program=CLIENT) as fox:
        await fox.answers("do you bet?", "1")
        while not re.search(r"bot-ada (stands|counts|draws)", fox.output):
            seen, asked = len(fox.output), fox.output.rpartition("\n")[2]
            answers = {"card?": "no", "or 11?": "1", "round?": "yes", "bet?": "1"}
            if answer := next((answer for question, answer in answers.items() if question in asked), None):
                fox.type(answer)
            await until(lambda seen=seen: len(fox.output) > seen)


async def test_a_tilde_in_a_path_is_the_home_folder(casino, tmp_path):
    await casino.start()
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
    await transcript("backup", "~/100%#copy.db", "--data", "~/data", program=BJ_SERVER, env=home)
    assert (tmp_path / "100%#copy.db").exists()


async def test_a_backup_goes_to_a_path_that_begins_with_two_slashes(casino, tmp_path):
    """As a network folder's does."""
    await casino.start()
    copy = f"\\\\?\\{tmp_path}\\{FILE_NAME}" if sys.platform == "win32" else f"/{tmp_path}/{FILE_NAME}"
    await transcript("backup", copy, "--data", str(casino.data), program=BJ_SERVER)
    assert (await run("check", "--data", str(tmp_path), program=BJ_SERVER))[0] == 0


async def test_play_goes_on_while_nothing_reads_the_log(tmp_path):
    """As while text is selected in the classic console."""
    flags = ["--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path), "--print-port"]
    (config := tmp_path / "bj.toml").write_text(f"[tables.{'t' * 24}]{UNPACED}")
    with psutil.Popen(
        [*SERVER, *flags, "--config", config], stdin=PIPE, stdout=PIPE, stderr=STDOUT
    ) as server:
        try:
            fox = await Wire.dial(f"127.0.0.1:{int(server.stdout.readline().split()[1])}")
            await fox.hello("🦊" * 16)
            # More lines than any system's pipe holds.
            for _ in range(800):
                await fox.do("join", table="t" * 24)
                fox.heard.clear()
            await fox.play(1)
            assert fox.all("settled")
        finally:
            server.kill()


@pytest.mark.parametrize("kill", [False, True])
async def test_the_web_gateway_ends_with_the_server_and_the_round_outlasts_both(casino, kill):
    with ServerProcess(casino.data, A_WIN) as server:
        page = await PageSocket.dial(server.address)
        await page.hello("fox", table="t")
        await page.answer(await page.asked("bet"), amount="30")
        await page.asked("move")
        children = psutil.Process(server.process.pid).children(recursive=True)
        status = await asyncio.to_thread(server.stop, kill=kill)
        await until(lambda: all(map(has_ended, children)))
    assert children and (status != 0) == kill
    await casino.start(A_WIN)
    fox = await casino.wire("fox", "t", token="the-long-token-of-fox")
    await fox.act("stand")
    assert await fox.chips() == 130
