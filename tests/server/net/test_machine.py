"""What the server listens on, and the addresses it offers. The interfaces and sockets are mocks."""

import errno
import socket
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bj_server.config.settings import Config, Setup
from bj_server.errors import CannotRun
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
    assert (
        "    http://192.168.1.20:7021/#party\nOr, for a terminal:\n    bj-client 192.168.1.20:7021\n" in text
    )
    assert "http://[2001:db8::5]:7021/" in text
    assert "allow TCP port 7021" in text
    friends, private = text.split("PRIVATE")
    assert "    http://192.168.1.20:7021/tv\n" in friends and "abc" not in friends
    assert "    http://192.168.1.20:7021/host#abc\n" in private and "/host abc" in private
    assert "sesame" not in text


@pytest.mark.parametrize(("has_ipv6", "address"), [(True, "::"), (False, "0.0.0.0")])
def test_by_default_one_socket_takes_every_interface(monkeypatch, has_ipv6, address):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: has_ipv6)
    monkeypatch.setattr(socket, "create_server", create := Mock())
    machine.listen(None, 7021)
    (call,) = create.call_args_list
    assert call.args == ((address, 7021),)
    assert call.kwargs.get("dualstack_ipv6", False) == has_ipv6


@pytest.mark.parametrize(
    ("virtual", "real"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "Realtek PCIe GbE Family Controller"),
        ("Hyper-V Virtual Ethernet Adapter", "Qualcomm Atheros QCA9377 Wireless Network Adapter"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Broadcom 802.11ac Network Adapter"),
        ("bridge100", "en0"),
        ("vmenet0", "bridge0"),
    ],
)
def test_a_virtual_adapter_of_windows_or_macos_never_comes_first(monkeypatch, virtual, real):
    found = {virtual: "192.168.56.1", real: "10.0.0.5"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(machine.ifaddr, "get_adapters", lambda: adapters)
    assert machine.addresses_for_friends(None) == ["10.0.0.5", "192.168.56.1"]


@pytest.mark.parametrize(("system", "words"), [("win32", "If Windows asks"), ("darwin", "If macOS asks")])
def test_the_invitation_says_what_the_firewall_will_ask(monkeypatch, system, words):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        text = invitation(Setup(Path("data"), Config(), None, 7021), None, "abc", draws=False)
    assert words in text


@pytest.mark.parametrize(("port", "other"), [(80, 7021), (7021, 9021)])
def test_a_port_that_the_system_keeps_gets_another(monkeypatch, port, other):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(errno.EACCES, "denied")))
    with pytest.raises(CannotRun, match=f"Try --port {other}"):
        machine.listen("127.0.0.1", port)
