"""The real OpenSSH client on a pseudo-terminal, with no config, agent or keys of the user's."""

import shutil
import sys

import asyncssh
import pytest

from tests.ptys import Pty

needs_ssh = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("ssh"), reason="needs OpenSSH")


class Friends:
    """Starts `ssh` towards 127.0.0.1, and ends each run with the block."""

    def __init__(self, folder):
        self._folder = folder
        self._runs = []

    def key(self, name):
        path = self._folder / f"{name}.key"
        if not path.exists():
            path.touch(0o600)
            asyncssh.generate_private_key("ssh-ed25519").write_private_key(path)
        return path

    def ssh(self, port, name, *flags, key=None, run=(), term="xterm-256color", size=(80, 24)):
        options = {
            "UserKnownHostsFile": self._folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "HostKeyAlias": "gateway",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": self.key(key) if isinstance(key, str) else key or "none",
        }
        command = ["ssh", "-F", "/dev/null", *(f"-o{option}={value}" for option, value in options.items())]
        command += [*flags, "-p", str(port), "-l", name, "127.0.0.1", *run]
        self._runs.append(Pty(command, term, size))
        return self._runs[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for run in self._runs:
            run.close()
