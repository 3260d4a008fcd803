"""The interfaces here are made up, and nothing is bound or sent."""

import socket
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from classroom.server.banner import banner
from classroom.web.address import LISTEN_HOST_KEY, public_host, student_address

EVERYWHERE = "0.0.0.0"


@pytest.fixture
def interfaces(monkeypatch):
    def have(addresses, down=()):
        addresses = {"lo": "127.0.0.1", **addresses}
        entries = {
            name: [
                SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
                SimpleNamespace(family=socket.AF_INET, address=address),
            ]
            for name, address in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return have


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("docker0", "172.17.0.1"),
        ("utun3", "10.8.0.2"),
        ("vEthernet (WSL)", "172.20.0.1"),
        ("VirtualBox Host-Only Network", "192.168.56.1"),
        ("eth1", "169.254.3.4"),
        ("unplugged", "10.0.0.9"),
    ],
)
def test_the_school_network_beats_other_interfaces(interfaces, name, address):
    interfaces({name: address, "Wi-Fi": "192.168.1.20"}, down=["unplugged"])

    assert public_host(EVERYWHERE) == "192.168.1.20"


@pytest.mark.parametrize(
    ("asked_for", "listening_on", "expected"),
    [
        ("localhost:8000", EVERYWHERE, "http://192.168.1.20:8000"),
        ("127.0.0.1:8000", EVERYWHERE, "http://192.168.1.20:8000"),
        ("0.0.0.0:8000", EVERYWHERE, "http://192.168.1.20:8000"),
        ("[::1]:8000", "::", "http://192.168.1.20:8000"),
        ("127.0.0.1:8000", "127.0.0.1", "http://127.0.0.1:8000"),
        ("10.1.1.5:8000", EVERYWHERE, "http://10.1.1.5:8000"),
        ("room12.example", EVERYWHERE, "http://room12.example"),
        ("localhost:8000", None, "http://localhost:8000"),
    ],
)
def test_the_address_on_a_page(rf, interfaces, asked_for, listening_on, expected):
    interfaces({"wlan0": "192.168.1.20"})
    scope = {"asgi.scope": {LISTEN_HOST_KEY: listening_on}}
    request = rf.get("/", HTTP_HOST=asked_for, SERVER_PORT="8000", **scope)

    assert student_address(request) == expected


def test_the_banner_gives_students_the_network_address(interfaces):
    interfaces({"wlan0": "192.168.1.20"})

    text = banner(EVERYWHERE, 8000, Path("data"), "/welcome/abc/")

    assert "Students open:\n    http://192.168.1.20:8000\n" in text
    assert "    http://127.0.0.1:8000/welcome/abc/\n" in text


def test_the_banner_says_when_there_is_no_network(interfaces):
    interfaces({})

    text = banner(EVERYWHERE, 8000, Path("data"), None)

    assert "until it joins a network):\n    http://127.0.0.1:8000\n" in text
