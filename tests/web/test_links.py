"""The address in an invitation's link."""

import socket
from ipaddress import ip_address

import pytest
from werkzeug import Request

from hotseat_blackjack.cli import workers
from hotseat_blackjack.settings import read_settings
from hotseat_blackjack.web import links
from hotseat_blackjack.web.links import Unreachable


@pytest.fixture(autouse=True)
def _network(monkeypatch):
    addresses = [ip_address(text) for text in ("192.168.1.20", "10.0.0.5", "fd00::2")]
    monkeypatch.setattr(links, "network_addresses", lambda: addresses)


def site(browsing, bound="0.0.0.0", port=5000, client="127.0.0.1", server="Werkzeug", **settings):
    environ = {"SERVER_NAME": bound, "SERVER_PORT": str(port), "SERVER_SOFTWARE": server}
    request = Request.from_values(
        base_url=browsing, environ_overrides=environ | {"REMOTE_ADDR": client}
    )
    return links.site_url(request, read_settings({"TRUSTED_HOSTS": None} | settings))


@pytest.mark.parametrize(
    ("setting", "url"),
    [
        (" HTTPS://cards.example/games/ ", "https://cards.example/games"),
        ("http://bücher.example:81/é", "http://xn--bcher-kva.example:81/%C3%A9"),
    ],
)
def test_the_public_url_wins(setting, url):
    assert site("http://laptop.test/other", PUBLIC_URL=setting) == url


@pytest.mark.parametrize(
    "url", ["https://cards.example/my%20games", "http://my_pc:5000", "http://[fd00::2]:5000"]
)
def test_an_address_that_is_not_local_is_used_as_it_is(url):
    assert site(url, bound="127.0.0.1") == url


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST.", "app.localhost", "127.0.0.2", "[::1]", "0.0.0.0"]
)
def test_a_local_address_gives_way_to_the_networks(host):
    assert site(f"http://{host}:9/games") == "http://192.168.1.20:5000/games"


def test_only_an_address_that_is_listened_on_is_used():
    assert site("http://localhost", bound="10.0.0.5") == "http://10.0.0.5:5000"
    assert site("https://localhost", "::", client="::ffff:127.0.0.1") == "https://[fd00::2]:5000"


@pytest.mark.parametrize(
    ("server", "port", "command"),
    [
        ("Werkzeug/3.1", 5000, "flask run --host 0.0.0.0"),
        ("Werkzeug/3.1", 8000, "flask run --host 0.0.0.0 --port 8000"),
        ("waitress", 8000, "blackjack serve --host 0.0.0.0"),
    ],
)
def test_a_server_on_loopback_says_what_to_run(server, port, command):
    found = site("http://localhost", "127.0.0.1", port, server=server)
    assert found == Unreachable("not-listening", command)


def test_a_containers_or_a_proxied_servers_own_address_is_no_use():
    advice = Unreachable("forwarded", "BLACKJACK_PUBLIC_URL")
    assert site("http://localhost", client="172.17.0.1") == advice
    assert site("http://localhost", PROXY_HOPS=1) == advice


def test_an_address_that_the_app_would_refuse_is_not_offered():
    trusted = ["localhost", "10.0.0.5"]
    assert site("http://localhost", TRUSTED_HOSTS=trusted) == "http://10.0.0.5:5000"
    found = site("http://localhost", TRUSTED_HOSTS=["localhost"])
    assert found == Unreachable("untrusted", "192.168.1.20")


def test_a_machine_on_no_network(monkeypatch):
    monkeypatch.setattr(links, "network_addresses", list)
    assert site("http://localhost") == Unreachable("no-network")


def test_waitress_is_told_the_address_that_it_listens_on(monkeypatch):
    monkeypatch.setattr(workers, "create_server", lambda app, **options: options)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert workers.make_server(None, listener)["server_name"] == "127.0.0.1"
