"""A quick tunnel, by the host's own `cloudflared`."""

import asyncio
import http.client
import logging
import re
import shutil
import sys
import time
from contextlib import closing
from pathlib import Path

import msgspec

from bj_server.errors import CannotRun
from bj_server.net import machine

log = logging.getLogger(__name__)

_INSTALL = {
    "darwin": "with `brew install cloudflared`",
    "win32": "with `winget install Cloudflare.cloudflared`, open a new terminal,",
}
_ELSEWHERE = "from your package manager or https://pkg.cloudflare.com"
_TOO_MANY = re.compile(r"429 Too Many Requests|status 429\b|error code: 1015\b")


class Cloudflare:
    meaning = "It is public, and goes through Cloudflare, on their terms. They can read what passes."
    behind_proxy = True

    def __init__(self, data: Path, settle_seconds: float) -> None:
        if (program := shutil.which("cloudflared")) is None:
            how = _INSTALL.get(sys.platform, _ELSEWHERE)
            raise CannotRun(f"--share needs Cloudflare's cloudflared: install it {how} and try again.")
        self._program, self._config, self._settle_seconds = program, data / "cloudflared.yml", settle_seconds
        self._metrics, self._name, self._named_at, self._said = 0, "", 0.0, ""

    def command(self, port: int) -> list[str]:
        self._name = self._said = ""
        with machine.listen("127.0.0.1", 0) as probe:
            self._metrics = probe.getsockname()[1]
        # Without a config of ours, the host's own would override --url. An empty one is an error.
        self._config.write_text("{}\n")
        log.info("Sharing: asking Cloudflare for a link…")
        return [
            *(self._program, "tunnel", "--config", str(self._config), "--no-autoupdate"),
            # QUIC notices a dead uplink in seconds, but falls back where UDP is blocked only if told `auto`.
            *("--protocol", "auto", "--grace-period", "1s"),
            *("--metrics", f"127.0.0.1:{self._metrics}", "--url", f"http://127.0.0.1:{port}"),
        ]

    def hear(self, line: str) -> None:
        self._said = f"{self._said}\n{line}"[-4000:]

    async def address(self) -> str | None:
        """Ask the metrics port, since the log has such names in error lines too."""
        try:
            if not self._name:
                answer = await asyncio.to_thread(self._get, "/quicktunnel")
                name = msgspec.json.decode(answer, type=dict[str, str]).get("hostname", "")
                if not re.fullmatch(r"[\w.:-]+", name, re.ASCII):
                    return None
                self._name, self._named_at = name, time.monotonic()
                log.info("Sharing: the link has a name, and should work in about 20 seconds…")
            await asyncio.to_thread(self._get, "/ready")
        except (OSError, http.client.HTTPException, msgspec.DecodeError):
            return None
        return f"https://{self._name}/" if time.monotonic() - self._named_at >= self._settle_seconds else None

    def trouble(self) -> str:
        if _TOO_MANY.search(self._said):
            return "Cloudflare has had too many requests for links from here. That passes with time."
        if "failed to request quick Tunnel" in self._said:
            return "Cloudflare cannot be reached. Check this machine's internet connection."
        last = self._said.strip().rpartition("\n")[2]
        return f"cloudflared stopped{f' (its last line: {last[:300]})' if last else ''}."

    def _get(self, path: str) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self._metrics, timeout=3)) as metrics:
            metrics.request("GET", path)
            if (response := metrics.getresponse()).status != http.client.OK:
                raise http.client.HTTPException(response.status)
            return response.read(4096)
