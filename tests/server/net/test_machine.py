"""What the server listens on, and the addresses it offers. The interfaces and sockets are mocks."""

import socket
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bj_server.config.settings import Config, Setup
from bj_server.invitation import invitation
from bj_server.net import machine


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    found = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "tailscale0": ["100.64.0.5"],
        "eth0": ["169.254.3.3", ("fe80::1", 0, 2), ("2001:db8::5", 0, 0), "10.0.0.5"],
        "wlan0": ["192.168.1.20"],
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in found.items()
    ]
    monkeypatch.setattr(machine.ifaddr, "get_adapters", lambda: adapters)


def test_the_likeliest_address_comes_first():
    order = ["192.168.1.20", "10.0.0.5", "100.64.0.5", "2001:db8::5", "172.17.0.1"]
    assert machine.addresses_for_friends(None) == order
    assert "2001:db8::5" not in machine.addresses_for_friends("0.0.0.0")
    assert machine.addresses_for_friends("10.0.0.5") == ["10.0.0.5"]


def test_the_invitation_gives_lines_to_paste_and_a_firewall_hint():
    setup = Setup(Path("data"), Config(), None, 7021, password="sesame")
    text = invitation(setup, None, "abc", draws=False)
    assert "    http://192.168.1.20:7021/\nOr, for a terminal:\n    bj-client 192.168.1.20:7021\n" in text
    assert "http://[2001:db8::5]:7021/" in text
    assert "allow TCP port 7021" in text
    assert "/host abc" in text
    assert "sesame" not in text


@pytest.mark.parametrize(("has_ipv6", "address"), [(True, "::"), (False, "0.0.0.0")])
def test_by_default_one_socket_takes_every_interface(monkeypatch, has_ipv6, address):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: has_ipv6)
    monkeypatch.setattr(socket, "create_server", create := Mock())
    machine.listen(None, 7021)
    (call,) = create.call_args_list
    assert call.args == ((address, 7021),)
    assert call.kwargs.get("dualstack_ipv6", False) == has_ipv6
