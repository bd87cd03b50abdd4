"""What the server listens on, and the addresses it offers. The interfaces and sockets are mocks."""

import errno
import socket
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from bj_server.config.settings import Config, Setup
from bj_server.errors import CannotRun
from bj_server.invitation import invitation
from bj_server.net import machine

CARD = "3C-22-FB-01-02-03"


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    def family(address):
        return socket.AF_INET if "." in address else socket.AF_INET6 if ":" in address else psutil.AF_LINK

    def have(found, down=()):
        addresses = {
            name: [SimpleNamespace(family=family(each), address=each) for each in found[name]]
            for name in found
        }
        stats = {name: SimpleNamespace(isup=name not in down) for name in found}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    have(
        {
            "lo": ["127.0.0.1", "::1"],
            "docker0": ["172.17.0.1", CARD],
            "tailscale0": ["100.64.0.5"],
            "eth0": ["169.254.3.3", "fe80::1%eth0", "2001:db8::5", "10.0.0.5", CARD],
            "wlan0": ["192.168.1.20", CARD],
        }
    )
    return have


def test_the_likeliest_address_comes_first():
    order = ["192.168.1.20", "10.0.0.5", "2001:db8::5", "100.64.0.5", "172.17.0.1"]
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
    ("other", "hardware", "real"),
    [
        ("VirtualBox Host-Only Network", CARD, "Wi-Fi"),
        ("Ethernet 2", "0A-00-27-00-00-0C", "Ethernet 3"),
        ("VMware Network Adapter VMnet8", CARD, "WLAN"),
        ("vEthernet (WSL)", CARD, "Ethernet"),
        ("Local Area Connection* 10", CARD, "Local Area Connection 2"),
        ("bridge100", CARD, "en0"),
        ("vmenet0", CARD, "bridge0"),
        ("NordLynx", CARD, "Wi-Fi"),
        ("Ethernet 2", "00-FF-1A-2B-3C-4D", "Wi-Fi"),
        ("utun4", None, "en0"),
        ("tun0", None, "wlp3s0"),
        ("wg0", None, "eth0"),
        ("office", None, "eth0"),
        ("ztks5abc", CARD, "eth0"),
    ],
)
def test_a_virtual_adapter_or_a_vpn_never_comes_first(interfaces, other, hardware, real):
    interfaces({other: filter(None, ["192.168.56.1", hardware]), real: ["10.0.0.5", CARD]})
    assert machine.addresses_for_friends(None) == ["10.0.0.5", "192.168.56.1"]


def test_an_unplugged_adapter_comes_last(interfaces):
    found = {"Ethernet": ["192.168.1.9", CARD], "wg0": ["10.5.0.2"], "Wi-Fi": ["10.0.0.5", CARD]}
    interfaces(found, down=["Ethernet"])
    assert machine.addresses_for_friends(None) == ["10.0.0.5", "10.5.0.2", "192.168.1.9"]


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
