"""OpenSSH's real server on loopback, and an `ssh` on the PATH that knows no machine but that one."""

import getpass
import os
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.proxies import answers, free_port
from tests.servers import PATIENCE, until

SSH, SSHD = shutil.which("ssh"), shutil.which("sshd", path="/usr/sbin")

needs_sshd = pytest.mark.skipif(not (SSH and SSHD), reason="needs OpenSSH's server")


class Faraway:
    def __init__(self, folder, process):
        self.login = f"{getpass.getuser()}@faraway"
        self.folder, self._process = folder, process

    def cut(self):
        """End every connection to it."""
        for session in psutil.Process(self._process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                session.kill()


@asynccontextmanager
async def faraway(folder, monkeypatch):
    """`GatewayPorts` is off, so that forwarded ports stay on 127.0.0.1."""
    folder.mkdir()
    port = free_port()
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    (folder / "known_hosts").write_text(f"faraway {(folder / 'host.pub').read_text()}")
    (folder / "sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        AddressFamily inet
        HostKey {folder}/host
        AuthorizedKeysFile {folder}/user.pub
        AuthenticationMethods publickey
        GatewayPorts no
        StrictModes no
        PidFile none
    """)
    (folder / "ssh_config").write_text(f"""
        Host walled
            # Its sshd answers, but its other ports do not: they are open on 127.0.0.1 alone.
            HostName 127.0.0.2
            ProxyCommand {SSH} -F {folder}/ssh_config -W 127.0.0.1:{port} faraway
        Host *
            HostName 127.0.0.1
            Port {port}
            HostKeyAlias faraway
            IdentityFile {folder}/user
            IdentityAgent none
            UserKnownHostsFile {folder}/known_hosts
            GlobalKnownHostsFile /dev/null
    """)
    (folder / "ssh").write_text(f'#!/bin/sh\nexec {SSH} -F {folder}/ssh_config "$@"\n')
    (folder / "ssh").chmod(0o700)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    if sys.platform == "linux" and os.geteuid() == 0:
        # As root, sshd insists on this empty folder, which Debian makes only when it starts the service.
        Path("/run/sshd").mkdir(0o755, exist_ok=True)
    process = subprocess.Popen([SSHD, "-D", "-e", "-f", folder / "sshd_config"])
    try:
        await until(lambda: process.poll() is not None or answers(port))
        assert process.poll() is None, "sshd did not start."
        yield Faraway(folder, process)
    finally:
        process.terminate()
        process.wait(PATIENCE)
