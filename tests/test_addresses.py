import socket
from contextlib import nullcontext
from importlib import import_module
from types import SimpleNamespace

import ifaddr
import pytest
from click.testing import CliRunner

from hotseat_blackjack.addresses import network_addresses
from hotseat_blackjack.cli import blackjack

ADAPTERS = {
    "lo": ["127.0.0.1", ("::1", 0, 0)],
    "docker0": ["172.17.0.1"],
    "br-0123456789ab": ["192.168.49.1"],
    "utun3": ["192.168.200.2"],
    "eth0": [("fe80::1", 0, 2), ("fd00::2", 0, 0), "169.254.3.4", "10.0.0.5"],
    "br-lan": ["192.168.1.20"],
}


@pytest.fixture
def _adapters(monkeypatch):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
        for name, ips in ADAPTERS.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.usefixtures("_adapters")
def test_the_local_network_comes_first_and_what_no_phone_reaches_is_left_out():
    found = list(map(str, network_addresses()))
    assert found == ["192.168.1.20", "10.0.0.5", "fd00::2", "192.168.200.2"]


def test_this_machines_own_adapters_are_understood():
    assert not any(address.is_loopback for address in network_addresses())


def test_a_system_that_will_not_tell_has_none(monkeypatch):
    def refuse():
        raise PermissionError

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert network_addresses() == []


@pytest.mark.usefixtures("_adapters")
@pytest.mark.parametrize(
    ("host", "printed"),
    [
        ("0.0.0.0", ["127.0.0.1", "192.168.1.20", "10.0.0.5", "192.168.200.2"]),
        ("::", ["[::1]", "[fd00::2]"]),
        ("10.0.0.5", ["10.0.0.5"]),
    ],
)
def test_serve_prints_addresses_that_browsers_accept(monkeypatch, tmp_path, host, printed):
    listener = SimpleNamespace(getsockname=lambda: (host, 8000))
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: nullcontext(listener))
    monkeypatch.setattr(
        import_module("hotseat_blackjack.cli.serve"), "run_workers", lambda *_: None
    )
    env = {"BLACKJACK_DATA_DIR": str(tmp_path)}
    words = CliRunner().invoke(blackjack, ["serve", "--host", host], env=env).output.split()
    assert [word for word in words if "://" in word] == [f"http://{at}:8000" for at in printed]
