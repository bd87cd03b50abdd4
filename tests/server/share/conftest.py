"""A PATH on which the only cloudflared is the stand-in."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from tests.server.wire import Wire


class StandIn:
    def __init__(self, folder):
        self.folder = folder
        self.wires = []

    @property
    def runs(self):
        return [json.loads(path.read_text()) for path in sorted(self.folder.glob("run-*.json"))]

    def argument(self, flag):
        arguments = self.runs[-1]["arguments"]
        return arguments[arguments.index(flag) + 1]

    @property
    def port(self):
        """Where the tunnel ends."""
        return int(self.argument("--url").rpartition(":")[2])

    def end_of(self, link):
        return f"127.0.0.1:{self.port}/{link.split('/')[3]}"

    async def wire(self, link, visitor=None):
        """A connection as the tunnel would bring it."""
        self.wires.append(await Wire.dial(self.end_of(link), visitor=visitor))
        return self.wires[-1]


@pytest.fixture
async def cloudflared(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in's launcher is a shell script")
    (folder := tmp_path / "bin").mkdir()
    command = shlex.join([sys.executable, str(Path(__file__).with_name("cloudflared.py")), str(folder)])
    (folder / "cloudflared").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    (folder / "cloudflared").chmod(0o700)
    monkeypatch.setenv("PATH", str(folder))
    yield (stand_in := StandIn(folder))
    for wire in stand_in.wires:
        await wire.close()
