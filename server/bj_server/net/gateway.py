"""Running the SSH gateway, a child process that is just another client of this server."""

import asyncio
import importlib.util
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bj_server.errors import CannotRun

log = logging.getLogger(__name__)

_STOP_SECONDS = 3


def check_installed() -> None:
    if importlib.util.find_spec("asyncssh") is None:
        raise CannotRun("--ssh needs the ssh extra. Install blackjack-night again, with [ssh] after it.")


@asynccontextmanager
async def ssh_gateway(
    host: str | None, port: int, server_port: int, data: Path, per_address: int
) -> AsyncIterator[int]:
    """Yields the port it listens on. It ends when its standard input closes, so even with a killed server.

    Its first line of output is `listening PORT`, or a sentence on why it cannot.
    """
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bj_client.ssh", "--port", str(port), "--data", str(data)),
        *("--server", f"127.0.0.1:{server_port}", "--per-address", str(per_address)),
        *(("--host", host) if host else ()),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    assert child.stdin is not None and child.stdout is not None
    watch = None
    try:
        answer = (await child.stdout.readline()).decode(errors="replace").strip()
        if not answer.startswith("listening "):
            raise CannotRun(answer or "The SSH gateway did not start.")
        watch = asyncio.create_task(_report_end(child))
        yield int(answer.split()[1])
    finally:
        if watch:
            watch.cancel()
        child.stdin.close()
        try:
            await asyncio.wait_for(child.wait(), _STOP_SECONDS)
        except TimeoutError:
            child.kill()


async def _report_end(child: asyncio.subprocess.Process) -> None:
    status = await child.wait()
    log.error("The SSH gateway stopped (status %d). Restart the server to bring it back.", status)
