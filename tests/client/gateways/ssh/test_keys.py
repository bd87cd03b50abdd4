"""The host key, the login secret, and the tokens that come of it."""

import sys

import asyncssh
import pytest

from bj_client.errors import ClientError
from bj_client.gateways.ssh.login import HOST_KEY_FILE, SECRET_FILE, KeyFiles

FOX, OWL = (asyncssh.generate_private_key("ssh-ed25519").convert_to_public() for _ in range(2))


def test_a_token_needs_both_the_key_and_the_servers_secret(tmp_path):
    here, there = KeyFiles(tmp_path / "here"), KeyFiles(tmp_path / "there")
    assert len({here.token_for(FOX), here.token_for(OWL), there.token_for(FOX)}) == 3


def test_a_new_host_key_costs_nobody_their_account(tmp_path):
    before = KeyFiles(tmp_path)
    (tmp_path / HOST_KEY_FILE).unlink()
    after = KeyFiles(tmp_path)
    assert after.host_key.public_data != before.host_key.public_data
    assert after.token_for(FOX) == before.token_for(FOX)


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
@pytest.mark.parametrize("name", [HOST_KEY_FILE, SECRET_FILE])
def test_each_file_is_its_owners_alone_even_after_a_careless_restore(tmp_path, name):
    path = tmp_path / name
    KeyFiles(tmp_path)
    made = path.stat().st_mode & 0o777, path.read_bytes()
    path.chmod(0o644)
    KeyFiles(tmp_path)
    assert made == (0o600, path.read_bytes())
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", [HOST_KEY_FILE, SECRET_FILE])
@pytest.mark.parametrize("content", [b"", b"abcd", b"\xff"])
def test_a_damaged_file_is_named_and_left_alone(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ClientError, match=f"{name} is damaged"):
        KeyFiles(tmp_path)
    assert (tmp_path / name).read_bytes() == content
