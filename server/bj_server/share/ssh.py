"""A tunnel through the host's own machine on the internet, by the system's `ssh -R`."""

import asyncio
import logging
import re
import shutil
import subprocess
from contextlib import suppress

from bj_server.config.settings import Via
from bj_server.errors import CannotRun

log = logging.getLogger(__name__)

_OPTIONS = (
    # Nobody is there to answer a question, and a connection shared with another ssh would outlive us.
    *("BatchMode=yes", "ControlPath=none", "ConnectTimeout=15"),
    # The host's ssh config may add forwards that fail. ssh can only drop all or none, so we watch for ours.
    *("ExitOnForwardFailure=no", "ClearAllForwardings=no"),
    *("ServerAliveInterval=3", "ServerAliveCountMax=3"),
)


class SshTunnel:
    def __init__(self, via: Via, public_url: str | None) -> None:
        if (program := shutil.which("ssh")) is None:
            raise CannotRun("--share-via needs the ssh program: install OpenSSH's client, and try again.")
        self._program, self._via, self._url = program, via, public_url
        self._host = via.login.rpartition("@")[2]
        self._target = self._said = ""
        #: What the far end said to our forward: `success`, `failure`, or nothing yet.
        self._verdict = ""
        self._has_worked = False
        self.behind_proxy = public_url is not None
        self.meaning = f"It is public, and goes through {self._host}."
        if not (public_url or "").startswith("https:"):
            self.meaning += " Between there and your friends, nothing is encrypted."

    def command(self, port: int) -> list[str]:
        self._target, self._verdict, self._said = f"127.0.0.1:{port}", "", ""
        log.info("Sharing: connecting to %s…", self._host)
        # Behind a proxy, only the proxy may reach the port: anyone else could make an address up.
        listen = f"{'127.0.0.1' if self.behind_proxy else '*'}:{self._via.port}"
        options = [f"-o{option}" for option in _OPTIONS]
        return [self._program, "-NTv", *options, "-R", f"{listen}:{self._target}", "--", self._via.login]

    def hear(self, line: str) -> None:
        if found := re.search(rf"remote forward (\w+) for: .*, connect {re.escape(self._target)}$", line):
            self._verdict = found[1]
            self._has_worked |= found[1] == "success"
        elif not line.startswith(("debug", "Transferred", "Bytes per second")):
            self._said = f"{self._said}\n{line}"[-4000:]

    async def address(self) -> str | None:
        if self._verdict == "failure":
            raise CannotRun(self.trouble())
        if self._verdict and self._url is None:
            self._url = await self._find_url()
        return self._url if self._verdict else None

    def trouble(self) -> str:
        login, port = self._via
        if "Permission denied (" in self._said or "Too many authentication failures" in self._said:
            return f"{self._host} refused the login. `ssh {login}` must work with a key, and ask nothing."
        if "Host key verification failed" in self._said:
            return f"ssh does not know {self._host} by that key. Run `ssh {login}` once, to check it."
        if self._verdict == "failure":
            if self._has_worked:
                mend = "`ClientAliveInterval 5` in its sshd_config would free it sooner"
                return f"Our lost connection still holds port {port} of {self._host}; {mend}."
            other = f"--share-via {login}:{max(1024, port % 65535 + 1)}"
            return f"Port {port} of {self._host}, which friends would use, is busy or barred. Try {other}."
        last = self._said.strip().rpartition("\n")[2]
        return f"The connection to {self._host} ended{f' ({last[:300]})' if last else ''}."

    async def _find_url(self) -> str:
        """Without `GatewayPorts`, sshd listens on loopback alone and does not say so."""
        # The name that was typed may be a short one from the host's ssh config.
        asking = [self._program, "-G", "--", self._via.login]
        config = await asyncio.to_thread(
            subprocess.run, asking, stdin=subprocess.DEVNULL, capture_output=True
        )
        found = re.search(rb"(?m)^hostname (\S+)", config.stdout)
        host, port = found[1].decode() if found else self._host, self._via.port
        with suppress(OSError):
            async with asyncio.timeout(5):
                (await asyncio.open_connection(host, port))[1].close()
            return f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        raise CannotRun(
            f"Port {port} of {host} cannot be reached from outside. Put `GatewayPorts clientspecified` "
            "in its sshd_config, reload sshd, and allow the port through its firewall."
        )
